## The work of a TouchFollow.

const Job := preload("job.gd")
const Plain := preload("../plain/touch_follow.gd")


class Drag:
	extends Job

	var _finger := Vector2(300, 200)

	func _init() -> void:
		title = "TouchFollow: a drag"
		target = 0.7
		is_scaled = true

	func make_node() -> Node:
		var ship := Node2D.new()
		ship.add_child(TouchFollow.new() if is_native else Plain.new())
		return ship

	func prepare() -> void:
		Events.deliver(Events.touch(_finger, true))

	func work() -> void:
		_finger.x = wrapf(_finger.x + 1.0, 100.0, 500.0)
		Events.deliver(Events.drag(_finger))

	func is_done(ship: Node) -> bool:
		return ship.position.is_equal_approx(_finger)

	func finish() -> void:
		Events.deliver(Events.touch(_finger, false))


class Frame:
	extends Drag

	func _init() -> void:
		title = "TouchFollow: a physics frame with a drag"

	func work() -> void:
		super()
		await get_tree().process_frame
