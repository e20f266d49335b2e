class_name Pointer
extends RefCounted
## A finger or the left mouse button, so that a script treats both alike.

const MOUSE_INDEX := -1

## A browser reports a finger's motion as the mouse's too, with the emulated left button down. Only
## a real click tells the two apart.
static var _is_mouse_down := false

var index: int
var position: Vector2
var is_down: bool


func _init(finger_index: int, at: Vector2, down: bool) -> void:
	index = finger_index
	position = at
	is_down = down


## Returns null for any other event, and for the engine's or a browser's copy of a real one.
static func from_event(event: InputEvent) -> Pointer:
	if event.device == InputEvent.DEVICE_ID_EMULATION:
		return null
	var touch := event as InputEventScreenTouch
	if touch:
		return Pointer.new(touch.index, touch.position, touch.pressed)
	var drag := event as InputEventScreenDrag
	if drag:
		return Pointer.new(drag.index, drag.position, true)
	var click := event as InputEventMouseButton
	if click and click.button_index == MOUSE_BUTTON_LEFT:
		_is_mouse_down = click.pressed
		return Pointer.new(MOUSE_INDEX, click.position, click.pressed)
	var motion := event as InputEventMouseMotion
	if motion and not motion.button_mask & MOUSE_BUTTON_MASK_LEFT:
		_is_mouse_down = false
	return Pointer.new(MOUSE_INDEX, motion.position, true) if motion and _is_mouse_down else null
