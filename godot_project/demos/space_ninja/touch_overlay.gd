class_name TouchOverlay
extends Node2D
## Draws the margin, the bounds and every finger, and marks the one that the ship follows.

const FINGER_RADIUS := 38.0
const NAMES: Dictionary[int, String] = {
	Pointer.MOUSE_INDEX: "mouse",
	SimulatedFingers.SECOND_INDEX: "second finger",
	SimulatedFingers.LOST_INDEX: "release dropped",
}

@export var ship: NinjaShip

var fingers: Dictionary[int, Pointer] = {}


func _input(event: InputEvent) -> void:
	feed(event)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	_draw_margin()
	if ship.follow.bounds:
		_draw_bounds()
	var followed := get_followed_finger()
	for finger: Pointer in fingers.values():
		_draw_finger(finger, finger == followed)
	if followed and ship.rule == NinjaShip.Rule.DISTANCE:
		var radius := ship.follow.accepted_distance
		draw_circle(ship.get_touch_position(), radius, Color(Palette.GOOD, 0.4), false, 1.5, true)


func feed(event: InputEvent) -> void:
	var pointer := Pointer.from_event(event)
	if pointer and pointer.is_down:
		fingers[pointer.index] = pointer
	elif pointer:
		fingers.erase(pointer.index)


## The finger at the place that the ship is sent to, or null. Two of the rules know no index.
func get_followed_finger() -> Pointer:
	if ship.is_following():
		for finger: Pointer in fingers.values():
			if ship.keep_inside(finger.position).distance_to(ship.get_touch_position()) < 1.0:
				return finger
	return null


func _draw_margin() -> void:
	var area := ship.get_area()
	var margin := ship.follow.edge_margin
	draw_rect(area.grow(margin / 2.0), Color(Palette.BAD, 0.1), false, margin)
	draw_rect(area, Color(Palette.BAD, 0.5), false, 1.5)
	_draw_caption("margin", Vector2(area.position.x + 32.0, area.end.y + 22.0), Palette.BAD)


func _draw_bounds() -> void:
	var bounds := ship.follow.bounds.get_global_rect().grow(-ship.follow.bounds_margin)
	draw_rect(bounds, Color(Palette.GOOD, 0.5), false, 1.5)
	_draw_caption("bounds", bounds.end - Vector2(38.0, 10.0), Palette.GOOD)


func _draw_finger(finger: Pointer, is_followed: bool) -> void:
	var color := Palette.GOOD if is_followed else Palette.WARNING
	var caption: String = NAMES.get(finger.index, "finger %d" % finger.index)
	caption += ": followed" if is_followed else ": ignored"
	draw_circle(finger.position, FINGER_RADIUS, Color(color, 0.14))
	draw_circle(finger.position, FINGER_RADIUS, color, false, 3.0 if is_followed else 1.5, true)
	_draw_caption(caption, finger.position + Vector2(0.0, -FINGER_RADIUS - 10.0), color)


func _draw_caption(text: String, center: Vector2, color: Color) -> void:
	var font := ThemeDB.fallback_font
	var width := font.get_string_size(text).x
	var left := clampf(center.x - width / 2.0, 0.0, get_viewport_rect().size.x - width)
	draw_string(font, Vector2(left, center.y), text, HORIZONTAL_ALIGNMENT_LEFT, -1, 16, color)
