extends "res://tests/nodes/coyote_support.gd"
## A press just before a landing, for real 2D and 3D bodies that have an air jump.

const MANUAL := {"clock": CoyoteTimer.CLOCK_MANUAL}


func test_a_press_within_landing_time_keeps_the_air_jump() -> void:
	# landing_time, buffer_time, the height at a fall of 10 m/s, and the jump.
	var rows := [
		[0.05, 0.15, 0.45, "ground"],
		[0.05, 0.15, 0.6, "air"],
		[0.1, 0.15, 0.9, "ground"],
		[0.0, 0.15, 0.1, "air"],
		[0.05, 0.0, 0.1, "air"],
		[1.0, 0.15, 3.0, "air"],
	]
	for row in rows:
		await build([GROUND], {"landing_time": row[0]})
		each(func(runner): runner.buffer.buffer_time = row[1])
		await _press_in_a_fall(row[2])
		expect_all("jumps", [row[3]], "for %s" % [row])


func test_a_wall_is_no_landing_but_the_floor_at_its_foot_is() -> void:
	for row in [[0.4, "ground"], [2.0, "air"]]:
		await build([GROUND, Rect2(0.55, 0, 1, 9)])
		order({"speed": 6.0})
		await _press_in_a_fall(row[0])
		expect_all("jumps", [row[1]], "from %s m" % row[0])


func test_a_floor_that_the_body_will_miss_is_no_landing() -> void:
	await build([Rect2(-2, -1, 1.6, 1), Rect2(-9, -9, 1, 1)])
	order({"speed": 9.0})
	await _press_in_a_fall(0.45, 0.0)
	expect_all("jumps", ["air"])


func test_a_press_whose_ground_goes_away_becomes_an_air_jump() -> void:
	await build([])
	var ground := place("StaticBody", GROUND)
	_press_in_a_fall(0.45)
	await steps(3)
	expect_all("jumps", [], "above the ground")
	for body: Node in ground:
		body.free()
	await steps(12)
	expect_all("jumps", ["air"])


func test_up_is_the_body_s_own() -> void:
	await build([Rect2(-2, 3, 4, 1)])
	each(func(runner): runner.body.up_direction *= -1)
	await _press_in_a_fall(1.7, 0.0, 10.0)
	expect_all("jumps", ["ground"])


func test_a_rollback_gives_the_same_jumps_here_and_on_a_peer() -> void:
	await build([GROUND], MANUAL.merged({"contact": CoyoteTimer.CONTACT_MANUAL}))
	for runner in runners:
		runner.set_physics_process(false)
		runner.buffer.clock = InputBuffer.CLOCK_MANUAL
	var random := seeded(3)
	var presses := range(400).map(func(_tick): return random.randf() < 0.08)
	for pair in runners.size() / 2:
		var runner := runners[pair]
		var peer := runners[pair + runners.size() / 2]
		var past := [_save(runner)]
		for tick in presses.size():
			past.append(_simulate(runner, tick, presses[tick]))
		for tick in range(0, presses.size() - 8, 3):
			_restore(peer, past[tick])
			for later in range(tick, tick + 8):
				expect(_simulate(peer, later, presses[later]), past[later + 1], "tick %d" % later)
		expect(["air", "ground"].all(runner.jumps.has), true, "both kinds of jump")


## Lets each runner fall from far above, and presses when it is put `height` above the ground.
func _press_in_a_fall(height: float, x := 0.0, rise := -10.0) -> void:
	each(func(runner): runner.feet = Vector2(0, 50))
	each(func(runner): runner.coyote.clear())
	await steps(1)
	var put_and_press := func(runner: Runner):
		runner.feet = Vector2(x, height)
		runner.rise = rise
		runner.buffer.press()
		runner.on_decision = func(_runner): pass
	order({"has_air_jumps": true, "on_decision": put_and_press})
	await steps(12)


func _simulate(runner: Runner, tick: int, is_pressed: bool) -> Array:
	if is_pressed:
		runner.buffer.press()
	runner.coyote.grounded = runner.feet.y <= 0.01
	runner.rise -= GRAVITY * STEP
	if tick % 130 == 129:
		runner.rise = 2 * JUMP
		runner.coyote.clear()
	elif runner.coyote.consume_with(runner.buffer):
		runner.jumps.append("ground")
		runner.rise = JUMP
	elif runner.coyote.consume_air_jump(runner.buffer):
		runner.jumps.append("air")
		runner.rise = JUMP
	if runner.body.move_and_collide(runner.body.velocity * STEP):
		runner.rise = 0.0
	runner.buffer.advance(STEP)
	runner.coyote.advance(STEP)
	return _save(runner)


func _save(runner: Runner) -> Array:
	return [
		runner.body.position, runner.body.velocity, runner.buffer.time_left, runner.coyote.state
	]


func _restore(runner: Runner, saved: Array) -> void:
	runner.body.position = saved[0]
	runner.body.velocity = saved[1]
	runner.buffer.time_left = saved[2]
	runner.coyote.state = saved[3]
