extends "res://tests/nodes/support.gd"
## InputBuffer's methods, signals and clocks. presses.gd has what counts as a press.

const SIGNALS := ["buffered", "consumed", "expired"]
const MANUAL := {"clock": InputBuffer.CLOCK_MANUAL}


func test_reading_keeps_a_press_and_consuming_takes_it_once() -> void:
	var buffer = add(InputBuffer.new())
	expect([buffer.is_buffered(), buffer.consume()], [false, false], "before a press")
	tap()
	await frames()
	expect([buffer.is_buffered(), buffer.is_buffered()], [true, true], "two reads")
	expect([buffer.consume(), buffer.consume()], [true, false], "two consumes")
	expect([buffer.is_buffered(), buffer.time_left], [false, 0.0], "afterwards")


func test_a_window_ends_in_one_signal_unless_it_is_dropped() -> void:
	var buffer = add(InputBuffer.new())
	var seen := journal(buffer, SIGNALS)
	var endings := [
		["waiting", func(): pass, ["buffered", "expired"]],
		["consume", buffer.consume, ["buffered", "consumed"]],
		["a second press", buffer.press, ["buffered", "buffered", "expired"]],
		["clear", buffer.clear, ["buffered"]],
		["disabling", buffer.set.bind("enabled", false), ["buffered"]],
	]
	for ending in endings:
		seen.clear()
		tap()
		await steps(2)
		ending[1].call()
		expect(buffer.is_buffered(), "expired" in ending[2], "buffered after " + ending[0])
		await steps(12)
		expect(seen, ending[2], "signals after " + ending[0])


func test_a_new_press_restarts_the_window() -> void:
	var buffer = add(InputBuffer.new())
	tap()
	await steps(6)
	tap()
	expect(await _steps_until_closed(buffer), 9, "steps from the second press")


func test_the_last_wait_is_that_of_the_press_that_ended() -> void:
	var buffer = add(InputBuffer.new())
	tap()
	await steps(4)
	buffer.consume()
	expect_near(buffer.get_last_wait(), 4 * STEP, "consumed", 0.0001)
	tap()
	await steps(20)
	expect_near(buffer.get_last_wait(), 0.15, "expired", 0.0001)


func test_each_clock_under_a_time_scale() -> void:
	var buffer = add(InputBuffer.new())
	var rows := [
		[InputBuffer.CLOCK_PHYSICS, 0.25, 36],
		[InputBuffer.CLOCK_PHYSICS, 2.0, 5],
		[InputBuffer.CLOCK_UNSCALED, 0.25, 9],
		[InputBuffer.CLOCK_UNSCALED, 0.0, 9],
	]
	for row in rows:
		buffer.clock = row[0]
		Engine.time_scale = row[1]
		await frames()
		tap()
		expect(await _steps_until_closed(buffer), row[2], "clock, scale, steps %s" % [row])


func test_a_hit_stop_or_a_pause_freezes_the_window() -> void:
	var buffer = add(InputBuffer.new())
	tap()
	await steps(3)
	await pause()
	expect_near(buffer.time_left, 6 * STEP, "after a pause", 0.0001)
	Engine.time_scale = 0.0
	await steps(30)
	expect_near(buffer.time_left, 6 * STEP, "after a hit stop", 0.0001)


func test_only_code_moves_the_manual_clock() -> void:
	var buffer = add(InputBuffer.new(), MANUAL.merged({"poll_input": true}))
	tap()
	await steps(2)
	expect(buffer.is_buffered(), false, "after a local key")
	for arm in [buffer.press, buffer.feed.bind(key_event(KEY_SPACE))]:
		arm.call()
		await steps(12)
		expect(buffer.time_left, buffer.buffer_time, "time left after engine steps")
		for i in 9:
			expect(buffer.is_buffered(), true, "in step %d" % i)
			buffer.advance(STEP)
		expect(buffer.is_buffered(), false, "after 9 steps")


func test_it_can_be_driven_outside_the_tree() -> void:
	var buffer := InputBuffer.new()
	var seen := journal(buffer, SIGNALS)
	buffer.feed(key_event(KEY_SPACE))
	buffer.advance(0.15)
	buffer.free()
	expect(seen, ["buffered", "expired"], "signals")


func test_feed_keeps_the_rules_of_a_press() -> void:
	var buffer = add(InputBuffer.new(), MANUAL.merged({"device": 1}))
	buffer.feed(key_event(KEY_SPACE))
	expect(buffer.is_buffered(), false, "another device")
	buffer.device = InputBuffer.DEVICE_ANY
	buffer.feed(key_event(KEY_X))
	buffer.feed(key_event(KEY_SPACE, false))
	buffer.feed(with(key_event(KEY_SPACE), {"echo": true}))
	expect(buffer.is_buffered(), false, "another key, a release and an echo")
	buffer.enabled = false
	buffer.feed(key_event(KEY_SPACE))
	expect(buffer.is_buffered(), false, "disabled")


func test_without_an_action_only_press_arms_it() -> void:
	var buffer = add(InputBuffer.new(), {"action_name": &""})
	tap()
	await frames()
	expect(buffer.is_buffered(), false, "after a key")
	buffer.press()
	expect(await _steps_until_closed(buffer), 9, "steps after press()")


func test_the_action_can_change_while_running() -> void:
	var buffer = add(InputBuffer.new())
	key(KEY_SPACE, true)
	await frames()
	buffer.consume()
	buffer.action_name = &"fire"
	tap(KEY_Z)
	await frames()
	expect([buffer.is_buffered(), buffer.is_held()], [false, false], "the old action")
	tap(KEY_X)
	await frames()
	expect(buffer.is_buffered(), true, "the new action")


func test_writing_the_time_left_sets_the_window_without_a_signal() -> void:
	var buffer = add(InputBuffer.new())
	var seen := journal(buffer, SIGNALS)
	for property in ["time_left", "_buffer_timer"]:
		buffer.set(property, 0.5)
		buffer.set(property, 0.0)
		expect(buffer.is_buffered(), false, property + " = 0")
		buffer.set(property, 0.05)
		expect([buffer.time_left, buffer._buffer_timer], [0.05, 0.05], "both names")
		expect(await _steps_until_closed(buffer), 3, "steps after writing " + property)
	expect(seen, ["expired", "expired"], "signals")


func test_is_held_lasts_until_the_last_control_is_up() -> void:
	var buffer = add(InputBuffer.new())
	var script := [
		[tap, false],
		[key.bind(KEY_SPACE, true), true],
		[buffer.consume, true],
		[trigger.bind(0.5), true],
		[key.bind(KEY_SPACE, false), true],
		[trigger.bind(0.0), false],
	]
	for i in script.size():
		script[i][0].call()
		await frames()
		expect(buffer.is_held(), script[i][1], "after line %d" % i)


func test_is_held_ends_with_a_release_that_never_arrived() -> void:
	var buffer = add(InputBuffer.new())
	var losses := {"pause": pause.bind(let_go), "loss of focus": lose_focus}
	for loss: String in losses:
		key(KEY_SPACE, true)
		await frames()
		expect(buffer.is_held(), true, "before the " + loss)
		await losses[loss].call()
		expect(buffer.is_held(), false, "after the " + loss)


func test_is_held_belongs_to_one_device() -> void:
	var buffers := [add(InputBuffer.new(), {"device": 0}), add(InputBuffer.new(), {"device": 1})]
	pad_button(1, true)
	await frames()
	expect(buffers.map(func(buffer): return buffer.is_held()), [false, true], "pads 0 and 1")


func test_a_press_that_the_ui_took_is_not_buffered() -> void:
	var buffer = add(InputBuffer.new())
	var field := text_field()
	key(KEY_SPACE, true)
	await frames()
	expect([field.text, buffer.is_buffered()], [" ", false], "text, buffered")


func test_it_leaves_the_event_for_others() -> void:
	var buffers := [add(InputBuffer.new()), add(InputBuffer.new())]
	tap()
	await frames()
	expect(buffers.map(func(buffer): return buffer.consume()), [true, true], "two buffers")


func _steps_until_closed(buffer: Node) -> int:
	for step in range(1, 100):
		await steps(1)
		if not buffer.is_buffered():
			return step
	return -1
