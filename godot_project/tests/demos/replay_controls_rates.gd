extends "demo_stage.gd"
## The Record and Replay buttons of both demos that have them.

const MATCHED := "The replay matched in every step."


func sample_jumper() -> Array:
	return [demo.jumper.position.y, demo.jumper.buffer.time_left]


func sample_ninja() -> Array:
	return [demo.game.ship.position.snappedf(0.5), demo.game.score, demo.game.ship.rule]


## Sweeps a finger to and fro through the falling aliens.
func sweep(step_count: int) -> void:
	var at := spot(0.5, 0.35)
	touch(0, on_screen(at))
	for i in step_count / 3:
		at = spot(0.5 + 0.4 * sin(i * 0.2), 0.35 + 0.1 * sin(i * 0.13))
		drag(0, on_screen(at))
		await steps(3)
	lift(0, on_screen(at))


func test_jump_buffer_replays_from_the_settings_of_its_recording():
	await open("jump_buffer")
	var runs := trace_runs(sample_jumper)
	await hit(KEY_2)
	await click(pixel_of("Record"))
	await hit(KEY_SPACE)
	await slide("BufferTime", 1.0)
	await steps(90)
	await finger_tap(on_screen(Vector2(200, 300)))
	await steps(60)
	await click(pixel_of("Record"))
	expect(demo.jumper.is_on_floor(), false, "in the buffered second jump")
	await hit(KEY_3)
	await click(pixel_of("Replay"))
	expect(Engine.time_scale, 0.5, "time scale of the replay")
	await until_replay_ends()
	await steps(10)
	expect(runs.size(), 2, "starts, though the click on Stop was replayed")
	expect_same_run(runs[1], runs[0])


func record_and_replay_space_ninja(recorded_in: Vector2i, replayed_in: Array) -> void:
	await open("space_ninja", recorded_in)
	var runs := trace_runs(sample_ninja)
	await finger_tap(pixel_of("Record"))
	await sweep(150)
	await hit(KEY_4)
	await finger_tap(pixel_of("EveryEvent"))
	await sweep(60)
	await hit(KEY_5)
	await hit(KEY_2)
	await sweep(60)
	await finger_tap(pixel_of("Record"))
	expect(runs[0][-1][1] > 0, true, "the recording scored")
	var score := " Final score: %d." % runs[0][-1][1]
	expect(part("Notice").text.ends_with(score), true, part("Notice").text)
	for window in replayed_in:
		get_window().size = window
		await frames(2)
		await finger_tap(pixel_of("Replay"))
		await until_replay_ends()
		await steps(10)
		expect_same_run(runs[-1], runs[0])
		expect(part("Notice").text, MATCHED + score, "the verdict in %s" % window)
	expect(runs.size(), 1 + replayed_in.size(), "starts, though the touch on Stop was replayed")


func test_space_ninja_replays_its_controls_and_score():
	await record_and_replay_space_ninja(WINDOWS[0], [WINDOWS[0], WINDOWS[3]])


func test_space_ninja_recorded_upright_replays_in_a_wide_window():
	await record_and_replay_space_ninja(WINDOWS[3], [WINDOWS[2]])


func test_a_replayed_hotkey_starts_no_recording():
	await open("jump_buffer")
	var starts := watch(part("ReplayControls"), "started")
	await hit(KEY_P)
	expect(starts.size(), 0, "starts with nothing recorded")
	await hit(KEY_R)
	await steps(10)
	await hit(KEY_R)
	await hit(KEY_P)
	await until_replay_ends()
	await steps(10)
	expect([starts.size(), part("InputRecorder").is_recording()], [2, false], "starts, recording")


func test_a_replay_ignores_the_player_but_for_f3_and_escape():
	await open("jump_buffer")
	await hit(KEY_R)
	await steps(120)
	await hit(KEY_R)
	await hit(KEY_P)
	await hit(KEY_SPACE)
	await steps(3)
	expect(demo.jumper.is_on_floor(), true, "on the floor after a live press")
	await hit(KEY_F3)
	expect(part("InputTimeline").visible, true, "timeline")
	await hit(KEY_ESCAPE)
	expect(String(demo.name), "JumpBuffer", "scene after Escape")
	expect(part("InputReplayer").is_playing(), false, "playing after Escape")
	await hit(KEY_SPACE)
	await steps(3)
	expect(demo.jumper.is_on_floor(), false, "on the floor after the next press")


func test_live_arrow_keys_leave_a_replayed_ship_alone():
	await open("space_ninja")
	var runs := trace_runs(sample_ninja)
	await hit(KEY_R)
	key(KEY_LEFT, true)
	await steps(20)
	key(KEY_LEFT, false)
	await steps(20)
	await hit(KEY_R)
	key(KEY_DOWN, true)
	await hit(KEY_P)
	key(KEY_UP, true)
	key(KEY_DOWN, false)
	await steps(6)
	tap(KEY_LEFT)
	await until_replay_ends()
	expect_same_run(runs[1], runs[0])
	expect(part("Notice").text.begins_with(MATCHED), true, part("Notice").text)


func test_escape_stops_and_saves_a_recording():
	await open("jump_buffer")
	await hit(KEY_R)
	await click(pixel_of("Back"))
	await hit(KEY_ESCAPE)
	expect([String(demo.name), part("Notice").text.left(5)], ["JumpBuffer", "Saved"], "stopped")
	await hit(KEY_P)
	await until_replay_ends()
	expect([String(demo.name), part("Notice").text], ["JumpBuffer", MATCHED], "replayed")
	await hit(KEY_ESCAPE)
	await frames(2)
	expect(String(demo.name), "Menu", "after another Escape")


func test_only_a_live_press_on_stop_ends_a_replay():
	for press in [click, finger_tap]:
		await open("jump_buffer", WINDOWS[3])
		var starts := watch(part("ReplayControls"), "started")
		await hit(KEY_R)
		await steps(3)
		await press.call(pixel_of("Replay"))
		await hit(KEY_P)
		await steps(120)
		await hit(KEY_R)
		await press.call(pixel_of("Replay"))
		await steps(30)
		await press.call(on_screen(spot(0.5, 0.5)))
		expect(part("InputReplayer").is_playing(), true, "playing after other presses")
		await press.call(pixel_of("Replay"))
		await frames(2)
		expect([part("InputReplayer").is_playing(), starts.size()], [false, 2], "playing, starts")


func test_a_touch_in_the_first_step_finds_the_layout_that_it_was_recorded_in():
	await open("space_ninja")
	# Just under the panel, which is taller in an upright window.
	var at: Vector2 = demo.game.ship.get_area().position + Vector2(300, 4)
	part("ReplayControls").started.connect(touch.bind(0, on_screen(at)), CONNECT_ONE_SHOT)
	await hit(KEY_R)
	await steps(20)
	lift(0, on_screen(at))
	await hit(KEY_R)
	get_window().size = WINDOWS[3]
	await frames(3)
	await hit(KEY_P)
	await until_replay_ends()
	expect_near(demo.game.ship.position.y, at.y, "the ship")


func record_a_jump() -> void:
	await hit(KEY_R)
	key(KEY_SPACE, true)
	await steps(100)
	key(KEY_SPACE, false)
	await hit(KEY_R)


func test_a_saved_run_replays_with_its_settings_after_leaving_the_demo():
	await open("jump_buffer")
	expect(part("Replay").disabled, true, "Replay is off with nothing saved")
	await hit(KEY_4)
	await record_a_jump()
	await hit(KEY_ESCAPE)
	await open("jump_buffer", WINDOWS[3])
	await finger_tap(pixel_of("Replay"))
	expect(part("HoldToJump").button_pressed, true, "the saved setting")
	await until_replay_ends()
	expect(part("Notice").text, MATCHED, "the verdict")


func test_a_replay_that_goes_another_way_says_so():
	await open("jump_buffer")
	await record_a_jump()
	part("ReplayControls").started.connect(func(): demo.jumper.position.x += 1.0)
	await hit(KEY_P)
	await until_replay_ends()
	expect(
		part("Notice").text, "The replay differed from the recording, first in step 0.", "verdict"
	)


func test_a_damaged_file_is_reported():
	await open("jump_buffer")
	await record_a_jump()
	FileAccess.open(part("ReplayControls").save_path, FileAccess.WRITE).store_string("{")
	expect_logged("test_jump_buffer")
	await hit(KEY_P)
	expect(part("Notice").text, "The saved run cannot be read. Record a new one.", "the notice")


func test_no_notice_covers_a_button_and_no_button_moves():
	await open("space_ninja", WINDOWS[3])
	var buttons: Array = demo.find_children("*", "Button", true, false)
	var places := func(): return buttons.map(func(button): return button.get_global_rect())
	var before: Array = places.call()
	for act in [
		[KEY_R, "Recording"], [KEY_R, "Saved"], [KEY_P, "Replaying"], [KEY_ESCAPE, "stopped"]
	]:
		await hit(act[0])
		expect(act[1] in part("Notice").text, true, "says " + act[1])
		expect(before.filter(part("Notice").get_global_rect().intersects), [], "covered")
		expect(places.call(), before, "the buttons")
		await steps(30 if act[1] == "Recording" else 0)
