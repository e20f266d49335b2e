extends "res://tests/nodes/exercise.gd"
## Signals are not the only way from a node into a script. Each of the others may call back in too.


## An in-game console that shows the state of some objects beside each line of the log.
class Console:
	extends Logger
	var on_line: Callable
	var lines := 0

	func _log_error(_function, _file, _line, _code, _rationale, _notify, _type, _traces) -> void:
		on_line.call()
		lines += 1


func test_a_logger_may_use_every_node_during_any_warning() -> void:
	var queue = add(InputQueue.new())
	var move = add(InputBuffer.new(), {}, queue)
	var others := [&"CoyoteTimer", &"TickInput", &"TouchFollow", &"InputRecorder", &"InputReplayer"]
	var nodes := others.map(spawn)
	var recording := InputRecording.new()
	var unplayable := InputRecording.new()
	unplayable.json = unplayable.json.replace("60", "61")
	var mistakes := {
		"Jupm": func(): queue.consume([&"Jupm"]),
		"buffer_time": func(): move.buffer_time = -1,
		"capacity": func(): queue.capacity = 0,
		"feed()": func(): move.feed(null),
		"feed_tick()": func(): queue.feed_tick(null),
		"consume_with()": func(): nodes[0].consume_with(queue),
		"Kick": func(): nodes[1].is_action_pressed(&"Kick"),
		"A state was refused": func(): nodes[1].state = PackedByteArray([1]),
		"speed": func(): nodes[2].speed = NAN,
		"stop()": func(): nodes[3].stop(),
		"cannot play": func(): nodes[4].play(unplayable),
		"json was refused": func(): recording.json = "{",
	}
	var console := Console.new()
	console.on_line = func():
		queue.peek()
		for object: Object in nodes + [queue, move, recording]:
			own_properties(object.get_class()).map(object.get)
	OS.add_logger(console)
	for fragment: String in mistakes:
		move.press()
		expect_logged(fragment)
		mistakes[fragment].call()
		await frames(2)
	OS.remove_logger(console)
	expect(console.lines, mistakes.size(), "lines")


func test_a_method_logs_its_warning_before_it_returns() -> void:
	var buffer = spawn(&"InputBuffer", {"name": culprit()})
	var console := Console.new()
	console.on_line = buffer.clear
	OS.add_logger(console)
	buffer.advance(-1.0)
	OS.remove_logger(console)
	expect(console.lines, 1, "lines")


func test_a_node_added_handler_may_ask_a_recorder() -> void:
	var recorder: InputRecorder = with(InputRecorder.new(), AUTOSTART)
	var answers := []
	var ask := func(_node): answers.append(recorder.is_recording())
	get_tree().node_added.connect(ask)
	add(recorder)
	recorder.start()
	get_tree().node_added.disconnect(ask)
	expect(answers, [true, true, true], "answers for it, and for two hidden recorders")
	expect(recorder.stop() != null, true, "a recording")
