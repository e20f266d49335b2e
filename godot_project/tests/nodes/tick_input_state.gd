extends "res://tests/nodes/support.gd"
## TickInput's state, which goes over the network.

const ACTIONS := [&"jump", &"left", &"right", &"up", &"down"]
const MANUAL := {"tick_source": TickInput.TICK_MANUAL, "actions": ACTIONS}


func test_the_layout_is_fixed() -> void:
	var input = add(TickInput.new(), MANUAL.merged({"actions": ["jump", "fire"]}, true))
	key(KEY_X, true)
	await frames()
	input.tick()
	key(KEY_SPACE, true)
	mouse_move(A, Vector2(1.5, -1))
	await frames()
	input.tick()
	var fields := ["b344", "800100", "00ffff", "ffff3f", "ffff1f"]
	expect(input.state.hex_encode(), "".join(fields), "fingerprint, x, y, jump, fire")


func test_a_remote_copy_gives_the_very_same_answers() -> void:
	bind_pad()
	var local = add(TickInput.new(), MANUAL)
	var remote = _remote()
	var random := seeded(1)
	for i in 60:
		stick(Vector2(random.randf_range(-1, 1), random.randf_range(-1, 1)))
		key(KEY_SPACE, random.randf() < 0.5)
		mouse_move(A, Vector2(random.randfn(), random.randfn()))
		await frames(1 + i % 3)
		local.tick()
		remote.state = local.state
		expect(_answers(remote), _answers(local), "answers in tick %d" % i)
		expect(remote.state, local.state, "state in tick %d" % i)


func test_a_tick_leaves_the_state_of_a_remote_copy_alone() -> void:
	var state := await _busy_state()
	var remote = _remote({"tick_source": TickInput.TICK_PHYSICS})
	remote.state = state
	await steps(2)
	expect(remote.state, state, "state")


func test_writing_it_does_not_disturb_gathering() -> void:
	var old := await _busy_state()
	let_go()
	await frames()
	var inputs := [add(TickInput.new(), MANUAL), add(TickInput.new(), MANUAL)]
	for i in 12:
		key(KEY_SPACE, i % 4 < 2)
		mouse_move(A, Vector2(0.3, i))
		await frames()
		inputs[0].state = old
		inputs[0].clear_edges()
		if i % 3 == 2:
			inputs[0].tick()
			inputs[1].tick()
			expect(inputs[0].state, inputs[1].state, "state after frame %d" % i)


func test_a_state_that_was_read_does_not_change_with_later_ticks() -> void:
	var input = add(TickInput.new(), MANUAL)
	input.tick()
	var kept: PackedByteArray = input.state
	var text := kept.hex_encode()
	tap()
	await frames()
	input.tick()
	expect([kept.hex_encode(), input.state == kept], [text, false], "kept, same as now")


func test_clear_edges_keeps_only_what_is_held() -> void:
	var remote = _remote()
	remote.state = await _busy_state()
	expect(remote.is_action_just_released(&"jump"), true, "a release before")
	remote.clear_edges()
	var answers := _answers(remote)
	expect(answers[&"right"], [1.0, 1.0, true, false, false], "the held key")
	expect(answers[&"jump"], [0.0, 0.0, false, false, false], "the tapped key")
	expect(answers.motion, Vector2.ZERO, "motion")
	var copy = _remote()
	copy.state = remote.state
	expect(_answers(copy), answers, "a copy")


func test_empty_bytes_are_a_neutral_tick() -> void:
	var remote = _remote()
	var neutral := _answers(remote)
	remote.state = await _busy_state()
	remote.state = PackedByteArray()
	expect(_answers(remote), neutral, "answers")


func test_a_peer_with_other_actions_is_refused_with_one_warning() -> void:
	var state := await _busy_state()
	var reordered := ACTIONS.slice(1) + [&"jump"]
	for actions in [reordered, ACTIONS.slice(1), ACTIONS.slice(1) + [&"fire"]]:
		var remote = _remote({"actions": actions, "name": culprit()})
		var neutral: PackedByteArray = remote.state
		for i in 3:
			remote.state = state
			expect(remote.state, neutral, "state with %s" % [actions])


func test_bytes_of_any_length_are_refused_with_one_warning() -> void:
	var state := await _busy_state()
	var remote = _remote({"name": culprit()})
	var neutral := _answers(remote)
	for length in range(1, 60) + [1 << 20]:
		var bytes := state.duplicate()
		bytes.resize(length)
		remote.state = state
		remote.state = bytes
		expect(_answers(remote) == neutral, length != state.size(), "neutral at %d" % length)


func test_any_bytes_give_answers_in_range() -> void:
	var state := await _busy_state()
	var remote = _remote({"name": culprit()})
	var random := seeded(2)
	for i in 500:
		state = state.slice(0, 2) + damaged(state, random).slice(2)
		remote.state = state if i % 10 else damaged(state, random)
		var answers := _answers(remote)
		var in_range: bool = answers.vector.length() <= 1.00001 and answers.motion.is_finite()
		for action_name in ACTIONS:
			for strength: float in answers[action_name].slice(0, 2):
				in_range = in_range and strength >= 0.0 and strength <= 1.0
		expect(in_range, true, "in range for " + remote.state.hex_encode())


func test_the_compact_layout_is_fixed() -> void:
	var input = add(TickInput.new(), MANUAL.merged({"actions": ["jump", "fire"]}, true))
	input.sampling = TickInput.SAMPLE_LATEST
	expect(input.compact_state.hex_encode(), "b34400", "at rest")
	key(KEY_SPACE, true)
	await frames()
	input.tick()
	expect(input.compact_state.hex_encode(), "b3447c00", "a press")


func test_the_compact_state_carries_the_whole_tick_also_as_an_array() -> void:
	var sender = _remote()
	sender.state = await _busy_state()
	expect(sender.compact_state.size() < sender.state.size() / 2, true, "less than half")
	for bytes in [sender.compact_state, Array(sender.compact_state)]:
		var remote = _remote()
		remote.set_indexed("compact_state", bytes)
		expect(remote.state, sender.state, "state from " + type_string(typeof(bytes)))


func test_a_compact_state_that_is_cut_padded_or_foreign_is_refused_with_one_warning() -> void:
	var state := await _busy_state()
	var remote = _remote({"name": culprit()})
	var neutral: PackedByteArray = remote.state
	remote.state = state
	var whole: PackedByteArray = remote.compact_state
	var foreign: PackedByteArray = _remote({"actions": MOVES}).compact_state
	for bytes in [whole.slice(0, 1), whole.slice(0, -1), whole + whole, foreign, state]:
		remote.state = state
		remote.compact_state = bytes
		expect(remote.state, neutral, "after " + bytes.hex_encode())


func _remote(properties := {}) -> Node:
	var remote := TickInput.new()
	remote.set_multiplayer_authority(7)
	return add(remote, MANUAL.merged(properties, true))


## A tick with a tap of "jump", a press of "right" and mouse motion.
func _busy_state() -> PackedByteArray:
	var input = add(TickInput.new(), MANUAL)
	input.tick()
	tap()
	key(KEY_D, true)
	mouse_move(A, NUDGE)
	await frames()
	input.tick()
	return input.state


func _answers(input: Node) -> Dictionary:
	var answers := {"motion": input.get_mouse_motion(), "vector": input.callv("get_vector", MOVES)}
	for action_name in ACTIONS:
		answers[action_name] = [
			input.get_action_strength(action_name),
			input.get_action_raw_strength(action_name),
			input.is_action_pressed(action_name),
			input.is_action_just_pressed(action_name),
			input.is_action_just_released(action_name),
		]
	return answers
