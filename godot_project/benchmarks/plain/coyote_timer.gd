extends Node
## Coyote time as it is usually written.

@export var body: CharacterBody2D
@export var grace_time := 0.1

var _time_left := 0.0


func _physics_process(delta: float) -> void:
	if body.is_on_floor():
		_time_left = grace_time
	else:
		_time_left -= delta


func is_open() -> bool:
	return _time_left > 0.0
