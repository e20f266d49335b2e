class_name TickLoop
extends Node
## A fixed-rate loop like a netcode library's: no tick in a short frame, several in a long one.

signal frame_started(time: float)
signal ticked(time: float)

@export var ticks_per_second := 30.0

## Seconds since the loop began.
var time := 0.0

var _unspent := 0.0
var _frozen_for := 0.0


func _process(delta: float) -> void:
	# The engine caps delta after a freeze, but a network clock runs on.
	var elapsed := maxf(delta, _frozen_for)
	_frozen_for = 0.0
	time += elapsed
	_unspent += elapsed
	frame_started.emit(time)
	while _unspent >= 1.0 / ticks_per_second:
		_unspent -= 1.0 / ticks_per_second
		ticked.emit(time)


## Blocks the whole game, as loading a level or compiling a shader does.
func freeze(seconds: float) -> void:
	OS.delay_msec(roundi(seconds * 1000.0))
	_frozen_for += seconds
