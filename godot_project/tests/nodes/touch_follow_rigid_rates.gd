extends "res://tests/nodes/touch_support.gd"
## TouchFollow steers a RigidBody2D by its velocity.

const BEYOND := Vector2(800, 400)


func test_it_arrives_hovers_under_the_finger_and_falls_once_that_lifts() -> void:
	_launch_rigid({}, {"gravity_scale": 1.0})
	touch(0, B)
	await steps(30)
	expect_near(ship.position, B, "under the finger", 0.5)
	lift(0, B)
	await steps(30)
	expect([roundf(ship.position.x), ship.position.y > B.y + 50], [B.x, true], "x, fallen")


func test_it_keeps_to_its_speed_and_stands_still_on_arrival() -> void:
	_launch_rigid({"speed": 600.0})
	touch(0, BEYOND)
	lift(0, BEYOND)
	await steps(12)
	expect_near(ship.linear_velocity, Vector2(600, 0), "on its way", 2.0)
	await steps(60)
	expect_near(ship.position, BEYOND, "arrived", 0.1)
	expect(ship.linear_velocity, Vector2.ZERO, "at rest")
	ship.linear_velocity = Vector2(0, 300)
	await steps(12)
	expect(ship.position.y > BEYOND.y + 40, true, "left to physics")


func test_it_hits_the_thinnest_wall_at_any_speed_and_slides_along_it() -> void:
	var wall := _wall()
	wall.physics_material_override = with(PhysicsMaterial.new(), {"friction": 0.0})
	for speed in [0.0, 600.0, 30000.0]:
		_launch_rigid({"speed": speed}, {"contact_monitor": true, "max_contacts_reported": 1})
		var hits := watch(ship, "body_entered")
		var places := []
		var tracer := reader(func(): places.append(ship.position.x))
		touch(0, B)
		await steps(240)
		expect_near(ship.position, Vector2(490, B.y), "at speed %s" % speed, 2.0)
		expect([places.max() < 492, hits.slice(0, 1)], [true, [[wall]]], "before the wall, hits")
		tracer.free()
		ship.free()


func test_it_pushes_a_crate_and_passes_neither_that_nor_the_wall_behind() -> void:
	_wall()
	var crate = add(boxed(RigidBody2D.new(), Vector2(40, 200)), {"position": Vector2(380, 400)})
	with(crate, {"gravity_scale": 0.0, "lock_rotation": true})
	_launch_rigid({"speed": 600.0})
	touch(0, BEYOND)
	await steps(90)
	expect_near(crate.position.x, 480.0, "the crate", 5.0)
	expect_near(ship.position.x, 450.0, "the ship", 8.0)
	follow.speed = 0.0
	await steps(30)
	expect(ship.position.x < crate.position.x and crate.position.x < 500, true, "in order")


func test_a_relative_body_loses_no_motion_and_leaves_a_wall_at_once() -> void:
	_wall()
	_launch_rigid({"relative": true})
	touch(0, Vector2(100, 700))
	for i in range(1, 11):
		drag(0, Vector2(100 + 10 * i, 700))
		await frames()
	await steps(6)
	expect_near(ship.position, A + Vector2(100, 0), "in the open", 0.1)
	for x in [900, 850]:
		drag(0, Vector2(x, 700))
		await steps(9)
	expect_near(ship.position, Vector2(440, 400), "50 from the wall", 2.0)


func test_whatever_stops_the_steering_stops_the_body() -> void:
	var other: Node2D = add(Node2D.new())
	for change in [{"enabled": false}, {"moves_target": false}, {"target": other}, {}]:
		_launch_rigid({"speed": 600.0})
		touch(0, BEYOND)
		await steps(6)
		if change:
			with(follow, change)
		else:
			follow.free()
		expect(ship.linear_velocity, Vector2.ZERO, "after %s" % change)
		ship.free()


func test_a_frozen_body_is_moved_and_a_time_scale_of_0_does_no_harm() -> void:
	_launch_rigid({}, {"freeze": true})
	touch(0, B)
	await steps(3)
	expect_near(ship.position, B, "frozen")
	ship.freeze = false
	Engine.time_scale = 0.0
	await frames()
	drag(0, A)
	await steps(3)
	Engine.time_scale = 1.0
	await steps(9)
	expect_near(ship.position, A, "afterwards", 0.1)


func _launch_rigid(properties: Dictionary, of_body := {}) -> void:
	var settings := of_body.merged({"position": A, "gravity_scale": 0.0, "lock_rotation": true})
	launch(properties, with(boxed(RigidBody2D.new(), Vector2(20, 20)), settings))


## Its left side is at x = 500.
func _wall() -> Node:
	return add(boxed(StaticBody2D.new(), Vector2(2, 2000)), {"position": Vector2(501, 400)})
