extends Node
## Moves the snake, and counts the turns that the player asked for and did not get.

const STEPS_PER_CELL := 11

var turns_made := 0
var turns_lost := 0

## The turns that the player has asked for and the snake has yet to make.
var _asked: Array[Vector2i] = []
var _step := 0

@onready var steering: SnakeSteering = $Steering
@onready var board: SnakeBoard = %Board
@onready var _score: Label = %Score
@onready var _lost: Label = %Lost


func _physics_process(_delta: float) -> void:
	_step += 1
	if _step % STEPS_PER_CELL == 0:
		_count(steering.steer())
		board.move(steering.heading)
	_score.text = "Length %d   Turns %d" % [board.body.size(), turns_made]
	_lost.text = "Lost turns %d" % turns_lost
	_lost.self_modulate = Palette.BAD if turns_lost > 0 else Palette.GOOD


func _count(turn: Vector2i) -> void:
	var index := _asked.find(turn)
	turns_made += 1 if turn else 0
	turns_lost += index if index >= 0 else _asked.size()
	_asked.assign(_asked.slice(index + 1) if index >= 0 else [])


# Straight on and straight back are no turns.
func _on_turned(direction: Vector2i) -> void:
	var before: Vector2i = _asked.back() if _asked else steering.heading
	if direction.abs() != before.abs():
		_asked.append(direction)


func _on_node_toggled(is_on: bool) -> void:
	steering.uses_node = is_on
	_asked.clear()
	turns_made = 0
	turns_lost = 0
