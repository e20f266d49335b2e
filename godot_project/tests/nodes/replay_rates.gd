extends "res://tests/nodes/recording_support.gd"
## A replay gives the same result step for step, at every frame rate and window size.

## What the game saw while the fixture was recorded, at 144 fps in a window of 500 by 400.
const FIXTURE_TRACE := "res://tests/nodes/fixtures/format_1_trace.txt"
const WINDOWS := [Vector2i(1000, 800), Vector2i(2000, 2400), Vector2i(700, 200)]


func test_a_saved_recording_replays_in_any_window() -> void:
	stretch(Vector2i(500, 400))
	start_game()
	var recording := await record(play_everything)
	var original := trace.duplicate()
	expect(recording.save_json(scratch()), OK, "save")
	expect_same_trace(await replay(recording), original, "unsaved")
	for size in WINDOWS:
		stretch(size)
		expect_same_trace(await replay(InputRecording.load_json(scratch())), original, str(size))


func test_random_play_replays_under_each_emulation_setting() -> void:
	var random := seeded(8)
	var play := func():
		var moves := every_move()
		for i in 200:
			moves[random.randi() % moves.size()].call()
			await frames(random.randi() % 3)
		let_go()
		await steps(3)
	for touch_from_mouse in [false, true]:
		Input.emulate_touch_from_mouse = touch_from_mouse
		start_game()
		var recording := await record(play)
		var original := trace.duplicate()
		expect_same_trace(await replay(recording), original, "emulated: %s" % touch_from_mouse)


func test_the_format_1_fixture_replays_as_it_was_played() -> void:
	var original := Array(FileAccess.get_file_as_string(FIXTURE_TRACE).split("\n", false))
	start_game()
	for size in WINDOWS.slice(0, 2):
		stretch(size)
		expect_same_trace(await replay(InputRecording.load_json(FIXTURE)), original, str(size))


func test_recording_and_replay_may_start_inside_a_physics_step() -> void:
	await get_tree().physics_frame
	start_game()
	var recording := await record(play_everything)
	var original := trace.duplicate()
	expect_same_trace(await replay(recording), original, "recorded from a step")
	# Input shows a press from inside a step only in the next one, so this replay starts there.
	var replayer = add(InputReplayer.new())
	await get_tree().physics_frame
	replayer.play(recording)
	await steps(recording.get_step_count() + 4)
	var first := trace.slice(original.size()).filter(func(line): return line.begins_with("[true"))
	var wanted := original.filter(func(line): return line.begins_with("[true"))
	expect(first.size(), wanted.size(), "steps with a polled press, replayed from a step")


func test_an_action_that_a_touch_holds_is_not_doubled() -> void:
	add(TouchFollow.new(), {"action_name": &"jump", "moves_target": false})
	touch_button(B, "jump")
	start_game()
	var play := func():
		for at in [A, B]:
			touch(0, at)
			await steps(4)
			lift(0, at)
			await steps(4)
	var recording := await record(play)
	var original := trace.duplicate()
	expect_same_trace(await replay(recording), original, "auto-fire and a touch button")


func test_a_pause_is_no_part_of_a_recording_and_halts_a_replay() -> void:
	start_game()
	var play := func():
		key(KEY_X, true)
		await steps(3)
		await pause()
		await play_everything()
	var recording := await record(play)
	var original := trace.duplicate()
	await steps(2)
	start_game()
	add(InputReplayer.new()).play(recording)
	await steps(5)
	await pause()
	await steps(original.size())
	# Input's "just pressed" lapses in any pause, so only what the nodes saw is compared.
	var unpolled := func(line: String): return line.substr(line.find("]"))
	var replayed := trace.slice(0, original.size())
	expect_same_trace(replayed.map(unpolled), original.map(unpolled), "paused elsewhere")
