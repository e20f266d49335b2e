class_name PressTally
extends RefCounted
## Compares the presses that a tick loop saw with those that were made.

signal judged(verdict: Verdict, time: float)

enum Verdict { COUNTED, LOST, DOUBLED }

var counted := 0
var lost := 0
var doubled := 0

var _waiting: Array[float] = []


func add_press(time: float) -> void:
	_waiting.append(time)


func add_tick(time: float, saw_press: bool) -> void:
	if not saw_press:
		for press_time in _waiting:
			lost += 1
			judged.emit(Verdict.LOST, press_time)
		_waiting.clear()
	elif _waiting.is_empty():
		doubled += 1
		judged.emit(Verdict.DOUBLED, time)
	else:
		counted += 1
		_waiting.pop_front()
		judged.emit(Verdict.COUNTED, time)


func reset_counts() -> void:
	counted = 0
	lost = 0
	doubled = 0
