extends "res://tests/nodes/move_support.gd"
## A queue listens for all its moves, in one way.

const TWO := {"Dodge": &"jump", "Punch": &"fire"}


func test_a_move_that_polls_does_not_make_two_moves_of_one_press() -> void:
	var sprint := {"trigger": InputBuffer.TRIGGER_HOLD, "hold_time": 0.1, "poll_input": true}
	var taken := taken_from(queue_of({"Sprint": sprint, "Release": ["]jump["]}))
	await play("5j:10 5:40")
	expect(taken, ["Sprint"], "moves")


func test_a_queued_move_is_neither_fed_nor_advanced_nor_restored() -> void:
	var input: TickInput = add(TickInput.new())
	var mistakes := [
		func(move): move.feed(key_event(KEY_SPACE)),
		func(move): move.feed_tick(input),
		func(move): move.advance(9.0),
		func(move): move.state = move.state,
	]
	for mistake: Callable in mistakes:
		var queue := queue_of(TWO)
		var dodge := queue.get_child(0)
		dodge.name = culprit()
		queue.get_child(1).press()
		range(3).map(func(_i): mistake.call(dodge))
		expect([dodge.is_buffered(), queue.consume()], [false, &"Punch"], "afterwards")
		await play("5j 5")
		expect(dodge.is_buffered(), true, "a live press")
		queue.free()


func test_a_move_that_disagrees_is_told_to_use_a_second_queue() -> void:
	for setting in [
		{"device": 3},
		{"clock": InputCombo.CLOCK_MANUAL},
		{"socd": InputCombo.SOCD_LAST},
		{"vertical_actions": ["down", "up"]},
	]:
		var queue := queue_of({"Lunge": ["6+fire"], "Low": ["2+fire"]})
		with(queue.get_child(1), setting)
		expect_logged("use a second queue")
		await play("2 2f 5")
		expect(drained(queue), ["Low"], "with %s" % setting)
		queue.free()


func test_the_queue_follows_a_new_first_move() -> void:
	var queue := queue_of(TWO, {}, {"device": 3})
	var dodge := queue.get_child(0)
	await play("5f 5")
	expect(drained(queue), [], "keys, for a pad's queue")
	queue.get_child(1).device = InputBuffer.DEVICE_ANY
	dodge.free()
	await frames()
	await play("5f 5")
	expect(drained(queue), ["Punch"], "without the pad's move")


func test_each_move_waits_on_its_own_clock() -> void:
	var queue := queue_of(TWO, {"policy": InputQueue.POLICY_ORDER}, {"buffer_time": 0.1})
	queue.get_child(1).clock = InputBuffer.CLOCK_UNSCALED
	Engine.time_scale = 0.25
	await play("5jf 5:9")
	Engine.time_scale = 1.0
	expect(drained(queue), ["Dodge"], "moves")


func test_a_script_on_the_queue_feeds_it() -> void:
	var script := GDScript.new()
	script.source_code = "extends InputQueue\nfunc _unhandled_input(event):\n\tfeed(event)"
	script.reload()
	var queue: InputQueue = add(script.new(), {"policy": InputQueue.POLICY_ORDER})
	add(InputBuffer.new(), {"name": "Jump"}, queue)
	await play("5j:1 5:1")
	expect(drained(queue), ["Jump"], "moves")


func test_only_the_queue_gets_events_until_a_move_leaves() -> void:
	var queue := queue_of(TWO)
	var dodge := queue.get_child(0)
	expect(dodge.is_processing_unhandled_input(), false, "in the queue")
	dodge.reparent(self)
	await play("5j")
	expect([dodge.consume(), queue.peek()], [true, &""], "outside it")


func test_a_digit_is_a_direction_whatever_the_input_map_has() -> void:
	InputMap.add_action(&"2")
	var queue := queue_of({"Fireball": FIREBALL, "Punch": &"fire"})
	await play("2 3 6 6f")
	expect(drained(queue), ["Fireball"], "moves")
	InputMap.erase_action(&"2")


func test_a_handler_and_consume_with_share_one_press() -> void:
	var buffer: InputBuffer = add(InputBuffer.new(), {"poll_input": true})
	var coyote: CoyoteTimer = add(CoyoteTimer.new(), {"grounded": true})
	var uses := []
	buffer.buffered.connect(func(): uses.append(buffer.consume()))
	await frames(3)
	Input.action_press(&"jump")
	uses.append(coyote.consume_with(buffer))
	await frames(3)
	expect(uses.count(true), 1, "uses")
