extends "res://tests/nodes/support.gd"
## What TickInput gathers into a tick. presses.gd has what counts as a press.

const MANUAL := {"tick_source": TickInput.TICK_MANUAL}


## Stands in for the autoload of netfox.
class NetworkTime:
	extends Node
	signal before_tick(delta: float, tick: int)


func test_a_hold_is_one_press_some_held_ticks_and_one_release() -> void:
	var input = add(TickInput.new(), MANUAL)
	key(KEY_SPACE, true)
	await frames(3)
	expect(_edges(input, 3), ["press held", "held", "held"], "going down")
	key(KEY_SPACE, false)
	await frames(3)
	expect(_edges(input, 2), ["release", ""], "going up")


func test_taps_between_ticks_arrive_on_ticks_in_a_row() -> void:
	var input = add(TickInput.new(), MANUAL)
	tap()
	tap()
	await frames(2)
	key(KEY_SPACE, true)
	await frames()
	var tapped := "press held release"
	expect(_edges(input, 4), [tapped, tapped, "press held", "held"], "ticks")


func test_getters_stand_still_between_ticks() -> void:
	var input = add(TickInput.new(), MANUAL)
	var ticks := watch(input, "ticked")
	tap()
	await frames(2)
	expect([input.is_action_just_pressed(&"jump"), ticks.size()], [false, 0], "before a tick")
	input.tick()
	await frames(2)
	expect([input.is_action_just_pressed(&"jump"), ticks.size()], [true, 1], "after one")


func test_the_mean_takes_in_the_current_frame_and_catch_up_ticks_reuse_it() -> void:
	var input = add(TickInput.new(), MANUAL)
	var after := reader(func(): pass)
	for moment: Signal in [get_tree().process_frame, after.processed, get_tree().physics_frame]:
		let_go()
		await moment
		await moment
		input.tick()
		key(KEY_W, true)
		for i in 3:
			await moment
		key(KEY_W, false)
		key(KEY_D, true)
		await moment
		for i in 3:
			input.tick()
			var what := " in tick %d at %s" % [i, moment.get_name()]
			expect_near(input.get_axis(&"down", &"up"), 0.75, "up" + what)
			expect_near(input.get_axis(&"left", &"right"), 0.25, "right" + what)


func test_the_mean_weighs_each_frame_by_its_length() -> void:
	var input = add(TickInput.new(), MANUAL)
	var after := reader(func(): pass)
	await after.processed
	input.tick()
	for time_scale in [4.0, 1.0]:
		Engine.time_scale = time_scale
		key(KEY_D, time_scale > 1.0)
		await after.processed
	input.tick()
	expect_near(input.get_action_strength(&"right"), 0.8, "held for the long frame of two")


func test_a_steady_stick_gives_the_numbers_of_input() -> void:
	bind_pad()
	var input = add(TickInput.new())
	var queries := [
		["get_action_strength", [&"right"]],
		["get_action_raw_strength", [&"right"]],
		["get_axis", [&"left", &"right"]],
		["get_vector", MOVES],
		["get_vector", MOVES + [0.5]],
		["get_vector", MOVES + [0.0]],
	]
	for x in [-1.0, -0.17, 0.0, 0.1, 0.17, 0.6173, 1.0]:
		for y in [-0.8, 0.0, 0.17]:
			stick(Vector2(x, y))
			await steps(2)
			var what := " at %s" % Vector2(x, y)
			for query in queries:
				var wanted = Input.callv(query[0], query[1])
				expect_near(input.callv(query[0], query[1]), wanted, str(query, what), 0.002)
			expect(input.is_action_pressed(&"up"), Input.is_action_pressed(&"up"), "up" + what)


func test_a_stick_at_its_drivers_centre_is_exactly_at_rest() -> void:
	bind_pad()
	var input = add(TickInput.new())
	var neutral: PackedByteArray = input.state
	for place in [Vector2.ONE, Vector2.ONE / 65535]:
		stick(place)
		await steps(3)
	expect(input.state, neutral, "state")


func test_keys_give_exactly_0_and_1() -> void:
	var input = add(TickInput.new())
	key(KEY_D, true)
	await steps(2)
	expect(input.get_action_strength(&"right"), 1.0, "held")
	expect(input.get_action_raw_strength(&"left"), 0.0, "not held")
	expect(input.callv("get_vector", MOVES), Vector2.RIGHT, "vector")


func test_action_press_is_gathered_with_its_strength() -> void:
	var input = add(TickInput.new(), MANUAL)
	Input.action_press(&"jump", 0.5)
	await frames(3)
	expect(_edges(input, 2), ["press held", "held"], "pressed")
	await frames()
	input.tick()
	expect_near(input.get_action_strength(&"jump"), 0.5, "strength")
	Input.action_release(&"jump")
	await frames(2)
	expect(_edges(input, 2), ["release", ""], "released")


func test_each_device_has_its_own_strength_and_only_one_has_the_mouse() -> void:
	var inputs := [-2, 0, 1].map(func(device): return add(TickInput.new(), {"device": device}))
	trigger(0.6, 0)
	trigger(1.0, 1)
	await steps(2)
	mouse_move(A, NUDGE)
	await steps(1)
	for i in 3:
		expect_near(inputs[i].get_action_strength(&"jump"), i * 0.5, "strength %d" % i)
		expect(inputs[i].get_mouse_motion(), Vector2.ZERO if i else NUDGE, "motion %d" % i)


func test_each_pixel_of_mouse_motion_is_delivered_once_however_small_or_large() -> void:
	var input = add(TickInput.new(), MANUAL)
	cover(Panel.new(), A)
	for motion in [Vector2(4, -1), Vector2(0.001, -0.3), Vector2(50000, -50000)]:
		var total := Vector2.ZERO
		for i in 20:
			mouse_move(A, motion)
			await frames()
			for tick in i % 3 if i < 19 else 40:
				input.tick()
				total += input.get_mouse_motion()
		expect_near(total, motion * 20, "total", 0.01 + motion.length() * 0.00001)


func test_a_press_that_waited_longer_than_buffer_time_is_dropped() -> void:
	# buffer_time, frames of waiting, whether the press arrives.
	for row in [[0.5, 28, true], [0.5, 34, false], [0.0, 200, true]]:
		var input = add(TickInput.new(), MANUAL.merged({"buffer_time": row[0]}))
		key(KEY_SPACE, true)
		await frames(row[1])
		expect(_edges(input, 1), ["press held" if row[2] else "held"], str(row))
		key(KEY_SPACE, false)
		await frames()


func test_disabling_drops_what_was_gathered_and_makes_ticks_neutral() -> void:
	var input = add(TickInput.new(), MANUAL)
	input.tick()
	var neutral: PackedByteArray = input.state
	tap()
	key(KEY_D, true)
	mouse_move(A, NUDGE)
	await frames()
	input.enabled = false
	tap()
	await frames()
	input.tick()
	expect(input.state, neutral, "state while disabled")
	input.enabled = true
	await frames()
	expect(_edges(input, 1), [""], "jump after enabling")
	expect(input.get_mouse_motion(), Vector2.ZERO, "motion after enabling")
	expect(input.is_action_pressed(&"right"), true, "the key that is still down")


func test_a_release_that_never_arrived_ends_the_hold() -> void:
	for device in [TickInput.DEVICE_ANY, TickInput.DEVICE_KEYBOARD_MOUSE]:
		var input = add(TickInput.new(), MANUAL.merged({"device": device}))
		for loss: Callable in [pause.bind(let_go), lose_focus]:
			key(KEY_SPACE, true)
			await frames()
			input.tick()
			await loss.call()
			await frames()
			expect(_edges(input, 2), ["release", ""], "device %d, %s" % [device, loss])


func test_only_the_authority_gathers() -> void:
	var input = add(TickInput.new(), MANUAL)
	input.set_multiplayer_authority(7)
	key(KEY_SPACE, true)
	await frames(2)
	expect(_edges(input, 1), [""], "for another peer")
	input.set_multiplayer_authority(1)
	tap(KEY_Z)
	await frames()
	expect(_edges(input, 2), ["press held", "held"], "as the authority")


func test_no_actions_means_the_project_s_own_sorted_by_name() -> void:
	var listed := {"actions": ["down", "fire", "jump", "left", "right", "up"]}
	var inputs := [add(TickInput.new()), add(TickInput.new(), listed)]
	key(KEY_X, true)
	await steps(1)
	expect(inputs[0].is_action_just_pressed(&"fire"), true, "fire")
	expect(inputs[0].state, inputs[1].state, "state")


func test_the_actions_can_change_while_running() -> void:
	var input = add(TickInput.new(), MANUAL.merged({"actions": ["fire"]}))
	await frames()
	input.actions = ["up", "jump"]
	key(KEY_SPACE, true)
	await frames()
	expect(_edges(input, 2), ["press held", "held"], "the added action")
	input.actions.append(&"left")
	key(KEY_A, true)
	await frames()
	input.tick()
	expect(input.is_action_just_pressed(&"left"), true, "an action appended in place")


func test_with_keyboard_a_pad_and_the_keyboard_and_mouse_count_and_no_other_pad() -> void:
	var input = add(TickInput.new(), MANUAL.merged({"device": 1, "with_keyboard": true}))
	var pressed := []
	for press in [key.bind(KEY_SPACE, true), pad_button.bind(1, true), pad_button.bind(0, true)]:
		press.call()
		mouse_move(A, NUDGE)
		await frames(3)
		input.tick()
		pressed.append(input.is_action_just_pressed(&"jump"))
		expect(input.get_mouse_motion(), NUDGE, "motion")
		let_go()
		await frames(3)
		input.tick()
	expect(pressed, [true, true, false], "the keyboard, its pad, another pad")
	input.with_keyboard = false
	tap()
	await frames()
	expect(_edges(input, 1), [""], "the keyboard once it is off")


func test_netfox_ticks_it_before_each_tick_and_nothing_else_does() -> void:
	var time: NetworkTime = add(NetworkTime.new(), {"name": "NetworkTime"}, get_window())
	var input = add(TickInput.new(), {"tick_source": TickInput.TICK_NETFOX})
	var ticks := watch(input, "ticked")
	input.reparent(add(Node.new()))
	tap()
	await steps(3)
	time.before_tick.emit(STEP, 1)
	expect([ticks.size(), input.is_action_just_pressed(&"jump")], [1, true], "ticks, pressed")
	input.tick_source = TickInput.TICK_MANUAL
	time.before_tick.emit(STEP, 2)
	expect(ticks.size(), 1, "ticks after a change of source")


func test_without_netfox_a_warning_says_what_to_install() -> void:
	expect_logged("netfox")
	add(TickInput.new(), {"tick_source": TickInput.TICK_NETFOX, "name": culprit()})
	await steps(5)


## Ticks, and tells for each tick what "jump" did.
func _edges(input: Node, ticks: int) -> Array:
	var all := []
	for i in ticks:
		input.tick()
		var words := {
			"press": input.is_action_just_pressed(&"jump"),
			"held": input.is_action_pressed(&"jump"),
			"release": input.is_action_just_released(&"jump"),
		}
		all.append(" ".join(words.keys().filter(func(word): return words[word])))
	return all
