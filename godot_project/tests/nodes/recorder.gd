extends "res://tests/nodes/recording_support.gd"
## What InputRecorder keeps, and what it leaves out.


func test_it_records_the_steps_between_start_and_stop() -> void:
	var recorder = add(InputRecorder.new())
	tap()
	await steps(3)
	expect(recorder.is_recording(), false, "before start")
	recorder.start()
	await steps(7)
	expect(recorder.is_recording(), true, "after start")
	var recording: InputRecording = recorder.stop()
	tap()
	await steps(3)
	expect([recorder.is_recording(), recording.get_step_count()], [false, 7], "after stop")
	expect(await _presses_in(recording), 0, "presses from outside the recording")


func test_a_second_start_begins_afresh_and_leaves_the_first_recording_alone() -> void:
	var recorder = add(InputRecorder.new())
	var recordings := []
	for taps in [2, 1]:
		recorder.start()
		for i in taps:
			tap()
		await steps(2)
		recordings.append(recorder.stop())
	expect([await _presses_in(recordings[0]), await _presses_in(recordings[1])], [2, 1], "presses")


func test_starting_outside_the_tree_or_stopping_without_a_start_warns() -> void:
	var outside = with(InputRecorder.new(), {"name": culprit()})
	outside.start()
	expect(outside.is_recording(), false, "recording outside the tree")
	outside.free()
	expect(add(InputRecorder.new(), {"name": culprit()}).stop() == null, true, "no recording")


func test_a_handler_of_a_press_may_stop_it_or_free_it() -> void:
	var recorders := [add(InputRecorder.new()), add(InputRecorder.new())]
	var recordings := []
	var save_and_leave := func():
		recordings.append(recorders[0].stop())
		recorders[1].free()
	add(InputBuffer.new(), {"action_name": &"fire"}).buffered.connect(
		save_and_leave, CONNECT_ONE_SHOT
	)
	for recorder in recorders:
		recorder.start()
	for code in [KEY_SPACE, KEY_X]:
		tap(code)
		await steps(2)
	expect(await _presses_in(recordings[0]), 1, "presses")


func test_it_never_holds_typed_text() -> void:
	var type := func(codes: Array):
		for code: Key in codes:
			tap(code)
			await steps(1)
	var silence := text_of(await record(steps.bind(3)))
	var unbound := text_of(await record(type.bind([KEY_P, KEY_I, KEY_N])))
	expect(unbound, silence, "the file after keys with no action")
	var field := text_field()
	var typed := text_of(await record(type.bind([KEY_S, KEY_A, KEY_D])))
	expect(field.text, "SAD", "the field")
	expect(typed, silence, "the file after typing keys that have actions")


func test_it_does_not_keep_events_from_the_game() -> void:
	start_game()
	await play_everything()
	var unrecorded := trace.duplicate()
	start_game()
	await record(play_everything)
	expect_same_trace(trace, unrecorded, "while recording")


func test_it_starts_with_what_is_held() -> void:
	start_game()
	_hold_everything()
	await steps(3)
	var recorder = add(InputRecorder.new())
	recorder.start()
	await steps(3)
	await _expect_all_held(recorder.stop(), false)


func test_keep_seconds_keeps_the_end_and_starts_with_what_was_held() -> void:
	start_game()
	var play := func():
		tap()
		_hold_everything()
		touch(0, A)
		touch(1, A + NUDGE)
		await steps(10)
		drag(0, B)
		lift(1, A)
		await steps(100)
		tap()
		await steps(10)
	var recording := await record(play, {"keep_seconds": 0.5})
	expect(recording.get_step_count(), 30, "steps")
	await _expect_all_held(recording, true)
	expect(await _presses_in(recording), 1, "taps of jump")


func test_it_records_what_the_game_saw_where_input_disagrees_with_the_events() -> void:
	var plays := {
		"an echo of a key that went down in another window": [key.bind(KEY_X, true, true)],
		"a tap while the mouse is down":
		[mouse_button.bind(A, true), touch.bind(0, B), lift.bind(0, B)],
	}
	for what: String in plays:
		var play := func():
			for move: Callable in plays[what] + [func(): pass, let_go]:
				move.call()
				await steps(2)
		start_game()
		var recording := await record(play)
		var original := trace.duplicate()
		expect_same_trace(await replay(recording), original, what)


func test_a_release_that_never_arrived_is_recorded() -> void:
	start_game()
	for loss: Callable in [pause.bind(let_go), lose_focus]:
		var play := func():
			_hold_everything()
			await steps(3)
			await loss.call()
			await steps(6)
		var replayer = add(InputReplayer.new())
		replayer.play(await record(play))
		await steps(7)
		var held := [Input.is_action_pressed(&"fire"), Input.is_action_pressed(&"right")]
		expect([replayer.is_playing(), held], [true, [false, false]], "after %s" % loss)
		replayer.stop()


func _hold_everything() -> void:
	key(KEY_X, true)
	stick(Vector2(0.6, 0))


func _expect_all_held(recording: InputRecording, with_finger: bool) -> void:
	let_go()
	await steps(2)
	var follow = add(TouchFollow.new(), {"moves_target": false})
	var replayer = add(InputReplayer.new())
	replayer.play(recording)
	await steps(1)
	expect(Input.is_action_pressed(&"fire"), true, "the key")
	expect_near(Input.get_action_raw_strength(&"right"), 0.6, "the stick")
	expect(follow.is_following() and follow.get_touch_position() == B, with_finger, "the finger")
	replayer.stop()


func _presses_in(recording: InputRecording) -> int:
	var presses := watch(add(InputBuffer.new()), "buffered")
	add(InputReplayer.new()).play(recording)
	await steps(recording.get_step_count() + 2)
	return presses.size()
