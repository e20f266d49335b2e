extends "res://tests/nodes/support.gd"
## `send_to_server` and `pop_tick()` in a game with no peer. tests/network has them with peers.

const SENDING := {"send_to_server": true}
const MANUAL := {"send_to_server": true, "tick_source": TickInput.TICK_MANUAL}


func test_each_step_has_one_tick_and_each_press_comes_in_its_first_step() -> void:
	var input: TickInput = add(TickInput.new(), SENDING)
	var seen := []
	reader(func(): seen.append(_pop_presses(input)))
	for phase in 5:
		await frames(1 + phase)
		seen.clear()
		tap()
		await steps(3)
		expect(seen.slice(0, 3), [[true], [false], [false]], "ticks of three steps")


func test_without_send_to_server_there_is_nothing_to_pop() -> void:
	var input: TickInput = add(TickInput.new())
	await steps(3)
	expect(input.pop_tick(), false, "a tick")


func test_waiting_ticks_come_in_order_with_their_values_and_deltas() -> void:
	var settings := MANUAL.merged({"values": {"slot": 0}, "deltas": {"turn": 0.0}})
	var input: TickInput = add(TickInput.new(), settings)
	for i in 3:
		input.set_value(&"slot", i)
		input.add_delta(&"turn", 0.5)
		input.tick()
	var played := []
	while input.pop_tick():
		played.append([input.get_value(&"slot"), input.get_value(&"turn")])
	expect(played, [[0, 0.5], [1, 0.5], [2, 0.5]], "ticks")


func test_two_seconds_wait_at_any_physics_rate_and_older_ticks_go_with_one_warning() -> void:
	for rate in [30, 120]:
		Engine.physics_ticks_per_second = rate
		var settings := MANUAL.merged({"name": culprit(), "values": {"number": 0}})
		var input: TickInput = add(TickInput.new(), settings)
		for number in 1000:
			input.set_value(&"number", number)
			input.tick()
		var numbers := []
		while input.pop_tick():
			numbers.append(input.get_value(&"number"))
		expect(numbers, range(1000 - 2 * rate, 1000), "ticks at %d Hz" % rate)


func test_a_pause_drops_its_own_ticks_and_keeps_those_from_before() -> void:
	var input: TickInput = add(TickInput.new(), MANUAL)
	tap()
	await frames()
	input.tick()
	await pause(input.tick)
	expect(_pop_presses(input), [true], "ticks")


func test_a_disabled_node_plays_neutral_ticks() -> void:
	var input: TickInput = add(TickInput.new(), MANUAL)
	tap()
	await frames()
	input.tick()
	input.enabled = false
	input.tick()
	expect(_pop_presses(input), [false, false], "ticks")


func test_a_tick_that_waited_while_the_actions_changed_is_neutral() -> void:
	var input: TickInput = add(TickInput.new(), MANUAL)
	tap()
	await frames()
	input.tick()
	input.actions = [&"fire", &"jump"]
	expect(_pop_presses(input), [false], "ticks")


## Plays the waiting ticks, and tells for each whether it has a jump.
func _pop_presses(input: TickInput) -> Array:
	var presses := []
	while input.pop_tick():
		presses.append(input.is_action_just_pressed(&"jump"))
	return presses
