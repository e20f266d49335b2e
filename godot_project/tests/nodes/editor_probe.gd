extends SceneTree
## Runs inside the editor for editor.gd. It puts the nodes of nodes.txt into an open scene, sends
## input, and writes what each node did into seen.txt.


func _initialize() -> void:
	await _frames()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	EditorInterface.open_scene_from_path("res://scene.tscn")
	await _frames()
	var seen := {}
	var nodes: Dictionary = str_to_var(FileAccess.get_file_as_string("res://nodes.txt"))
	for node_name: String in nodes:
		seen[node_name] = {"signals": [], "warning": ""}
		seen[node_name].values = _values(_add(node_name, nodes[node_name], seen[node_name].signals))
	await _frames()
	for node_name: String in nodes:
		var node := edited_scene_root.get_node(node_name)
		for property: String in nodes[node_name].settings:
			node.set(property, nodes[node_name].settings[property])
	_send_input()
	_add_move_list(seen)
	await _edit_other_nodes(seen)
	await _frames()
	# The scene dock is the only place that tells a script a node's configuration warnings.
	for tree: Tree in root.find_children("*", "Tree", true, false):
		_read_warnings(tree.get_root(), seen)
	FileAccess.open("res://seen.txt", FileAccess.WRITE).store_string(var_to_str(seen))
	quit()


func _add(node_name: String, recipe: Dictionary, signals: Array) -> Node:
	var node: Node = ClassDB.instantiate(recipe.type)
	node.name = node_name
	edited_scene_root.add_child(node)
	node.owner = edited_scene_root
	var own := ClassDB.class_get_signal_list(recipe.type, true).map(func(info): return info.name)
	for signal_name: String in own + ["property_list_changed"]:
		node.connect(signal_name, func(..._arguments): signals.append(signal_name))
	return node


func _add_move_list(seen: Dictionary) -> void:
	var queue := _add("MoveList", {"type": "InputQueue"}, [])
	var folder := _add("Folder", {"type": "Node"}, [])
	folder.reparent(queue)
	for move: String in ["Winner", "Plain", "Special", "Stray"]:
		seen[move] = {"signals": [], "warning": ""}
		var node := _add(move, {"type": "InputBuffer" if move == "Plain" else "InputCombo"}, [])
		node.set("steps", ["jump" if move == "Winner" else "ui_accept", "jump"])
		node.reparent(folder if move == "Stray" else queue)


## What a class sets on itself, which a saved scene would otherwise undo.
func _values(node: Node) -> Array:
	return [node.process_priority, node.process_physics_priority, node.get("mouse_filter")]


## Fixes one node's warning and causes another's, by edits that touch neither.
func _edit_other_nodes(seen: Dictionary) -> void:
	var nodes := {}
	for type in ["Control", "CharacterBody2D", "TouchFollow", "CoyoteTimer", "InputQueue"]:
		seen[type] = {"signals": [], "warning": ""}
		nodes[type] = _add(type, {"type": type}, [])
	nodes.TouchFollow.moves_target = false
	nodes.TouchFollow.play_area = nodes.Control
	nodes.CoyoteTimer.body = nodes.CharacterBody2D
	await _frames()
	nodes.InputQueue.add_child(InputBuffer.new())
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Edit")
	history.add_do_property(nodes.Control, "mouse_filter", Control.MOUSE_FILTER_IGNORE)
	history.add_do_method(edited_scene_root, "remove_child", nodes.CharacterBody2D)
	history.add_undo_reference(nodes.CharacterBody2D)
	history.commit_action()


func _send_input() -> void:
	var press := InputEventAction.new()
	press.action = &"ui_accept"
	press.pressed = true
	var touch := InputEventScreenTouch.new()
	touch.position = Vector2(100, 100)
	touch.pressed = true
	for event in [press, touch]:
		edited_scene_root.get_viewport().push_input(event)


func _read_warnings(item: TreeItem, seen: Dictionary) -> void:
	while item:
		for button in item.get_button_count(0):
			var tooltip := item.get_button_tooltip_text(0, button)
			if item.get_text(0) in seen and "configuration warning" in tooltip:
				seen[item.get_text(0)].warning = tooltip
		item = item.get_next_in_tree()


func _frames() -> void:
	for i in 20:
		await process_frame
