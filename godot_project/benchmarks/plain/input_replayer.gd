extends Node
## Sends the events that input_recorder.gd kept, step by step.

var _steps: Array[Array] = []
var _next := 0


func _physics_process(_delta: float) -> void:
	if is_playing():
		for event: InputEvent in _steps[_next]:
			Input.parse_input_event(event)
			Input.flush_buffered_events()
		_next += 1


func play(steps: Array[Array]) -> void:
	_steps = steps
	_next = 0


func is_playing() -> bool:
	return _next < _steps.size()
