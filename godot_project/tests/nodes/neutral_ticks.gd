extends "res://tests/nodes/device_support.gd"
## A TickInput delivers nothing stale: not while it stands still, and not afterwards.

const NEUTRAL := [false, false, false, false, Vector2.ZERO]
const SOURCES := [TickInput.TICK_PHYSICS, TickInput.TICK_MANUAL]


func test_a_paused_tick_input_is_neutral() -> void:
	await _expect_neutral_after(func(_input): set_paused(true))


func test_one_that_does_not_process_is_neutral() -> void:
	await _expect_neutral_after(func(input): input.process_mode = PROCESS_MODE_DISABLED)


func test_a_disabled_one_is_neutral() -> void:
	await _expect_neutral_after(func(input): input.enabled = false)


func test_one_that_is_no_longer_the_authority_is_neutral() -> void:
	await _expect_neutral_after(func(input): input.set_multiplayer_authority(2))


func test_one_that_has_left_the_tree_is_neutral() -> void:
	await _expect_neutral_after(remove_child)


func test_a_former_authority_keeps_the_state_that_it_is_sent() -> void:
	var inputs := [add(TickInput.new()), add(TickInput.new())]
	key(KEY_SPACE, true)
	await steps(2)
	inputs[0].set_multiplayer_authority(2)
	inputs[0].state = inputs[1].state
	await steps(3)
	expect(inputs[0].is_action_pressed(&"jump"), true, "the remote player's key")


func test_the_press_that_pauses_the_game_is_seen_in_one_step() -> void:
	var input = add(TickInput.new())
	var presses := []
	var pause_on_jump := func():
		if input.is_action_just_pressed(&"jump"):
			presses.append(true)
			set_paused(true)
	reader(pause_on_jump).process_mode = PROCESS_MODE_ALWAYS
	tap()
	await steps(10)
	set_paused(false)
	await steps(10)
	expect(presses.size(), 1, "steps that saw the press")


func test_nothing_made_during_a_pause_arrives() -> void:
	var deeds := {
		"a key": tap,
		"a trigger": trigger.bind(1.0),
		"the wheel": wheel,
		"action_press": Input.action_press.bind(&"jump"),
		"motion": mouse_move.bind(A, NUDGE),
	}
	for source: int in SOURCES:
		var input = add(TickInput.new(), {"tick_source": source})
		var arrived := []
		var note := func():
			if input.is_action_just_pressed(&"jump") or input.get_mouse_motion():
				arrived.append(true)
		input.ticked.connect(note)
		# With one frame, the pause ends in the very frame of the event.
		for frames_paused in [1, 3]:
			for what: String in deeds:
				set_paused(true)
				deeds[what].call()
				await frames(frames_paused)
				set_paused(false)
				for i in 3:
					await _tick(input)
				expect(arrived, [], "%s in %d frames, source %d" % [what, frames_paused, source])
				arrived.clear()
				let_go()
				Input.action_release(&"jump")
				await steps(2)


func test_mouse_motion_waits_as_long_as_a_press_and_no_longer() -> void:
	# The buffer time, the steps until the tick, and whether the motion is still there.
	for wait: Array in [[0.5, 25, true], [0.5, 35, false], [0.1, 10, false], [0.0, 90, true]]:
		var input = add(TickInput.new(), {"tick_source": SOURCES[1], "buffer_time": wait[0]})
		mouse_move(A, Vector2(500, 0))
		await steps(wait[1])
		input.tick()
		expect(input.get_mouse_motion().x, 500.0 if wait[2] else 0.0, str(wait))


func test_new_mouse_motion_does_not_keep_the_old_alive() -> void:
	var input = add(TickInput.new(), {"tick_source": TickInput.TICK_MANUAL})
	for i in 120:
		mouse_move(A, Vector2.RIGHT)
		await steps(1)
	input.tick()
	# Half a second is 30 frames. Like a press's, a wait starts when the event's frame ends.
	expect_near(input.get_mouse_motion().x, 31.0, "frames whose motion arrives", 1.0)


func test_a_frame_of_negative_length_has_none() -> void:
	var input = add(TickInput.new(), {"tick_source": TickInput.TICK_MANUAL})
	var late := reader(func(): pass)
	key(KEY_D, true)
	await steps(2)
	await late.processed
	input.tick()
	for time_scales in [[1.0], [-0.5], [1.0], [1.0, -1.0], [-3.0, 1.0], [0.0], [1.0]]:
		for time_scale: float in time_scales:
			Engine.time_scale = time_scale
			await late.processed
		input.tick()
		expect(input.get_action_strength(&"right"), 1.0, "a held key over %s" % [time_scales])


## Stops the node in a tick with a press, a hold and motion.
func _expect_neutral_after(stop: Callable) -> void:
	for source: int in SOURCES:
		var input = add(TickInput.new(), {"tick_source": source})
		await steps(1)
		key(KEY_SPACE, true)
		mouse_move(A, NUDGE)
		await _tick(input)
		expect(_answers(input), [true, true, false, true, NUDGE], "before, source %d" % source)
		stop.call(input)
		await steps(2)
		expect(_answers(input), NEUTRAL, "after, source %d" % source)
		set_paused(false)
		input.free()
		let_go()
		await steps(2)


func _tick(input: TickInput) -> void:
	await steps(1)
	if input.tick_source == TickInput.TICK_MANUAL:
		input.tick()


func _answers(input: TickInput) -> Array:
	return [
		input.is_action_pressed(&"jump"),
		input.is_action_just_pressed(&"jump"),
		input.is_action_just_released(&"jump"),
		input.get_action_strength(&"jump") > 0.0,
		input.get_mouse_motion(),
	]
