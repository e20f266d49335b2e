## The work of a CoyoteTimer.

const Careful := preload("../careful/coyote_timer.gd")
const Job := preload("job.gd")
const Plain := preload("../plain/coyote_timer.gd")


class Frame:
	extends Job

	## All timers watch one body, which keeps the physics engine out of the figure.
	var _body: CharacterBody2D

	func _init() -> void:
		title = "CoyoteTimer: a physics frame on the floor"

	func _ready() -> void:
		_add_body(StaticBody2D.new(), WorldBoundaryShape2D.new())
		_body = CharacterBody2D.new()
		_body.position.y = -20.0
		_add_body(_body, CircleShape2D.new())

	func make_node() -> Node:
		var timer: Node = make(Plain, CoyoteTimer, Careful)
		timer.body = _body
		return timer

	func prepare() -> void:
		_body.velocity = Vector2(0, 1000)
		_body.move_and_slide()

	func is_done(timer: Node) -> bool:
		return timer.is_open()

	func _add_body(body: PhysicsBody2D, shape: Shape2D) -> void:
		var collider := CollisionShape2D.new()
		collider.shape = shape
		body.add_child(collider)
		add_child(body, false, INTERNAL_MODE_FRONT)
