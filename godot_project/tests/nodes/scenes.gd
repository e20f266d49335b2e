extends "res://tests/nodes/exercise.gd"
## Settings are saved into scenes and come back; runtime state is not saved.


## Users' scenes look like the fixtures, so those must always open. Add one, and change none.
func test_scenes_with_every_property_set_open_with_those_values() -> void:
	var covered := []
	for path: String in fixtures("*.tscn"):
		var scene: PackedScene = load(path)
		var root := scene.instantiate()
		var saved := _saved(scene)
		for node_name: String in saved:
			var node := root.find_child(node_name)
			for property: String in saved[node_name]:
				var value: Variant = node.get(property)
				value = node.get_path_to(value) if value is Node else value
				covered.append("%s.%s" % [node.get_class(), property])
				expect(value, saved[node_name][property], covered[-1])
		# A scene leaves out a value that has become the default since it was saved.
		for node_name: String in saved:
			var type := root.find_child(node_name).get_class()
			for property: String in saved[node_name].keys():
				var default: Variant = ClassDB.class_get_property_default_value(type, property)
				if is_same(saved[node_name][property], default):
					saved[node_name].erase(property)
		expect(_saved(_pack(root)), saved, path + " saved again")
		root.free()
	for type in ClassDB.get_inheriters_from_class(&"Node"):
		if ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION:
			var is_lacking := func(property): return "%s.%s" % [type, property] not in covered
			var stored := own_properties(type, PROPERTY_USAGE_STORAGE)
			expect(stored.filter(is_lacking), [], "no fixture sets these of " + type)


func test_nothing_of_a_running_node_is_saved() -> void:
	var types := SETUPS.keys() + [&"InputRecorder", &"InputReplayer"]
	var nodes := types.map(
		func(type):
			return with(ClassDB.instantiate(type), SETUPS.get(type, {}).merged({"name": type}))
	)
	var root := Node2D.new()
	for node: Node in nodes:
		root.add_child(node)
		node.owner = root
	var before := _saved(_pack(root))
	add(root)
	root.get_node("InputRecorder").start()
	root.get_node("CoyoteTimer").grounded = true
	key(KEY_SPACE, true)
	touch(0, A)
	await steps(2)
	expect(root.get_node("InputBuffer").is_buffered(), true, "busy")
	var after := _saved(_pack(root))
	for type: String in types:
		expect(after[type], before[type], "saved of " + type)


func test_a_duplicate_has_the_settings_and_none_of_the_state() -> void:
	var buffer = spawn(&"InputBuffer", {"buffer_time": 0.5})
	buffer.press()
	var copy = add(buffer.duplicate())
	expect([copy.buffer_time, copy.is_buffered()], [0.5, false], "buffer_time, buffered")


func test_an_array_property_takes_a_plain_literal_and_shares_nothing() -> void:
	var input: TickInput = add(TickInput.new())
	var combo: InputCombo = add(InputCombo.new())
	input.actions = ["jump", &"fire"]
	combo.steps = ["down", &"right"]
	combo.mirror_actions = ["up", "down"]
	expect(input.actions, [&"jump", &"fire"], "actions")
	expect(combo.steps, PackedStringArray(["down", "right"]), "steps")
	expect(combo.mirror_actions, [&"up", &"down"], "mirror_actions")
	expect(add(InputCombo.new()).mirror_actions, [&"left", &"right"], "another combo's")


func _pack(root: Node) -> PackedScene:
	var scene := PackedScene.new()
	expect(scene.pack(root), OK, "pack")
	return scene


## The saved properties of each node, by its name.
func _saved(scene: PackedScene) -> Dictionary:
	var state := scene.get_state()
	var nodes := {}
	for node in state.get_node_count():
		var properties := {}
		for i in state.get_node_property_count(node):
			properties[state.get_node_property_name(node, i)] = state.get_node_property_value(
				node, i
			)
		if ClassDB.class_get_api_type(state.get_node_type(node)) == ClassDB.API_EXTENSION:
			nodes[state.get_node_name(node)] = properties
	return nodes
