extends "res://tests/nodes/exercise.gd"
## Godot's own switches for a node's callbacks work on the addon's nodes.

const SWITCHES := ["set_process_input", "set_process_unhandled_input", "set_physics_process"]
const MOVES_OF_A_QUEUE := [&"InputBuffer", &"InputCombo"]


func test_a_move_is_silenced_by_itself_and_a_queued_one_by_its_queue() -> void:
	for type: StringName in MOVES_OF_A_QUEUE:
		var queue = add(InputQueue.new())
		var queued = add(ClassDB.instantiate(type), SETUPS[type].merged({"name": "Jump"}), queue)
		var alone = spawn(type)
		for is_on in [false, true]:
			for node in [alone, queue]:
				node.set_process_unhandled_input(is_on)
			queued.set_process_unhandled_input(not is_on)
			tap()
			await steps(2)
			expect(alone.consume(), is_on, "%s alone, on: %s" % [type, is_on])
			expect(queue.consume(), &"Jump" if is_on else &"", "%s queued" % type)


func test_a_silenced_node_stays_silent_when_its_settings_change() -> void:
	var buffer = spawn(&"InputBuffer")
	buffer.set_process_unhandled_input(false)
	with(buffer, {"enabled": false, "clock": InputBuffer.CLOCK_MANUAL})
	with(buffer, {"enabled": true, "clock": InputBuffer.CLOCK_PHYSICS})
	buffer.reparent(self)
	tap()
	await frames()
	expect(buffer.is_buffered(), false, "buffered")


func test_switching_every_callback_off_and_on_again_doubles_nothing() -> void:
	var types := SETUPS.keys()
	var thawed := types.map(func(type): return spawn(type, _slow(type)))
	var plain := types.map(func(type): return spawn(type, _slow(type)))
	for is_on in [false, true]:
		for node: Node in thawed:
			for switch: String in SWITCHES:
				node.get_parent().propagate_call(switch, [is_on])
		await steps(2)
	var seen := thawed.map(timed_journal)
	var wanted := plain.map(timed_journal)
	await exercise()
	for i in types.size():
		expect(seen[i], wanted[i], "signals of " + types[i])
		expect(thawed[i].get_parent().position, plain[i].get_parent().position, "the parent")


func test_switching_on_does_not_start_a_manual_node() -> void:
	var manual := {"clock": InputBuffer.CLOCK_MANUAL}
	var buffer = spawn(&"InputBuffer", manual)
	var coyote = spawn(&"CoyoteTimer", manual.merged({"grounded": true}))
	var input = spawn(&"TickInput", {"tick_source": TickInput.TICK_MANUAL})
	var seen := [journal(buffer, ["buffered", "expired"]), watch(input, "ticked")]
	buffer.press()
	coyote.grounded = false
	for switch: String in SWITCHES:
		propagate_call(switch, [true])
	tap()
	await steps(30)
	expect(seen, [["buffered"], []], "signals")
	expect(coyote.is_open(), true, "the grace time")


func test_a_busy_node_stands_still_without_its_physics_callback() -> void:
	var buffer = spawn(&"InputBuffer")
	var follow = spawn(&"TouchFollow", _slow(&"TouchFollow"))
	var input = spawn(&"TickInput")
	tap()
	touch(0, A)
	await steps(2)
	var ticks := watch(input, "ticked")
	var read := func(): return [buffer.time_left, follow.get_parent().position, ticks.size()]
	for node: Node in [buffer, follow, input]:
		node.set_physics_process(false)
	var before: Array = read.call()
	await steps(20)
	expect(read.call(), before, "while off")
	for node: Node in [buffer, follow, input]:
		node.set_physics_process(true)
	await steps(1)
	expect_near(buffer.time_left, before[0] - STEP, "the window after one step", 1e-6)
	expect_near(follow.get_parent().position.distance_to(before[1]), 600 * STEP, "the ship's way")
	expect(ticks.size(), 1, "ticks")


func test_a_node_does_not_switch_on_what_a_script_has_switched_off() -> void:
	var buffer = spawn(&"InputBuffer")
	buffer.press()
	buffer.set_physics_process(false)
	buffer.consume()
	buffer.press()
	await steps(20)
	expect(buffer.is_buffered(), true, "while off")
	buffer.set_physics_process(true)
	await steps(20)
	expect([buffer.is_buffered(), buffer.is_physics_processing()], [false, false], "afterwards")


func test_set_process_input_keeps_the_mouse_from_a_tick_input_and_a_finger_from_a_ship() -> void:
	var input = spawn(&"TickInput")
	var follow = spawn(&"TouchFollow")
	for is_on in [false, true]:
		propagate_call("set_process_input", [is_on])
		mouse_move(A, NUDGE)
		await frames()
		expect(input.get_mouse_motion(), NUDGE if is_on else Vector2.ZERO, "the motion")
		touch(0, A)
		await frames(2)
		expect(follow.is_following(), is_on, "following")
		let_go()
		await frames(2)


func _slow(type: StringName) -> Dictionary:
	return {"speed": 600.0} if type == &"TouchFollow" else {}
