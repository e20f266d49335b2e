extends "res://tests/replays/small_game.gd"
## An exact recording of two pads, one of which is unplugged, replays with no pad at all.

## `n` has each player's place, jumps and shots. `%s` is whether input is accumulated.
const TWO_PLAYERS := """var nodes := []
func _ready():
	Input.use_accumulated_input = %s
	n = PackedFloat32Array([0, 0, 0, 0, 0, 0])
	InputMap.add_action("right", 0.2)
	var tilt := InputEventJoypadMotion.new()
	tilt.device = -1
	tilt.axis_value = 1.0
	InputMap.action_add_event("right", tilt)
	var button := InputEventJoypadButton.new()
	button.device = -1
	InputMap.action_add_event("jump", button)
	for device in 2:
		nodes.append([TickInput.new(), InputBuffer.new(), InputBuffer.new()])
		nodes[device][2].trigger = InputBuffer.TRIGGER_RELEASE
		for node in nodes[device]:
			node.device = device
			add_child(node)
func _physics_process(_delta):
	for device in 2:
		n[device * 3] += nodes[device][0].get_action_strength("right")
		n[device * 3 + 1] += int(nodes[device][1].consume())
		n[device * 3 + 2] += int(nodes[device][2].consume())
func _exit_tree():
	print("players ", [n[0] > 5, n[1], n[2], n[3] > 5, n[4], n[5]])
func pads(orders):
	var file := FileAccess.open(OS.get_environment("PADS_FILE"), FileAccess.READ_WRITE)
	file.seek_end()
	file.store_line(orders.replace("; ", "\\n"))
"""
## By frame. The second pad leaves with its button down and its stick pushed.
const ORDERS := {
	2: "plug 0; plug 1 xbox",
	8: "button 0 0 1; axis 0 0 0.6",
	12: "button 1 0 1; axis 1 0 1",
	16: "button 0 0 0; button 1 0 0",
	24: "button 0 0 1; sync; button 0 0 0; button 1 0 1",
	32: "unplug 1",
	40: "axis 0 0 0",
}
const TALLY := "players [true, 2.0, 2.0, true, 2.0, 1.0]"


func test_with_accumulated_input() -> void:
	_record_and_replay(true)


func test_without_accumulated_input() -> void:
	_record_and_replay(false)


func _record_and_replay(accumulates: bool) -> void:
	var moves := {}
	for frame: int in ORDERS:
		moves[frame] = 'get_tree().current_scene.pads("%s")' % ORDERS[frame]
	write("pads.txt", "")
	OS.set_environment("PADS_FILE", in_project("pads.txt"))
	OS.set_environment("LD_PRELOAD", OS.get_environment("PADS_LIBRARY"))
	var live := record(TWO_PLAYERS % accumulates, moves, 50)
	OS.unset_environment("LD_PRELOAD")
	expect_in(live, TALLY)
	expect(values().size() > 20, true, "the watched value changes in most steps")
	expect_in_sync()
