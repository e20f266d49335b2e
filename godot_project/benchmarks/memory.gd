extends Node
## Sends a million events through one node of each kind, and watches the process's memory.

const Events := preload("events.gd")
const Table := preload("table.gd")

const CHECKPOINTS: Array[int] = [100_000, 250_000, 500_000, 1_000_000]
const EVENTS_PER_FRAME := 10
## Godot's own counters are off in a release export, and miss what Rust allocates.
const STATUS := "/proc/self/status"


func print_growth() -> void:
	if OS.get_name() != "Linux":
		Table.cell("Resident memory", "Result", "measured on Linux only")
		return
	_add_nodes()
	var frame := 0
	for checkpoint in CHECKPOINTS:
		while frame * EVENTS_PER_FRAME < checkpoint:
			_send_events(frame)
			frame += 1
			await get_tree().process_frame
		Table.cell("Resident memory", "%d events" % checkpoint, "%d KiB" % _resident_kib())


func _add_nodes() -> void:
	var ship := Node2D.new()
	ship.add_child(TouchFollow.new())
	var combo := InputCombo.new()
	combo.steps = ["jump", "jump"]
	var ticking := TickInput.new()
	ticking.actions = [&"jump"]
	# Its presses pile up, unless it drops them.
	var stalled := TickInput.new()
	stalled.actions = [&"jump"]
	stalled.tick_source = TickInput.TICK_MANUAL
	var coyote := CoyoteTimer.new()
	coyote.contact = CoyoteTimer.CONTACT_MANUAL
	combo.performed.connect(func() -> void: coyote.grounded = not coyote.grounded)
	var recorder := InputRecorder.new()
	recorder.keep_seconds = 30.0
	for node: Node in [InputBuffer.new(), ship, combo, ticking, stalled, coyote, recorder]:
		add_child(node)
	add_child(InputTimeline.new())
	recorder.start()


func _send_events(frame: int) -> void:
	var at := Vector2(100 + frame % 400, 200)
	# Some phones never use a finger's index twice.
	var finger := frame * 2
	var events: Array[InputEvent] = [
		Events.key(KEY_SPACE, true),
		Events.key(KEY_SPACE, false),
		Events.trigger(frame % 10 / 10.0),
		Events.mouse_move(),
		Events.touch(at, true, finger),
		Events.touch(at * 1.5, true, finger + 1),
		Events.drag(at + Vector2.ONE, finger),
		Events.touch(at, false, finger),
		Events.drag(at * 1.6, finger + 1),
		Events.touch(at * 1.6, false, finger + 1),
	]
	for event in events:
		Events.deliver(event)


func _resident_kib() -> int:
	var status := FileAccess.open(STATUS, FileAccess.READ).get_buffer(4096).get_string_from_ascii()
	return status.get_slice("VmRSS:", 1).get_slice("kB", 0).to_int()
