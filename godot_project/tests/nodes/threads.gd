extends "res://tests/nodes/exercise.gd"
## A scene may be made on a worker thread. A node that would run on one says that it cannot.


func test_every_stored_property_survives_instantiating_on_worker_threads() -> void:
	for path: String in fixtures("*.tscn"):
		var scene: PackedScene = load(path)
		var wanted := scene.instantiate()
		for copy: Node in _on_workers(scene.instantiate):
			expect(_stored_values(copy), _stored_values(wanted), path)
			copy.free()
		wanted.free()


func test_nodes_from_a_worker_thread_work_on_the_main_one() -> void:
	var scene := _scene_with_every_node()
	var signals := []
	for player: Node in _on_workers(scene.instantiate):
		add(player)
		for node in player.get_children():
			for signal_name: String in own_signals(node.get_class()):
				signals.append([node.get_class(), signal_name, watch(node, signal_name)])
	await exercise()
	var silent := signals.filter(func(entry): return entry[2].is_empty())
	expect(silent, [], "signals that never came")


func test_workers_may_make_and_free_nodes_while_the_game_is_played() -> void:
	var scene := _scene_with_every_node()
	var presses := watch(spawn(&"InputBuffer"), "buffered")
	var churn := func(_index): scene.instantiate().free()
	var task := WorkerThreadPool.add_group_task(churn, 200)
	var taps := 0
	while taps < 5 or not WorkerThreadPool.is_group_task_completed(task):
		tap()
		taps += 1
		await frames()
	WorkerThreadPool.wait_for_group_task_completion(task)
	expect(presses.size(), taps, "presses")


func test_a_recording_may_be_loaded_on_a_worker_thread() -> void:
	var path: String = fixtures("format_1.json")[0]
	var wanted := InputRecording.load_json(path).json
	for recording: InputRecording in _on_workers(func(): return InputRecording.load_json(path)):
		expect(recording.json, wanted, "the text")


func test_a_node_in_a_sub_thread_group_gets_one_warning() -> void:
	for type: StringName in SETUPS.keys() + [&"InputQueue", &"InputRecorder", &"InputReplayer"]:
		var group = add(Node2D.new(), {"process_thread_group": PROCESS_THREAD_GROUP_SUB_THREAD})
		add(ClassDB.instantiate(type), SETUPS.get(type, {}).merged({"name": culprit()}), group)
		expect_logged("sub-thread")
	var presses := watch(spawn(&"InputBuffer"), "buffered")
	await exercise()
	expect(presses.size(), 2, "presses of a node on the main thread")


func test_a_main_thread_group_within_a_sub_thread_group_gets_none() -> void:
	var group = add(Node.new(), {"process_thread_group": PROCESS_THREAD_GROUP_SUB_THREAD})
	var buffer = add(
		InputBuffer.new(), {"process_thread_group": PROCESS_THREAD_GROUP_MAIN_THREAD}, group
	)
	var seen := journal(buffer, ["buffered", "expired"])
	tap()
	await steps(12)
	expect(seen, ["buffered", "expired"], "signals")


func test_a_call_from_another_thread_is_refused_and_the_node_can_still_be_freed() -> void:
	var buffer = spawn(&"InputBuffer", {"name": culprit()})
	var presses := watch(buffer, "buffered")
	var meddle := func(_index):
		buffer.press()
		buffer.consume()
		buffer.enabled = false
	var task := WorkerThreadPool.add_group_task(meddle, 2000)
	var taps := 0
	while taps < 5 or not WorkerThreadPool.is_group_task_completed(task):
		tap()
		taps += 1
		await frames()
	WorkerThreadPool.wait_for_group_task_completion(task)
	expect([presses.size(), buffer.enabled], [taps, true], "presses, enabled")
	buffer.queue_free()
	await frames(2)
	expect(is_instance_valid(buffer), false, "alive")


## Calls the function on several threads at once, and returns the results.
func _on_workers(function: Callable) -> Array:
	var threads := []
	for i in 4:
		threads.append(Thread.new())
		threads[-1].start(func(): return function.call())
	return threads.map(func(thread): return thread.wait_to_finish())


func _scene_with_every_node() -> PackedScene:
	var player := Node2D.new()
	for type: StringName in SETUPS:
		add(ClassDB.instantiate(type), SETUPS[type], player).owner = player
	var scene := PackedScene.new()
	scene.pack(player)
	player.free()
	return scene


func _stored_values(root: Node) -> Array:
	var values := []
	for node in root.find_children("*"):
		for property: String in own_properties(node.get_class(), PROPERTY_USAGE_STORAGE):
			var value: Variant = node.get(property)
			values.append(root.get_path_to(value) if value is Node else value)
	return values
