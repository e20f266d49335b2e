extends "res://tests/nodes/support.gd"
## A fighter on the manual clock resimulates identically from saved state and saved input.

const TICK := 1.0 / 30
const TICKS := 300
const MANUAL := {"clock": InputBuffer.CLOCK_MANUAL}


class Fighter:
	extends Node
	var input := TickInput.new()
	var buffer := InputBuffer.new()
	var coyote := CoyoteTimer.new()
	var combo := InputCombo.new()

	func save() -> Array:
		return [buffer.time_left, coyote.state, combo.state]

	func restore(saved: Array) -> void:
		buffer.time_left = saved[0]
		coyote.state = saved[1]
		combo.state = saved[2]

	## Returns what happened in the tick, and the state after it.
	func simulate(tick: int, input_state: PackedByteArray) -> Dictionary:
		input.state = input_state
		if input.is_action_just_pressed(&"jump"):
			buffer.press()
		combo.feed_tick(input)
		coyote.grounded = tick % 17 < 5
		var outcome := {"jumped": coyote.consume_with(buffer)}
		outcome.special = tick % 3 == 0 and combo.consume()
		for node: Node in [buffer, coyote, combo]:
			node.advance(TICK)
		outcome.state = save()
		return outcome


func test_a_rollback_to_any_tick_gives_the_same_future_here_and_on_a_peer() -> void:
	var fighter := _fighter(1)
	var inputs := []
	var history := []
	var random := seeded(4)
	for tick in TICKS:
		for code in [KEY_SPACE, KEY_S, KEY_D, KEY_X]:
			if random.randf() < 0.35:
				key(code, not Input.is_physical_key_pressed(code))
		await frames(1 + tick % 2)
		fighter.input.tick()
		inputs.append(fighter.input.state)
		history.append(fighter.simulate(tick, inputs[tick]))
	for deed in ["jumped", "special"]:
		expect(
			history.filter(func(outcome): return outcome[deed]).size() > 5, true, deed + " often"
		)

	for resimulated in [fighter, _fighter(7)]:
		for start in range(TICKS - 12, 0, -1):
			resimulated.restore(history[start - 1].state)
			var future := range(start, start + 12).map(
				func(tick): return resimulated.simulate(tick, inputs[tick])
			)
			expect(future == history.slice(start, start + 12), true, "same from tick %d" % start)


func test_a_predicted_tick_repeats_no_press() -> void:
	var fighter := _fighter(1)
	fighter.combo.steps = ["jump", "jump"]
	var presses := watch(fighter.buffer, "buffered")
	key(KEY_SPACE, true)
	await frames()
	fighter.input.tick()
	for tick in 4:
		fighter.simulate(tick, fighter.input.state)
		fighter.input.clear_edges()
		expect([presses.size(), fighter.combo.is_buffered()], [1, false], "presses, double tap")


func test_hostile_state_gives_one_warning_and_nothing_out_of_range() -> void:
	var fighter := _fighter(1)
	fighter.coyote.name = culprit()
	fighter.combo.name = culprit()
	var clean: Array = fighter.simulate(0, PackedByteArray()).state
	var random := seeded(5)
	for i in 500:
		var hostile := [0.0, damaged(clean[1], random), damaged(clean[2], random)]
		if i % 5 == 0:
			hostile = [0.0, hostile[2] + hostile[1], hostile[1].slice(0, 1 + i % 20)]
		fighter.restore(hostile)
		for node: Node in [fighter.coyote, fighter.combo]:
			expect(is_finite(node.time_left) and node.time_left >= 0.0, true, "time in range")
		fighter.simulate(i, PackedByteArray())
	fighter.restore(clean)
	expect(fighter.save(), clean, "a good state afterwards")


func _fighter(authority: int) -> Fighter:
	var fighter := Fighter.new()
	add(fighter.input, {"tick_source": TickInput.TICK_MANUAL}, fighter)
	add(fighter.buffer, MANUAL, fighter)
	add(fighter.coyote, MANUAL, fighter)
	add(fighter.combo, MANUAL.merged({"steps": ["down", "down+right", "right+fire"]}), fighter)
	fighter.set_multiplayer_authority(authority)
	return add(fighter)
