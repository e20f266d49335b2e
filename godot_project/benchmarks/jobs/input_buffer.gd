## The work of an InputBuffer.

const Careful := preload("../careful/input_buffer.gd")
const Job := preload("job.gd")
const Plain := preload("../plain/input_buffer.gd")


class Idle:
	extends Job

	func _init() -> void:
		title = "InputBuffer: an idle physics frame"

	func make_node() -> Node:
		return make(Plain, InputBuffer, Careful)

	## A buffer that has had a press before.
	func prepare() -> void:
		Events.tap(KEY_SPACE)
		for buffer in get_children():
			buffer.consume()

	func is_done(buffer: Node) -> bool:
		return not buffer.is_buffered()


## The buffer wakes up for the press, and goes back to sleep.
class PressFrame:
	extends Idle

	var _consumed := 0

	func _init() -> void:
		title = "InputBuffer: a whole frame with a tap, which is consumed"
		is_scaled = true

	func work() -> void:
		Events.tap(KEY_SPACE)
		await get_tree().process_frame
		_consumed = 0
		for buffer in get_children():
			_consumed += int(buffer.consume())

	func is_done(_buffer: Node) -> bool:
		return _consumed == get_child_count()
