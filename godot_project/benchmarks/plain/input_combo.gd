extends Node
## Buffers a sequence of single actions.

signal performed

@export var steps: Array[StringName] = []
@export var step_time := 0.25
@export var buffer_time := 0.15

var _next := 0
var _step_left := 0.0
var _buffer_left := 0.0


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed(steps[_next]):
		return
	_next += 1
	_step_left = step_time
	if _next == steps.size():
		_next = 0
		_buffer_left = buffer_time
		performed.emit()


func _physics_process(delta: float) -> void:
	_buffer_left -= delta
	_step_left -= delta
	if _step_left <= 0.0:
		_next = 0


func is_buffered() -> bool:
	return _buffer_left > 0.0
