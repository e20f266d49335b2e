class_name LabelPlates
extends VBoxContainer
## Draws a plate behind the text of each Label in it, so that the game cannot make one unreadable.

const PADDING := Vector2(8, 1)

@export var has_plates := false

var _style := StyleBoxFlat.new()


func _ready() -> void:
	_style.bg_color = Palette.PANEL
	_style.set_corner_radius_all(6)
	set_process(has_plates)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for child in get_children():
		var label := child as Label
		if has_plates and label and label.visible:
			draw_style_box(_style, plate_of(label))


## The label's text is centred.
func plate_of(label: Label) -> Rect2:
	var font_size := label.get_theme_font_size(&"font_size")
	var text_size := label.get_theme_font(&"font").get_multiline_string_size(
		label.text, HORIZONTAL_ALIGNMENT_LEFT, label.size.x, font_size
	)
	var size_of_plate := Vector2(text_size.x, label.size.y) + PADDING * 2.0
	return Rect2(label.get_rect().get_center() - size_of_plate / 2.0, size_of_plate)
