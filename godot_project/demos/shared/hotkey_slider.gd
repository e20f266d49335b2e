class_name HotkeySlider
extends HSlider
## A slider that two actions move without the focus, and whose label shows its value.

@export var decrease_action: StringName
@export var increase_action: StringName
@export var label: Label
@export var label_format := "%.2f"


func _ready() -> void:
	focus_mode = Control.FOCUS_NONE
	_value_changed(value)
	if label:
		label.theme_changed.connect(_reserve_label_width, CONNECT_DEFERRED)
		_reserve_label_width()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(decrease_action):
		value -= step
	elif event.is_action_pressed(increase_action):
		value += step


# Otherwise the slider would shift under the finger whenever its value gained a digit.
func _reserve_label_width() -> void:
	var font := label.get_theme_font(&"font")
	var font_size := label.get_theme_font_size(&"font_size")
	label.custom_minimum_size.x = font.get_string_size(label_format % max_value, 0, -1, font_size).x


func _value_changed(new_value: float) -> void:
	if label:
		label.text = label_format % new_value
