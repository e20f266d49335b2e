class_name InputStrip
extends Control
## Draws steps in InputCombo's notation as arrows and buttons. A ring is a charge, and a hollow
## button a release. A button in two colours stands for either of them.

## The distance between two parts, as a multiple of the theme's font size.
const PITCH := 1.52
const SMALLEST_FONT_SIZE := 12
const COLOURS: Dictionary[String, Color] = {
	"light": Palette.GOOD, "heavy": Palette.BAD, "dodge": Palette.WARNING
}

## Where they do not all fit, the last are shown.
var parts: PackedStringArray:
	set(value):
		parts = value
		queue_redraw()
## How many parts it keeps room for.
var slots := 4

var _pitch: float:
	get:
		return PITCH * get_theme_default_font_size()
var _radius: float:
	get:
		return _pitch * 0.4


func _get_minimum_size() -> Vector2:
	return Vector2(slots, 1) * _pitch


func _draw() -> void:
	var shown := parts.slice(maxi(parts.size() - int(size.x / _pitch + 0.01), 0))
	for i in shown.size():
		var centre := Vector2(_pitch * (i + 0.5), size.y / 2)
		var subject := shown[i].lstrip("[]").rstrip("[]")
		if shown[i].begins_with("["):
			draw_circle(centre, _radius + 2.0, Palette.TEXT, false, 1.0, true)
		if subject.is_valid_int():
			_draw_direction(centre, subject.to_int())
		else:
			_draw_button(centre, subject, shown[i].begins_with("]"))


func _draw_direction(centre: Vector2, digit: int) -> void:
	if digit == 5:
		draw_circle(centre, 2.5, Palette.MUTED, true, -1.0, true)
		return
	var tip := Vector2((digit - 1) % 3 - 1, 2 - ceili(digit / 3.0)).normalized() * _radius * 0.85
	var barb := tip.orthogonal() * 0.75
	draw_line(centre - tip, centre + tip, Palette.TEXT, 2.0, true)
	draw_polyline([centre + barb, centre + tip, centre - barb], Palette.TEXT, 2.0, true)


func _draw_button(centre: Vector2, action: String, is_hollow: bool) -> void:
	var choices := action.split("|")
	var colour := COLOURS[choices[0]]
	draw_circle(centre, _radius, colour, not is_hollow, 1.5 if is_hollow else -1.0, true)
	if choices.size() > 1:
		draw_arc(centre, _radius / 2, -PI / 2, PI / 2, 16, COLOURS[choices[1]], _radius, true)
		return
	var font_size := maxi(roundi(_radius * 1.4), SMALLEST_FONT_SIZE)
	draw_string(
		get_theme_default_font(),
		centre + Vector2(-_pitch / 2, font_size * 0.37),
		action[0].to_upper(),
		HORIZONTAL_ALIGNMENT_CENTER,
		_pitch,
		font_size,
		colour if is_hollow else Color.BLACK
	)
