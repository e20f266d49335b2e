extends "res://tests/nodes/support.gd"
## TickInput's values and deltas.

const VALUES := {
	"aim": Vector3.UP, "goal": Vector2.ONE, "ready": true, "throttle": 0.5, "weapon": 1
}
const DELTAS := {"look": Vector2.ZERO, "ping": false, "push": Vector3.ZERO, "slot": 0, "zoom": 0.0}
const SETTINGS := {
	"tick_source": TickInput.TICK_MANUAL, "actions": [&"jump"], "values": VALUES, "deltas": DELTAS
}


func test_a_value_stays_and_a_delta_comes_once() -> void:
	var input := _input_node()
	input.set_value(&"weapon", 3)
	input.add_delta(&"look", Vector2(1, 2))
	input.add_delta(&"look", Vector2(0.5, 0))
	expect(_answers(input), _but({}), "before the tick")
	input.tick()
	expect(_answers(input), _but({"weapon": 3, "look": Vector2(1.5, 2)}), "first tick")
	input.tick()
	expect(_answers(input), _but({"weapon": 3}), "second tick")


func test_gathering_comes_before_each_tick_and_only_on_the_authority() -> void:
	var input := _input_node({"tick_source": TickInput.TICK_PHYSICS})
	var remote := _input_node({"tick_source": TickInput.TICK_PHYSICS}, 7)
	var signals := [journal(input, ["gathering", "ticked"]), journal(remote, ["gathering"])]
	input.gathering.connect(func(): input.set_value(&"weapon", Engine.get_physics_frames()))
	await steps(2)
	expect(signals, [["gathering", "ticked", "gathering", "ticked"], []], "signals")
	expect(input.get_value(&"weapon"), Engine.get_physics_frames(), "the value of this step")


func test_a_gathering_handler_may_disable_give_away_or_free_the_node() -> void:
	var input := _input_node()
	var ticks := watch(input, "ticked")
	tap()
	await frames()
	input.gathering.connect(input.set_enabled.bind(false), CONNECT_ONE_SHOT)
	input.tick()
	expect([ticks.size(), input.is_action_just_pressed(&"jump")], [1, false], "ticks, pressed")
	input.gathering.connect(input.set_multiplayer_authority.bind(7), CONNECT_ONE_SHOT)
	input.tick()
	expect(ticks.size(), 1, "ticks after it was given away")
	var doomed := _input_node({"tick_source": TickInput.TICK_PHYSICS})
	doomed.gathering.connect(doomed.queue_free)
	await steps(2)
	expect(is_instance_valid(doomed), false, "alive")


func test_a_tick_from_a_gathering_handler_does_not_gather_again() -> void:
	var input := _input_node()
	var gatherings := watch(input, "gathering")
	input.gathering.connect(input.tick)
	input.tick()
	expect(gatherings.size(), 1, "gatherings")


func test_a_peer_reads_the_same_from_either_form_in_any_order_of_ticks() -> void:
	var local := _input_node()
	var remote := _input_node({}, 7)
	var random := seeded(6)
	var wanted := _but({})
	var history := []
	for tick in 100:
		wanted = _give(local, wanted, random)
		local.tick()
		expect(_answers(local), wanted, "tick %d" % tick)
		history.append({"state": local.state, "compact_state": local.compact_state, "is": wanted})
		local.state = history[random.randi() % history.size()].state
	for i in 200:
		var past: Dictionary = history[random.randi() % history.size()]
		var form: String = ["state", "compact_state"][i % 2]
		remote.set(form, past[form])
		expect([_answers(remote), remote.state], [past.is, past.state], "from " + form)
		remote.clear_edges()
		expect(_answers(remote), past.is.merged(DELTAS, true), "predicted")


func test_a_replay_has_the_recorded_values_whatever_the_game_gives_now() -> void:
	var input := _input_node({"tick_source": TickInput.TICK_PHYSICS})
	var random := seeded(7)
	input.gathering.connect(func(): _give(input, {}, random))
	var runs := [[]]
	reader(func(): runs[-1].append(_answers(input)))
	var recorder = add(InputRecorder.new())
	recorder.start()
	await steps(40)
	var recording = with(InputRecording.new(), {"json": recorder.stop().json})
	runs.append([])
	var replayer = add(InputReplayer.new())
	replayer.play(recording)
	await replayer.finished
	expect([runs[0].size(), runs[0][0] == runs[0][1]], [40, false], "steps, all alike")
	expect(runs[1].slice(0, 40), runs[0], "the replay")


func test_a_neutral_tick_keeps_its_values_and_has_no_deltas() -> void:
	var input := _input_node()
	input.set_value(&"weapon", 3)
	for stop in [[input, "enabled", false], [get_tree(), "paused", true]]:
		input.add_delta(&"zoom", 1.0)
		stop[0].set(stop[1], stop[2])
		input.add_delta(&"zoom", 2.0)
		input.tick()
		expect(_answers(input), _but({"weapon": 3}), "with %s %s" % stop.slice(1))
		input.add_delta(&"zoom", 4.0)
		stop[0].set(stop[1], not stop[2])
		input.add_delta(&"zoom", 8.0)
		input.tick()
		expect(_answers(input), _but({"weapon": 3, "zoom": 8.0}), "afterwards")
	input.state = PackedByteArray()
	expect(_answers(input), _but({"weapon": 3}), "from empty bytes")


func test_a_peer_that_becomes_the_authority_has_saved_up_no_delta() -> void:
	var input := _input_node({}, 7)
	input.add_delta(&"slot", 5)
	input.set_multiplayer_authority(1)
	input.add_delta(&"slot", 1)
	input.tick()
	expect(input.get_value(&"slot"), 1, "slot")


func test_names_and_types_are_in_the_fingerprint_and_their_order_is_not() -> void:
	var state := _input_node({"values": {"a": 1, "b": 2}, "deltas": {}}).state
	var same := _input_node({"values": {&"b": 0, &"a": 0}, "deltas": {}}, 7)
	same.state = state
	expect([same.get_value(&"a"), same.get_value(&"b")], [1, 2], "in another order")
	for other in [[{"a": 0, "c": 0}, {}], [{"a": 0, "b": Vector2()}, {}], [{"a": 0}, {"b": 0}]]:
		var remote := _input_node({"values": other[0], "deltas": other[1], "name": culprit()}, 7)
		remote.state = state
		expect(remote.get_value(&"a"), 0, "with %s" % [other])


func test_floats_travel_in_32_bits_and_integers_whole() -> void:
	var input := _input_node()
	input.set_value(&"throttle", 0.1)
	input.set_value(&"weapon", (1 << 62) + 1)
	input.add_delta(&"zoom", 2)
	input.tick()
	var wanted := {"throttle": PackedFloat32Array([0.1])[0], "weapon": (1 << 62) + 1, "zoom": 2.0}
	expect(_answers(input), _but(wanted), "answers")


func test_any_bytes_give_finite_values_of_the_declared_types() -> void:
	var remote := _input_node({}, 7)
	var state := remote.state
	var random := seeded(8)
	for i in 300:
		state = state.slice(0, 2) + damaged(state, random).slice(2)
		remote.state = state
		var answers := _answers(remote)
		expect(answers.values().map(typeof), _but({}).values().map(typeof), "types")
		var sum: Vector3 = answers.aim * 0 + answers.push * 0
		expect(sum.is_finite() and is_finite(answers.throttle), true, "finite")
	state.fill(0xFF)
	remote.state = remote.state.slice(0, 2) + state.slice(2)
	expect(_answers(remote), _but({"weapon": -1, "slot": -1, "ping": true}), "from NaNs")


func test_each_mistake_gets_one_warning_and_changes_nothing() -> void:
	var mistakes := [
		["set_value", &"wepon", 2],
		["set_value", &"weapon", 2.5],
		["set_value", &"weapon", "sword"],
		["set_value", &"weapon", null],
		["set_value", &"look", Vector2.ONE],
		["set_value", &"aim", Vector3.INF],
		["add_delta", &"lok", Vector2.ONE],
		["add_delta", &"look", Vector3.ONE],
		["add_delta", &"weapon", 1],
		["add_delta", &"zoom", NAN],
		["get_value", &"wepon"],
	]
	for mistake in mistakes:
		var input := _input_node({"name": culprit()})
		for i in 3:
			expect(input.callv(mistake[0], mistake.slice(1)), null, "result of %s" % [mistake])
			input.tick()
		expect(_answers(input), _but({}), "after %s" % [mistake])


func test_a_bad_declaration_gets_one_warning_and_leaves_the_others() -> void:
	for bad in [{"name": "Ann"}, {4: 4}, {"far": INF}, {"zoom": 0.0}]:
		var input := _input_node({"values": VALUES.merged(bad), "name": culprit()})
		await frames(2)
		input.tick()
		expect(_answers(input), _but({}), "with %s" % bad)


func test_declarations_may_change_while_it_runs_also_in_place() -> void:
	var input := _input_node({"values": {"weapon": 1}, "deltas": {}})
	input.set_value(&"weapon", 3)
	var size := input.state.size()
	input.values["ammo"] = 9
	expect(input.state.size(), size + 8, "bytes")
	var deltas := input.deltas
	input.tick()
	deltas.turn = 0.0
	input.add_delta(&"turn", 1.5)
	input.actions = [&"fire", &"jump"]
	input.tick()
	expect([&"weapon", &"ammo", &"turn"].map(input.get_value), [3, 9, 1.5], "answers")
	expect(add(TickInput.new()).values, {}, "another node's")


func test_a_typed_or_constant_dictionary_declares_too() -> void:
	var typed: Dictionary[StringName, float] = {&"throttle": 0.25}
	var input := _input_node({"values": typed})
	input.deltas["extra"] = 0
	expect([input.get_value(&"throttle"), input.get_value(&"extra")], [0.25, 0], "answers")


## Gives random values and amounts, and returns what the tick after `last` must hold.
func _give(input: TickInput, last: Dictionary, random: RandomNumberGenerator) -> Dictionary:
	var wanted := last.merged(DELTAS, true)
	var names := _but({}).keys()
	for i in random.randi() % 8:
		var value_name: String = names[random.randi() % names.size()]
		var number := random.randi_range(-999, 999) / 8.0
		var forms := [number > 0, int(number), number, Vector2(number, 1), Vector3(0, number, 2)]
		var type := typeof(_but({})[value_name])
		var value = forms[forms.map(typeof).find(type)]
		if value_name in VALUES:
			input.set_value(value_name, value)
			wanted[value_name] = value
		else:
			input.add_delta(value_name, value)
			var sum = wanted[value_name]
			wanted[value_name] = (sum or value) if value is bool else sum + value
	return wanted


func _input_node(properties := {}, authority := 1) -> TickInput:
	var input := TickInput.new()
	input.set_multiplayer_authority(authority)
	return add(input, SETTINGS.merged(properties, true))


## The defaults, but for `changes`.
func _but(changes: Dictionary) -> Dictionary:
	return VALUES.merged(DELTAS).merged(changes, true)


func _answers(input: TickInput) -> Dictionary:
	var answers := {}
	for value_name in _but({}):
		answers[value_name] = input.get_value(value_name)
	return answers
