extends "res://tests/nodes/recording_support.gd"
## A replay compares what was watched, and tells of the first difference.

var _walker: Node2D
var _pace := 1.0


func test_a_true_replay_stays_in_sync() -> void:
	var replayer = add(InputReplayer.new())
	var told := journal(replayer, ["desynced", "finished"])
	await _replay(replayer, await _recorded_walk())
	expect([replayer.is_in_sync(), _walker.position.x > 3.0], [true, true], "in sync, walked")
	expect(told, ["finished"], "signals")


func test_a_changed_game_is_caught_once_at_its_first_step() -> void:
	var recording := await _recorded_walk()
	var replayer = add(InputReplayer.new())
	var desyncs := watch(replayer, "desynced")
	var finished := watch(replayer, "finished")
	_pace = 1.001
	await _replay(replayer, recording)
	var path := NodePath("%s:position" % _walker.get_path())
	expect(desyncs, [[12, path, Vector2(1 / 3.0, 0), Vector2(1.001 / 3.0, 0)]], "desyncs")
	expect([replayer.is_in_sync(), finished.size()], [false, 1], "in sync, finished")
	_pace = 1.0
	await _replay(replayer, recording)
	expect([replayer.is_in_sync(), desyncs.size()], [true, 1], "in the next replay")


func test_the_last_step_is_checked_before_finished() -> void:
	var recording := await _recorded_walk()
	var replayer = add(InputReplayer.new())
	var told := journal(replayer, ["desynced", "finished"])
	var last := Engine.get_physics_frames() + recording.step_count
	reader(func(): _walker.position.y = int(Engine.get_physics_frames() == last))
	await _replay(replayer, recording)
	expect(told, ["desynced", "finished"], "signals")


func test_a_recording_that_is_stopped_inside_a_step_does_not_check_that_step() -> void:
	_walker = add(Node2D.new())
	reader(func(): _walker.position.x += 1)
	var recorder = add(InputRecorder.new())
	var recordings := []
	reader(func(): recordings.append(recorder.stop() if _walker.position.x == 5 else null))
	recorder.watch(_walker, [&"position"])
	recorder.start()
	await steps(5)
	var recording: InputRecording = recordings[4]
	get_child(-1).free()
	var replayer = add(InputReplayer.new())
	await _replay(replayer, recording)
	expect([recording.step_count, replayer.is_in_sync()], [5, true], "steps, in sync")


func test_a_replay_can_be_recorded_while_its_events_move_what_is_watched() -> void:
	_walker = add(Node2D.new())
	add(InputBuffer.new()).buffered.connect(func(): _walker.position.x += 1)
	var recorder = add(InputRecorder.new())
	recorder.watch(_walker, [&"position"])
	recorder.start()
	await steps(6)
	tap()
	await steps(6)
	var replayer = add(InputReplayer.new())
	var recording: InputRecording = recorder.stop()
	recorder.start()
	await _replay(replayer, recording)
	await _replay(replayer, recorder.stop())
	expect([replayer.is_in_sync(), _walker.position.x], [true, 1.0], "in sync, moved")


func test_a_handler_may_stop_restart_or_free_the_replayer() -> void:
	var recording := await _recorded_walk()
	_pace = 2.0
	var endings := {
		"stop": func(replayer): replayer.stop(),
		"play": func(replayer): replayer.play(InputRecording.new()),
		"free": func(replayer): replayer.get_parent().free(),
	}
	for ending: String in endings:
		var replayer = add(InputReplayer.new(), {}, add(Node.new()))
		replayer.desynced.connect(endings[ending].bind(replayer).unbind(4))
		await _replay(replayer, recording)
		expect(_walker.position.x < 1.0, true, "it ended at the desync after " + ending)


func test_the_timeline_marks_the_step() -> void:
	var recording := await _recorded_walk()
	var timeline = add(InputTimeline.new())
	_pace = 2.0
	await _replay(add(InputReplayer.new()), recording)
	var labels: Array = timeline.get_marks().map(func(mark): return mark.label)
	expect(labels, ["desync: step 12, Walker:position"], "marks")


func _recorded_walk() -> InputRecording:
	_walker = add(Node2D.new(), {"name": "Walker"})
	reader(func(): _walker.position.x += _pace * Input.get_axis(&"left", &"right") / 3.0)
	var recorder = add(InputRecorder.new())
	recorder.watch(_walker, [&"position"])
	await steps(1)
	recorder.start()
	for is_down in [true, false, false]:
		await steps(12)
		key(KEY_D, is_down)
	expect(recorder.stop().save_json(scratch()), OK, "save")
	return InputRecording.load_json(scratch())


func _replay(replayer: InputReplayer, recording: InputRecording) -> void:
	_walker.position = Vector2.ZERO
	replayer.play(recording)
	await steps(recording.step_count + 3)
