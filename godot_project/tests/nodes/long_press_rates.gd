extends "res://tests/nodes/device_support.gd"
## Since Godot 4.8 a long press sends a resting finger again, which is still the same touch.

const EDGE := Vector2(5, 300)


func test_a_long_press_is_one_touch_and_one_press_of_auto_fire() -> void:
	for long_press: Callable in [_on_android, _on_ios]:
		await begin([[GUNS[0], ANY], [GUNS[1], ANY]])
		touch(0, A)
		await steps(30)
		long_press.call(A)
		await expect_following(true, long_press.get_method())
		await expect_held(true, long_press.get_method())
		expect(touch_counts, [[1, 0], [1, 0]], "touches started and ended")
		lift(0, A)
		await expect_one_act()


func test_android_repeats_a_finger_that_has_drifted_where_it_went_down() -> void:
	var follow: TouchFollow = add(TouchFollow.new(), {"moves_target": false})
	var signals := journal(follow, ["touch_started", "touch_ended"])
	touch(0, A)
	drag(0, A + NUDGE)
	await settle()
	touch(0, A + NUDGE, false, true)
	touch(0, A)
	await settle()
	expect([signals, follow.get_drag()], [["touch_started"], NUDGE], "signals, the drag")


func test_a_swipe_from_the_edge_stays_ignored() -> void:
	var follow: TouchFollow = add(TouchFollow.new(), {"moves_target": false})
	for long_press: Callable in [_on_android, _on_ios]:
		touch(0, EDGE)
		drag(0, A)
		await settle()
		long_press.call(A + Vector2(3, 0))
		drag(0, B)
		await settle()
		expect(follow.is_following(), false, long_press.get_method())
		lift(0, B)


func test_a_finger_holds_an_action_through_it_in_every_way() -> void:
	var ways := [&"button", &"click", &"sent", &"polled"]
	ways.map(InputMap.add_action)
	bind(&"click", click_event(MOUSE_BUTTON_LEFT))
	var screen_button := touch_button(A, "button")
	screen_button.pressed.connect(send_action.bind(&"sent", 1.0))
	screen_button.released.connect(send_action.bind(&"sent", 0.0))
	screen_button.pressed.connect(Input.action_press.bind(&"polled"))
	screen_button.released.connect(Input.action_release.bind(&"polled"))
	var counters := {}
	for way: StringName in ways:
		for polls in [true] if way == &"polled" else [false, true]:
			var kinds := [
				InputBuffer.TRIGGER_PRESS, InputBuffer.TRIGGER_HOLD, InputBuffer.TRIGGER_RELEASE
			]
			counters["%s, polling %s" % [way, polls]] = kinds.map(_armings.bind(way, polls))
	for long_press: Callable in [_on_android, _on_ios]:
		touch(0, A)
		await steps(30)
		long_press.call(A)
		await steps(25)
		lift(0, A)
		await settle()
		for way: String in counters:
			var what := "%s %s: presses, holds, releases" % [way, long_press.get_method()]
			expect(counters[way].map(func(armings): return armings.size()), [1, 1, 1], what)
			counters[way].map(func(armings): armings.clear())


func test_a_touch_button_replays_as_one_press() -> void:
	touch_button(A, "jump")
	await begin([[&"jump", ANY], [&"jump", KEYBOARD]])
	touch(0, A)
	await settle()
	_on_android(A)
	await expect_held(true, "after the long press")
	lift(0, A)
	await expect_one_act()


func test_a_press_elsewhere_or_in_a_later_frame_is_a_new_touch() -> void:
	for is_later in [false, true]:
		await begin([[GUNS[0], ANY]])
		touch(0, A)
		await settle()
		touch(0, A, false, true)
		await frames(int(is_later))
		touch(0, A if is_later else B)
		await expect_following(true, "the new touch")
		expect(touch_counts, [[2, 1], [2, 1]], "touches started and ended")
		await expect_presses(2)
		lift(0, A if is_later else B)
		await expect_same_replays()


func test_a_cancel_ends_its_touch_before_the_next_step() -> void:
	touch_button(B, "jump")
	var buffer: InputBuffer = add(InputBuffer.new())
	var follow: TouchFollow = add(
		TouchFollow.new(), {"moves_target": false, "action_name": &"fire"}
	)
	touch(0, A)
	touch(1, B)
	await settle()
	touch(0, A, false, true)
	touch(1, B, false, true)
	Input.flush_buffered_events()
	var seen := []
	reader(func(): seen.append([follow.is_following(), buffer.is_held()]))
	await settle()
	expect(seen[0], [false, false], "following, held")


func _on_android(at: Vector2) -> void:
	touch(0, at, false, true)
	touch(0, at)


func _on_ios(at: Vector2) -> void:
	touch(0, at)


func _armings(kind: int, action_name: StringName, polls: bool) -> Array:
	var settings := {"action_name": action_name, "trigger": kind, "poll_input": polls}
	return watch(add(InputBuffer.new(), settings.merged({"hold_time": 0.75})), "buffered")
