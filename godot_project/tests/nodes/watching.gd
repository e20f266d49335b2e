extends "res://tests/nodes/recording_support.gd"
## What can be watched, and a recording's metadata.

const VALUES := [
	null,
	true,
	9007199254740993,
	0.1,
	-INF,
	'é "Object(Node)"\n',
	Vector2(0.1, INF),
	Vector3(1, 2, 3e-20),
	Vector4(1, 2, 3, 4),
	Vector2i(2147483647, -1),
	Vector3i(1, 2, 3),
	Vector4i(1, 2, 3, 4),
	Rect2(1, 2, 3, 4),
	Rect2i(1, 2, 3, 4),
	Color(0.1, 0.2, 0.3, 0.4),
	Quaternion(1, 2, 3, 4),
	Plane(1, 2, 3, 4),
	AABB(Vector3(1, 2, 3), Vector3(4, 5, 6)),
	Transform2D(Vector2(1, 2), Vector2(3, 4), Vector2(5, 6)),
	Basis(Vector3(1, 2, 3), Vector3(4, 5, 6), Vector3(7, 8, 9)),
	Transform3D(Vector3(1, 2, 3), Vector3(4, 5, 6), Vector3(7, 8, 9), Vector3(10, 11, 12)),
	[1, [Vector2.ONE]],
	{"Vector2": [1, 2], Vector2i.ONE: null},
]


class Box:
	extends Node
	var value: Variant = 0
	var other := 0
	var on_read := func(): pass
	var computed: int:
		get:
			on_read.call()
			return 1


func test_each_kind_of_value_comes_back_from_a_file() -> void:
	var box: Box = add(Box.new())
	var typed: Array[int] = [1, 2]
	var converted := [[&"a", "a"], [typed, [1, 2]], [PackedVector2Array([A]), [A]]]
	for row: Array in VALUES.map(func(value): return [value, value]) + converted:
		box.value = row[0]
		var recording := await _watch(box, [&"value"])
		expect(await _desyncs(recording), [], "desyncs with %s" % [row[0]])
		box.value = "another"
		expect((await _desyncs(recording))[0][2], row[1], "the recorded value")
	box.value = Vector2(NAN, 0)
	expect(await _desyncs(await _watch(box, [&"value"])), [], "desyncs with NaN")


func test_the_numbers_of_a_value_are_written_in_their_released_order() -> void:
	var rows := VALUES.slice(VALUES.find(Rect2i(1, 2, 3, 4)), -2)
	var recording := await _watch(add(Box.new(), {"value": rows}), [&"value"])
	var wanted := (
		'[{"Rect2i":[1,2,3,4]},{"Color":[0.1,0.2,0.3,0.4]},{"Quaternion":[1,2,3,4]},'
		+ '{"Plane":[1,2,3,4]},{"AABB":[1,2,3,4,5,6]},{"Transform2D":[1,2,3,4,5,6]},'
		+ '{"Basis":[1,4,7,2,5,8,3,6,9]},{"Transform3D":[1,4,7,2,5,8,3,6,9,10,11,12]}]'
	)
	expect(wanted in recording.json.replace(".0", ""), true, "the values in " + recording.json)


func test_an_array_that_is_changed_in_place_is_kept_as_it_was() -> void:
	var box: Box = add(Box.new(), {"value": []})
	reader(func(): box.value.append(1))
	var recording := await _watch(box, [&"value"])
	box.value.clear()
	expect(await _desyncs(recording), [], "desyncs")


func test_what_cannot_be_watched_gets_one_warning_and_loses_nothing_else() -> void:
	var loop := []
	loop.append_array([loop, loop])
	var mistakes := [
		["value", self],
		["value", [tap]],
		["value", loop],
		["value", range(1001)],
		["valeu", 0],
		["value:z", Vector2.ONE],
	]
	for mistake in mistakes:
		var box: Box = add(Box.new(), {"name": culprit(), "value": mistake[1]})
		var recording := await _watch(box, [mistake[0], "other"])
		expect(await _desyncs(recording), [], "desyncs")
		box.other = 1
		expect((await _desyncs(recording)).size(), 1, "desyncs of the other property")
	loop.clear()


func test_a_bad_argument_gets_one_warning() -> void:
	add(InputRecorder.new(), {"name": culprit()}).watch(null, [&"position"])
	add(InputRecorder.new(), {"name": culprit()}).watch(self, [1, ""])
	add(InputRecorder.new(), {"name": culprit()}).watched = [1]
	add(InputRecorder.new(), {"name": culprit()}).save_folder = ""
	add(InputRecorder.new(), {"name": culprit(), "save_action": &"svae"}).start()
	await frames(3)


func test_a_freed_node_gets_one_warning_and_must_be_freed_in_the_replay_too() -> void:
	var box_name := culprit()
	var live := func(lifetime: int):
		var box: Box = add(Box.new(), {"name": box_name})
		var last := Engine.get_physics_frames() + lifetime
		var age := func():
			if Engine.get_physics_frames() == last:
				box.queue_free()
		add(Reader.new(), {"on_step": age}, box)
		return box
	var recording := await _watch(live.call(2), [&"value"])
	live.call(2)
	expect(await _desyncs(recording), [], "desyncs")
	live.call(3)
	expect(
		(await _desyncs(recording)).map(func(all): return [all[0], all[2], all[3]]),
		[[1, null, 0]],
		"too late"
	)


func test_a_node_that_the_replay_lacks_is_a_desync_with_one_warning() -> void:
	var box: Box = add(Box.new(), {"name": culprit()})
	var recording := await _watch(box, [&"value", &"other"])
	var path := NodePath("%s:value" % box.get_path())
	box.free()
	expect(await _desyncs(recording), [[0, path, 0, null]], "desyncs")


func test_a_node_with_no_name_is_found_again_by_its_place() -> void:
	var build := func():
		var level: Node = add(Node.new())
		return [1, 2, 3].map(func(value): return add(Box.new(), {"value": value}, level))[1]
	var box: Box = build.call()
	var recording := await _watch(box, [&"value"])
	box.get_parent().free()
	box = build.call()
	expect(await _desyncs(recording), [], "desyncs")


func test_many_nodes_with_no_name_are_told_apart() -> void:
	var level: Node = add(Node.new())
	var recorder = add(InputRecorder.new())
	var boxes := range(500).map(func(value): return add(Box.new(), {"value": value}, level))
	boxes.map(func(box): recorder.watch(box, [&"value"]))
	recorder.start()
	await steps(2)
	var recording: InputRecording = recorder.stop()
	boxes[321].value = -1
	expect((await _desyncs(recording)).map(func(all): return all.slice(2)), [[321, -1]], "desyncs")


func test_a_path_whose_node_only_appears_later_gets_no_warning() -> void:
	var recorder = add(InputRecorder.new(), {"watched": [^"../Late:value"]})
	recorder.start()
	await steps(2)
	add(Box.new(), {"name": "Late", "value": 1})
	await steps(2)
	expect("[2,1]" in recorder.stop().json, true, "its first value")


func test_a_node_may_be_watched_before_it_is_in_the_tree_or_after_the_start() -> void:
	var box := Box.new()
	var recorder = add(InputRecorder.new())
	recorder.start()
	await steps(2)
	recorder.watch(box, [&"value"])
	await steps(2)
	add(box)
	await steps(2)
	box.value = 1
	expect((await _desyncs(recorder.stop()))[0][0], 4, "the first step that is checked")


func test_a_node_that_never_enters_the_tree_gets_one_warning() -> void:
	var box := Box.new()
	expect_logged("never entered the tree")
	expect((await _watch(box, [&"value", &"other"])).step_count, 4, "steps")
	box.free()


func test_a_getter_may_call_or_free_the_recorder() -> void:
	var box: Box = add(Box.new())
	var calls := [
		func(recorder): recorder.is_recording(),
		func(recorder): recorder.start(),
		func(recorder): recorder.stop(),
		func(recorder): recorder.free(),
	]
	while calls:
		var recorder = add(InputRecorder.new())
		var due := [calls.pop_front().bind(recorder)]
		box.on_read = func():
			if due:
				due.pop_back().call()
		recorder.watch(box, [&"computed", &"value"])
		recorder.start()
		await steps(3)
		expect(due, [], "calls left")


func test_metadata_comes_back_with_its_integers_exact() -> void:
	var metadata := {
		"seed": 9007199254740993, "é": [2.0, null, {"least": -9223372036854775807}], "on": true
	}
	var recording := InputRecording.load_json(_saved(InputRecording.new()))
	recording.metadata = metadata.duplicate()
	recording.metadata.level = "café"
	metadata["level"] = "café"
	expect(ResourceSaver.save(recording, scratch("run.tres")), OK, "save as a resource")
	for copy in [
		InputRecording.load_json(_saved(recording)),
		recording.duplicate(),
		load(scratch("run.tres"))
	]:
		expect(copy.metadata, metadata, "metadata")
	var typed: Dictionary[String, int] = {"lives": 9}
	recording.metadata = typed
	expect(InputRecording.load_json(_saved(recording)).metadata, {"lives": 9}, "from a typed one")
	expect(InputRecording.new().metadata, {}, "another recording's")


func test_metadata_that_is_not_json_gets_one_warning_and_loses_nothing_else() -> void:
	var loop := {}
	loop.again = loop
	var recording := await record(steps.bind(3))
	for value in [self, Vector2.ONE, NAN, [tap], {1: 2}, loop]:
		recording.metadata = {"kept": 1, culprit(): value}
		var loaded := InputRecording.load_json(_saved(recording))
		expect([loaded.metadata, loaded.step_count], [{"kept": 1}, 3], "what is left")
	loop.clear()


func test_the_format_2_fixture_loads_whole() -> void:
	var path := FIXTURE.replace("1", "2")
	var text := FileAccess.get_file_as_string(path)
	var recording := InputRecording.new()
	recording.json = text
	expect(
		text_of(recording).get_slice("metadata", 1), text.get_slice("metadata", 1), "saved again"
	)
	expect(recording.random_seed, int(JSON.parse_string(text).seed), "the seed")
	expect(recording.scene_path, "res://level.tscn", "the scene")
	expect(recording.metadata, {"level": "café", "seed": 9007199254740993}, "metadata")


func _saved(recording: InputRecording) -> String:
	expect(recording.save_json(scratch()), OK, "save")
	return scratch()


## Four steps, by way of a file.
func _watch(node: Node, properties: Array) -> InputRecording:
	var recorder = add(InputRecorder.new(), {"name": "Recorder"})
	recorder.watch(node, properties)
	recorder.start()
	await steps(4)
	var path := _saved(recorder.stop())
	recorder.free()
	return InputRecording.load_json(path)


func _desyncs(recording: InputRecording) -> Array:
	var replayer = add(InputReplayer.new(), {"name": "Replayer"})
	var desyncs := watch(replayer, "desynced")
	replayer.play(recording)
	await steps(recording.step_count + 1)
	replayer.free()
	return desyncs
