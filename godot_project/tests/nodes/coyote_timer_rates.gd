extends "res://tests/nodes/coyote_support.gd"
## Real 2D and 3D bodies leave real ledges, at every frame rate.


func test_it_is_open_for_exactly_six_steps_past_the_ledge() -> void:
	await build([GROUND])
	order({"speed": 6.0})
	await steps(40)
	expect_all("open_airborne_steps", 6)


func test_a_press_in_the_last_step_jumps_and_one_a_step_later_does_not() -> void:
	for late_by in [6, 7]:
		await build([GROUND])
		var press := func(runner: Runner):
			if runner.airborne_steps == late_by:
				runner.buffer.press()
		order({"speed": 6.0, "on_decision": press})
		await steps(40)
		expect_all("jumps", ["ground"] if late_by == 6 else [])


func test_a_press_in_every_step_gives_one_jump_for_each_landing() -> void:
	await build([GROUND])
	order({"on_decision": mash})
	await steps(20)
	expect_all("jumps", ["ground"])
	expect_all("open_airborne_steps", 0)
	await steps(20)
	expect_all("jumps", ["ground", "ground"])


func test_a_hit_stop_just_after_a_jump_gives_no_second_one() -> void:
	await build([GROUND])
	order({"on_decision": mash})
	Engine.time_scale = 0.0
	await steps(10)
	Engine.time_scale = 1.0
	await steps(15)
	expect_all("jumps", ["ground"])


func test_a_key_pressed_just_before_landing_jumps() -> void:
	await build([GROUND])
	tap()
	await steps(24)
	tap()
	await steps(20)
	expect_all("jumps", ["ground", "ground"])


func test_it_opens_again_when_a_ceiling_kept_the_body_on_the_ground() -> void:
	await build([GROUND, Rect2(-2, 1.001, 3, 1)])
	for i in 2:
		tap()
		await steps(16)
	expect_all("jumps", ["ground", "ground"])


func test_a_wall_gives_grace_time_and_its_normal_and_the_floor_does_not() -> void:
	await build(
		[Rect2(0.55, -50, 1, 100), Rect2(-50, -5, 100, 1)], {"contact": CoyoteTimer.CONTACT_WALL}
	)
	order({"speed": 3.0})
	await steps(6)
	order({"speed": -3.0})
	await steps(50)
	expect_all("open_airborne_steps", 6)
	for runner in runners:
		var left: Variant = Vector2.LEFT if runner.body is Node2D else Vector3.LEFT
		expect(runner.coyote.get_last_normal().is_equal_approx(left), true, runner.name + " normal")
		expect([runner.body.is_on_floor(), runner.coyote.is_open()], [true, false], runner.name)


func test_the_body_need_not_be_the_parent_and_may_be_freed() -> void:
	await build([GROUND])
	var timers := runners.map(func(runner): return add(CoyoteTimer.new(), {"body": runner.body}))
	await steps(2)
	expect(timers.all(func(timer): return timer.is_open()), true, "all open on the ground")
	clear_level()
	await steps(10)
	expect(timers.any(func(timer): return timer.is_open()), false, "any open without a body")


func test_a_wind_up_is_one_take_off() -> void:
	for wind_up in [2, 6, 10]:
		await build([GROUND])
		var lift_off := func(runner: Runner):
			await get_tree().create_timer(wind_up * STEP - 0.001, false, true).timeout
			runner.rise = JUMP
		order({"on_decision": mash, "on_jump": lift_off})
		await steps(25)
		expect_all("jumps", ["ground"], "after a wind-up of %d steps" % wind_up)


func test_a_long_ground_ray_is_one_take_off_also_in_slow_motion() -> void:
	for time_scale in [1.0, 0.1]:
		var settings := {"contact": CoyoteTimer.CONTACT_MANUAL, "clock": CoyoteTimer.CLOCK_UNSCALED}
		await build([GROUND], settings)
		Engine.time_scale = time_scale
		var cast_and_mash := func(runner: Runner):
			runner.coyote.grounded = runner.feet.y < 0.3
			mash(runner)
		order({"on_decision": cast_and_mash})
		await steps(int(20 / time_scale))
		expect_all("jumps", ["ground"])


func test_each_landing_gives_the_air_jumps() -> void:
	for count in 3:
		await build([GROUND])
		each(func(runner): runner.coyote.air_jumps = count)
		order({"has_air_jumps": true})
		var wanted := []
		for landing in 2:
			for press in 4:
				tap()
				await steps(4)
			wanted += ["ground", "air", "air"].slice(0, count + 1)
			await steps(50)
		expect_all("jumps", wanted)
