extends Node
## Keeps a copy of each real event under the physics step in which it came, while it is started.

var _steps: Array[Array] = [[]]


func _ready() -> void:
	_set_awake(false)


func _input(event: InputEvent) -> void:
	# The engine makes the emulated events again, and scripts use an event object twice.
	if event.device != InputEvent.DEVICE_ID_EMULATION and not event.is_echo():
		_steps[-1].append(event.duplicate())


func _physics_process(_delta: float) -> void:
	_steps.append([])


func start() -> void:
	_steps = [[]]
	_set_awake(true)


func stop() -> Array[Array]:
	_set_awake(false)
	return _steps


func _set_awake(is_awake: bool) -> void:
	set_process_input(is_awake)
	set_physics_process(is_awake)
