class_name Pointer
extends RefCounted
## A finger or the left mouse button, so that a script treats both alike.

const MOUSE_INDEX := -1

var index: int
var position: Vector2
var is_down: bool


func _init(finger_index: int, at: Vector2, down: bool) -> void:
	index = finger_index
	position = at
	is_down = down


## Returns null for any other event, and for the copy that the engine emulates from a real one.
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
		return Pointer.new(MOUSE_INDEX, click.position, click.pressed)
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_LEFT:
		return Pointer.new(MOUSE_INDEX, motion.position, true)
	return null
