extends RefCounted
## Tells which events of one action are presses. The careful scripts share it.

const ANY_DEVICE := -1
const KEYBOARD_MOUSE := -2
const NEVER := -100
## The share of the deadzone below which an axis may be pulled again.
const REARM := 0.75
const AXES_PER_PAD := 16
const WHEEL_PAUSE_STEPS := 5

var action: StringName
var device: int

## The frame of the last press that no release has followed.
var _down_frame := NEVER
## The pad of the last press, and its frame, to know the same pad under another number.
var _pad := ANY_DEVICE
var _pad_frame := NEVER
## The frame of the last InputEventAction of a hold.
var _sent_frame := NEVER
var _sent_partly := false
## The last value of each axis that is pulled.
var _pulls: Dictionary[int, float] = {}
var _notches := 0.0
var _wheel_step := NEVER


func _init(action_name: StringName, device_number := ANY_DEVICE) -> void:
	action = action_name
	device = device_number


## Takes an event for which `is_action(action)` holds.
func is_press(event: InputEvent) -> bool:
	if event is InputEventKey:
		return device < 0 and event.is_pressed() and not event.is_echo()
	var is_pad := event is InputEventJoypadButton or event is InputEventJoypadMotion
	if device != ANY_DEVICE and device != (event.device if is_pad else KEYBOARD_MOUSE):
		return false
	var frame := Engine.get_process_frames()
	if not event.is_action_pressed(action):
		_release(event)
		return false
	if not _goes_down(event, frame) or frame == _down_frame:
		return false
	if is_pad:
		if event.device != _pad and frame - _pad_frame <= 1:
			return false
		_pad = event.device
		_pad_frame = frame
	_down_frame = frame
	return true


func _goes_down(event: InputEvent, frame: int) -> bool:
	if event is InputEventJoypadMotion:
		var motion: InputEventJoypadMotion = event
		var axis := motion.device * AXES_PER_PAD + motion.axis
		var is_new := not _pulls.has(axis) or _was_released_unseen(motion, _pulls[axis])
		_pulls[axis] = motion.axis_value
		return is_new
	if event is InputEventAction:
		var is_new := frame - _sent_frame > 1 and not _sent_partly
		_sent_frame = frame
		_sent_partly = (event as InputEventAction).strength < 1.0
		return is_new
	if event is InputEventMouseButton:
		var factor := (event as InputEventMouseButton).factor
		var step := Engine.get_physics_frames()
		var before := _notches if step - _wheel_step < WHEEL_PAUSE_STEPS else 0.0
		_notches = before + (factor if factor > 0.0 else 1.0)
		_wheel_step = step
		return ceilf(_notches) > ceilf(before)
	return true


## Input also hears a release that a dialogue or a pause keeps from a node.
func _was_released_unseen(motion: InputEventJoypadMotion, last_value: float) -> bool:
	return (
		Input.is_action_just_pressed_by_event(action, motion)
		and absf(last_value) >= InputMap.action_get_deadzone(action)
	)


func _release(event: InputEvent) -> void:
	if event is InputEventJoypadMotion:
		var motion: InputEventJoypadMotion = event
		var axis := motion.device * AXES_PER_PAD + motion.axis
		if not _pulls.has(axis):
			return
		if motion.axis_value * signf(_pulls[axis]) >= InputMap.action_get_deadzone(action) * REARM:
			_pulls[axis] = motion.axis_value
			return
		_pulls.erase(axis)
	elif event is InputEventAction:
		_sent_frame = NEVER
		_sent_partly = false
	_down_frame = NEVER
