class_name SnakeSteering
extends Node
## Two ways to steer a snake: with an InputDirection, and as a script usually does with Input.

const ACTIONS: Dictionary[StringName, Vector2i] = {
	&"left": Vector2i.LEFT, &"right": Vector2i.RIGHT, &"up": Vector2i.UP, &"down": Vector2i.DOWN
}

var heading := Vector2i.RIGHT
var uses_node := true:
	set(value):
		uses_node = value
		forget_turns()

var _polled_turn := Vector2i.ZERO

@onready var direction: InputDirection = $InputDirection


# The usual script has room for one turn, so the second key of a quick U-turn is lost.
func _physics_process(_delta: float) -> void:
	for action in ACTIONS:
		if Input.is_action_just_pressed(action) and ACTIONS[action] in legal_turns():
			_polled_turn = ACTIONS[action]


## Call it once for each cell that the snake moves. Returns the turn that it made, or zero.
func steer() -> Vector2i:
	var turn: Vector2i = direction.consume(legal_turns()) if uses_node else _polled_turn
	_polled_turn = Vector2i.ZERO
	if turn:
		heading = turn
	return turn


func legal_turns() -> Array[Vector2i]:
	return [Vector2i(heading.y, heading.x), Vector2i(-heading.y, -heading.x)]


func forget_turns() -> void:
	_polled_turn = Vector2i.ZERO
	direction.clear()
