## The work of an InputBuffer.

const Careful := preload("../careful/input_buffer.gd")
const Job := preload("job.gd")
const Plain := preload("../plain/input_buffer.gd")


class Idle:
	extends Job

	func _init() -> void:
		title = "InputBuffer: an idle physics frame"
		target = 0.1

	func make_node() -> Node:
		return make(Plain, InputBuffer, Careful)

	## A buffer that has had a press before.
	func prepare() -> void:
		Events.tap(KEY_SPACE)
		for buffer in get_children():
			buffer.consume()

	func is_done(buffer: Node) -> bool:
		return not buffer.is_buffered()


class Waiting:
	extends Idle

	func _init() -> void:
		title = "InputBuffer: a physics frame with a press waiting"
		is_scaled = true

	func prepare() -> void:
		for buffer in get_children():
			buffer.buffer_time = 60.0
		Events.tap(KEY_SPACE)

	func is_done(buffer: Node) -> bool:
		return buffer.is_buffered()


class Query:
	extends Waiting

	var _natives: Array[InputBuffer] = []
	var _plains: Array[Plain] = []
	var _carefuls: Array[Careful] = []
	var _waiting := 0

	func _init() -> void:
		title = "InputBuffer: `is_buffered()` from typed GDScript, four times"
		target = 0.5

	func prepare() -> void:
		super()
		_natives.assign(get_children() if version == Version.NODE else [])
		_plains.assign(get_children() if version == Version.USUAL else [])
		_carefuls.assign(get_children() if version == Version.CAREFUL else [])

	## Three loops, because a call is only typed if its class is known when it is compiled.
	## Four calls a turn, because a turn itself costs about as much as a native call.
	func work() -> void:
		var waiting := 0
		for it in _natives:
			if it.is_buffered() and it.is_buffered() and it.is_buffered() and it.is_buffered():
				waiting += 1
		for it in _plains:
			if it.is_buffered() and it.is_buffered() and it.is_buffered() and it.is_buffered():
				waiting += 1
		for it in _carefuls:
			if it.is_buffered() and it.is_buffered() and it.is_buffered() and it.is_buffered():
				waiting += 1
		_waiting = waiting

	func is_done(_buffer: Node) -> bool:
		return _waiting == get_child_count()


class MouseMove:
	extends Idle

	func _init() -> void:
		title = "InputBuffer: an unrelated event (a mouse move)"
		target = 0.7
		is_scaled = true

	func work() -> void:
		Events.deliver(Events.mouse_move())


class Press:
	extends Idle

	func _init() -> void:
		title = "InputBuffer: a matching press and its release"
		target = 0.7

	func work() -> void:
		Events.tap(KEY_SPACE)

	func is_done(buffer: Node) -> bool:
		return buffer.is_buffered()


class FewPress:
	extends Press

	func _init() -> void:
		title = "InputBuffer: a matching press and its release, 6 buffers"
		target = 1.0
		node_count = 6


## Unlike Press, it pays for waking up, for going back to sleep, and for what waits for the frame.
class PressFrame:
	extends Idle

	var _consumed := 0

	func _init() -> void:
		title = "InputBuffer: a whole frame with a tap, which is consumed"

	func work() -> void:
		Events.tap(KEY_SPACE)
		await get_tree().process_frame
		_consumed = 0
		for buffer in get_children():
			_consumed += int(buffer.consume())

	func is_done(_buffer: Node) -> bool:
		return _consumed == get_child_count()
