extends "res://tests/nodes/support.gd"
## Builds one level in 2D and in 3D, with four characters side by side: in each, one that jumps
## before move_and_slide() and one that jumps after. All numbers are in metres, with y up.

const PIXELS_PER_METRE := 100.0
const GRAVITY := 20.0
const JUMP := 5.0
## The ground's top is at y = 0, and its ledge at x = 1.
const GROUND := Rect2(-2, -1, 3, 1)

var runners: Array[Runner] = []


## A character's script. Its body is a metre wide and high.
class Runner:
	extends Node
	var body: Node
	var coyote: Node
	var buffer: Node
	var jumps_first: bool
	var speed := 0.0
	var has_air_jumps := false
	var on_decision := func(_runner: Runner): pass
	var on_moved := func(_runner: Runner): pass
	var on_jump := func(runner: Runner): runner.rise = JUMP
	var airborne_steps := 0
	var open_airborne_steps := 0
	## "ground" or "air" for each jump.
	var jumps := []
	var unit: Vector2:
		get:
			return Vector2(1, -1) * PIXELS_PER_METRE if body is Node2D else Vector2.ONE
	var rise: float:
		get:
			return body.velocity.y / unit.y
		set(value):
			body.velocity.y = value * unit.y
	var feet: Vector2:
		get:
			return Vector2(body.position.x, body.position.y) / unit - Vector2(0, 0.5)
		set(value):
			body.position.x = value.x * unit.x
			body.position.y = (value.y + 0.5) * unit.y

	func _physics_process(delta: float) -> void:
		body.velocity.x = speed * unit.x
		rise -= GRAVITY * delta
		if not jumps_first:
			_move()
		var is_airborne: bool = not body.is_on_floor() and not body.is_on_wall()
		airborne_steps = airborne_steps + 1 if is_airborne else 0
		open_airborne_steps += int(is_airborne and coyote.is_open())
		on_decision.call(self)
		if coyote.consume_with(buffer):
			_jump("ground")
		elif has_air_jumps and coyote.consume_air_jump(buffer):
			_jump("air")
		if jumps_first:
			_move()

	func _move() -> void:
		body.move_and_slide()
		on_moved.call(self)

	func _jump(kind: String) -> void:
		jumps.append(kind)
		on_jump.call(self)


## Builds the blocks, with the runners standing at the origin. `settings` is for their timers.
func build(blocks: Array[Rect2], settings := {}) -> void:
	clear_level()
	add(Node.new(), {"name": "Level"})
	for box in blocks:
		place("StaticBody", box)
	for jumps_first in [true, false]:
		for body: Node in place("CharacterBody", Rect2(-0.5, 0, 1, 1)):
			body.collision_layer = 0
			var runner := Runner.new()
			runner.name = "%s jumping %s" % [body.get_class(), "first" if jumps_first else "last"]
			runner.jumps_first = jumps_first
			runner.body = body
			runner.coyote = add(CoyoteTimer.new(), settings, body)
			runner.buffer = add(InputBuffer.new(), {}, body)
			runners.append(add(runner, {}, $Level))
	await steps(6)


func clear_level() -> void:
	runners.clear()
	if has_node("Level"):
		$Level.free()


## Adds a box of the class `type` in 2D, and in 3D if the engine has that. `angle` tilts it.
func place(type: String, box: Rect2, angle := 0.0) -> Array:
	var centre := box.get_center()
	var flat = boxed(ClassDB.instantiate(type + "2D"), box.size * PIXELS_PER_METRE)
	var pose := {"position": centre * Vector2(1, -1) * PIXELS_PER_METRE, "rotation": -angle}
	var bodies := [add(flat, pose, $Level)]
	if ClassDB.class_exists(type + "3D"):
		var solid = boxed(ClassDB.instantiate(type + "3D"), Vector3(box.size.x, box.size.y, 4))
		pose = {"position": Vector3(centre.x, centre.y, 0), "rotation": Vector3(0, 0, angle)}
		bodies.append(add(solid, pose, $Level))
	return bodies


## Adds a platform that is one-way in 2D. In 3D, which has no such shapes, it is solid.
func place_one_way(box: Rect2) -> void:
	place("StaticBody", box)[0].get_child(0).one_way_collision = true


## Adds a lift whose top is `height_at.call(seconds)` above where it starts.
func place_lift(box: Rect2, height_at: Callable) -> void:
	var start := Engine.get_physics_frames()
	for lift: Node in place("AnimatableBody", box):
		var base: float = lift.position.y
		var unit := -PIXELS_PER_METRE if lift is Node2D else 1.0
		var move := func():
			var seconds := (Engine.get_physics_frames() - start) * STEP
			lift.position.y = base + height_at.call(seconds) * unit
		add(Reader.new(), {"on_step": move, "process_physics_priority": -1}, $Level)


func order(properties: Dictionary) -> void:
	for runner in runners:
		with(runner, properties)


func each(work: Callable) -> void:
	for runner in runners:
		work.call(runner)


func mash(runner: Runner) -> void:
	runner.buffer.press()


func expect_all(property: String, wanted: Variant, what := "") -> void:
	for runner in runners:
		expect(runner.get(property), wanted, "%s of a %s %s" % [property, runner.name, what])


func expect_all_open(wanted: bool, what: String) -> void:
	for runner in runners:
		expect(runner.coyote.is_open(), wanted, "a %s is open %s" % [runner.name, what])
