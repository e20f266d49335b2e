extends RefCounted
## Compares the presses that one reader reported with those that were made.

## Returns how many presses the reader reports for this tick.
var read: Callable
var lost := 0
var doubled := 0
## The most frames by which a press came after the tick in which it was due.
var delay := 0

var _made := 0
var _seen := 0
## The frame of each tick since the gesture began.
var _tick_frames: Array[int] = []


func _init(reader: Callable) -> void:
	read = reader


func _to_string() -> String:
	return "%d / %d / %d" % [lost, doubled, delay]


## Settles the gesture before, and expects this many presses from the next tick on.
func begin_gesture(presses: int) -> void:
	lost += maxi(_made - _seen, 0)
	doubled += maxi(_seen - _made, 0)
	_made = presses
	_seen = 0
	_tick_frames.clear()


func tick(frame: int) -> void:
	_tick_frames.append(frame)
	for i: int in int(read.call()):
		# A tick has room for one press, so the second is due in the second tick.
		if _seen < mini(_made, _tick_frames.size()):
			delay = maxi(delay, frame - _tick_frames[_seen])
		_seen += 1
