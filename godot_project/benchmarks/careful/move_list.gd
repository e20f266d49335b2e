extends Node
## A fighting game's matcher: one node keeps the recent directions, and a press looks back through
## them for only those moves that end in it. It sleeps while nothing can expire.

const Presses := preload("presses.gd")

const DIRECTIONS: Array[StringName] = [&"left", &"right", &"up", &"down"]
const NEUTRAL := 5
## Enough for the longest move with stray directions in between.
const HISTORY := 32
## The directions that keep each charge.
const CHARGES: Dictionary[int, Array] = {2: [1, 2, 3], 4: [1, 4, 7]}

@export var step_time := 0.25
@export var buffer_time := 0.15
@export var charge_time := 0.8
@export var chord_time := 0.05

var _actions: Array[StringName] = DIRECTIONS.duplicate()
var _presses: Array[Presses] = []
var _pressed_at := PackedFloat64Array()
## One bit an action.
var _held := 0
var _in_chords := 0
## The moves that end in each button, and in each direction, highest first.
var _by_button: Dictionary[int, Array] = {}
var _by_digit: Dictionary[int, Array] = {}

var _digits := PackedByteArray()
var _entered_at := PackedFloat64Array()
var _newest := 0
## Directions that go the same way within a frame are one change.
var _change_frame := -1
var _change_was_down := false

var _time := 0.0
var _busy_until := 0.0
var _waiting := &""
var _offered_from := 0.0


class Move:
	var name: StringName
	## Newest first. A charge is negative.
	var digits := PackedInt32Array()
	var buttons := PackedInt32Array()
	## The direction that its last step must be made in, or 0.
	var stance := 0


func _ready() -> void:
	process_physics_priority = 1
	set_physics_process(false)
	for action in _actions:
		_presses.append(Presses.new(action))
	_pressed_at.resize(_actions.size())
	_entered_at.resize(HISTORY)
	_digits.resize(HISTORY)
	_digits.fill(NEUTRAL)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_type():
		return
	for i in _actions.size():
		if not event.is_action(_actions[i]):
			continue
		var is_press := _presses[i].is_press(event)
		if not is_press and Input.is_action_pressed(_actions[i]):
			continue
		_held = _held | (1 << i) if is_press else _held & ~(1 << i)
		if _time >= _busy_until:
			set_physics_process(true)
		_busy_until = _time + charge_time
		if i < DIRECTIONS.size():
			_turn(is_press)
		elif is_press:
			_pressed_at[i] = _time
			_choose(_by_button[i], chord_time if _in_chords & (1 << i) else 0.0)


func _physics_process(delta: float) -> void:
	_time += delta
	if _time >= _busy_until:
		set_physics_process(false)


## Takes steps as InputCombo writes them. An earlier move outranks a later one.
func add_move(move_name: StringName, steps: PackedStringArray) -> void:
	var move := Move.new()
	move.name = move_name
	for step in steps:
		for part in step.split("+"):
			var digit := part.trim_prefix("[").trim_suffix("]").to_int()
			if digit == 0:
				move.buttons.append(_index_of(part))
			elif "+" in step:
				move.stance = digit
			else:
				move.digits.insert(0, -digit if part.begins_with("[") else digit)
	for button in move.buttons:
		_by_button.get_or_add(button, []).append(move)
		_in_chords |= int(move.buttons.size() > 1) << button
	if move.buttons.is_empty():
		_by_digit.get_or_add(move.digits[0], []).append(move)


func consume() -> StringName:
	if not _waiting or _time < _offered_from:
		return &""
	var move := _waiting if _time < _offered_from + buffer_time else &""
	_waiting = &""
	return move


func _index_of(action: StringName) -> int:
	if action not in _actions:
		_actions.append(action)
	return _actions.find(action)


func _turn(is_down: bool) -> void:
	var x := (_held >> 1 & 1) - (_held & 1)
	var y := (_held >> 2 & 1) - (_held >> 3 & 1)
	var digit := NEUTRAL + x + 3 * y
	# A stick reports all the time, and would soon fill the history with one direction.
	if digit == _digits[_newest]:
		return
	var frame := Engine.get_process_frames()
	if frame != _change_frame or is_down != _change_was_down:
		_newest = (_newest + 1) % HISTORY
	_change_frame = frame
	_change_was_down = is_down
	_digits[_newest] = digit
	_entered_at[_newest] = _time
	if digit in _by_digit:
		_choose(_by_digit[digit], 0.0)


func _choose(moves: Array, chord_wait: float) -> void:
	for move: Move in moves:
		if move.stance != 0 and move.stance != _digits[_newest]:
			continue
		if (move.buttons.size() < 2 or _is_chord(move)) and _has_motion(move):
			_waiting = move.name
			_offered_from = _time + (chord_wait if move.buttons.size() < 2 else 0.0)
			return


func _is_chord(move: Move) -> bool:
	for button in move.buttons:
		if _held & (1 << button) == 0 or _time - _pressed_at[button] > chord_time:
			return false
	return true


## Stray directions do no harm, except beside a neutral.
func _has_motion(move: Move) -> bool:
	var back := 0
	var later := _time
	var is_strict := false
	for digit in move.digits:
		if digit < 0:
			return _was_charged(-digit, back, later)
		is_strict = is_strict or digit == NEUTRAL
		while _digits[_newest - back] != digit:
			if is_strict or back == HISTORY - 1 or later - _entered_at[_newest - back] > step_time:
				return false
			back += 1
		later = _entered_at[_newest - back]
		back = mini(back + 1, HISTORY - 1)
		is_strict = digit == NEUTRAL
	return true


func _was_charged(digit: int, back: int, later: float) -> bool:
	var keepers := CHARGES[digit]
	var ended := later
	for i in range(back, HISTORY):
		var entered := _entered_at[_newest - i]
		if _digits[_newest - i] not in keepers:
			ended = entered
			if later - ended > step_time:
				return false
		elif ended - entered >= charge_time:
			return true
	return false
