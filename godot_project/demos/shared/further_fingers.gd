class_name FurtherFingers
extends Node
## Lets any finger work the buttons and sliders of [member panel]. Godot's Controls hear only the
## mouse that it emulates, and that belongs to the first finger on the screen.

@export var panel: Control

## By finger, the Control that it went down on.
var _touched: Dictionary[int, Control] = {}
## The emulated click comes just before the touch that it stands for.
var _is_next_touch_the_mouse := false


func _input(event: InputEvent) -> void:
	if event.device == InputEvent.DEVICE_ID_EMULATION:
		_is_next_touch_the_mouse = event is InputEventMouseButton and event.is_pressed()
		return
	if not (event is InputEventScreenTouch or event is InputEventScreenDrag):
		return
	var finger := Pointer.from_event(event)
	if event.is_pressed():
		_touched[finger.index] = null if _is_next_touch_the_mouse else _control_at(finger.position)
	_is_next_touch_the_mouse = false
	var control: Control = _touched.get(finger.index)
	if not finger.is_down:
		_touched.erase(finger.index)
	if control:
		get_viewport().set_input_as_handled()
		if not event.is_canceled():
			_work(control, finger)


func _control_at(point: Vector2) -> Control:
	for control: Control in panel.find_children("*", "Control", true, false):
		var takes_fingers := control is BaseButton or control is Slider
		if takes_fingers and control.get_global_rect().has_point(point):
			return control
	return null


func _work(control: Control, finger: Pointer) -> void:
	var rect := control.get_global_rect()
	var slider := control as Slider
	if slider and slider.editable and finger.is_down:
		slider.ratio = (finger.position.x - rect.position.x) / rect.size.x
	var button := control as BaseButton
	if button and not button.disabled and not finger.is_down and rect.has_point(finger.position):
		HotkeyButton.press(button)
