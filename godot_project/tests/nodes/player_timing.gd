extends "res://tests/nodes/move_support.gd"
## The player's own timing, whatever the game's, and what clear() does to an event on its way.

const TAP := {"trigger": InputBuffer.TRIGGER_TAP}
const HOLD := {"trigger": InputBuffer.TRIGGER_HOLD}
const REPEAT := {"trigger": InputBuffer.TRIGGER_REPEAT}


class Dialogue:
	extends Node
	var closed: Callable

	func _unhandled_input(event: InputEvent) -> void:
		if event.is_pressed():
			closed.call()


func test_clear_drops_the_event_that_is_being_delivered() -> void:
	var queue := queue_of({"Jump": &"jump", "Tap": TAP, "Combo": ["jump"]})
	var nodes := [TAP, HOLD, REPEAT, {}].map(func(each): return add(InputBuffer.new(), each))
	nodes += [add(InputCombo.new(), {"steps": ["jump"]}), add(InputDirection.new()), queue]
	var dialogue = add(Dialogue.new(), {"closed": func(): nodes.map(func(node): node.clear())})
	var taken := []
	reader(func(): taken.append_array(nodes.filter(func(node): return !!node.consume())))
	await play("5j:2 5 5j:30 5 6 5")
	expect(taken, [], "taken")
	dialogue.free()
	await play("5j:2 5 5j:30 5 6 5")
	expect(nodes.all(taken.has), true, "each node, after the dialogue")


func test_clearing_one_queued_move_leaves_the_event_to_the_others() -> void:
	var queue := queue_of({"Jump": &"jump", "Confirm": &"jump"})
	add(Dialogue.new(), {"closed": queue.get_child(0).clear})
	await play("5j")
	expect(drained(queue), ["Confirm"], "moves")


func test_taps_holds_repeats_and_combos_ignore_the_time_scale() -> void:
	var counts := []
	for scale in [1.0, 0.0, 0.25, 3.0]:
		var nodes := [TAP, HOLD, REPEAT].map(func(each): return add(InputBuffer.new(), each))
		var seen := nodes.map(func(buffer): return watch(buffer, "buffered"))
		for combo_steps in [FIREBALL, ["[jump]", "]jump["]]:
			nodes.append(add(InputCombo.new(), {"steps": combo_steps}))
			seen.append(watch(nodes[-1], "performed"))
		Engine.time_scale = scale
		await play("5j:10 5 5j:26 5 5j:50 5 2:9 3:9 6:9 6f 5 2 3:20 6 6f 5")
		Engine.time_scale = 1.0
		counts.append(seen.map(func(each): return each.size()))
		nodes.map(func(node): node.free())
	expect(counts, counts.map(func(_each): return [1, 2, 19, 1, 1]), "counts")


func test_a_press_has_its_direction_after_a_hit_stop_and_after_being_held_back() -> void:
	var aim: InputDirection = add(InputDirection.new(), {"ways": InputDirection.WAYS_EIGHT})
	var queue := queue_of({"Throw": ["fire+jump"], "Dash": &"fire", "Jump": &"jump"})
	var dash := queue.get_child(1)
	for scale in [0.0, 0.25, 1.0]:
		Engine.time_scale = scale
		await play("9:10 9f:2 4f:6" if scale else "9:10 9f:2 4:30")
		Engine.time_scale = 1.0
		expect(queue.consume(), &"Dash", "the move")
		expect(aim.get_past_direction(dash.get_last_wait()), Vector2i(1, -1), "at %s" % scale)
		await play("5:12")


func test_two_keys_three_steps_apart_are_one_turn() -> void:
	var direction: InputDirection = add(InputDirection.new(), {"ways": InputDirection.WAYS_EIGHT})
	var turns := []
	reader(func(): turns.append(direction.consume()))
	await play("8:3 9:6 6:3 5:10")
	expect(turns.filter(func(turn): return !!turn), [Vector2i(1, -1)], "turns")
	turns.clear()
	await play("8:9")
	expect(turns.find(Vector2i.UP) in [3, 4], true, "a lone key's step")


func test_a_hold_waits_while_it_is_held_and_no_longer() -> void:
	var sprint: InputBuffer = add(InputBuffer.new(), HOLD)
	await play("5j:60")
	expect([sprint.consume(), sprint.consume()], [true, false], "a second into the hold")
	await play("5 5j:60")
	var seen := []
	reader(func(): seen.append(sprint.is_buffered()))
	await play("5")
	expect(seen.has(true), false, "after a long hold")
	await play("5j:17 5:2")
	expect(sprint.consume(), true, "within its buffer_time")


func test_a_repeat_ends_with_its_key_but_a_press_does_not() -> void:
	var buffer: InputBuffer = add(InputBuffer.new(), REPEAT.merged({"buffer_time": 1.0}))
	await play("5j:1")
	expect(buffer.consume(), true, "the press")
	await play("5j:30 5:1")
	expect(buffer.consume(), false, "a repeat after the release")
	await play("5j:30 5:1")
	expect([buffer.consume(), buffer.consume()], [true, false], "a press that nobody had taken")


func test_a_time_within_half_a_millisecond_of_whole_steps_is_those_steps() -> void:
	for row in [[0.017, 1], [0.018, 2], [0.067, 4], [0.033, 2]]:
		var buffer: InputBuffer = add(InputBuffer.new(), {"buffer_time": row[0]})
		var seen := []
		reader(func(): seen.append(buffer.is_buffered()))
		await play("5j:1 5:8")
		expect(seen.count(true), row[1], "steps of %s" % row[0])
