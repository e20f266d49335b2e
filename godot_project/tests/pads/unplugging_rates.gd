extends "pad_support.gd"
## Unplugging a pad is no release and no press, and leaves nothing held.

## The orders that hold an action, and those that let go of it.
const HOLDS := [
	[&"jump", "button 0 0 1", "button 0 0 0"],
	[&"jump", "axis 0 5 1", "axis 0 5 -1"],
	[&"right", "axis 0 0 1", "axis 0 0 0"],
]


func test_it_sets_off_no_move_that_a_real_release_does() -> void:
	await in_both_modes(_end_holds_both_ways)


func test_it_ends_a_hold_with_one_canceled_release_in_a_tick() -> void:
	await in_both_modes(_count_releases)


func test_it_ends_a_direction_without_a_turn_or_a_repeat() -> void:
	await in_both_modes(_leave_with_a_direction)


func test_a_pad_that_came_with_an_axis_pushed_does_not_push_it_as_it_leaves() -> void:
	await in_both_modes(_leave_as_it_came)


func test_it_leaves_a_key_and_another_pad_held() -> void:
	await in_both_modes(_leave_others_held)


func test_a_press_in_its_last_frame_does_not_stick() -> void:
	await in_both_modes(_press_and_leave)


func test_a_pad_that_returns_within_a_frame_fires_no_bow() -> void:
	await in_both_modes(_drop_out)


func test_a_waiting_press_outlives_its_pad() -> void:
	var buffer: InputBuffer = add(InputBuffer.new(), {"buffer_time": 1.0})
	for order in ["plug 0", "button 0 0 1", "unplug 0"]:
		await pads(order)
	expect(buffer.consume(), true, "waiting")


func test_a_script_can_use_the_number_of_a_pad_that_has_left() -> void:
	var seen := tally(&"jump", 0)
	await pads("plug 0")
	await pads("unplug 0", 9)
	pad_button(0, true)
	await steps(3)
	expect_presses(seen, 1)


func test_a_recording_of_it_replays_without_a_shot() -> void:
	await in_both_modes(_record_and_replay)


func _armings(settings: Dictionary, parent: Node = self) -> Array:
	return watch(add(InputBuffer.new(), settings, parent), "buffered")


func _end_holds_both_ways() -> void:
	for hold: Array in HOLDS:
		var bow := {"action_name": hold[0], "trigger": InputBuffer.TRIGGER_RELEASE}
		var dodge := {"trigger": InputBuffer.TRIGGER_TAP, "hold_time": 2.0}
		var charge := {"steps": ["[%s]" % hold[0], "]%s[" % hold[0]]}
		var moves := {
			"bow": _armings(bow),
			"bow on pad 0": _armings(bow.merged({"device": 0})),
			"polling bow": _armings(bow.merged({"poll_input": true})),
			"queued bow": _armings(bow, add(InputQueue.new())),
			"tap": _armings(dodge.merged(bow)),
			"charged shot": watch(add(InputCombo.new(), charge), "performed"),
		}
		# Each further frame puts the unplugging at another distance from a physics step.
		for extra_frames in 4:
			for ending in ["unplug 0", hold[2]]:
				await pads("plug 0")
				await pads(hold[1], 60)
				await frames(extra_frames)
				await pads(ending, 9)
				for move: String in moves:
					var what := "%s after %s, %s" % [move, hold[1], ending]
					expect(moves[move].size(), int(ending == hold[2]), what)
					moves[move].clear()
				await pads("unplug 0")


func _drop_out() -> void:
	var shots := _armings({"trigger": InputBuffer.TRIGGER_RELEASE})
	for order in ["plug 0", "button 0 0 1", "unplug 0; plug 0"]:
		await pads(order, 9)
	expect(shots.size(), 0, "shots")
	await pads("button 0 0 1")
	await pads("button 0 0 0")
	expect(shots.size(), 1, "shots after a real release")


func _count_releases() -> void:
	for device in [ANY, 0]:
		for hold: Array in HOLDS:
			var seen := tally(hold[0], device)
			var releases := []
			var look := func(): releases.append(seen.input().is_action_just_canceled(hold[0]))
			var counter := reader(look)
			await pads("plug 0")
			await pads(hold[1], 9)
			expect_held(seen, true, hold[1])
			await pads("unplug 0", 12)
			expect_held(seen, false, hold[1])
			expect_presses(seen, 1)
			expect(releases.count(true), 1, "releases after " + hold[1])
			counter.free()
			seen.free()


func _leave_with_a_direction() -> void:
	for hold in ["axis 0 0 0.7; axis 0 1 0.7", "button 0 12 1; button 0 14 1"]:
		for ways in [InputDirection.WAYS_FOUR, InputDirection.WAYS_EIGHT]:
			var direction: InputDirection = add(InputDirection.new(), {"ways": ways})
			var repeating: InputDirection = add(InputDirection.new(), {"repeat": true})
			await pads("plug 0")
			await pads(hold, 30)
			var turns := watch(direction, "turned")
			await pads("unplug 0", 9)
			var repeats := watch(repeating, "turned")
			await steps(30)
			expect([turns, repeats, direction.get_direction()], [[], [], Vector2i.ZERO], hold)


func _leave_as_it_came() -> void:
	for hold: Array in HOLDS.slice(1):
		await pads("plug 0 xbox; " + hold[1])
		for order in [hold[2], hold[1], hold[2]]:
			await pads(order, 9)
		var tallies := [tally(hold[0]), tally(hold[0], 0)]
		var turns := watch(add(InputDirection.new()), "turned")
		await pads("unplug 0", 12)
		tallies.append(tally(hold[0]))
		await steps(3)
		for seen: Tally in tallies:
			expect_presses(seen, 0)
			expect_held(seen, false, hold[1])
		expect([turns, Input.is_action_pressed(hold[0])], [[], false], "turns, held in Input")


func _leave_others_held() -> void:
	var tallies := [ANY, InputBuffer.DEVICE_KEYBOARD_MOUSE, 1].map(
		func(it): return tally(&"jump", it)
	)
	await pads("plug 0; plug 1")
	key(KEY_SPACE, true)
	await pads("button 0 0 1; button 1 0 1")
	await pads("unplug 0", 12)
	for seen: Tally in tallies:
		expect_held(seen, true, "after pad 0 left")
	key(KEY_SPACE, false)


func _press_and_leave() -> void:
	var tallies := [tally(), tally(&"jump", 0)]
	await pads("plug 0")
	await pads("button 0 0 1; sync; unplug 0", 12)
	for seen: Tally in tallies:
		expect_held(seen, false, "after the pad left")


func _record_and_replay() -> void:
	var shots := _armings({"trigger": InputBuffer.TRIGGER_RELEASE})
	var recorder: InputRecorder = add(InputRecorder.new())
	recorder.start()
	for hold: Array in HOLDS.slice(0, 2):
		for order in ["plug 0", hold[1], hold[2], hold[1], "unplug 0"]:
			await pads(order, 9)
	expect(shots.size(), 2, "live shots")
	var replayer: InputReplayer = add(InputReplayer.new())
	replayer.play(recorder.stop())
	await replayer.finished
	await frames()
	expect(shots.size(), 4, "live and replayed shots")
