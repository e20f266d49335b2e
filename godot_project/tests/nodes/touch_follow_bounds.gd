extends "res://tests/nodes/touch_support.gd"
## TouchFollow's bounds, sensitivity and goal.

const FIELD := Rect2(200, 100, 600, 500)
const MIDDLE := Vector2(500, 400)


func test_a_relative_ship_stops_at_its_bounds_and_turns_back_at_once() -> void:
	for speed in [0.0, 1200.0]:
		_launch_bounded({"relative": true, "sensitivity": 2.0, "speed": speed})
		touch(0, Vector2(100, 750))
		await _slide(Vector2(600, 750))
		expect_near(ship.position, Vector2(780, 400), "at the wall")
		await _slide(Vector2(500, 750))
		expect_near(ship.position, Vector2(580, 400), "100 back")
		ship.free()


func test_any_target_stays_inside_with_its_offset_and_slides_along_the_edge() -> void:
	for body in [Node2D.new(), CharacterBody2D.new(), RigidBody2D.new()]:
		_launch_bounded({"offset": Vector2(0, -80)}, body)
		touch(0, Vector2(300, 150))
		await _slide(Vector2(400, 150))
		expect_near(ship.position, Vector2(400, 120), "%s at the top" % body, 0.5)
		expect(follow.get_touch_position(), Vector2(400, 150), "the finger")
		ship.free()


func test_the_goal_is_bounded_when_the_owner_steers_and_by_distance() -> void:
	_launch_bounded({"moves_target": false, "tracking": TouchFollow.TRACK_DISTANCE})
	ship.position = Vector2.ZERO
	touch(0, Vector2(900, 700))
	await expect_ship(Vector2.ZERO, "that the owner steers")
	expect_near(follow.get_target_position(), Vector2(780, 580), "the goal")


func test_a_sensitivity_of_0_holds_it_and_an_absolute_ship_has_none() -> void:
	launch({"sensitivity": 3.0})
	touch(0, A)
	await _slide(A + NUDGE)
	expect_near(ship.position, A + NUDGE, "absolute")
	with(follow, {"relative": true, "sensitivity": 0.0})
	await _slide(B)
	expect_near(ship.position, A + NUDGE, "relative")


func test_bounds_on_the_screen_hold_under_a_zoomed_and_turned_camera() -> void:
	_launch_bounded({"relative": true})
	get_viewport().canvas_transform = Transform2D(0.5, Vector2(2, 2), 0.0, Vector2(-90, 40))
	touch(0, Vector2(40, 40))
	await _slide(Vector2(960, 760))
	expect_near(ship.get_global_transform_with_canvas().origin, Vector2(780, 580), "on screen")


func test_bounds_in_the_world_stay_there_and_their_scale_leaves_the_margin_alone() -> void:
	var field = add(Control.new(), {"size": Vector2(100, 100), "scale": Vector2(3, 3)})
	field.mouse_filter = Control.MOUSE_FILTER_IGNORE
	launch({"bounds": field, "bounds_margin": 10.0})
	get_viewport().canvas_transform = Transform2D.IDENTITY.scaled(Vector2(2, 2))
	touch(0, Vector2(900, 700))
	await expect_ship(Vector2(290, 290), "in the corner")


func test_without_a_finger_shrinking_bounds_take_the_ship_along_unless_it_is_disabled() -> void:
	for body in [Node2D.new(), CharacterBody2D.new()]:
		_launch_bounded({"speed": 60.0}, body)
		await steps(2)
		follow.bounds.size.x = 200
		await steps(3)
		expect_near(ship.position, Vector2(380, 400), "%s" % body)
		follow.enabled = false
		ship.position = B
		await steps(3)
		expect_near(ship.position, B, "disabled")


func test_too_wide_a_margin_leaves_the_middle_and_an_empty_or_freed_control_bounds_nothing(
) -> void:
	_launch_bounded({"bounds_margin": 400.0})
	touch(0, A)
	await expect_ship(FIELD.get_center(), "with no room")
	follow.bounds.size = Vector2.ZERO
	await _slide(B)
	expect_near(ship.position, B, "before the bounds are laid out")
	follow.bounds.free()
	await _slide(A)
	expect([ship.position, follow.bounds], [A, null], "once they are freed")


func test_a_relative_goal_moves_with_the_parent() -> void:
	var rig: Node2D = add(Node2D.new())
	add(Camera2D.new(), {"anchor_mode": 0, "process_callback": 0}, rig)
	reader(func(): rig.position.y -= 3.0)
	launch({"relative": true, "speed": 600.0}, with(Node2D.new(), {"position": A}), rig)
	touch(0, A)
	drag(0, A + Vector2(500, 0))
	await steps(25)
	expect_near(follow.get_target_position(), rig.position + A + Vector2(500, 0), "the goal", 0.1)
	await steps(40)
	expect_near(ship.position, A + Vector2(500, 0), "in the rig", 0.1)
	expect_near(follow.get_target_position(), ship.global_position, "the goal on arrival", 0.1)


func test_a_top_level_ship_does_not_move_with_its_parent() -> void:
	var rig: Node2D = add(Node2D.new())
	reader(func(): rig.position.y -= 3.0)
	launch({"relative": true, "speed": 600.0}, with(Node2D.new(), {"top_level": true}), rig)
	touch(0, A)
	await _slide(A + Vector2(100, 0))
	expect_near(ship.position, Vector2(100, 0), "ship")


func test_after_a_respawn_a_relative_ship_goes_on_from_its_new_goal() -> void:
	launch({"relative": true, "speed": 600.0})
	touch(0, A)
	drag(0, B)
	await steps(2)
	ship.position = MIDDLE
	follow.set_target_position(MIDDLE)
	await _slide(B + NUDGE)
	expect_near(ship.position, MIDDLE + NUDGE, "ship")


func test_a_goal_without_a_finger_is_travelled_to_inside_the_bounds() -> void:
	_launch_bounded({"speed": 600.0})
	follow.set_target_position(Vector2(2000, 400))
	expect(follow.get_target_position(), Vector2(780, 400), "the goal")
	await steps(3)
	expect_near(ship.position, Vector2(530, 400), "after 3 steps")
	follow.speed = 0.0
	follow.set_target_position(A)
	expect([ship.position, touches], [A, []], "at once, and no touch")


func test_a_goal_that_is_not_finite_is_ignored_with_one_warning() -> void:
	launch({"name": culprit()})
	follow.set_target_position(A)
	for bad in [Vector2.INF, Vector2(NAN, 0)]:
		follow.set_target_position(bad)
	await expect_ship(A, "afterwards")


func test_a_bad_amount_is_ignored_with_one_warning() -> void:
	for setting in [["sensitivity", 1.0], ["bounds_margin", 0.0]]:
		launch({"name": culprit()})
		for bad in [-1.0, NAN, INF]:
			follow.set(setting[0], bad)
		expect(follow.get(setting[0]), setting[1], setting[0])


func test_bounds_that_move_with_the_ship_get_a_warning() -> void:
	launch({"name": culprit()})
	follow.bounds = add(Control.new(), {}, ship)
	await frames(2)


func test_a_container_lays_its_bounds_out_before_they_move_the_ship() -> void:
	var box = add(MarginContainer.new(), {"size": Vector2(1000, 800)})
	await get_tree().physics_frame
	var field = add(Control.new(), {"custom_minimum_size": Vector2(10, 10)}, box)
	launch({"bounds": field}, with(Node2D.new(), {"position": MIDDLE}))
	await steps(3)
	expect(ship.position, MIDDLE, "ship")


func _launch_bounded(properties: Dictionary, body := Node2D.new()) -> void:
	body.position = MIDDLE
	launch(properties.merged({"bounds": rectangle(FIELD), "bounds_margin": 20.0}), body)


## Moves the first finger, and waits for the ship.
func _slide(to: Vector2) -> void:
	drag(0, to)
	await steps(20)
