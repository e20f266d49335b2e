extends "res://tests/nodes/support.gd"
## Stands in for the signals and methods of netfox that TickInput knows, in their order.

var time: NetworkTime
var rollback: NetworkRollback


class NetworkTime:
	extends Node
	signal before_tick_loop
	signal before_tick(delta: float, tick: int)
	signal after_tick(delta: float, tick: int)
	var tick := 100


class NetworkRollback:
	extends Node
	signal before_loop
	signal on_prepare_tick(tick: int)
	signal after_prepare_tick(tick: int)
	signal on_process_tick(tick: int)
	var tick := 0
	var start := 0

	func notify_resimulation_start(from: int) -> void:
		start = mini(start, from)


## What netfox remembers of one node's input.
class History:
	extends Node
	var input: TickInput
	var states := {}

	func latest(tick: int) -> int:
		var known := states.keys().filter(func(each): return each <= tick)
		return known.max() if known else -1

	func restore(tick: int) -> void:
		if latest(tick) >= 0:
			input.state = states[latest(tick)]


## As in netfox 1.48, where an autoload knows every node's input.
class NetworkHistoryServer:
	extends History

	func get_input_age_for(subjects: Array, tick: int) -> int:
		return tick - latest(tick) if input in subjects and latest(tick) >= 0 else -1


## As in netfox 1.35, where each synchronizer knows its own.
class RollbackSynchronizer:
	extends History
	var root: Node
	var input_properties: Array[String]
	var rollback: NetworkRollback

	func has_input() -> bool:
		return latest(rollback.tick) >= 0

	func get_input_age() -> int:
		assert(has_input())
		return rollback.tick - latest(rollback.tick)


func install_netfox() -> void:
	time = add(NetworkTime.new(), {"name": "NetworkTime"}, get_window())
	rollback = add(NetworkRollback.new(), {"name": "NetworkRollback"}, get_window())


## Has netfox record and restore `input`, in the way of its newer or its older versions.
func synchronize(input: TickInput, has_server: bool) -> History:
	var history: History
	if has_server:
		history = add(NetworkHistoryServer.new(), {"name": "NetworkHistoryServer"}, get_window())
	else:
		var paths: Array[String] = ["%s:state" % input.name]
		var settings := {"root": input.get_parent(), "input_properties": paths}
		history = add(RollbackSynchronizer.new(), settings.merged({"rollback": rollback}))
	history.input = input
	rollback.on_prepare_tick.connect(history.restore)
	if input.is_multiplayer_authority():
		time.after_tick.connect(func(_delta, tick): history.states[tick] = input.state)
	return history


## Runs a frame of `ticks` ticks. Unless told otherwise, netfox simulates only the last.
func run_ticks(ticks: int) -> void:
	time.before_tick_loop.emit()
	for i in ticks:
		time.before_tick.emit(STEP, time.tick)
		time.after_tick.emit(STEP, time.tick)
		time.tick += 1
	rollback.start = time.tick - 1
	rollback.before_loop.emit()
	for tick in range(rollback.start, time.tick):
		rollback.tick = tick
		rollback.on_prepare_tick.emit(tick)
		rollback.after_prepare_tick.emit(tick)
		rollback.on_process_tick.emit(tick)
