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


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(decrease_action):
		value -= step
	elif event.is_action_pressed(increase_action):
		value += step


func _value_changed(new_value: float) -> void:
	if label:
		label.text = label_format % new_value
