extends "res://tests/nodes/recording_support.gd"
## How InputReplayer starts and ends, and what it does with live input.


class Notified:
	extends Node
	var on_focus: Callable

	func _notification(what: int) -> void:
		if what == NOTIFICATION_APPLICATION_FOCUS_IN:
			on_focus.call()


func test_it_plays_for_the_recording_s_steps_and_finishes_once() -> void:
	var replayer = add(InputReplayer.new())
	var finished := watch(replayer, "finished")
	replayer.play(await record(steps.bind(5)))
	await steps(4)
	expect([replayer.is_playing(), finished.size()], [true, 0], "after 4 steps")
	await steps(1)
	expect([replayer.is_playing(), finished.size()], [false, 1], "after 5 steps")
	replayer.stop()
	await steps(5)
	expect(finished.size(), 1, "finished later")


func test_recording_and_replay_may_start_while_the_root_notifies_its_children() -> void:
	var notified = add(Notified.new())
	var recorder = add(InputRecorder.new())
	var replayer = add(InputReplayer.new())
	var presses := watch(add(InputBuffer.new()), "buffered")
	var recordings := []
	for start: Callable in [recorder.start, func(): replayer.play(recordings[0])]:
		notified.on_focus = start
		get_window().propagate_notification(NOTIFICATION_APPLICATION_FOCUS_IN)
		tap()
		await steps(3)
		if recorder.is_recording():
			recordings.append(recorder.stop())
	expect(presses.size(), 2, "the press and its replay, without the live one")


func test_an_empty_recording_finishes() -> void:
	var replayer = add(InputReplayer.new())
	var finished := watch(replayer, "finished")
	replayer.play(InputRecording.new())
	await steps(2)
	expect([replayer.is_playing(), finished.size()], [false, 1], "playing, finished")


func test_every_ending_releases_all_that_it_held_and_lets_live_input_in() -> void:
	bind_pad()
	var recording := await _record_holds()
	var follow = add(TouchFollow.new(), {"moves_target": false})
	var buffer = add(InputBuffer.new(), {"action_name": &"fire"})
	var input = add(TickInput.new())
	var held := func():
		return [
			Input.is_action_pressed(&"fire"),
			Input.is_action_pressed(&"right"),
			Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT),
			follow.is_following(),
			buffer.is_held(),
			input.is_action_pressed(&"fire"),
		]
	var endings := {
		"the last step": func(_replayer): await steps(10),
		"stop": func(replayer): replayer.stop(),
		"another recording": func(replayer): replayer.play(InputRecording.new()),
		"leaving the tree": remove_child,
		"queue_free": func(replayer): replayer.queue_free(),
		"free": func(replayer): replayer.free(),
	}
	for ending: String in endings:
		var replayer = add(InputReplayer.new())
		replayer.play(recording)
		await steps(3)
		expect(held.call(), [true, true, true, true, true, true], "before " + ending)
		await endings[ending].call(replayer)
		await steps(2)
		expect(held.call(), [false, false, false, false, false, false], "after " + ending)
		buffer.clear()
		tap(KEY_X)
		await frames()
		expect(buffer.consume(), true, "a live press after " + ending)
		if is_instance_valid(replayer):
			replayer.free()


func test_live_input_is_kept_from_the_scene_unless_it_is_allowed() -> void:
	var recording := await record(steps.bind(5))
	for allowed in [false, true]:
		var buffer = add(InputBuffer.new())
		var replayer = add(InputReplayer.new(), {"allow_live_input": allowed})
		var follow = add(TouchFollow.new(), {"moves_target": false})
		var clicks := watch(cover(Button.new(), B), "button_down")
		replayer.play(recording)
		key(KEY_SPACE, true)
		mouse_button(B, true)
		mouse_button(B, false)
		touch(0, A)
		await frames()
		var heard := [buffer.is_buffered(), follow.is_following(), clicks.size() == 1]
		expect(heard, [allowed, allowed, allowed], "buffer, follower, button")
		expect(Input.is_action_pressed(&"jump"), true, "polling")
		replayer.stop()
		let_go()
		await frames()


func test_live_input_does_not_change_what_the_nodes_see() -> void:
	var input = add(TickInput.new())
	var follow = add(TouchFollow.new(), {"moves_target": false})
	var recording := await _record_holds()
	add(InputReplayer.new()).play(recording)
	await steps(2)
	var state: PackedByteArray = input.state
	tap()
	lift(0, A)
	mouse_move(B, NUDGE)
	await steps(1)
	expect([input.state, follow.is_following()], [state, true], "tick, following")


func test_a_replayed_click_presses_a_button() -> void:
	var clicks := watch(cover(Button.new(), B), "pressed")
	var play := func():
		mouse_move(B)
		mouse_button(B, true)
		mouse_button(B, false)
		await steps(2)
		touch(0, B)
		lift(0, B)
		await steps(2)
	add(InputReplayer.new()).play(await record(play))
	await steps(6)
	expect(clicks.size(), 4, "a click, a tap and their replays")


func test_a_replay_does_not_depend_on_the_keys_that_are_bound() -> void:
	var recording := await _record_holds()
	InputMap.action_erase_events(&"fire")
	InputMap.action_add_event(&"jump", key_event(KEY_X))
	add(InputReplayer.new()).play(recording)
	await steps(2)
	expect([&"fire", &"jump"].map(Input.is_action_pressed), [true, false], "fire, jump")


func test_nodes_that_always_process_record_and_replay_a_pause_menu() -> void:
	var always := {"process_mode": PROCESS_MODE_ALWAYS}
	var toggle := func(): get_tree().paused = not get_tree().paused
	add(InputBuffer.new(), always.merged({"action_name": &"fire"})).buffered.connect(toggle)
	var play := func():
		for code in [KEY_SPACE, KEY_X, KEY_SPACE, KEY_X, KEY_SPACE]:
			tap(code)
			await steps(3)
	start_game()
	var recording := await record(play, always)
	var original := trace.duplicate()
	start_game()
	add(InputReplayer.new(), always).play(recording)
	await steps(recording.get_step_count())
	expect(original.size(), 9, "steps outside the pause")
	expect_same_trace(trace, original, "replayed")


func test_a_handler_of_finished_may_loop_move_or_free_the_replayer() -> void:
	var play := func():
		tap()
		await steps(3)
	var recording := await record(play)
	var presses := watch(add(InputBuffer.new()), "buffered")
	var replayer = add(InputReplayer.new())
	var again := func():
		replayer.reparent(add(Node.new()))
		replayer.play(recording)
	var handlers := [again, again, replayer.queue_free]
	replayer.finished.connect(func(): handlers.pop_front().call())
	replayer.play(recording)
	await steps(20)
	expect([presses.size(), is_instance_valid(replayer)], [3, false], "presses, alive")


func test_a_handler_of_a_replayed_press_may_stop_the_replay() -> void:
	var recording := await _record_holds()
	var replayer = add(InputReplayer.new())
	add(InputBuffer.new(), {"action_name": &"fire"}).buffered.connect(replayer.stop)
	replayer.play(recording)
	await steps(3)
	expect([replayer.is_playing(), Input.is_anything_pressed()], [false, false], "playing, held")


func test_a_recording_that_cannot_be_played_gives_one_message() -> void:
	var recording := await _record_holds()
	var change_rate := func():
		Engine.physics_ticks_per_second = 50
		return recording
	var erase_action := func():
		Engine.physics_ticks_per_second = 60
		InputMap.erase_action(&"fire")
		return recording
	var obstacles := {
		"null": func(): return null,
		"physics rate": change_rate,
		"action": erase_action,
	}
	for obstacle: String in obstacles:
		var replayer = add(InputReplayer.new(), {"name": culprit()})
		replayer.play(obstacles[obstacle].call())
		expect(replayer.is_playing(), false, "playing despite the " + obstacle)


## Ten steps that end with a key, a stick, a finger and a mouse button still down.
func _record_holds() -> InputRecording:
	var play := func():
		key(KEY_X, true)
		stick(Vector2.RIGHT)
		touch(0, A)
		mouse_button(A, true, MOUSE_BUTTON_RIGHT)
		await steps(10)
	var recording := await record(play)
	let_go()
	await steps(2)
	return recording
