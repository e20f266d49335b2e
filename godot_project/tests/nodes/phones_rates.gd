extends "res://tests/nodes/device_support.gd"
## What phones and Windows really send for a finger.

const IOS_CANCEL := Vector2(-1, -1)


func test_a_tap_leaves_the_ship_and_its_gun_with_a_resting_finger() -> void:
	await begin([[GUNS[0], ANY]])
	await cue(func(): follows[0].buffer_time = 0.3)
	touch(0, A)
	await steps(40)
	touch(1, B)
	await settle()
	drag(1, B + NUDGE)
	lift(1, B + NUDGE)
	await expect_held(true, "auto-fire")
	expect([follows[0].get_parent().position, touch_counts[0]], [A, [1, 0]], "ship, touches")
	lift(0, A)
	await expect_one_act()


func test_a_held_twin_stick_keeps_its_drag_through_a_tap() -> void:
	var follow: TouchFollow = add(TouchFollow.new(), {"moves_target": false})
	touch(0, A)
	drag(0, A + Vector2(60, 0))
	await steps(40)
	touch(1, B)
	await steps(4)
	lift(1, B)
	await settle()
	expect(follow.get_drag(), Vector2(60, 0), "the stick")


func test_a_cancelled_touch_arms_no_tap_and_no_release() -> void:
	for window in [Settings.STAGE_SIZE, Settings.STAGE_SIZE * 3]:
		stretch(window)
		var armed := _arm_by_every_way()
		for ending in ["a cancel", "iOS's cancel", "a lift"]:
			touch(0, on_screen(A))
			touch(1, on_screen(B))
			await steps(4)
			for finger in 2:
				var at := IOS_CANCEL if ending == "iOS's cancel" else on_screen([A, B][finger])
				touch(finger, at, false, ending == "a cancel")
			await settle()
			for way: String in armed:
				expect(armed[way].size(), int(ending == "a lift"), "%s after %s" % [way, ending])
		for child in get_children():
			child.free()


func test_a_cancel_of_one_finger_leaves_a_tap_of_another() -> void:
	touch_button(A, "jump")
	touch_button(B, "fire")
	var taps := [&"jump", &"fire"].map(_armings.bind(InputBuffer.TRIGGER_TAP))
	touch(0, A)
	touch(1, B)
	await steps(4)
	touch(0, A, false, true)
	lift(1, B)
	await settle()
	expect([taps[0].size(), taps[1].size()], [0, 1], "taps")


func test_a_cancel_from_ios_is_still_one_in_a_replay_in_another_window() -> void:
	touch_button(A, "jump")
	var taps := _armings(&"jump", InputBuffer.TRIGGER_TAP)
	var recorder: InputRecorder = add(InputRecorder.new())
	recorder.start()
	for at in [IOS_CANCEL, A]:
		touch(0, A)
		await steps(4)
		lift(0, at)
		await settle()
	var recording := recorder.stop()
	stretch(Settings.STAGE_SIZE * 3)
	await settle()
	var replayer: InputReplayer = add(InputReplayer.new())
	replayer.play(recording)
	await replayer.finished
	expect(taps.size(), 2, "one tap live and one replayed")


func test_auto_fire_that_a_pause_or_a_lost_focus_ends_arms_no_release() -> void:
	var releases := _armings(GUNS[0], InputBuffer.TRIGGER_RELEASE)
	add(TouchFollow.new(), {"action_name": GUNS[0], "moves_target": false})
	for interruption in [pause, lose_focus]:
		touch(0, A)
		await settle()
		await interruption.call()
		lift(0, A)
		await settle()
		expect(releases.size(), 0, "after %s" % interruption)


func test_a_relative_ship_stays_when_the_window_is_resized_or_turned() -> void:
	for tracking in [TouchFollow.TRACK_FINGER, TouchFollow.TRACK_DISTANCE]:
		for window in [Vector2i(1000, 900), Vector2i(800, 1000)]:
			stretch(Settings.STAGE_SIZE)
			var ship: Node2D = add(Node2D.new(), {"position": B})
			var follow = add(TouchFollow.new(), {"relative": true, "tracking": tracking}, ship)
			touch(0, A)
			await settle()
			get_window().size = window
			drag(0, A + Vector2.ONE)
			await frames()
			expect_near(ship.position, B, "the ship in %s" % window)
			drag(0, A + Vector2.ONE + NUDGE)
			await frames()
			var moved: Vector2 = NUDGE * 1000.0 / window.x
			expect_near(ship.position, B + moved, "after a real drag")
			if tracking == TouchFollow.TRACK_FINGER:
				expect_near(follow.get_drag(), moved, "the drag")
			lift(0, A)
			await settle()
			ship.free()


func test_an_app_in_the_background_holds_nothing() -> void:
	bind(&"fire", axis_event(JOY_AXIS_LEFT_X, 1.0))
	await begin([[&"jump", ANY], [&"fire", ANY], [&"up", ANY]])
	key(KEY_SPACE, true)
	axis(JOY_AXIS_LEFT_X, 1.0)
	send_action(&"up", 1.0)
	touch(0, A)
	await expect_held(true, "in front")
	_go_to_background_and_back()
	await expect_held(false, "after the background")
	await expect_following(false, "after the background")
	await cue(change_scene)
	await expect_held(false, "in the next scene")
	key(KEY_SPACE, true)
	axis(JOY_AXIS_LEFT_X, 0.9)
	send_action(&"up", 1.0)
	await expect_presses(2, "pressed again")
	await cue(change_scene)
	await expect_held(true, "pressed again, in the next scene")
	await expect_same_replays()


func test_going_to_the_background_arms_no_release() -> void:
	var releases := _armings(&"jump", InputBuffer.TRIGGER_RELEASE)
	key(KEY_SPACE, true)
	await settle()
	_go_to_background_and_back()
	key(KEY_SPACE, false)
	await settle()
	expect(releases.size(), 0, "releases")


func test_a_finger_that_windows_also_reports_as_a_mouse_is_one_touch() -> void:
	Input.emulate_mouse_from_touch = false
	for is_mouse_first in [false, true]:
		await begin([[GUNS[0], ANY]], {"relative": true})
		await cue(func(): follows[0].buffer_time = 0.3)
		await _both(is_mouse_first, touch.bind(0, A), mouse_button.bind(A, true))
		for i in range(1, 4):
			await steps(25)
			var to := A + NUDGE * 3 * i
			var move := mouse_move.bind(to, NUDGE * 3, MOUSE_BUTTON_MASK_LEFT)
			await _both(is_mouse_first, drag.bind(0, to), move)
		var end := A + NUDGE * 9
		await _both(is_mouse_first, lift.bind(0, end), mouse_button.bind(end, false))
		expect(touch_counts, [[1, 1], [1, 1]], "touches, with the mouse first: %s" % is_mouse_first)
		expect(
			follows.map(func(each): return each.get_parent().position), [end - A, end - A], "ships"
		)
		await expect_one_act()


func test_a_tap_that_windows_clicks_for_afterwards_is_one_touch() -> void:
	Input.emulate_mouse_from_touch = false
	for steps_later in 2:
		await begin([[GUNS[0], ANY]])
		touch(0, A)
		await settle()
		lift(0, A)
		await steps(steps_later)
		mouse_button(A, true)
		mouse_button(A, false)
		await settle()
		expect(touch_counts, [[1, 1], [1, 1]], "touches, %d steps later" % steps_later)
		await expect_one_act()


func test_such_a_finger_moves_only_one_of_two_exclusive_ships() -> void:
	Input.emulate_mouse_from_touch = false
	var settings := {"exclusive": true, "moves_target": false}
	var pair := [add(TouchFollow.new(), settings), add(TouchFollow.new(), settings)]
	for is_mouse_first in [false, true]:
		await _both(is_mouse_first, touch.bind(0, A), mouse_button.bind(A, true))
		expect(pair.map(func(each): return each.is_following()), [true, false], "following")
		await _both(is_mouse_first, lift.bind(0, A), mouse_button.bind(A, false))
		expect(pair.map(func(each): return each.is_following()), [false, false], "after the lift")


func _both(is_mouse_first: bool, finger: Callable, mouse: Callable) -> void:
	for send: Callable in [mouse, finger] if is_mouse_first else [finger, mouse]:
		send.call()
	await settle()


## As on Android and iOS, where Input releases nothing.
func _go_to_background_and_back() -> void:
	for what in [
		NOTIFICATION_WM_WINDOW_FOCUS_OUT,
		NOTIFICATION_APPLICATION_FOCUS_OUT,
		NOTIFICATION_APPLICATION_PAUSED,
		NOTIFICATION_APPLICATION_RESUMED,
		NOTIFICATION_APPLICATION_FOCUS_IN,
		NOTIFICATION_WM_WINDOW_FOCUS_IN,
	]:
		get_window().propagate_notification(what)


func _armings(action_name: StringName, kind: int, polls := false) -> Array:
	var settings := {"action_name": action_name, "trigger": kind, "poll_input": polls}
	return watch(add(InputBuffer.new(), settings), "buffered")


## Lets fingers at A and B hold actions in every way. Returns the armings of each way.
func _arm_by_every_way() -> Dictionary:
	for action_name in [&"click", &"sent", &"polled"]:
		if not InputMap.has_action(action_name):
			InputMap.add_action(action_name)
	bind(&"click", click_event(MOUSE_BUTTON_LEFT))
	var button_at_b := touch_button(B, "jump")
	button_at_b.pressed.connect(send_action.bind(&"sent", 1.0))
	button_at_b.released.connect(send_action.bind(&"sent", 0.0))
	button_at_b.pressed.connect(Input.action_press.bind(&"polled"))
	button_at_b.released.connect(Input.action_release.bind(&"polled"))
	for mode in GUNS.size():
		add(TouchFollow.new(), {"tracking": mode, "action_name": GUNS[mode], "moves_target": false})
	var armed := {}
	for action_name: StringName in [&"click", &"jump", &"sent", &"polled"] + GUNS:
		for kind in [InputBuffer.TRIGGER_TAP, InputBuffer.TRIGGER_RELEASE]:
			for polls in [true] if action_name == &"polled" else [false, true]:
				var way := "%s, trigger %d, polling %s" % [action_name, kind, polls]
				armed[way] = _armings(action_name, kind, polls)
	return armed
