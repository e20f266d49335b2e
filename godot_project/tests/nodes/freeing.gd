extends "res://tests/nodes/exercise.gd"
## A handler of any signal may free() the node's parent, and the node with it.


func test_each_signal_of_each_node() -> void:
	for type: StringName in SETUPS:
		await _expect_each_signal_to_free(type, {})


func test_each_signal_of_a_polling_buffer() -> void:
	await _expect_each_signal_to_free(&"InputBuffer", {"poll_input": true})


func test_each_signal_of_a_firing_ship() -> void:
	for mode in [TouchFollow.TRACK_FINGER, TouchFollow.TRACK_DISTANCE]:
		await _expect_each_signal_to_free(
			&"TouchFollow", {"tracking": mode, "action_name": &"fire"}
		)
		expect(Input.is_action_pressed(&"fire"), false, "firing")


func test_a_signal_of_a_method_that_a_script_calls() -> void:
	var calls := [
		[&"InputBuffer", "buffered", "press", []],
		[&"InputBuffer", "buffered", "feed", [key_event(KEY_SPACE)]],
		[&"InputBuffer", "expired", "advance", [9.0]],
		[&"InputCombo", "performed", "feed", [key_event(KEY_SPACE)]],
		[&"InputCombo", "expired", "advance", [9.0]],
		[&"TickInput", "ticked", "tick", []],
		[&"TouchFollow", "touch_moved", "feed", [_drag_event()]],
		[&"TouchFollow", "touch_ended", "release", []],
		[&"TouchFollow", "touch_ended", "set", ["enabled", false]],
	]
	for entry: Array in calls:
		var node: Node = spawn(entry[0])
		tap()
		touch(0, A)
		await frames()
		_free_parent_on(node, entry[1])
		node.callv(entry[2], entry[3])
		await frames()
		expect(is_instance_valid(node), false, "alive after %s" % [entry.slice(0, 3)])
		let_go()
		await steps(2)


func test_a_touch_that_a_pause_or_a_loss_of_focus_ends() -> void:
	for interrupt: Callable in [pause, lose_focus]:
		var follow: Node = spawn(&"TouchFollow", {"action_name": &"fire"})
		touch(0, A)
		await steps(2)
		_free_parent_on(follow, "touch_ended")
		await interrupt.call()
		let_go()
		await steps(2)
		var left := [is_instance_valid(follow), Input.is_action_pressed(&"fire")]
		expect(left, [false, false], "alive and firing after " + interrupt.get_method())


func test_either_signal_of_consume_with() -> void:
	for is_buffers in [true, false]:
		var buffer: Node = spawn(&"InputBuffer")
		var coyote = add(CoyoteTimer.new(), {"grounded": true}, buffer.get_parent())
		_free_parent_on(buffer if is_buffers else coyote, "consumed")
		buffer.press()
		expect(coyote.consume_with(buffer), true, "the jump")
		await steps(2)
		expect(is_instance_valid(coyote), false, "alive")


func test_each_signal_of_a_queue_and_of_its_moves() -> void:
	for type: StringName in [&"InputBuffer", &"InputCombo"]:
		for signal_name: String in own_signals(type) + [""]:
			var queue: Node = spawn(&"InputQueue")
			var moves := [0, 1].map(
				func(_i): return add(ClassDB.instantiate(type), SETUPS[type], queue)
			)
			var player := queue.get_parent()
			var emitted := (
				Signal(moves[0], signal_name) if signal_name else Signal(queue, "consumed")
			)
			emitted.connect(func(..._arguments): player.free(), CONNECT_ONE_SHOT)
			tap()
			await frames()
			if emitted.get_name() == &"consumed":
				queue.consume()
			await steps(12)
			expect(is_instance_valid(player), false, "alive after %s.%s" % [type, signal_name])


func test_a_signal_that_a_queue_s_poll_causes() -> void:
	for method in ["consume", "peek"]:
		var queue: Node = spawn(&"InputQueue")
		var player := queue.get_parent()
		var move = add(InputBuffer.new(), {"poll_input": true}, queue)
		move.buffered.connect(func(): player.free())
		await frames(3)
		Input.action_press(&"jump")
		queue.call(method)
		await steps(3)
		Input.action_release(&"jump")
		expect([is_instance_valid(player), is_instance_valid(queue)], [false, false], method)


func test_a_buffer_that_frees_the_ship_whose_auto_fire_it_hears() -> void:
	var follow: Node = spawn(&"TouchFollow", {"action_name": &"fire"})
	var buffer = add(InputBuffer.new(), {"action_name": &"fire"}, follow.get_parent())
	_free_parent_on(buffer, "buffered")
	touch(0, A)
	await steps(3)
	expect([is_instance_valid(follow), Input.is_action_pressed(&"fire")], [false, false], "left")


func test_a_node_that_frees_those_that_have_yet_to_hear_the_event() -> void:
	var player: Node = add(Node2D.new())
	for type: StringName in SETUPS:
		add(ClassDB.instantiate(type), SETUPS[type], player)
	_free_parent_on(add(InputBuffer.new(), {}, player), "buffered")
	var survivor := watch(spawn(&"InputBuffer"), "buffered")
	tap()
	tap()
	await steps(2)
	expect([is_instance_valid(player), survivor.size()], [false, 2], "alive, the other's presses")


func test_the_end_of_a_replay_and_a_press_within_it() -> void:
	var recorder = add(InputRecorder.new())
	recorder.start()
	await steps(2)
	key(KEY_SPACE, true)
	await steps(3)
	var recording: InputRecording = recorder.stop()
	let_go()
	for is_at_the_end in [true, false]:
		await steps(2)
		var replayer: Node = spawn(&"InputReplayer")
		if is_at_the_end:
			_free_parent_on(replayer, "finished")
		else:
			_free_parent_on(add(InputBuffer.new(), {}, replayer.get_parent()), "buffered")
		replayer.play(recording)
		await steps(10)
		var left := [is_instance_valid(replayer), Input.is_action_pressed(&"jump")]
		expect(left, [false, false], "alive and jumping, at the end: %s" % is_at_the_end)
		var presses := watch(spawn(&"InputBuffer"), "buffered")
		tap()
		await steps(2)
		expect(presses.size(), 1, "live presses afterwards")


func _expect_each_signal_to_free(type: StringName, properties: Dictionary) -> void:
	for signal_name: String in own_signals(type):
		var node: Node = spawn(type, properties)
		_free_parent_on(node, signal_name)
		await exercise()
		expect(is_instance_valid(node), false, "alive after %s.%s" % [type, signal_name])


func _free_parent_on(node: Node, signal_name: String) -> void:
	var parent := node.get_parent()
	node.connect(signal_name, func(..._arguments): parent.free(), CONNECT_ONE_SHOT)


func _drag_event() -> InputEventScreenDrag:
	return with(InputEventScreenDrag.new(), {"position": A + NUDGE})
