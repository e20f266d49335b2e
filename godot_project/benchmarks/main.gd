extends Node
## Runs one benchmark. `cargo xtask bench` exports this, and passes the name, the frame rate, and
## perhaps a part of the titles of the rows to run.

const Events := preload("events.gd")
const Memory := preload("memory.gd")
const MotionTrial := preload("fidelity/motion_trial.gd")
const Player := preload("fidelity/imprecise_player.gd")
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
			await _print_fidelity(filter)
		"motions":
			await _print_motions(filter, "%s fps" % arguments[1])
		"speed":
			await _added(Speed.new(filter)).print_ratios()
		"scaling":
			await _added(Speed.new(filter)).print_scaling()
		"memory":
			await _added(Memory.new()).print_growth()
	get_tree().quit()


func _print_fidelity(filter: String) -> void:
	for row in Trial.ROWS:
		if filter and not row.containsn(filter):
			continue
		var trial: Trial = _added(Trial.new(row))
		var scores := await trial.play()
		for reader in Trial.READERS:
			Table.cell(row, reader, str(scores.get(reader, "")))
		trial.queue_free()
		await get_tree().process_frame


func _print_motions(filter: String, column: String) -> void:
	var trial: MotionTrial = _added(MotionTrial.new())
	for play in Player.PLAYS:
		for device in Player.DEVICES:
			var jab := " and jab" if MotionTrial.move_of(play) == "Jab" else ""
			var row := "%s%s, %s" % [play, jab, device]
			if not filter or row.containsn(filter):
				var counts := await trial.count(play, device, 100)
				var cell: Array[int] = [
					counts[0].right, counts[0].wrong, counts[0].missed, counts[1].right
				]
				Table.cell(row, column, "%d / %d / %d (%d)" % cell)


func _added(node: Node) -> Node:
	add_child(node)
	return node
