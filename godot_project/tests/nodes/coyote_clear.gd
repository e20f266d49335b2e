extends "res://tests/nodes/coyote_support.gd"
## Springs and respawns, for real 2D and 3D bodies.

const SPRING := 12.0


func test_no_early_press_cuts_a_bounce_short() -> void:
	# A fall of 0.9 m lands in its 18th step. Without an air jump left, the spring gives one.
	for air_jumps_left in 2:
		for press_step in range(16 if air_jumps_left else 8, 18):
			await build([GROUND])
			each(_respawn.bind(Vector2(0, 0.9)))
			each(func(runner): runner.coyote.air_jumps_left = air_jumps_left)
			order({"has_air_jumps": true, "on_moved": _bounce})
			await steps(press_step)
			tap()
			await steps(32 - press_step)
			expect_all("jumps", [], "for a press in step %d" % press_step)
			tap()
			await steps(1)
			expect_all("jumps", ["air"], "for a press after the bounce")


func test_a_long_ground_ray_gives_no_jump_off_a_spring() -> void:
	await build([GROUND], {"contact": CoyoteTimer.CONTACT_MANUAL})
	each(_bounce)
	order({"on_decision": func(runner): runner.coyote.grounded = runner.feet.y < 0.9})
	tap()
	await steps(20)
	expect_all("jumps", [])


func test_a_body_that_waits_on_a_spring_has_no_jump() -> void:
	await build([GROUND])
	each(_bounce)
	await _expect_no_jump_after_a_wait()


func test_a_body_that_hangs_in_the_air_has_no_jump() -> void:
	await build([GROUND, Rect2(0.5, 2, 1, 9)])
	each(_respawn.bind(Vector2(0, 5)))
	await _expect_no_jump_after_a_wait()


func test_a_script_that_sets_grounded_in_each_step_must_set_it_anew() -> void:
	await build([GROUND], {"contact": CoyoteTimer.CONTACT_MANUAL})
	order({"on_decision": func(runner): runner.coyote.grounded = runner.body.is_on_floor()})
	await steps(4)
	await _expect_open_two_steps_after_a_clear("by its script's word")
	each(_respawn.bind(Vector2(0, 5)))
	await _expect_no_jump_after_a_wait()


func test_a_script_that_sets_grounded_only_when_it_changes_is_believed() -> void:
	await build([GROUND], {"contact": CoyoteTimer.CONTACT_MANUAL, "grounded": true})
	await _expect_open_two_steps_after_a_clear("by its script's old word")
	each(func(runner): runner.coyote.grounded = true)
	await _expect_open_two_steps_after_a_clear("when a respawn sets it once more")


func test_a_body_that_is_carried_off_after_the_clear_has_no_jump() -> void:
	await build([GROUND])
	each(func(runner): runner.coyote.clear())
	each(func(runner): runner.set_physics_process(false))
	for i in 20:
		await steps(1)
		each(func(runner): runner.feet.y += i * 0.02)
	await _expect_no_jump_after_a_wait()


func test_a_respawn_in_the_air_leaves_the_air_jump_to_a_new_press() -> void:
	await build([GROUND])
	order({"has_air_jumps": true})
	each(_respawn.bind(Vector2(0, 5)))
	tap()
	await steps(2)
	expect_all("jumps", ["air"])


func test_a_body_that_stands_can_jump_after_two_steps_on_any_ground() -> void:
	var grounds := {
		"a floor": place.bind("StaticBody", GROUND),
		"a slope": place.bind("StaticBody", Rect2(-5, -1.6, 10, 1), 0.6),
		"a one-way platform": place_one_way.bind(GROUND),
		"a rising lift": place_lift.bind(GROUND, func(seconds): return seconds * 2),
		"a sinking lift": place_lift.bind(GROUND, func(seconds): return seconds * -2),
	}
	for ground: String in grounds:
		await build([])
		grounds[ground].call()
		each(_respawn.bind(Vector2(0, 0.3)))
		await steps(50)
		await _expect_open_two_steps_after_a_clear("on " + ground)


func test_a_body_that_stands_can_jump_after_two_steps_with_any_shape() -> void:
	for shape_name in ["CapsuleShape", "SeparationRayShape"]:
		await build([GROUND])
		for runner in runners:
			var collider: Node = runner.body.get_child(0)
			collider.shape = ClassDB.instantiate(shape_name + collider.get_class().right(2))
			if shape_name == "SeparationRayShape" and not collider is Node2D:
				collider.rotation.x = PI / 2
		await steps(40)
		await _expect_open_two_steps_after_a_clear("with a " + shape_name)


func test_a_wall_that_is_still_touched_counts_again_after_two_steps() -> void:
	await build([GROUND, Rect2(0.55, 0, 1, 9)], {"contact": CoyoteTimer.CONTACT_WALL})
	order({"speed": 3.0})
	await steps(6)
	await _expect_open_two_steps_after_a_clear("at a wall")


func test_a_body_that_has_left_the_physics_world_is_asked_nothing() -> void:
	await build([GROUND])
	each(func(runner): runner.set_physics_process(false))
	each(func(runner): runner.coyote.clear())
	each(func(runner): runner.coyote.process_mode = PROCESS_MODE_ALWAYS)
	each(func(runner): runner.body.process_mode = PROCESS_MODE_DISABLED)
	await steps(4)
	expect_all_open(false, "while disabled")
	each(func(runner): runner.body.process_mode = PROCESS_MODE_INHERIT)
	await steps(2)
	expect_all_open(true, "back on its ground")


func _bounce(runner: Runner) -> void:
	if runner.body.is_on_floor():
		runner.rise = SPRING
		runner.coyote.clear()


func _respawn(runner: Runner, at: Vector2) -> void:
	runner.feet = at
	runner.rise = 0.0
	runner.coyote.clear()


func _expect_no_jump_after_a_wait() -> void:
	each(func(runner): runner.set_physics_process(false))
	for i in 30:
		await steps(1)
		expect_all_open(false, "in step %d of the wait" % i)
	each(func(runner): runner.set_physics_process(true))
	tap()
	await steps(10)
	expect_all("jumps", [])


func _expect_open_two_steps_after_a_clear(what: String) -> void:
	expect_all_open(true, "before the clear " + what)
	each(func(runner): runner.coyote.clear())
	for i in 6:
		expect_all_open(i >= 2, "after %d steps %s" % [i, what])
		await steps(1)
