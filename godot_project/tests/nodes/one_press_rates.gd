extends "res://tests/nodes/device_support.gd"
## One act of the player is one press, however a device reports it: live, and in replays.


func test_a_pad_that_is_seen_twice_or_three_times() -> void:
	await begin()
	for pads in [2, 3]:
		for pressed in [true, false]:
			for pad in pads:
				pad_button(pad, pressed)
			await settle()
		await expect_presses(pads - 1, "%d pads" % pads, {"double_tap": 0})
		await steps(16)
	await expect_same_replays()


func test_a_tap_within_a_frame_on_a_pad_that_is_seen_twice() -> void:
	await begin()
	for pressed in [true, false]:
		pad_button(0, pressed)
		pad_button(1, pressed)
	await expect_one_act()


func test_a_pad_whose_twin_is_a_frame_late() -> void:
	await begin()
	for pressed in [true, false]:
		for pad in [3, 0]:
			pad_button(pad, pressed)
			await frames()
		await settle()
	await expect_one_act()


func test_a_tap_whose_twin_comes_after_its_release() -> void:
	await begin()
	for pad in 2:
		pad_button(pad, true)
		pad_button(pad, false)
		await frames()
	await expect_one_act()


func test_a_trigger_that_is_seen_twice() -> void:
	await begin()
	for value in [0.1, 0.4, 0.8, 1.0, 0.6, 0.18, 0.0]:
		trigger(value, 0)
		trigger(value, 1)
		await frames()
	await expect_one_act()


func test_a_trigger_whose_twin_is_a_frame_late() -> void:
	await begin()
	var values := [0.0, 0.1, 0.4, 0.8, 1.0, 0.6, 0.18, 0.0, 0.0]
	for i in range(1, values.size()):
		trigger(values[i], 0)
		trigger(values[i - 1], 1)
		await frames()
	await expect_one_act()


func test_a_double_tap_on_a_pad_that_is_seen_twice_is_one_double_tap() -> void:
	await begin()
	for pressed in [true, false, true, false]:
		for pad in 2:
			pad_button(pad, pressed)
			await frames()
	await expect_presses(2, "presses", {"double_tap": 1})
	await expect_same_replays()


func test_a_twin_holds_the_action_until_both_are_up() -> void:
	await begin()
	pad_button(0, true)
	pad_button(1, true)
	await settle()
	pad_button(0, false)
	await expect_held(true, "the twin alone")
	pad_button(1, false)
	await expect_one_act()


func test_a_button_that_also_arrives_as_a_key_or_an_axis() -> void:
	await begin()
	var twins := [
		[pad_button.bind(0, true), key.bind(KEY_SPACE, true)],
		[key.bind(KEY_SPACE, true), pad_button.bind(0, true)],
		[pad_button.bind(0, true), trigger.bind(1.0)],
		[key.bind(KEY_SPACE, true), key.bind(KEY_SPACE, true)],
	]
	for i in twins.size():
		for down: Callable in twins[i]:
			down.call()
		await expect_presses(i + 1, "pair %d" % i)
		let_go()
		await settle()
	await expect_same_replays()


func test_each_of_two_players_gets_a_press_made_with_the_other() -> void:
	await begin([[&"jump", 0], [&"jump", 1], [&"jump", KEYBOARD]])
	for frames_apart in 2:
		for down: Callable in [pad_button.bind(0, true), pad_button.bind(1, true), tap]:
			down.call()
			await frames(frames_apart)
		await expect_presses(frames_apart + 1, "%d frames apart" % frames_apart)
		let_go()
		await settle()
	await expect_same_replays()


func test_what_only_looks_like_a_twin_is_two_presses() -> void:
	bind(&"jump", pad_event(JOY_BUTTON_B))
	await begin()
	# The first down, the frames until the second, and that one.
	var pairs := {
		"two keys in a frame": [key.bind(KEY_SPACE, true), 0, key.bind(KEY_Z, true)],
		"two keys a frame apart": [key.bind(KEY_SPACE, true), 1, key.bind(KEY_Z, true)],
		"a key again": [key.bind(KEY_SPACE, true), 1, key.bind(KEY_SPACE, true)],
		"a key with a release between": [tap, 0, key.bind(KEY_SPACE, true)],
		"a button after a key's release": [tap, 0, pad_button.bind(0, true)],
		"a button again": [pad_button.bind(0, true), 1, pad_button.bind(0, true)],
		"another pad's other button": [pad_button.bind(0, true), 1, button.bind(1, true, 1)],
		"another pad two frames later": [pad_button.bind(0, true), 2, pad_button.bind(1, true)],
		"a button a frame after a key": [key.bind(KEY_SPACE, true), 1, pad_button.bind(0, true)],
	}
	var made := 0
	for what: String in pairs:
		pairs[what][0].call()
		await frames(pairs[what][1])
		pairs[what][2].call()
		made += 2
		await expect_presses(made, what)
		let_go()
		await expect_held(false, "after " + what)
	await expect_same_replays()


func test_two_keys_are_two_presses_with_a_button_between_them() -> void:
	await begin()
	key(KEY_SPACE, true)
	pad_button(0, true)
	key(KEY_Z, true)
	await expect_presses(2)
	await expect_same_replays()


func test_a_touch_button_and_its_emulated_click() -> void:
	await _begin_with_a_touch_button()
	for pressed in [true, false]:
		touch(0, A, pressed)
		await settle()
	await expect_one_act()


func test_a_click_and_the_touch_button_that_its_emulated_touch_presses() -> void:
	Input.emulate_touch_from_mouse = true
	await _begin_with_a_touch_button()
	for pressed in [true, false]:
		mouse_button(A, pressed)
		await settle()
	await expect_one_act()


func test_auto_fire_and_the_click_of_the_same_finger_or_mouse() -> void:
	for gun in GUNS:
		bind(gun, click_event(MOUSE_BUTTON_LEFT))
	await begin([[GUNS[0], ANY], [GUNS[1], ANY], [GUNS[0], KEYBOARD]])
	touch(0, A)
	await expect_presses(1, "a finger")
	lift(0, A)
	await expect_held(false, "after the finger")
	mouse_button(A, true)
	await expect_presses(2, "the mouse")
	mouse_button(A, false)
	await expect_held(false, "after the mouse")
	await expect_same_replays()


func test_two_ships_that_fire_with_the_same_action() -> void:
	await begin([[&"fire", ANY]], {"action_name": &"fire"})
	touch(0, A)
	await expect_held(true, "under the finger")
	lift(0, A)
	await expect_one_act()


func test_a_wheel_is_pressed_once_for_each_whole_notch() -> void:
	await begin([[&"jump", ANY], [&"jump", KEYBOARD]])
	# A factor, how often it comes, and the notches that this makes.
	var turns := [[0.125, 8, 1], [0.4, 5, 2], [0.1, 10, 1], [0.0, 2, 2], [3.0, 1, 3], [1.5, 2, 3]]
	var made := 0
	for frames_apart in 2:
		for turn: Array in turns:
			for i in turn[1]:
				scroll(turn[0])
				await frames(frames_apart)
			made += turn[2]
			await expect_presses(made, "%s, %d frames apart" % [turn, frames_apart])
	await expect_held(false, "the wheel")
	await expect_same_replays()


func test_a_wheels_first_event_after_a_pause_is_a_press_however_small() -> void:
	await begin()
	for i in 4:
		scroll(0.01 if i % 2 else 0.3)
		await frames()
		expect(tallies[0].counts.buffer, i + 1, "presses in the event's own frame")
		await steps(8)
	await expect_presses(4)
	await expect_same_replays()


func test_the_rest_of_a_notch_is_no_press() -> void:
	bind(&"fire", click_event(MOUSE_BUTTON_WHEEL_RIGHT))
	await begin([[&"jump", ANY], [&"fire", ANY]])
	for i in 8:
		scroll(0.125)
		scroll(0.125, MOUSE_BUTTON_WHEEL_RIGHT)
		await frames()
	await expect_one_act()


## A file from before the field `presses`, when only whole notches counted.
func test_an_older_recording_of_a_wheel_gives_the_presses_that_it_gave() -> void:
	var lines := []
	for i in 5:
		var click := {
			"button": MOUSE_BUTTON_WHEEL_DOWN, "state": "down", "at": [5, 5], "factor": 0.3
		}
		var events := [{"click": click}, {"click": click.merged({"state": "up"}, true)}]
		lines.append({"step": 1 + 20 * i, "events": events})
	var file := {"format": 1, "physics_ticks_per_second": 60, "step_count": 90, "ticks": []}
	var json := JSON.stringify(file.merged({"steps": lines}))
	var presses := watch(add(InputBuffer.new()), "buffered")
	var replayer: InputReplayer = add(InputReplayer.new())
	replayer.play(with(InputRecording.new(), {"json": json}))
	await replayer.finished
	expect(presses.size(), 1, "presses")


func test_the_factor_of_a_mouse_button_means_nothing() -> void:
	bind(&"jump", click_event(MOUSE_BUTTON_RIGHT))
	await begin()
	scroll(0.25, MOUSE_BUTTON_RIGHT)
	await expect_one_act()


func test_left_and_right_modifiers_are_two_keys() -> void:
	var codes := [KEY_SHIFT, KEY_CTRL, KEY_ALT, KEY_META]
	for code: Key in codes:
		bind(&"fire", key_event(code))
	await begin([[&"fire", ANY], [&"fire", KEYBOARD]])
	var made := 0
	for code: Key in codes:
		for is_echo in [false, true]:
			var what := "%s, echo: %s" % [OS.get_keycode_string(code), is_echo]
			_modifier(code, KEY_LOCATION_LEFT, true)
			await settle()
			_modifier(code, KEY_LOCATION_RIGHT, true, is_echo)
			await settle()
			_modifier(code, KEY_LOCATION_RIGHT, true, true)
			_modifier(code, KEY_LOCATION_LEFT, false)
			made += 2
			await expect_presses(made, what)
			await expect_held(true, "the right " + what)
			_modifier(code, KEY_LOCATION_RIGHT, false)
			await expect_held(false, "neither " + what)
	await expect_same_replays()


func test_two_flippers_on_the_two_shift_keys() -> void:
	bind(&"left", with(key_event(KEY_SHIFT), {"location": KEY_LOCATION_LEFT}))
	bind(&"right", with(key_event(KEY_SHIFT), {"location": KEY_LOCATION_RIGHT}))
	await begin([[&"right", ANY], [&"right", KEYBOARD]])
	_modifier(KEY_SHIFT, KEY_LOCATION_LEFT, true)
	await expect_presses(0, "the left one")
	_modifier(KEY_SHIFT, KEY_LOCATION_RIGHT, true, true)
	await settle()
	_modifier(KEY_SHIFT, KEY_LOCATION_LEFT, false)
	await expect_held(true, "the right one alone")
	_modifier(KEY_SHIFT, KEY_LOCATION_RIGHT, false)
	await expect_one_act()


func test_every_pad_button_and_axis_number() -> void:
	var buttons := [20, 21, 22, 31, 32, 63, 64, 127]
	var axes := [6, 7, 8, 9]
	for index: int in buttons:
		bind(&"fire", pad_event(index))
	for index: int in axes:
		bind(&"fire", axis_event(index, -1.0))
	await begin([[&"fire", ANY], [&"fire", 0]])
	var presses := buttons.map(func(index): return button.bind(index, true))
	presses += axes.map(func(index): return axis.bind(index, -0.8))
	for i in presses.size():
		presses[i].call()
		await expect_presses(i + 1, str(presses[i].get_bound_arguments()))
		let_go()
	await expect_held(false, "at the end")
	await expect_same_replays()


func test_unbound_buttons_and_axes_of_any_number_are_nothing() -> void:
	await begin([[&"jump", ANY], [&"jump", 0]])
	for index in range(21, JOY_BUTTON_MAX):
		button(index, true)
	for index in range(6, JOY_AXIS_MAX):
		axis(index, 0.8)
	await expect_presses(0)
	await expect_held(false, "jump")
	await expect_same_replays()


func test_the_keyboards_and_the_mouses_own_device_numbers() -> void:
	await begin([[&"jump", 16], [&"jump", 32], [&"jump", KEYBOARD], [&"jump", ANY], [&"jump", 0]])
	var events := [key_event(KEY_SPACE), click_event(MOUSE_BUTTON_WHEEL_DOWN)]
	for i in 4:
		for pressed in [true, false]:
			var settings := {"device": [16, 32, 0, 0][i], "pressed": pressed}
			Input.parse_input_event(with(events[i % 2].duplicate(), settings))
		await settle()
	pad_button(0, true)
	await settle()
	for i in tallies.size():
		expect_count(tallies[i], [4, 4, 4, 5, 1][i], "presses")
	await expect_same_replays()


func _begin_with_a_touch_button() -> void:
	bind(&"fire", click_event(MOUSE_BUTTON_LEFT))
	touch_button(A, "fire")
	await begin([[&"fire", ANY], [&"fire", KEYBOARD]])


func _modifier(code: Key, location: KeyLocation, pressed: bool, echo := false) -> void:
	var event = with(
		key_event(code, pressed), {"keycode": code, "location": location, "echo": echo}
	)
	_send(event, "%d/%d" % [code, location], _modifier.bind(code, location, false))
