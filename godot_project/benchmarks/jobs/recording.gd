## The work of an InputRecorder and an InputReplayer.

const CarefulRecorder := preload("../careful/input_recorder.gd")
const CarefulReplayer := preload("../careful/input_replayer.gd")
const Job := preload("job.gd")
const PlainRecorder := preload("../plain/input_recorder.gd")
const PlainReplayer := preload("../plain/input_replayer.gd")


class Record:
	extends Job

	const START := Vector2(300, 200)

	func _init() -> void:
		title = "InputRecorder: a whole frame with a drag"
		node_count = 1

	func make_node() -> Node:
		return make(PlainRecorder, InputRecorder, CarefulRecorder)

	func prepare() -> void:
		get_child(0).start()
		Events.deliver(Events.touch(START, true))

	func work() -> void:
		Events.deliver(Events.drag(START + Vector2(Engine.get_physics_frames() % 100, 0)))
		await get_tree().process_frame

	func is_done(recorder: Node) -> bool:
		var recording: Variant = recorder.stop()
		return (recording.get_step_count() if version == Version.NODE else recording.size()) > 1

	func finish() -> void:
		Events.deliver(Events.touch(START, false))


class Replay:
	extends Record

	## More than a round plays.
	const STEPS := 600

	var _recordings: Dictionary[Version, Variant] = {}
	var _drags := 0

	func _init() -> void:
		title = "InputReplayer: a whole frame with a drag"
		node_count = 1

	func _input(event: InputEvent) -> void:
		_drags += int(event is InputEventScreenDrag)

	func make_node() -> Node:
		return make(PlainReplayer, InputReplayer, CarefulReplayer)

	func prepare() -> void:
		if version not in _recordings:
			_recordings[version] = await _record()
		_drags = 0
		get_child(0).play(_recordings[version])

	func work() -> void:
		await get_tree().process_frame

	func is_done(replayer: Node) -> bool:
		return replayer.is_playing() and _drags > 1

	func _record() -> Variant:
		var recorder := super.make_node()
		add_child(recorder)
		recorder.start()
		Events.deliver(Events.touch(START, true))
		for i in STEPS:
			await super.work()
		var recording: Variant = recorder.stop()
		recorder.free()
		finish()
		return recording
