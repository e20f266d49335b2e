extends "res://tests/nodes/move_support.gd"
## A move list on the manual clock resimulates identically from saved state and saved input.

const TICK := 1.0 / 30
const TICKS := 240
const MOVE_LIST := {
	"Throw": ["fire+jump"],
	"Fireball": ["2", "3", "fire"],
	"Boom": ["[2]", "]fire["],
	"Dash": ["6", "5", "6"],
	"Roll": {"trigger": InputBuffer.TRIGGER_TAP, "hold_time": 0.1},
	"Sprint": {"trigger": InputBuffer.TRIGGER_HOLD, "hold_time": 0.1},
	"Punch": &"fire",
}

var _input: TickInput


func test_a_rollback_to_any_tick_gives_the_same_future_here_and_on_a_peer() -> void:
	var inputs := await _play_at_random()
	for policy in 3:
		var queue := _queue(policy)
		var history := range(TICKS).map(func(tick): return _simulate(queue, tick, inputs))
		var moves := history.map(func(outcome): return outcome.move)
		expect(MOVE_LIST.keys().filter(func(move): return move not in moves), [], "never taken")
		for resimulated in [queue, _queue(policy)]:
			for start in range(TICKS - 8, 0, -1):
				resimulated.state = history[start - 1].state
				var future := range(start, start + 8).map(
					func(tick): return _simulate(resimulated, tick, inputs)
				)
				expect(future == history.slice(start, start + 8), true, "same from tick %d" % start)


func test_a_buffers_state_has_its_hold() -> void:
	_input = add(TickInput.new(), {"tick_source": TickInput.TICK_MANUAL})
	var settings := MANUAL.merged({"trigger": InputBuffer.TRIGGER_HOLD})
	var buffers := [add(InputBuffer.new(), settings), add(InputBuffer.new(), settings)]
	await play("5j")
	_input.tick()
	buffers[0].feed_tick(_input)
	buffers[0].advance(0.125)
	buffers[1].state = buffers[0].state
	_input.clear_edges()
	buffers[1].feed_tick(_input)
	buffers[1].advance(0.125)
	var seen := [buffers[1].is_held(), buffers[1].get_held_time(), buffers[1].consume()]
	expect(seen, [true, 0.25, true], "held, for how long, armed")


func test_repeats_roll_back_each_with_its_own_window() -> void:
	var queue := queue_of({"Dodge": &"", "Punch": &""}, {"policy": 2}, MANUAL)
	for move in ["Punch", "Dodge", "Punch"]:
		queue.get_node(move).press()
		queue.advance(0.1)
	var saved := queue.state
	expect(drained(queue), ["Punch", "Dodge", "Punch"], "moves")
	queue.state = saved
	queue.advance(0.25)
	expect(drained(queue), ["Dodge", "Punch"], "moves, 0.25 s after the rollback")


func test_any_bytes_give_one_warning_and_nothing_out_of_range() -> void:
	var inputs := await _play_at_random()
	var queue := _queue(InputQueue.POLICY_ORDER)
	var random := seeded(7)
	queue.name = "Moves"
	var nodes := [queue]
	for move in ["Boom", "Roll"]:
		nodes.append(add(queue.get_node(move).duplicate()))
	for node: Node in nodes:
		expect_logged('%s": state must be' % node.name)
	for tick in TICKS:
		for node: Node in nodes:
			var state: PackedByteArray = node.state
			state[random.randi() % state.size()] = random.randi() % 256
			node.state = [state, damaged(state, random), state.slice(tick % 40)][tick % 3]
		_simulate(queue, tick, inputs)
		for move in nodes.slice(1):
			move.feed_tick(_input)
			move.advance(TICK)
		for move in queue.get_children() + nodes.slice(1):
			expect(is_finite(move.time_left) and move.time_left >= 0.0, true, "time in range")


func _queue(policy: int) -> InputQueue:
	var queue := queue_of(MOVE_LIST, {"policy": policy}, MANUAL)
	queue.get_node("Boom").charge_time = 0.1
	return queue


func _play_at_random() -> Array:
	_input = add(TickInput.new(), {"tick_source": TickInput.TICK_MANUAL})
	var random := seeded(6)
	var inputs := []
	for tick in TICKS:
		for code in [KEY_SPACE, KEY_S, KEY_D, KEY_X]:
			if random.randf() < 0.3:
				key(code, not Input.is_physical_key_pressed(code))
		await frames(1 + tick % 2)
		_input.tick()
		inputs.append(_input.state)
	return inputs


## Returns the tick's move, and the state after it.
func _simulate(queue: InputQueue, tick: int, inputs: Array) -> Dictionary:
	_input.state = inputs[tick]
	queue.frozen = tick % 20 > 16
	queue.get_node("Dash").mirrored = tick % 50 > 44
	queue.feed_tick(_input)
	var move := String(queue.consume()) if tick % 4 else ""
	queue.advance(TICK)
	return {"move": move, "state": queue.state}
