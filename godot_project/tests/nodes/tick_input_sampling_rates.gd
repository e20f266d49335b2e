extends "res://tests/nodes/support.gd"
## TickInput with SAMPLE_LATEST.

const LATEST := {"tick_source": TickInput.TICK_MANUAL, "sampling": TickInput.SAMPLE_LATEST}


func test_keys_are_0_or_1_and_a_tap_is_1_for_its_tick() -> void:
	var input = add(TickInput.new(), LATEST)
	await frames(3)
	key(KEY_D, true)
	tap()
	await frames()
	expect(_strengths(input, &"right", 1), [1.0], "a key that has just gone down")
	expect(input.get_action_strength(&"jump"), 1.0, "a tap")
	expect(_strengths(input, &"jump", 1), [0.0], "the tap in a catch-up tick")
	await frames(3)
	key(KEY_D, false)
	await frames()
	expect(_strengths(input, &"right", 1), [0.0], "a key that has just gone up")


func test_each_tap_between_ticks_has_the_strength_of_its_own_press() -> void:
	var input = add(TickInput.new(), LATEST)
	for pull in [0.8, 0.0, 1.0, 0.0, 0.9, 0.7]:
		trigger(pull)
	await frames()
	var raws := []
	for i in 4:
		input.tick()
		raws.append(roundi(input.get_action_raw_strength(&"jump") * 10))
	expect(raws, [8, 10, 7, 7], "tenths of raw strength")


func test_a_tap_without_an_event_is_1() -> void:
	var input = add(TickInput.new(), LATEST)
	await frames()
	Input.action_press(&"jump")
	Input.action_release(&"jump")
	await frames(2)
	await steps(1)
	expect(_strengths(input, &"jump", 2), [1.0, 0.0], "strengths")


func test_every_jump_of_a_physics_loop_has_full_strength() -> void:
	var input = add(TickInput.new(), {"sampling": TickInput.SAMPLE_LATEST})
	var jumps := []
	input.ticked.connect(
		func():
			if input.is_action_just_pressed(&"jump"):
				jumps.append(input.get_action_strength(&"jump"))
	)
	for i in 12:
		key(KEY_SPACE, true)
		await frames(i % 4)
		key(KEY_SPACE, false)
		await frames(1 + i % 3)
	await steps(12)
	expect([jumps.size(), jumps.min()], [12, 1.0], "jumps, and the weakest")


func test_a_change_back_to_the_mean_counts_only_the_frames_since_the_last_tick() -> void:
	var input = add(TickInput.new(), LATEST)
	key(KEY_D, true)
	await frames(3)
	key(KEY_D, false)
	await frames()
	input.tick()
	input.sampling = TickInput.SAMPLE_MEAN
	await frames(2)
	expect(_strengths(input, &"right", 1), [0.0], "strength")


func test_an_unknown_sampling_is_ignored_with_one_warning() -> void:
	var input = add(TickInput.new(), LATEST.merged({"name": culprit()}))
	for bad in [2, -1]:
		input.sampling = bad
	expect(input.sampling, TickInput.SAMPLE_LATEST, "sampling")


func _strengths(input: TickInput, action_name: StringName, ticks: int) -> Array:
	var strengths := []
	for i in ticks:
		input.tick()
		strengths.append(input.get_action_strength(action_name))
	return strengths
