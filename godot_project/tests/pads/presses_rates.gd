extends "pad_support.gd"
## Buttons, triggers, hats and sticks, as Godot's driver reports them.

const HAT_MASKS := {"1": 12, "2": 4, "3": 6, "4": 8, "5": 0, "6": 2}


func test_a_tap() -> void:
	await in_both_modes(_tap)


func test_a_press_comes_in_the_same_step_as_in_input_and_waits_as_long() -> void:
	var windows := []
	await in_both_modes(func(): windows.append(await _time_a_press()))
	expect(windows[1], windows[0], "steps for which the press waits, without accumulated input")


func test_the_game_gets_each_event_once_and_in_order() -> void:
	await in_both_modes(_log_events)


func test_a_trembling_trigger_pull_is_one_press() -> void:
	var seen := tally()
	await pads("plug 0")
	for pull in [0.05, 0.19, 0.22, 0.18, 0.23, 0.6, 1.0, 0.7, 0.21, 0.18, 0.22, 0.0]:
		await pads("axis 0 5 %f" % (pull * 2 - 1), 2)
	await steps(6)
	expect_presses(seen, 1)
	expect_held(seen, false, "at the end")


func test_taps_within_one_frame() -> void:
	await in_both_modes(_tap_within_frames)


func test_a_trigger_that_rests_at_minus_one_is_no_press() -> void:
	for kind in ["pad", "xbox", "raw"]:
		var seen := tally()
		await pads("plug 0 %s; axis 0 5 -1" % kind, 9)
		expect_presses(seen, 0, kind + ": presses")
		for order in ["axis 0 5 1", "axis 0 5 -1", "unplug 0"]:
			await pads(order, 9)
		expect_presses(seen, 1, kind + ": presses")
		seen.free()


func test_what_is_held_as_a_pad_comes_counts_as_in_input() -> void:
	for kind in ["pad", "xbox"]:
		for hold in [["button 0 0 1", "button 0 0 0"], ["axis 0 5 1", "axis 0 5 -1"]]:
			var seen := tally(&"jump", 0)
			await pads("plug 0 %s; %s" % [kind, hold[0]], 9)
			var is_held := Input.is_action_pressed(&"jump")
			expect_held(seen, is_held, "as in Input")
			for order in [hold[1], hold[0], hold[1]]:
				await pads(order, 9)
			expect_presses(seen, int(is_held) + 1)
			expect_held(seen, false, "at the end")
			seen.free()
			await pads("unplug 0", 9)


func test_motions_on_a_hat_a_dpad_and_a_stick() -> void:
	var queue: InputQueue = add(InputQueue.new())
	var motions := {"dragon": "6 2 3 fire", "fireball": "2 3 6 fire", "boom": "[4] 6 fire"}
	for move: String in motions:
		add(InputCombo.new(), {"name": move, "steps": motions[move].split(" ")}, queue)
	var moves := watch(queue, "consumed")
	reader(func(): queue.consume())
	await pads("plug 0 xbox; plug 1")
	var plays := {"2 3 6f": &"fireball", "6 2 3f": &"dragon", "1:60 6f": &"boom", "2 5:20 6f": null}
	for way: Callable in [_on_hat, _on_dpad, _on_stick]:
		for play: String in plays:
			moves.clear()
			for part in (play + " 5:40").split(" "):
				var fire := "; button %d 2 %d" % [int(way != _on_hat), int("f" in part)]
				var length := int(part.get_slice(":", 1)) if ":" in part else 3
				await pads(way.call(HAT_MASKS[part[0]]) + fire, length)
			expect(
				moves, [[plays[play]]] if plays[play] else [], "%s %s" % [way.get_method(), play]
			)


func test_down_and_then_forward_passes_the_diagonal_on_every_control() -> void:
	var performed := watch(add(InputCombo.new(), {"steps": ["2", "3", "6", "fire"]}), "performed")
	await pads("plug 0 xbox; plug 1")
	for way: Callable in [_on_hat, _on_dpad, _on_stick]:
		performed.clear()
		for order in [way.call(HAT_MASKS["2"]), way.call(HAT_MASKS["6"]), "button 1 2 1"]:
			await pads(order, 3)
		await pads(way.call(0) + "; button 1 2 0", 40)
		expect(performed.size(), 1, "fireballs " + way.get_method())


func test_a_hat_and_a_stick_give_clean_turns() -> void:
	await pads("plug 0 xbox")
	var hat := ["hat 0 0 4", "hat 0 0 2", "hat 0 0 8", "hat 0 0 0"]
	var tilts := ["axis 0 1 1", "axis 0 0 1; axis 0 1 0", "axis 0 0 -1", "axis 0 0 0"]
	for ways in [InputDirection.WAYS_FOUR, InputDirection.WAYS_EIGHT]:
		var turns := watch(add(InputDirection.new(), {"ways": ways}), "turned")
		for order: String in hat + tilts:
			await pads(order, 9)
		var wanted := [[Vector2i.DOWN], [Vector2i.RIGHT], [Vector2i.LEFT]]
		expect(turns, wanted + wanted, "turns")


func _tap() -> void:
	var seen := tally()
	await pads("plug 0")
	await pads("button 0 0 1")
	expect_held(seen, true, "down")
	await pads("button 0 0 0")
	expect_held(seen, false, "up")
	expect_presses(seen, 1)


func _tap_within_frames() -> void:
	var seen := tally()
	await pads("plug 0")
	await pads("button 0 0 1; sync; button 0 0 0", 30)
	await pads("axis 0 5 1; sync; axis 0 5 -1", 30)
	expect_presses(seen, 2)
	await pads("button 0 0 1; sync; button 0 0 0; sync; button 0 0 1; sync; button 0 0 0", 12)
	expect([seen.counts.tick, seen.counts.double_tap], [4, 1], "ticks, double taps")


## Returns for how many steps the press waited.
func _time_a_press() -> int:
	var buffer: InputBuffer = add(InputBuffer.new())
	var input: TickInput = add(TickInput.new())
	var rows := []
	var look := func():
		var in_input := Input.is_action_just_pressed(&"jump")
		rows.append([in_input, buffer.is_buffered(), input.is_action_just_pressed(&"jump")])
	reader(look)
	await pads("plug 0")
	await pads("button 0 0 1", 30)
	var busy := rows.filter(func(row): return true in row)
	expect(busy.front(), [true, true, true], "in the first step: Input, a buffer, a tick")
	return busy.size()


func _log_events() -> void:
	var script := GDScript.new()
	script.source_code = (
		"extends Node\nvar events := []\n"
		+ "func _unhandled_input(event): events.append([event.button_index, event.pressed])"
	)
	script.reload()
	tally()
	await pads("plug 0")
	var game: Node = add(script.new())
	await pads("button 0 0 1; sync; button 0 2 1; sync; button 0 0 0")
	expect(game.events, [[0, true], [2, true], [0, false]], "the game's events")


func _on_hat(mask: int) -> String:
	return "hat 0 0 %d" % mask


func _on_dpad(mask: int) -> String:
	var buttons := [mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3]
	return "button 1 11 %d; button 1 14 %d; button 1 12 %d; button 1 13 %d" % buttons


func _on_stick(mask: int) -> String:
	var to := Vector2((mask >> 1 & 1) - (mask >> 3), (mask >> 2 & 1) - (mask & 1)).normalized()
	return "axis 1 0 %f; axis 1 1 %f" % [to.x, to.y]
