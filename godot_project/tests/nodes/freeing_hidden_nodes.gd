extends "res://tests/nodes/exercise.gd"
## A game may free or remove the addon's hidden nodes, as when it clears all the root's children.

const WAYS := ["queue_free", "free", "remove_child"]


func test_the_nodes_work_as_before() -> void:
	var nodes := SETUPS.keys().map(spawn)
	var seen := nodes.map(func(node): return journal(node, own_signals(node.get_class())))
	var play := func():
		seen.map(func(names): names.clear())
		await exercise()
		return seen.duplicate(true)
	var wanted: Array = await play.call()
	var count := get_tree().root.get_child_count(true)
	for way: String in WAYS:
		_clear_root(way)
		await frames()
		expect(await play.call(), wanted, "signals after " + way)
		expect(get_tree().root.get_child_count(true), count, "the root's children after " + way)


func test_a_handler_may_free_them_while_the_hub_is_calling() -> void:
	var buffer = spawn(&"InputBuffer", {"poll_input": true})
	var presses := watch(buffer, "buffered")
	buffer.buffered.connect(_clear_root.bind("free"))
	for i in 3:
		tap()
		await frames(2)
	expect(presses.size(), 3, "presses")


func test_an_autostart_recording_goes_on() -> void:
	var recorder = add(InputRecorder.new(), AUTOSTART)
	for way: String in WAYS:
		tap()
		await steps(3)
		_clear_root(way)
		await steps(2)
	var recording: InputRecording = recorder.stop()
	var presses := watch(spawn(&"InputBuffer"), "buffered")
	var replayer = add(InputReplayer.new())
	replayer.play(recording)
	await replayer.finished
	expect([presses.size(), recording.step_count], [3, 15], "replayed presses, and steps")


func test_a_touch_follow_with_a_script_still_leaves_a_button_alone() -> void:
	var script := extend(&"TouchFollow", "func _input(event): feed(event)")
	var follow = spawn(&"TouchFollow", {}, script)
	cover(Button.new(), A)
	for way in ["queue_free", "free"]:
		await frames()
		follow.get_children(true).map(_take_away.bind(way))
		await frames(2)
		touch(0, A)
		await frames(2)
		expect(follow.is_following(), false, "following after " + way)
		let_go()


func _clear_root(way: String) -> void:
	var root := get_tree().root
	for child in root.get_children(true):
		if child not in root.get_children():
			_take_away(child, way)


func _take_away(node: Node, way: String) -> void:
	if way == "remove_child":
		node.get_parent().remove_child(node)
	elif way == "free":
		node.free()
	else:
		node.queue_free()
