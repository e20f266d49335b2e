extends "res://tests/nodes/support.gd"
## What counts as a press, which is the same for InputBuffer, InputCombo and TickInput.

## Presses of the action seen by the buffer, the combo and the tick input.
var _counts := [0, 0, 0]


func test_every_kind_of_button_is_a_press() -> void:
	_listen()
	var taps := {
		"key": tap,
		"wheel": wheel,
		"pad button": func(): _each([true, false], func(down): pad_button(0, down)),
		"trigger": func(): _each([1.0, 0.0], trigger),
		"action event": func(): _each([true, false], func(down): action(&"jump", down)),
	}
	for kind: String in taps:
		taps[kind].call()
		await _expect_presses(1, kind)
		taps[kind].call()
		taps[kind].call()
		await _expect_presses(2, kind + " twice in a frame")


func test_a_touch_button_is_a_press() -> void:
	_listen()
	touch_button(A, "jump")
	for i in 2:
		touch(0, A)
		await _expect_presses(1, "touch")
		lift(0, A)
		await _expect_presses(0, "lift")


func test_a_second_key_of_a_held_action_is_a_press() -> void:
	_listen()
	key(KEY_SPACE, true)
	await _expect_presses(1, "first key")
	tap(KEY_Z)
	await _expect_presses(1, "second key")
	trigger(0.8)
	await _expect_presses(1, "trigger")


func test_a_press_after_a_lost_release_counts() -> void:
	_listen()
	for i in 2:
		key(KEY_SPACE, true)
		await _expect_presses(1, "key")
		pad_button(0, true)
		await _expect_presses(1, "pad button")


func test_a_modifier_does_not_hide_a_press() -> void:
	_listen()
	Input.parse_input_event(with(key_event(KEY_SPACE), {"shift_pressed": true}))
	key(KEY_SPACE, false)
	await _expect_presses(1, "Shift+Space")


func test_echoes_releases_and_other_input_are_no_press() -> void:
	_listen()
	key(KEY_SPACE, true)
	await _expect_presses(1, "the press")
	key(KEY_SPACE, true, true)
	await _expect_presses(0, "echo")
	key(KEY_SPACE, false)
	pad_button(0, false)
	await _expect_presses(0, "releases")
	key(KEY_Z, true, true)
	await _expect_presses(0, "the echo of a key that went down in another window")
	tap(KEY_X)
	mouse_move(A, NUDGE)
	touch(0, A)
	await _expect_presses(0, "other input")


func test_an_axis_counts_once_a_pull_and_rearms_below_three_quarters_of_the_deadzone() -> void:
	_listen()
	var pulls := {
		[0.1, 0.19]: 0,
		[0.1, 0.3, 0.6, 1.0, 1.0, 0.7, 0.9]: 1,
		[0.21, 0.19, 0.21, 0.16, 0.21]: 1,
		[0.21, 0.14, 0.21]: 2,
		[1.0, -1.0, 1.0]: 2,
	}
	for values: Array in pulls:
		for value: float in values + [0.0]:
			trigger(value)
			await frames()
		await _expect_presses(pulls[values], "a frame each of %s" % [values])
		_each(values + [0.0], trigger)
		await _expect_presses(pulls[values], "one frame of %s" % [values])


func test_each_pad_has_its_own_pull() -> void:
	_listen()
	trigger(0.5, 0)
	await frames(2)
	trigger(0.5, 1)
	await _expect_presses(2, "two pads")
	trigger(0.0, 1)
	trigger(0.6, 0)
	await _expect_presses(0, "one lets go, the other pulls on")


func test_an_axis_held_through_a_pause_is_no_new_press() -> void:
	_listen()
	trigger(0.5)
	await _expect_presses(1, "the pull")
	await pause(trigger.bind(0.6))
	trigger(0.7)
	await _expect_presses(0, "after the pause")


func test_an_axis_released_unseen_can_be_pulled_again() -> void:
	_listen()
	trigger(0.5)
	await _expect_presses(1, "the pull")
	await pause(trigger.bind(0.0))
	trigger(0.5)
	await _expect_presses(1, "after a pause")
	await lose_focus()
	trigger(0.5)
	await _expect_presses(1, "after a loss of focus")


func test_a_press_during_a_pause_is_not_counted_after_it() -> void:
	_listen()
	await pause(key.bind(KEY_SPACE, true))
	await _expect_presses(0, "after the pause")


func test_a_node_that_always_processes_hears_during_a_pause() -> void:
	_listen({"process_mode": PROCESS_MODE_ALWAYS})
	get_tree().paused = true
	tap()
	await _expect_presses(1, "while paused")


func test_device_tells_the_keyboard_from_the_first_pad() -> void:
	var nodes := _listen()
	var sources := [tap, wheel, pad_button.bind(0, true), trigger.bind(1.0, 1)]
	var heard := {-1: [1, 1, 1, 1], -2: [1, 1, 0, 0], 0: [0, 0, 1, 0], 1: [0, 0, 0, 1]}
	for device: int in heard:
		_each(nodes, func(node): node.device = device)
		for i in sources.size():
			sources[i].call()
			await frames()
			let_go()
			await _expect_presses(heard[device][i], "device %d, source %d" % [device, i])


func test_a_disabled_node_hears_nothing_until_it_is_enabled() -> void:
	var nodes := _listen({"enabled": false})
	key(KEY_SPACE, true)
	await _expect_presses(0, "disabled")
	_each(nodes, func(node): node.enabled = true)
	await _expect_presses(0, "enabled with the key down")
	tap(KEY_Z)
	await _expect_presses(1, "enabled")


func test_a_node_hears_again_after_it_is_moved() -> void:
	var nodes := _listen()
	var parent: Node = add(Node.new())
	_each(nodes, func(node): node.reparent(parent))
	tap()
	await _expect_presses(1, "under the new parent")


func test_a_rebound_key_counts_at_once() -> void:
	_listen()
	tap()
	await _expect_presses(1, "the old key")
	InputMap.action_erase_events(&"jump")
	InputMap.action_add_event(&"jump", key_event(KEY_J))
	tap()
	await _expect_presses(0, "the old key, unbound")
	tap(KEY_J)
	await _expect_presses(1, "the new key")


func test_an_action_may_be_added_later() -> void:
	_listen({}, &"late", culprit)
	tap(KEY_L)
	await _expect_presses(0, "before the action exists")
	InputMap.add_action(&"late")
	InputMap.action_add_event(&"late", key_event(KEY_L))
	tap(KEY_L)
	await _expect_presses(1, "after it was added")


func _listen(shared := {}, action_name := &"jump", next_name := func(): return "Listener") -> Array:
	var buffer = with(InputBuffer.new(), {"action_name": action_name})
	var combo = with(InputCombo.new(), {"steps": [action_name]})
	var input = with(TickInput.new(), {"actions": [action_name]})
	buffer.buffered.connect(func(): _counts[0] += 1)
	combo.performed.connect(func(): _counts[1] += 1)
	input.ticked.connect(func(): _counts[2] += int(input.is_action_just_pressed(action_name)))
	return [buffer, combo, input].map(
		func(node): return add(node, shared.merged({"name": next_name.call()}))
	)


func _expect_presses(count: int, what: String) -> void:
	await steps(4)
	expect(_counts, [count, count, count], what + " (buffer, combo, tick input)")
	_counts = [0, 0, 0]


func _each(values: Array, function: Callable) -> void:
	for value in values:
		function.call(value)
