extends "res://tests/nodes/touch_support.gd"
## How TouchFollow moves its target.


func test_the_target_is_the_parent_unless_one_is_set() -> void:
	var other: Node2D = add(Node2D.new())
	launch({"target": other})
	touch(0, A)
	await expect_ship(Vector2.ZERO, "that is not the target")
	expect_near(other.position, A, "the target")
	follow.target = null
	drag(0, B)
	await expect_ship(B, "with no target set")
	expect_near(other.position, A, "the former target")


func test_it_can_only_report_and_then_needs_no_2d_parent() -> void:
	launch({"moves_target": false})
	var not_2d = add(TouchFollow.new(), {"moves_target": false}, add(Node.new()))
	touch(0, A)
	await expect_ship(Vector2.ZERO, "that the owner steers")
	expect(follow.get_target_position(), A, "target position")
	expect([not_2d.is_following(), not_2d.get_touch_position()], [true, A], "under a plain Node")


func test_the_target_finishes_its_way_after_a_release_and_is_then_left_alone() -> void:
	launch({"speed": 600.0})
	ship.position = A
	touch(0, A + Vector2(95, 0))
	lift(0, A + Vector2(95, 0))
	await steps(2)
	await expect_ship(A + Vector2(30, 0), "after 3 steps")
	await steps(10)
	await expect_ship(A + Vector2(95, 0), "on arrival")
	ship.position = B
	await expect_ship(B, "that the game moved")


func test_speed_follows_the_time_scale_and_is_in_world_units() -> void:
	launch({"speed": 600.0}, Node2D.new(), add(Node2D.new(), {"scale": Vector2(2, 2)}))
	Engine.time_scale = 0.5
	await frames()
	touch(0, Vector2(400, 300))
	await steps(10)
	expect_near(ship.global_position, Vector2(40, 30), "ship after 10 half steps")


func test_disabling_stops_the_target_on_its_way() -> void:
	launch({"speed": 600.0})
	touch(0, Vector2(400, 300))
	await steps(5)
	follow.enabled = false
	await steps(5)
	follow.enabled = true
	await expect_ship(Vector2(40, 30), "after 5 steps of motion")


func test_offset_puts_the_target_beside_the_finger_in_viewport_units() -> void:
	launch({"offset": Vector2(0, -80)})
	get_viewport().canvas_transform = Transform2D.IDENTITY.scaled(Vector2(2, 2))
	touch(0, A)
	await expect_ship((A + Vector2(0, -80)) / 2, "at twice the size")
	expect(follow.get_touch_position(), A, "touch position")
	expect_near(follow.get_target_position(), ship.position, "target position")


func test_relative_moves_by_the_finger_and_never_jumps() -> void:
	launch({"relative": true})
	ship.position = Vector2(500, 500)
	touch(0, A)
	touch(1, B)
	await expect_ship(Vector2(500, 500), "after the presses")
	drag(0, A + NUDGE)
	await expect_ship(Vector2(510, 500), "after a drag")
	lift(0, A + NUDGE)
	drag(1, B + NUDGE)
	await expect_ship(Vector2(510, 500), "after a hand-over")
	drag(1, B + Vector2(10, 40))
	await expect_ship(Vector2(510, 540), "after the second finger's drag")


func test_relative_motion_is_not_lost_to_a_speed_limit_and_is_scaled_by_the_camera() -> void:
	launch({"relative": true, "speed": 300.0})
	get_viewport().canvas_transform = Transform2D.IDENTITY.scaled(Vector2(2, 2))
	ship.position = Vector2(100, 100)
	touch(0, A)
	for i in range(1, 6):
		drag(0, A + Vector2(40 * i, 0))
		await frames()
	await steps(20)
	await expect_ship(Vector2(200, 100), "on arrival")


func test_a_character_body_stops_at_a_wall_and_slides_along_it() -> void:
	add(boxed(StaticBody2D.new(), Vector2(4, 2000)), {"position": Vector2(502, 400)})
	launch({}, boxed(CharacterBody2D.new(), Vector2(20, 20)))
	for speed in [0.0, 3000.0]:
		follow.speed = speed
		ship.position = A
		await steps(2)
		touch(0, B)
		await steps(60)
		expect_near(ship.position, Vector2(490, B.y), "ship at speed %s" % speed, 1.0)
		drag(0, A)
		await steps(10)
		expect_near(ship.position, A, "ship back in the open", 0.1)


func test_a_target_that_is_freed_in_the_middle_of_a_touch_is_let_go() -> void:
	var other: Node2D = add(Node2D.new())
	launch({"target": other, "speed": 60.0})
	touch(0, A)
	await frames()
	other.free()
	drag(0, B)
	await steps(2)
	lift(0, B)
	await expect_following(false, "after the release")


func test_a_body_whose_processing_is_disabled_waits_without_an_error() -> void:
	for body in [CharacterBody2D.new(), with(RigidBody2D.new(), {"gravity_scale": 0.0})]:
		launch({"process_mode": PROCESS_MODE_ALWAYS}, boxed(body, Vector2(20, 20)))
		body.process_mode = PROCESS_MODE_DISABLED
		touch(0, A)
		await steps(5)
		lift(0, A)
		await steps(5)
		expect(body.position, Vector2.ZERO, "%s, disabled" % body.get_class())
		body.process_mode = PROCESS_MODE_INHERIT
		await steps(10)
		expect_near(body.position, A, "%s, enabled again" % body.get_class(), 1.0)
		body.free()
