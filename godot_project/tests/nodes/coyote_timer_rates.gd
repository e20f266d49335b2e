extends "res://tests/nodes/support.gd"
## Real 2D and 3D bodies leave real ledges, at every frame rate. Each test runs four of them side
## by side: in 2D and in 3D, jumping before and after move_and_slide().

const PIXELS_PER_METRE := 100.0
const GRAVITY := 20.0
const JUMP := 5.0
## The ground's top is at y = 0, and its ledge at x = 1.
const GROUND := Rect2(-2, -1, 3, 1)


## A character's script. Its numbers are in metres, with y up.
class Runner:
	extends Node
	var body: Node
	var coyote: Node
	var buffer: Node
	var jumps_first: bool
	var speed := 0.0
	var on_decision := func(_runner: Runner): pass
	var airborne_steps := 0
	var open_airborne_steps := 0
	var jumps := 0

	func _physics_process(delta: float) -> void:
		var unit := Vector2(1, -1) * PIXELS_PER_METRE if body is Node2D else Vector2.ONE
		body.velocity.x = speed * unit.x
		body.velocity.y -= GRAVITY * delta * unit.y
		if not jumps_first:
			body.move_and_slide()
		var is_airborne: bool = not body.is_on_floor() and not body.is_on_wall()
		airborne_steps = airborne_steps + 1 if is_airborne else 0
		open_airborne_steps += int(is_airborne and coyote.is_open())
		on_decision.call(self)
		if coyote.consume_with(buffer):
			body.velocity.y = JUMP * unit.y
			jumps += 1
		if jumps_first:
			body.move_and_slide()


var _runners: Array[Runner] = []


func test_it_is_open_for_exactly_six_steps_past_the_ledge() -> void:
	await _build([GROUND])
	_order({"speed": 6.0})
	await steps(40)
	_expect_all("open_airborne_steps", 6)


func test_a_press_in_the_last_step_jumps_and_one_a_step_later_does_not() -> void:
	for late_by in [6, 7]:
		await _build([GROUND])
		var press := func(runner: Runner):
			if runner.airborne_steps == late_by:
				runner.buffer.press()
		_order({"speed": 6.0, "on_decision": press})
		await steps(40)
		_expect_all("jumps", int(late_by == 6))


func test_a_press_in_every_step_gives_one_jump_for_each_landing() -> void:
	await _build([GROUND])
	_order({"on_decision": _mash})
	await steps(20)
	_expect_all("jumps", 1)
	_expect_all("open_airborne_steps", 0)
	await steps(20)
	_expect_all("jumps", 2)


func test_a_hit_stop_just_after_a_jump_gives_no_second_one() -> void:
	await _build([GROUND])
	_order({"on_decision": _mash})
	Engine.time_scale = 0.0
	await steps(10)
	Engine.time_scale = 1.0
	await steps(15)
	_expect_all("jumps", 1)


func test_a_key_pressed_just_before_landing_jumps() -> void:
	await _build([GROUND])
	tap()
	await steps(24)
	tap()
	await steps(20)
	_expect_all("jumps", 2)


func test_it_opens_again_when_a_ceiling_kept_the_body_on_the_ground() -> void:
	await _build([GROUND, Rect2(-2, 1.001, 3, 1)])
	for i in 2:
		tap()
		await steps(8)
	_expect_all("jumps", 2)


func test_a_wall_gives_grace_time_and_its_normal_and_the_floor_does_not() -> void:
	await _build([Rect2(0.55, -50, 1, 100), Rect2(-50, -5, 100, 1)], CoyoteTimer.CONTACT_WALL)
	_order({"speed": 3.0})
	await steps(6)
	_order({"speed": -3.0})
	await steps(50)
	_expect_all("open_airborne_steps", 6)
	for runner in _runners:
		var left: Variant = Vector2.LEFT if runner.body is Node2D else Vector3.LEFT
		expect(runner.coyote.get_last_normal().is_equal_approx(left), true, runner.name + " normal")
		expect([runner.body.is_on_floor(), runner.coyote.is_open()], [true, false], runner.name)


func test_the_body_need_not_be_the_parent_and_may_be_freed() -> void:
	await _build([GROUND])
	var timers := _runners.map(func(runner): return add(CoyoteTimer.new(), {"body": runner.body}))
	await steps(2)
	expect(timers.all(func(timer): return timer.is_open()), true, "all open on the ground")
	_clear_level()
	await steps(10)
	expect(timers.any(func(timer): return timer.is_open()), false, "any open without a body")


## Builds the blocks in 2D and in 3D, with the runners standing at the origin.
func _build(blocks: Array[Rect2], contact := CoyoteTimer.CONTACT_FLOOR) -> void:
	_clear_level()
	var level: Node = add(Node.new(), {"name": "Level"})
	for block in blocks:
		_place(StaticBody2D.new(), block, level)
		_place(StaticBody3D.new(), block, level)
	for jumps_first in [true, false]:
		for body: Node in [CharacterBody2D.new(), CharacterBody3D.new()]:
			body.collision_layer = 0
			var runner := Runner.new()
			runner.name = "%s jumping %s" % [body.get_class(), "first" if jumps_first else "last"]
			runner.jumps_first = jumps_first
			runner.body = _place(body, Rect2(-0.5, 0, 1, 1), level)
			runner.coyote = add(CoyoteTimer.new(), {"contact": contact}, body)
			runner.buffer = add(InputBuffer.new(), {}, body)
			_runners.append(add(runner, {}, level))
	await steps(6)


func _clear_level() -> void:
	_runners.clear()
	if has_node("Level"):
		$Level.free()


func _place(body: Node, box: Rect2, level: Node) -> Node:
	var centre := box.get_center()
	if body is Node2D:
		boxed(body, box.size * PIXELS_PER_METRE)
		return add(body, {"position": centre * Vector2(1, -1) * PIXELS_PER_METRE}, level)
	boxed(body, Vector3(box.size.x, box.size.y, 4))
	return add(body, {"position": Vector3(centre.x, centre.y, 0)}, level)


func _order(properties: Dictionary) -> void:
	for runner in _runners:
		with(runner, properties)


func _mash(runner: Runner) -> void:
	runner.buffer.press()


func _expect_all(property: String, wanted: int) -> void:
	for runner in _runners:
		expect(runner.get(property), wanted, "%s of a %s" % [property, runner.name])
