extends Node
## Buffers a sequence of single actions. It counts each act once, and sleeps while nothing waits.

signal performed

const Presses := preload("presses.gd")

@export var steps: Array[StringName] = []
@export var step_time := 0.25
@export var buffer_time := 0.15

## One for each different action.
var _presses: Array[Presses] = []
## For each step, the time by which the next must come: a false start hides no later sequence.
var _deadlines := PackedFloat64Array()
var _time := 0.0
var _buffered_until := 0.0
var _busy_until := 0.0


func _ready() -> void:
	process_physics_priority = 1
	set_physics_process(false)
	_deadlines.resize(steps.size())
	for i in steps.size():
		if steps.find(steps[i]) == i:
			_presses.append(Presses.new(steps[i]))


func _unhandled_input(event: InputEvent) -> void:
	for presses in _presses:
		if event.is_action(presses.action) and presses.is_press(event):
			_press(presses.action)


func _physics_process(delta: float) -> void:
	_time += delta
	if _time >= _busy_until:
		set_physics_process(false)


func is_buffered() -> bool:
	return _time < _buffered_until


func consume() -> bool:
	var was_buffered := _time < _buffered_until
	_buffered_until = 0.0
	return was_buffered


func _press(action: StringName) -> void:
	if _time >= _busy_until:
		set_physics_process(true)
	_busy_until = _time + maxf(step_time, buffer_time)
	var last := steps.size() - 1
	for i in range(last, -1, -1):
		if steps[i] != action or (i > 0 and _time >= _deadlines[i - 1]):
			continue
		if i == last:
			_deadlines.fill(0.0)
			_buffered_until = _time + buffer_time
			performed.emit()
			return
		_deadlines[i] = _time + step_time
