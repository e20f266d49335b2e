extends "res://tests/docs/pages.gd"
## Virtual pads that come through Godot's own driver. `cargo xtask test --suite pads` provides them.
##
## A test sends orders, separated by "; ". Godot polls them in the next frame, and with accumulated
## input its events come a frame after that. SLOT is 0 to 7, and is not Godot's number for the pad.
##
##     plug SLOT [pad|xbox|raw]   "pad" has Godot's button and axis numbers. "xbox" has a hat, and
##                                its triggers on axes 2 and 5. "raw" has no mapping.
##     unplug SLOT
##     button SLOT INDEX 0|1      What is set in the frame of `plug` is held as Godot opens the pad.
##     axis SLOT INDEX VALUE      From -1 to 1. A trigger rests at -1.
##     hat SLOT 0 MASK            1 is up, 2 right, 4 down and 8 left.
##     sync                       The orders of one frame are one report, and this starts another.

const Tally := preload("res://tests/nodes/tally.gd")

const ANY := InputBuffer.DEVICE_ANY


func _ready() -> void:
	bind_pad()
	var fire = with(InputEventJoypadButton.new(), {"device": -1, "button_index": JOY_BUTTON_X})
	InputMap.action_add_event(&"fire", fire)
	InputMap.add_action(Tally.PROBE)


func let_go() -> void:
	super()
	_order("unplug 0; unplug 1")


func pads(orders: String, then_steps := 6) -> void:
	_order(orders)
	await steps(then_steps)
	if orders.begins_with("plug") and Input.get_connected_joypads().is_empty():
		failures.append("no pad came. This needs a Godot that links libSDL3.so, as Debian's does")


## Calls `play` with accumulated input, as Godot has by default, and then without.
func in_both_modes(play: Callable) -> void:
	for accumulates in [true, false]:
		Input.use_accumulated_input = accumulates
		var known := failures.size()
		await play.call()
		for i in range(known, failures.size()):
			failures[i] += " (accumulated input: %s)" % accumulates
		for child in get_children():
			child.free()
		await pads("unplug 0; unplug 1", 9)


func tally(action_name := &"jump", device := ANY) -> Tally:
	return add(Tally.new(), {"action": action_name, "device": device})


func expect_presses(seen: Tally, count: int, what := "presses") -> void:
	var counts := seen.counts.duplicate()
	counts.erase("chord")
	counts.erase("double_tap")
	var wrong := counts.keys().filter(func(kind): return counts[kind] != count)
	expect(wrong, [], "%s of %s are not %d, in %s" % [what, seen, count, counts])


func expect_held(seen: Tally, is_held: bool, what: String) -> void:
	var answers := seen.held()
	var wrong := answers.keys().filter(func(kind): return answers[kind] != is_held)
	expect(wrong, [], "%s: %s, %s" % [what, seen, "not held" if is_held else "stuck"])


func _order(orders: String) -> void:
	var file := FileAccess.open(OS.get_environment("PADS_FILE"), FileAccess.READ_WRITE)
	file.seek_end()
	file.store_line(orders.replace("; ", "\n"))
