extends "res://tests/nodes/support.gd"
## CoyoteTimer with contact that its owner sets. coyote_timer_rates.gd has real bodies.


func test_it_is_closed_until_there_is_ground() -> void:
	var coyote = add(CoyoteTimer.new())
	await steps(2)
	expect(
		[coyote.is_open(), coyote.consume(), coyote.time_left], [false, false, 0.0], "in the air"
	)
	coyote.grounded = true
	expect(coyote.is_open(), true, "on landing")
	await steps(20)
	expect(coyote.is_open(), true, "after standing")


func test_it_is_open_for_an_exact_number_of_airborne_steps() -> void:
	var coyote = add(CoyoteTimer.new())
	var open := [0]
	reader(func(): open[0] += int(coyote.is_open() and not coyote.grounded))
	# grace_time, clock, time scale, steps.
	var rows := [
		[0.0, CoyoteTimer.CLOCK_PHYSICS, 1.0, 0],
		[0.001, CoyoteTimer.CLOCK_PHYSICS, 1.0, 1],
		[0.1, CoyoteTimer.CLOCK_PHYSICS, 1.0, 6],
		[0.101, CoyoteTimer.CLOCK_PHYSICS, 1.0, 7],
		[0.15, CoyoteTimer.CLOCK_PHYSICS, 1.0, 9],
		[0.1, CoyoteTimer.CLOCK_PHYSICS, 0.25, 24],
		[0.1, CoyoteTimer.CLOCK_UNSCALED, 0.25, 6],
		[0.1, CoyoteTimer.CLOCK_UNSCALED, 0.0, 6],
	]
	for row in rows:
		with(coyote, {"grace_time": row[0], "clock": row[1]})
		Engine.time_scale = row[2]
		await _leave_ledge(coyote)
		open[0] = 0
		await steps(30)
		expect(open[0], row[3], "steps for %s" % [row])


func test_a_pause_freezes_the_grace_time() -> void:
	var coyote = add(CoyoteTimer.new())
	await _leave_ledge(coyote)
	await steps(2)
	await pause()
	expect_near(coyote.time_left, 4 * STEP, "time left", 0.0001)


func test_the_grace_time_ends_in_one_signal_unless_it_is_cleared() -> void:
	var coyote = add(CoyoteTimer.new())
	var seen := journal(coyote, ["consumed", "expired"])
	var endings := [
		["waiting", func(): pass, ["expired"]],
		["two consumes", func(): return [coyote.consume(), coyote.consume()], ["consumed"]],
		["clear", coyote.clear, []],
	]
	for ending in endings:
		await _leave_ledge(coyote)
		await steps(1)
		ending[1].call()
		expect(coyote.is_open(), ending[0] == "waiting", "open after " + ending[0])
		await steps(10)
		expect(seen, ending[2], "signals after " + ending[0])
		seen.clear()


func test_a_jump_from_the_ground_leaves_no_grace_time() -> void:
	var coyote = add(CoyoteTimer.new(), {"grounded": true})
	await steps(2)
	expect([coyote.consume(), coyote.consume()], [true, false], "two jumps in a step")
	coyote.grounded = false
	for i in 8:
		await steps(1)
		expect(coyote.consume(), false, "a jump in step %d" % i)
	coyote.grounded = true
	expect(coyote.consume(), true, "a jump on landing")


func test_consume_with_takes_both_or_neither() -> void:
	var coyote = add(CoyoteTimer.new())
	for buffer in [add(InputBuffer.new()), add(InputCombo.new(), {"steps": ["jump"]})]:
		buffer.clear()
		coyote.grounded = true
		await steps(12)
		expect([coyote.consume_with(buffer), coyote.is_open()], [false, true], "no press")
		coyote.grounded = false
		await steps(7)
		tap()
		await frames()
		expect([coyote.consume_with(buffer), buffer.is_buffered()], [false, true], "no ground")
		coyote.grounded = true
		expect(coyote.consume_with(buffer), true, "both")
		expect([coyote.is_open(), buffer.is_buffered()], [false, false], "afterwards")


func test_only_advance_moves_the_manual_clock() -> void:
	var coyote = add(CoyoteTimer.new(), {"clock": CoyoteTimer.CLOCK_MANUAL, "grounded": true})
	coyote.advance(STEP)
	coyote.grounded = false
	await steps(10)
	for i in 6:
		expect(coyote.is_open(), true, "in step %d" % i)
		coyote.advance(STEP)
	expect(coyote.is_open(), false, "after 6 steps")


func test_manual_contact_does_not_ask_the_body() -> void:
	var body: Node = add(CharacterBody2D.new())
	var coyote = add(CoyoteTimer.new(), {"contact": CoyoteTimer.CONTACT_MANUAL}, body)
	await _leave_ledge(coyote)
	await steps(5)
	expect(coyote.is_open(), true, "after 5 steps")
	await steps(2)
	expect(coyote.is_open(), false, "after 7 steps")


func test_a_written_state_runs_on_in_the_engine_s_steps() -> void:
	var coyote = add(CoyoteTimer.new())
	await _leave_ledge(coyote)
	var saved: PackedByteArray = coyote.state
	await steps(10)
	coyote.state = saved
	await steps(5)
	expect(coyote.is_open(), true, "after 5 steps")
	await steps(1)
	expect(coyote.is_open(), false, "after 6 steps")


func test_an_air_jump_takes_both_or_neither() -> void:
	var coyote = add(CoyoteTimer.new(), {"grounded": true})
	var buffer = add(InputBuffer.new(), {"frozen": true})
	var signals := watch(coyote, "consumed")
	var attempt := func():
		return [coyote.consume_air_jump(buffer), buffer.is_buffered(), coyote.air_jumps_left]
	buffer.press()
	expect(attempt.call(), [false, true, 1], "on the ground")
	coyote.grounded = false
	await steps(10)
	expect(attempt.call(), [true, false, 0], "in the air")
	buffer.press()
	expect(attempt.call(), [false, true, 0], "with none left")
	coyote.air_jumps_left += 2
	expect(attempt.call(), [true, false, 1], "after a pickup")
	expect(attempt.call(), [false, false, 1], "with no press")
	expect(signals.size(), 2, "signals")


func test_a_pickup_on_the_ground_lasts_until_the_next_landing() -> void:
	var coyote = add(CoyoteTimer.new(), {"grounded": true})
	coyote.air_jumps_left = 3
	await _leave_ledge(coyote)
	await steps(3)
	expect(coyote.air_jumps_left, 3, "in the air")
	coyote.grounded = true
	expect(coyote.air_jumps_left, 1, "on landing")


func test_a_handler_and_the_timer_share_one_press() -> void:
	for method: StringName in [&"consume_with", &"consume_air_jump"]:
		var buffer = add(InputBuffer.new(), {"poll_input": true})
		var coyote = add(CoyoteTimer.new(), {"grounded": method == &"consume_with"})
		var uses := []
		buffer.buffered.connect(func(): uses.append(buffer.consume()))
		var late := reader(func(): pass)
		await frames(3)
		await late.processed
		Input.action_press(&"jump")
		uses.append(coyote.call(method, buffer))
		await frames(3)
		expect(uses.count(true), 1, "uses with " + method)
		Input.action_release(&"jump")
		buffer.free()


func test_a_time_as_the_inspector_stores_it_is_whole_steps() -> void:
	var coyote = add(CoyoteTimer.new(), {"clock": CoyoteTimer.CLOCK_MANUAL})
	for count in range(1, 13):
		coyote.grace_time = snappedf(count * STEP, 0.001)
		coyote.grounded = true
		coyote.grounded = false
		for i in count:
			expect(coyote.is_open(), true, "in step %d of %d" % [i, count])
			coyote.advance(STEP)
		expect(coyote.is_open(), false, "after %d steps" % count)


func _leave_ledge(coyote: Node) -> void:
	coyote.grounded = true
	await steps(3)
	coyote.grounded = false
