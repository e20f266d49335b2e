extends "res://tests/nodes/touch_support.gd"
## TouchFollow's timing, at every frame rate.


func test_at_speed_0_the_ship_is_under_the_finger_in_every_frame() -> void:
	launch()
	touch(0, A)
	for i in 30:
		drag(0, A + NUDGE * i)
		await expect_ship(A + NUDGE * i, "in frame %d" % i)


func test_every_reader_sees_the_same_motion_in_each_step() -> void:
	var before := []
	var after := []
	reader(func(): before.append(ship.position.x))
	launch({"speed": 600.0})
	reader(func(): after.append(ship.position.x))
	ship.position = A
	touch(0, A + Vector2(45, 0))
	await steps(6)
	expect(before.slice(0, 6), [310.0, 320.0, 330.0, 340.0, 345.0, 345.0], "x in each step")
	expect(after, before, "x for a reader later in the tree")


func test_a_physics_body_moves_only_in_steps() -> void:
	launch({}, boxed(CharacterBody2D.new(), Vector2(20, 20)))
	var stepped := [Vector2.ZERO]
	reader(func(): stepped[0] = ship.position)
	touch(0, A)
	for i in 30:
		drag(0, A + NUDGE * i)
		await frames()
		expect(ship.position, stepped[0], "ship in frame %d" % i)
	await steps(1)
	expect_near(ship.position, A + NUDGE * 29, "ship at the end")


func test_a_lost_release_blocks_for_exactly_buffer_time() -> void:
	launch()
	var first_step := Engine.get_physics_frames()
	touch(0, A)
	touch(1, B - NUDGE * 2)
	while Engine.get_physics_frames() < first_step + 24:
		var silent_steps := Engine.get_physics_frames() - first_step
		drag(1, B)
		await expect_ship(A if silent_steps < 18 else B, "after %d steps" % silent_steps)
