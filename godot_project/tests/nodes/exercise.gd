extends "res://tests/nodes/support.gd"
## For the rules that every node keeps: a way to make each, and input that sets all of them to work.

## The properties without which a node would have nothing to do.
const SETUPS := {
	&"InputBuffer": {},
	&"InputCombo": {"steps": ["jump"]},
	&"CoyoteTimer": {},
	&"TickInput": {},
	&"TouchFollow": {},
}


## Adds a node of the class under a parent of its own.
func spawn(type: StringName, properties := {}, script: GDScript = null) -> Variant:
	var node: Node = ClassDB.instantiate(type)
	node.set_script(script)
	return add(node, SETUPS.get(type, {}).merged(properties, true), add(Node2D.new()))


## Makes every node under the stage emit each of its signals, and come to rest.
func exercise() -> void:
	for consumes in [true, false]:
		_each("CoyoteTimer", func(node): node.grounded = true)
		tap()
		touch(0, A)
		touch(1, B)
		drag(0, A + NUDGE)
		await steps(3)
		for type in ["InputBuffer", "InputCombo", "CoyoteTimer"] if consumes else []:
			_each(type, func(node): node.consume())
		_each("CoyoteTimer", func(node): node.grounded = false)
		let_go()
		await steps(20)


## The names of the signals that the class adds to Node's.
func own_signals(type: StringName) -> Array:
	return ClassDB.class_get_signal_list(type, true).map(func(info): return info.name)


## The names of the class's own properties, or of those that have a usage flag.
func own_properties(type: StringName, usage := ~0) -> Array:
	var all := ClassDB.class_get_property_list(type, true)
	var wanted := func(info): return info.type != TYPE_NIL and (usage == ~0 or info.usage & usage)
	return all.filter(wanted).map(func(info): return info.name)


## Returns an array that gains the step, name, arguments and state of each of the node's signals.
func timed_journal(node: Node) -> Array:
	var entries := []
	for signal_name: String in own_signals(node.get_class()):
		var note := func(...arguments):
			entries.append([Engine.get_physics_frames(), signal_name, arguments, node.get("state")])
		node.connect(signal_name, note)
	return entries


## A script that extends the class.
func extend(type: StringName, source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = "extends %s\n%s" % [type, source]
	script.reload()
	return script


func _each(type: String, function: Callable) -> void:
	for node in find_children("*", type, true, false):
		function.call(node)
