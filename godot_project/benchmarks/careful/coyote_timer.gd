extends Node
## Coyote time that a jump uses up, and that counts down after the body has moved.

signal expired

@export var body: CharacterBody2D
@export var grace_time := 0.1

var _time_left := 0.0


func _ready() -> void:
	process_physics_priority = 1


func _physics_process(delta: float) -> void:
	if body.is_on_floor():
		_time_left = grace_time
	elif _time_left > 0.0:
		_time_left -= delta
		if _time_left <= 0.0:
			expired.emit()


func is_open() -> bool:
	return _time_left > 0.0


func consume() -> bool:
	var was_open := _time_left > 0.0
	_time_left = 0.0
	return was_open
