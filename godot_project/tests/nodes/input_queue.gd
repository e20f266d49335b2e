extends "res://tests/nodes/move_support.gd"
## Which move an InputQueue gives, and what becomes of the others.

const TWO := {"Dodge": &"jump", "Punch": &"fire"}
const THROWS := {"Throw": ["fire+jump"], "Punch": &"fire", "Kick": &"jump"}
const SPECIALS := {
	"Dragon": DRAGON, "Fireball": FIREBALL, "Dash": ["6", "5", "6"], "Punch": &"fire"
}
const ORDER := {"policy": InputQueue.POLICY_ORDER}
## Moves, what the player does, and what comes of it under each policy.
const PLAYS := [
	[TWO, "5j 5f", [["Punch"], ["Dodge"], ["Dodge", "Punch"]]],
	[TWO, "5f 5 5f 5j 5f", [["Punch"], ["Dodge"], ["Punch", "Punch", "Dodge"]]],
	[SPECIALS, "6 2 3 6 6f", [["Dragon"], ["Dragon"], ["Dragon"]]],
	[SPECIALS, "6 5 6f", [["Punch"], ["Dash"], ["Dash", "Punch"]]],
	[THROWS, "5f:2 5fj", [["Throw"], ["Throw"], ["Throw"]]],
	[THROWS, "5f:5 5fj:5", [["Kick"], ["Punch"], ["Punch", "Kick"]]],
]


func test_the_policy_chooses() -> void:
	await _expect_plays({})


func test_moves_that_poll_give_the_same() -> void:
	await _expect_plays({"poll_input": true})


func test_the_queue_polls_if_any_move_does() -> void:
	await _expect_plays({}, func(queue): queue.get_child(-1).poll_input = true)


func test_a_long_list_gives_the_same_wherever_its_moves_stand() -> void:
	for count in [62, 70]:
		var lengthen := func(queue):
			for i in count:
				queue.move_child(add(InputCombo.new(), {"steps": ["8", "8", "jump"]}, queue), 0)
		await _expect_plays({}, lengthen)


func test_in_one_tick_the_highest_is_newest_and_oldest() -> void:
	for policy in 3:
		var queue := queue_of(TWO, {"policy": policy}, MANUAL)
		drive_by_ticks(queue)
		await play("5fj 5")
		expect(
			drained(queue), ["Dodge", "Punch"] if policy == 2 else ["Dodge"], "policy %d" % policy
		)


func test_events_fed_to_the_queue_are_one_entry_each() -> void:
	var queue := queue_of({"Double": ["fire", "fire"], "Punch": &"fire"}, ORDER, MANUAL)
	var event := key_event(KEY_X)
	for pressed in [true, false, true]:
		event.pressed = pressed
		queue.feed(event)
	expect(drained(queue), ["Punch", "Double"], "moves")


func test_the_latest_wins_also_within_a_frame() -> void:
	var queue := queue_of(TWO)
	for order in [[KEY_SPACE, KEY_X, "Punch"], [KEY_X, KEY_SPACE, "Dodge"]]:
		tap(order[0])
		tap(order[1])
		await steps(2)
		expect(drained(queue), [order[2]], "moves")


func test_only_allowed_moves_are_given_and_the_others_wait() -> void:
	var queue := queue_of(SPECIALS)
	await play("2 3 6 6f")
	var before := queue.state
	for allowed in [[], [&"Dragon"], PackedStringArray(["Dash"])]:
		expect([queue.consume(allowed), queue.state], [&"", before], "with %s" % [allowed])
	expect([queue.peek(null), queue.peek(["Punch"])], [&"Fireball", &"Punch"], "peeks")
	expect([queue.consume([&"Punch", &"Dragon"]), queue.consume()], [&"Punch", &""], "one press")
	await play("5 5f:40")
	expect(queue.consume(), &"", "after its buffer_time")


func test_a_press_waits_for_a_chord_with_its_whole_window() -> void:
	for buffer_time in [0.0, 0.1]:
		var queue := queue_of(THROWS, {}, {"buffer_time": buffer_time})
		var seen := []
		var stepper := reader(func(): seen.append([queue.peek(), queue.peek([&"Punch"])]))
		await play("5f:20 5")
		var first := seen.find([&"", &"Punch"])
		expect(seen.find([&"Punch", &"Punch"]) - first, 3, "steps of waiting")
		expect(seen.count([&"Punch", &"Punch"]), 6 if buffer_time else 1, "steps on offer")
		stepper.free()


func test_a_chord_takes_its_presses_and_their_holds() -> void:
	var moves := THROWS.merged({"Sprint": {"trigger": 3}, "Roll": {"trigger": 2}})
	var taken := taken_from(queue_of(moves))
	await play("5f:2 5fj:30 5:10 5j:1 5fj:2 5:10 5f:10")
	expect(taken, ["Throw", "Throw", "Punch"], "moves")


func test_a_press_that_was_taken_is_no_part_of_a_chord() -> void:
	var queue := queue_of(THROWS)
	await play("5f:1")
	expect(queue.consume([&"Punch"]), &"Punch", "where no throw is allowed")
	await play("5fj:5")
	expect(drained(queue), ["Kick"], "moves")


func test_each_repeat_runs_out_by_itself_and_one_beyond_the_capacity_never_waits() -> void:
	var queue := queue_of(TWO, ORDER.merged({"capacity": 2}))
	var seen := journal(queue.get_node("Punch"), ["buffered", "expired"])
	await play("5f 5:9 5f 5 5f 5:12")
	expect(seen, ["buffered", "buffered", "expired"], "signals")
	expect(drained(queue), ["Punch"], "moves")


func test_the_winner_and_then_the_queue_emit_consumed() -> void:
	var queue := queue_of(TWO)
	var seen := []
	for node: Node in queue.get_children() + [queue]:
		node.consumed.connect(func(...arguments): seen.append([node] + arguments))
	await play("5j 5f")
	queue.consume()
	expect(seen, [[queue.get_node("Punch")], [queue, &"Punch"]], "signals")
	expect(queue.get_node("Dodge").is_buffered(), false, "the loser waits")


func test_a_move_still_works_by_itself() -> void:
	var queue := queue_of(TWO)
	var dodge: InputBuffer = queue.get_node("Dodge")
	await play("5j")
	expect([dodge.is_held(), dodge.consume(), queue.peek()], [true, true, &""], "held, taken, left")
	await play("5")
	expect(dodge.is_held(), false, "held after the release")
	dodge.press()
	await steps(32)
	expect(queue.peek(), &"", "after a call's buffer_time")
	dodge.enabled = false
	await play("5f 5j")
	expect(drained(queue), ["Punch"], "with the later move disabled")


func test_frozen_and_clear_are_for_all_moves() -> void:
	var queue := queue_of(SPECIALS, {"frozen": true})
	await play("2 3 6 6f 5:60")
	expect(queue.peek(), &"Fireball", "after a hit-stop")
	queue.frozen = false
	await play("5:31")
	expect(queue.peek(), &"", "after its buffer_time")
	await play("5f 2 3 6")
	queue.clear()
	expect(queue.peek(), &"", "after clear()")
	await play("6f")
	expect(queue.peek(), &"Punch", "after the last step of a cleared motion")


func test_moves_may_come_go_and_change_places_while_they_wait() -> void:
	var queue := queue_of(TWO, {"policy": InputQueue.POLICY_PRIORITY})
	var punch: InputBuffer = queue.get_node("Punch")
	add(Timer.new(), {}, queue)
	await play("5fj 5")
	queue.move_child(punch, 0)
	punch.name = "Jab"
	expect(queue.peek([&"Jab", &"Dodge"]), &"Jab", "moved up and renamed")
	punch.reparent(self)
	expect([queue.peek(), punch.consume()], [&"Dodge", true], "taken out")
	queue.get_node("Dodge").free()
	await play("5f 5")
	expect([queue.peek(), punch.is_buffered()], [&"", true], "with no moves")
	punch.reparent(queue)
	queue.reparent(add(Node.new()))
	expect(drained(queue), ["Jab"], "put back")
	await play("5f")
	expect(drained(queue), ["Jab"], "a new press")


func test_a_handler_may_consume_or_free_anything() -> void:
	for signal_name in ["buffered", "consumed"]:
		for victim in [^".", ^"Punch", ^"Fireball"]:
			var queue := queue_of(SPECIALS)
			var node := queue.get_node(victim)
			queue.get_node("Punch").connect(signal_name, func(): queue.peek())
			queue.get_node("Punch").connect(signal_name, node.queue_free)
			await play("5f")
			if is_instance_valid(queue):
				queue.consume()
			await play("5")
			expect(is_instance_valid(node), false, "%s freed in %s" % [victim, signal_name])
	var last := queue_of(TWO)
	last.get_node("Punch").consumed.connect(func(): last.get_node("Dodge").free())
	await play("5j 5f")
	expect(last.consume(), &"Punch", "with a sibling freed at once")


func test_a_script_on_the_queue_changes_no_timing() -> void:
	var script := GDScript.new()
	script.source_code = "extends InputQueue\nfunc _physics_process(delta):\n\tadvance(delta)"
	script.reload()
	var queue: InputQueue = add(script.new())
	add(InputBuffer.new(), {}, queue)
	var seen := []
	reader(func(): seen.append(queue.peek()))
	await play("5j:20")
	expect(seen.size() - seen.count(&""), 9, "steps that see the press")


func test_it_sleeps_with_its_moves() -> void:
	var queue := queue_of(SPECIALS.merged({"Boom": ["[4]", "6", "fire"]}))
	for keys in ["5", "2:40", "4:90", "2 3 6 6f 5:40"]:
		await play(keys)
		var nodes := queue.get_children() + [queue]
		expect(nodes.filter(func(node): return node.is_physics_processing()), [], "after " + keys)


func test_a_motion_comes_out_after_a_long_walk_without_a_button() -> void:
	var queue := queue_of({"Boom": ["[4]", "6", "fire"]}.merged(SPECIALS))
	bind_pad()
	for way in [by_keys, by_dpad, by_stick]:
		controller = way
		for row in [["2 3 6 6f", "Fireball"], ["1:30 4:30 6 6f", "Boom"], ["2 3 6:30 6f", "Punch"]]:
			await play("4:1 7:1 8:1 5:1 ".repeat(100) + row[0] + " 5:1")
			expect(drained(queue), [row[1]], "%s %s" % [way.get_method(), row[0]])


func test_a_motion_that_is_under_way_is_in_the_state() -> void:
	var queue := queue_of(SPECIALS)
	await play("2 3 6")
	var halfway := queue.state
	queue.clear()
	await play("6f 6:1")
	expect(drained(queue), ["Punch"], "after clear()")
	queue.state = halfway
	await play("6f 5:30")
	expect(queue.get_node("Fireball").get_last_wait() > 0.0, true, "a fireball was made")


func test_a_mistake_gets_one_warning() -> void:
	var mistakes := [
		func(queue): queue.policy = 3,
		func(queue): queue.capacity = 0,
		func(queue): queue.consume(7),
		func(queue): queue.peek([1]),
		func(queue): queue.peek([&"Pnuch"]),
		func(queue): queue.feed(null),
		func(queue): queue.feed_tick(null),
		func(queue): queue.advance(NAN),
		func(queue): queue.state = PackedByteArray([1]),
	]
	for mistake: Callable in mistakes:
		var queue := queue_of(TWO, {"name": culprit()})
		queue.get_node("Punch").press()
		range(3).map(func(_i): mistake.call(queue))
		expect([queue.policy, queue.capacity, queue.consume()], [0, 3, &"Punch"], "afterwards")


func _expect_plays(common: Dictionary, change := func(_queue): pass) -> void:
	for row in PLAYS:
		var queues := range(3).map(
			func(policy): return queue_of(row[0], {"policy": policy}, common)
		)
		queues.map(change)
		await play(row[1] + " 5:1")
		expect(queues.map(drained), row[2], row[1])
		queues.map(func(queue): queue.free())
