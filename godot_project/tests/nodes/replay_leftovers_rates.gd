extends "res://tests/nodes/recording_support.gd"
## A replay counts the presses that were made, and leaves nothing held.


func test_a_screen_button_that_lifts_during_a_replay_does_not_stay_held() -> void:
	var recording := await record(steps.bind(6))
	touch_button(A, "jump")
	touch(0, A)
	await frames(2)
	expect(Input.is_action_pressed(&"jump"), true, "held before the replay")
	var replayer = add(InputReplayer.new())
	replayer.play(recording)
	await steps(2)
	lift(0, A)
	await replayer.finished
	expect(Input.is_action_pressed(&"jump"), false, "held after the replay")


func test_a_binding_that_is_added_during_a_replay_leaves_nothing_held() -> void:
	for more in ["", ',"binding":9', ',"binding":0']:
		var recording := InputRecording.new()
		var down := '{"step":0,"events":[{"action":{"name":"jump","state":"down"%s}}]}' % more
		recording.json = recording.json.replace('"steps": []', '"steps": [%s]' % down).replace(
			'"step_count": 0', '"step_count": 6'
		)
		var buffer = add(InputBuffer.new())
		var replayer = add(InputReplayer.new())
		replayer.play(recording)
		await steps(3)
		expect([Input.is_action_pressed(&"jump"), buffer.is_held()], [true, true], "during " + more)
		InputMap.action_add_event(&"jump", key_event((KEY_F1 + more.length() + int(more)) as Key))
		await replayer.finished
		await frames(2)
		expect(
			[Input.is_action_pressed(&"jump"), buffer.is_held()], [false, false], "after " + more
		)


func test_auto_fire_that_begins_with_a_drag_presses_as_often_in_the_replay() -> void:
	add(TouchFollow.new(), {"action_name": &"jump"}, add(Node2D.new()))
	var presses := watch(add(InputBuffer.new()), "buffered")
	var play := func():
		for move in [drag.bind(0, A), tap, lift.bind(0, A), drag.bind(1, B), tap, lift.bind(1, B)]:
			move.call()
			await steps(4)
	var recording := await record(play)
	expect(presses.size(), 4, "live presses")
	presses.clear()
	var replayer = add(InputReplayer.new())
	replayer.play(recording)
	await replayer.finished
	expect(presses.size(), 4, "replayed presses")
