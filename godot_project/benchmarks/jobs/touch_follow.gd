## The work of a TouchFollow.

const Careful := preload("../careful/touch_follow.gd")
const Job := preload("job.gd")
const Plain := preload("../plain/touch_follow.gd")


class Drag:
	extends Job

	var _finger := Vector2(300, 200)

	func _init() -> void:
		title = "TouchFollow: a whole frame with a drag"
		is_scaled = true

	func make_node() -> Node:
		var ship := Node2D.new()
		ship.add_child(make(Plain, TouchFollow, Careful))
		return ship

	func prepare() -> void:
		Events.deliver(Events.touch(_finger, true))

	func work() -> void:
		_finger.x = wrapf(_finger.x + 1.0, 100.0, 500.0)
		Events.deliver(Events.drag(_finger))
		await get_tree().process_frame

	func is_done(ship: Node) -> bool:
		return ship.position.is_equal_approx(_finger)

	func finish() -> void:
		Events.deliver(Events.touch(_finger, false))
