extends Node
## Runs one benchmark. `cargo xtask bench` exports this, and passes the name, the frame rate
## and, for speed and scaling, perhaps a part of the titles of the rows to run.

const Events := preload("events.gd")
const Memory := preload("memory.gd")
const Speed := preload("speed.gd")
const Table := preload("table.gd")
const Trial := preload("fidelity/trial.gd")


func _ready() -> void:
	Events.add_action(&"jump", [Events.key(KEY_SPACE), Events.trigger()])
	# A headless window takes a size only after two frames.
	await get_tree().process_frame
	await get_tree().process_frame
	get_window().size = Vector2i(1152, 648)
	var arguments := OS.get_cmdline_user_args()
	var filter := arguments[2] if arguments.size() > 2 else ""
	match arguments[0]:
		"fidelity":
			await _print_fidelity(arguments[1] + " fps")
		"speed":
			await _added(Speed.new(filter)).print_ratios()
		"scaling":
			await _added(Speed.new(filter)).print_scaling()
		"memory":
			await _added(Memory.new()).print_growth()
	get_tree().quit()


func _print_fidelity(column: String) -> void:
	for kind: Trial.Kind in Trial.Kind.values():
		var trial: Trial = _added(Trial.new(kind))
		var scores := await trial.play()
		for reader in scores:
			Table.cell("%s: %s" % [Trial.TITLES[kind], reader], column, str(scores[reader]))
		trial.queue_free()
		await get_tree().process_frame


func _added(node: Node) -> Node:
	add_child(node)
	return node
