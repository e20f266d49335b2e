extends "res://tests/docs/pages.gd"
## Plays the snippets about triggers, motions and InputQueue.

const FIREBALL := ["236", "fire"]
const QUARTER_CIRCLE := [[KEY_S, true], [KEY_D, true], [KEY_S, false], [KEY_X, true]]


func test_a_tap_dodges_a_hold_sprints_and_a_release_has_its_power():
	var children := {
		"Dodge": [InputBuffer.new(), {"trigger": InputBuffer.TRIGGER_TAP}],
		"Sprint": [InputBuffer.new(), {"trigger": InputBuffer.TRIGGER_HOLD}],
		"Bow":
		[InputBuffer.new(), {"trigger": InputBuffer.TRIGGER_RELEASE, "action_name": &"fire"}],
	}
	var archer = add_snippet("docs/input_buffer.md", "get_held_time", children)
	var dodges := watch(archer, "dodged")
	var shots := watch(archer, "shot")
	tap()
	await _enter([[KEY_SPACE, true], [KEY_X, true]])
	await steps(28)
	expect([dodges.size(), archer.is_sprinting], [1, true], "dodges, sprinting")
	let_go()
	await steps(2)
	expect([dodges.size(), archer.is_sprinting], [1, false], "after letting go")
	expect_near(shots[0][0], 0.5, "power")


func test_one_combo_has_two_strengths():
	InputMap.add_action(&"heavy")
	InputMap.action_add_event(&"heavy", key_event(KEY_C))
	var children := {"Fireball": [InputCombo.new(), {"steps": ["236", "fire|heavy"]}]}
	var fighter = add_snippet("docs/input_combo.md", "get_last_actions", children)
	var thrown := watch(fighter, "fireball_thrown")
	for button in [KEY_C, KEY_X]:
		await _enter(QUARTER_CIRCLE.slice(0, 3) + [[button, true], [button, false], [KEY_D, false]])
	expect(thrown, [[900.0], [500.0]], "speeds")


func test_a_punch_cancels_only_into_a_special():
	var fighter = add_snippet("docs/input_queue.md", "CANCELS", {"Moves": [_moves({}), {}]})
	var moves := watch(fighter, "moved")
	await _enter([[KEY_X, true], [KEY_X, false], [KEY_X, true], [KEY_X, false]] + QUARTER_CIRCLE)
	await steps(40)
	expect(moves, [[&"Punch"], [&"Fireball"]], "moves")


func test_a_fighter_resimulates_its_moves():
	var children := {
		"Input": [TickInput.new(), {"tick_source": TickInput.TICK_MANUAL}],
		"Moves": [_moves({"clock": InputBuffer.CLOCK_MANUAL}), {}],
	}
	var fighter = add_snippet("docs/input_queue.md", "feed_tick", children)
	var inputs := []
	for change in QUARTER_CIRCLE:
		await _enter([change])
		fighter.input.tick()
		inputs.append(fighter.input.state)
	var simulate := func(state): return fighter.simulate(state, STEP)
	inputs.slice(0, 2).map(simulate)
	var saved: PackedByteArray = fighter.moves.state
	for i in 2:
		expect(inputs.slice(2).map(simulate), [&"", &"Fireball"], "moves")
		fighter.moves.state = saved


func test_a_single_tap_steps_and_a_double_tap_only_rolls():
	var queue := InputQueue.new()
	add(InputCombo.new(), {"name": "Roll", "steps": ["jump", "jump"], "exclusive": true}, queue)
	add(InputBuffer.new(), {"name": "Step"}, queue)
	var dancer = add_snippet("docs/input_queue.md", "rolled", {"Moves": [queue, {}]})
	var moves := journal(dancer, ["stepped", "rolled"])
	for taps in [2, 1]:
		for i in taps:
			await _enter([[KEY_SPACE, true], [KEY_SPACE, false]])
		await steps(20)
	expect(moves, ["rolled", "stepped"], "moves")


func test_a_string_that_is_typed_ahead_is_played_whole():
	var queue: InputQueue = with(InputQueue.new(), {"policy": InputQueue.POLICY_ORDER})
	var animations := AnimationPlayer.new()
	animations.add_animation_library("", AnimationLibrary.new())
	for move in [["Light", &"fire"], ["Heavy", &"jump"]]:
		add(InputBuffer.new(), {"name": move[0], "action_name": move[1], "buffer_time": 1.0}, queue)
		var animation: Animation = with(Animation.new(), {"length": 0.4})
		animations.get_animation_library("").add_animation(move[0], animation)
	var children := {"Moves": [queue, {}], "AnimationPlayer": [animations, {}]}
	add_snippet("docs/input_queue.md", "AnimationPlayer", children)
	var played := watch(animations, "animation_finished")
	for code in [KEY_X, KEY_X, KEY_SPACE]:
		await _enter([[code, true], [code, false]])
	await steps(90)
	expect(played, [[&"Light"], [&"Light"], [&"Heavy"]], "attacks")


func _moves(common: Dictionary) -> InputQueue:
	var queue := InputQueue.new()
	add(InputCombo.new(), common.merged({"name": "Fireball", "steps": FIREBALL}), queue)
	add(InputBuffer.new(), common.merged({"name": "Punch", "action_name": &"fire"}), queue)
	return queue


func _enter(changes: Array) -> void:
	for change in changes:
		key(change[0], change[1])
		await steps(2)
