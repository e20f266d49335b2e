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


func test_a_move_alone_rolls_back_whatever_enabled_was() -> void:
	var inputs := await _play_at_random()
	var kinds := {
		InputBuffer: {"trigger": InputBuffer.TRIGGER_REPEAT, "hold_time": 0.1},
		InputCombo: {"steps": ["6", "fire"]},
		InputDirection: {"repeat": true, "hold_time": 0.1, "ways": InputDirection.WAYS_EIGHT},
	}
	for kind in kinds:
		var node: Node = add(kind.new(), MANUAL.merged(kinds[kind]))
		var history := range(TICKS).map(func(tick): return _simulate_alone(node, tick, inputs))
		expect(history.any(func(outcome): return !!outcome.move), true, "any move")
		for start in range(TICKS - 8, 0, -1):
			var peer: Node = node if start % 3 else add(kind.new(), MANUAL.merged(kinds[kind]))
			peer.enabled = start % 2 == 0
			peer.state = history[start - 1].state
			var future := range(start, start + 8).map(
				func(tick): return _simulate_alone(peer, tick, inputs)
			)
			var what := "%s from tick %d" % [node.get_class(), start]
			expect(future == history.slice(start, start + 8), true, what)


func test_a_mispredicted_stun_is_rolled_back() -> void:
	var queue := queue_of({"Punch": &"fire"}, {}, MANUAL)
	var punch: InputBuffer = queue.get_child(0)
	punch.press()
	var saved := queue.state
	punch.enabled = false
	queue.advance(TICK)
	queue.state = saved
	expect([queue.peek(), punch.is_buffered(), punch.time_left], [&"", false, 0.0], "disabled")
	punch.enabled = true
	expect(queue.consume(), &"Punch", "enabled again")


func test_a_live_move_that_stays_disabled_drops_what_was_restored() -> void:
	var buffer: InputBuffer = add(InputBuffer.new())
	buffer.press()
	var saved := buffer.state
	buffer.enabled = false
	buffer.state = saved
	await steps(2)
	buffer.enabled = true
	expect(buffer.is_buffered(), false, "buffered")


func test_a_lost_focus_is_no_release_in_a_tick() -> void:
	var bow = add(InputBuffer.new(), MANUAL.merged({"trigger": InputBuffer.TRIGGER_RELEASE}))
	var shot = add(InputCombo.new(), MANUAL.merged({"steps": ["]jump["]}))
	var stop = add(InputCombo.new(), MANUAL.merged({"steps": ["6", "5"]}))
	[bow, shot, stop].map(drive_by_ticks)
	var seen := [watch(bow, "buffered"), watch(shot, "performed"), watch(stop, "performed")]
	await play("6j:5 5 6j:5")
	get_window().propagate_notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	let_go()
	await steps(5)
	get_window().propagate_notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	expect(seen.map(func(each): return each.size()), [1, 1, 1], "moves, of which one was let go")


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
	queue.mirrored = tick % 70 > 64
	queue.get_node("Punch").frozen = tick % 11 > 8
	for index in queue.get_child_count():
		queue.get_child(index).enabled = (tick + index * 5) % 23 > 2
	queue.feed_tick(_input)
	var move := String(queue.consume()) if tick % 4 else ""
	queue.advance(TICK)
	return {"move": move, "state": queue.state}


func _simulate_alone(node: Node, tick: int, inputs: Array) -> Dictionary:
	_input.state = inputs[tick]
	node.frozen = tick % 20 > 16
	node.enabled = tick % 13 > 2
	node.feed_tick(_input)
	var move: Variant = node.consume() if tick % 4 == 0 else null
	node.advance(TICK)
	return {"move": move, "state": node.state}
