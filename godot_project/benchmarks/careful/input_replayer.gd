extends Node
## Sends the events that input_recorder.gd kept, in any window, and keeps live ones from the scene.

var _steps: Array[Array] = []
var _next := 0
var _is_sending := false


func _ready() -> void:
	# Input shows a press from inside a step only in the next, so it is sent at the end of one.
	process_physics_priority = 1
	_set_awake(false)


func _input(_event: InputEvent) -> void:
	if not _is_sending:
		get_viewport().set_input_as_handled()


func _physics_process(_delta: float) -> void:
	var to_window := get_window().get_final_transform()
	_is_sending = true
	for event: InputEvent in _steps[_next]:
		Input.parse_input_event(event.xformed_by(to_window))
		Input.flush_buffered_events()
	_is_sending = false
	_next += 1
	if not is_playing():
		_set_awake(false)


func play(steps: Array[Array]) -> void:
	_steps = steps
	_next = 0
	_set_awake(is_playing())


func is_playing() -> bool:
	return _next < _steps.size()


func _set_awake(is_awake: bool) -> void:
	set_process_input(is_awake)
	set_physics_process(is_awake)
