extends Node
## An input buffer as it is usually written.

signal buffered

@export var action_name := &"jump"
@export var buffer_time := 0.15

var _time_left := 0.0


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(action_name):
		_time_left = buffer_time
		buffered.emit()


func _physics_process(delta: float) -> void:
	if _time_left > 0.0:
		_time_left -= delta


func is_buffered() -> bool:
	return _time_left > 0.0


func consume() -> bool:
	var was_buffered := _time_left > 0.0
	_time_left = 0.0
	return was_buffered
