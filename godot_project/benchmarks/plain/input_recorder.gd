extends Node
## Keeps each event under the physics step in which it came.

var _steps: Array[Array] = [[]]


func _input(event: InputEvent) -> void:
	_steps[-1].append(event)


func _physics_process(_delta: float) -> void:
	_steps.append([])


func start() -> void:
	_steps = [[]]


func stop() -> Array[Array]:
	return _steps
