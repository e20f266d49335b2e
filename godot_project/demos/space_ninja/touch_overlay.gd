class_name TouchOverlay
extends Node2D
## Draws the margin, the bounds and every finger, and marks the one that the ship follows. An arc
## around that finger runs out while it is still, and then another finger can take the ship.

const FINGER_RADIUS := 38.0
## How long it explains why the ship has changed hands.
const EXPLANATION_SECONDS := 5.0
const NAMES: Dictionary[int, String] = {
	Pointer.MOUSE_INDEX: "mouse",
	SimulatedFingers.SECOND_INDEX: "second finger",
	SimulatedFingers.LOST_INDEX: "release dropped",
}

@export var ship: NinjaShip

var fingers: Dictionary[int, Pointer] = {}
## Why the ship has just changed hands, or empty.
var explanation := ""

var _now := 0.0
var _explained_at := 0.0
## By finger, the time of its last event.
var _heard_at: Dictionary[int, float] = {}
var _followed: Pointer
## The fingers that the ship was taken from, and that are still down.
var _robbed: Array[int] = []


func _notification(what: int) -> void:
	# The releases go to whatever has the focus now.
	if what == NOTIFICATION_WM_WINDOW_FOCUS_OUT:
		fingers.clear()


func _input(event: InputEvent) -> void:
	feed(event)


func _physics_process(delta: float) -> void:
	_now += delta


func _process(_delta: float) -> void:
	var followed := get_followed_finger()
	if followed and _followed and followed.index != _followed.index and _followed.index in fingers:
		_explain(_followed.index, followed.index)
	_followed = followed
	if _now - _explained_at > EXPLANATION_SECONDS:
		explanation = ""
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
		_heard_at[pointer.index] = _now
	elif pointer:
		fingers.erase(pointer.index)
		_robbed.erase(pointer.index)


## The finger at the place that the ship is sent to, or null. Two of the rules know no index.
func get_followed_finger() -> Pointer:
	if ship.is_following():
		for finger: Pointer in fingers.values():
			if ship.keep_inside(finger.position).distance_to(ship.get_touch_position()) < 1.0:
				return finger
	return null


## The share of buffer_time that is left to a finger that stays still. It is 1 if none runs out.
func get_time_share(finger: Pointer) -> float:
	var buffer_time := ship.follow.buffer_time
	if buffer_time == 0.0 or ship.rule == NinjaShip.Rule.EVERY_EVENT:
		return 1.0
	return maxf(1.0 - (_now - _heard_at[finger.index]) / buffer_time, 0.0)


func get_caption(finger: Pointer) -> String:
	var state := "followed" if finger == get_followed_finger() else "ignored"
	if state == "followed" and get_time_share(finger) == 0.0:
		state = "still, so a drag can take over"
	return "%s: %s" % [_name_of(finger.index), state]


func _name_of(index: int) -> String:
	return NAMES.get(index, "finger %d" % index)


func _explain(from: int, to: int) -> void:
	if ship.rule != NinjaShip.Rule.FINGER:
		return
	_explained_at = _now
	if to in _robbed:
		_robbed.erase(to)
		explanation = "The still finger moved again, and has the ship back."
	else:
		_robbed.append(from)
		explanation = (
			"A drag took the ship from a finger that was still for %.1f s: its release may be lost."
			% ship.follow.buffer_time
		)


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
	draw_circle(finger.position, FINGER_RADIUS, Color(color, 0.14))
	draw_circle(finger.position, FINGER_RADIUS, color, false, 1.5, true)
	var time_share := get_time_share(finger)
	if is_followed and time_share > 0.0:
		var end := -PI / 2.0 + TAU * time_share
		draw_arc(finger.position, FINGER_RADIUS + 3.0, -PI / 2.0, end, 48, color, 6.0, true)
	_draw_caption(get_caption(finger), finger.position + Vector2(0.0, -FINGER_RADIUS - 14.0), color)


func _draw_caption(text: String, center: Vector2, color: Color) -> void:
	var font := ThemeDB.fallback_font
	var width := font.get_string_size(text).x
	var left := clampf(center.x - width / 2.0, 0.0, get_viewport_rect().size.x - width)
	var start := Vector2(left, center.y)
	draw_string_outline(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 16, 6, Palette.PANEL)
	draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 16, color)
