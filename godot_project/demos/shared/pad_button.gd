class_name PadButton
extends TextureRect
## An on-screen button that holds an action while any finger, or the mouse, is over it.
## Neighbours overlap, so a thumb that rolls from one to the next holds both on its way.

## How far from its centre the button feels a finger, as a part of its width.
const REACH := 0.7
const IDLE_ALPHA := 0.6

@export var action: StringName

var _pointers: Dictionary[int, bool] = {}
var _is_held := false


func _ready() -> void:
	self_modulate.a = IDLE_ALPHA


func _exit_tree() -> void:
	_hold(false)


func _input(event: InputEvent) -> void:
	var pointer := Pointer.from_event(event)
	if pointer == null:
		return
	var distance := pointer.position.distance_to(get_global_rect().get_center())
	if pointer.is_down and distance < size.x * REACH:
		_pointers[pointer.index] = true
	else:
		_pointers.erase(pointer.index)
	_hold(not _pointers.is_empty())


func _hold(held: bool) -> void:
	if held == _is_held:
		return
	_is_held = held
	self_modulate.a = 1.0 if held else IDLE_ALPHA
	var event := InputEventAction.new()
	event.action = action
	event.pressed = held
	Input.parse_input_event(event)
