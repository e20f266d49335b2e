extends Node
## Moves the snake, and counts the turns that the player asked for and did not get.

const STEPS_PER_CELL := 11
## A press that comes this soon after another turns from that one, whether or not the snake made it.
const STEPS_IN_A_SERIES := 20

var turns_made := 0
var turns_lost := 0

## The turns that the player has asked for and the snake has yet to make.
var _asked: Array[Vector2i] = []
var _step := 0
var _last_press := Vector2i.RIGHT
var _last_press_step := 0
var _is_on_stick := false

@onready var steering: SnakeSteering = $Steering
@onready var board: SnakeBoard = %Board
@onready var _score: Label = %Score
@onready var _lost: Label = %Lost


# The presses are counted as they arrive, because a turn that is lost may never reach a signal.
func _input(event: InputEvent) -> void:
	_is_on_stick = event is InputEventJoypadMotion
	for action in SnakeSteering.ACTIONS:
		if event.is_action_pressed(action) and not _is_on_stick:
			_ask(SnakeSteering.ACTIONS[action])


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
func _ask(direction: Vector2i) -> void:
	var is_in_series := not _asked.is_empty() or _step - _last_press_step <= STEPS_IN_A_SERIES
	var before := _last_press if is_in_series else steering.heading
	if direction.abs() != before.abs():
		_asked.append(direction)
		_last_press = direction
		_last_press_step = _step


# A stick has no presses, so its turns are those that the node finds.
func _on_turned(direction: Vector2i) -> void:
	if _is_on_stick:
		_ask(direction)


func _on_node_toggled(is_on: bool) -> void:
	steering.uses_node = is_on
	_asked.clear()
	_last_press = steering.heading
	turns_made = 0
	turns_lost = 0
