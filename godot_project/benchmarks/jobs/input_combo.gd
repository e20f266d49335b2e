## The work of an InputCombo.

const Careful := preload("../careful/input_combo.gd")
const Job := preload("job.gd")
const Plain := preload("../plain/input_combo.gd")


class Idle:
	extends Job

	func _init() -> void:
		title = "InputCombo: an idle physics frame"

	func make_node() -> Node:
		var combo: Node = make(Plain, InputCombo, Careful)
		var steps: Array[StringName] = [&"jump", &"jump"]
		combo.steps = steps
		return combo

	func is_done(combo: Node) -> bool:
		return not combo.is_buffered()


class DoubleTap:
	extends Idle

	func _init() -> void:
		title = "InputCombo: a whole frame with a double tap"

	func work() -> void:
		Events.tap(KEY_SPACE)
		Events.tap(KEY_SPACE)
		await get_tree().process_frame

	func is_done(combo: Node) -> bool:
		return combo.is_buffered()
