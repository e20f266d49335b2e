extends "res://tests/nodes/netfox_support.gd"
## TickInput with TICK_NETFOX.

const NETFOX := {
	"name": "Input",
	"tick_source": TickInput.TICK_NETFOX,
	"actions": [&"jump"],
	"values": {"weapon": 0},
	"deltas": {"look": 0}
}


func test_every_tick_of_a_frame_is_simulated() -> void:
	install_netfox()
	var input := _player(1)
	synchronize(input, true)
	var simulated := _simulated(input)
	tap()
	await frames()
	run_ticks(3)
	run_ticks(1)
	expect(simulated, ["100 press held", "101", "102", "103"], "ticks")


func test_a_repeated_state_has_no_edges_with_a_history_server() -> void:
	await _expect_repeats_without_edges(true)


func test_a_repeated_state_has_no_edges_with_the_older_synchronizers() -> void:
	await _expect_repeats_without_edges(false)


func test_each_player_is_judged_by_its_own_synchronizer() -> void:
	install_netfox()
	var state := await _pressed_state()
	var inputs := [_player(7), _player(8)]
	var histories := inputs.map(synchronize.bind(false))
	var simulated := inputs.map(_simulated)
	histories[0].states = {100: state}
	histories[1].states = {100: state, 101: state}
	run_ticks(2)
	expect(simulated[0][1], "101 held weapon", "the late player")
	expect(simulated[1][1], "101 press held look weapon", "the other, who pressed twice")


func test_a_project_with_its_own_connections_and_clear_edges_gets_the_same() -> void:
	install_netfox()
	var first := [0]
	time.before_tick_loop.connect(func(): first[0] = time.tick)
	rollback.before_loop.connect(func(): rollback.notify_resimulation_start(first[0]))
	var input := _player(7)
	synchronize(input, true).states = {100: await _pressed_state()}
	rollback.on_process_tick.connect(func(tick): return tick == 100 or input.call("clear_edges"))
	var simulated := _simulated(input)
	run_ticks(2)
	expect(simulated, ["100 press held look weapon", "101 held weapon"], "ticks")


func test_a_state_that_netfox_does_not_restore_is_left_alone() -> void:
	install_netfox()
	synchronize(_player(7), true)
	var input := _player(1)
	tap()
	await frames()
	run_ticks(1)
	expect(input.is_action_just_pressed(&"jump"), true, "pressed after the loop")


func test_it_lets_go_of_netfox_when_it_leaves_or_changes_its_source() -> void:
	install_netfox()
	var signals := [
		time.before_tick_loop, time.before_tick, rollback.before_loop, rollback.after_prepare_tick
	]
	var count := func(each): return each.get_connections().size()
	var input := _player(1)
	input.reparent(self)
	expect(signals.map(count), [1, 1, 1, 1], "connections")
	input.tick_source = TickInput.TICK_MANUAL
	expect(signals.map(count), [0, 0, 0, 0], "with another source")
	input.tick_source = TickInput.TICK_NETFOX
	input.free()
	expect(signals.map(count), [0, 0, 0, 0], "once it is freed")


func _expect_repeats_without_edges(has_server: bool) -> void:
	install_netfox()
	var state := await _pressed_state()
	var input := _player(7)
	var history := synchronize(input, has_server)
	var simulated := _simulated(input)
	var whole := "press held look weapon"
	history.states = {101: state, 102: state}
	run_ticks(4)
	expect(simulated, ["100", "101 " + whole, "102 " + whole, "103 held weapon"], "ticks")
	simulated.clear()
	rollback.before_loop.connect(rollback.notify_resimulation_start.bind(102))
	run_ticks(1)
	expect(simulated, ["102 " + whole, "103 held weapon", "104 held weapon"], "after a rollback")


func _player(authority: int) -> TickInput:
	var input := TickInput.new()
	input.set_multiplayer_authority(authority)
	return add(input, NETFOX, add(Node.new()))


func _pressed_state() -> PackedByteArray:
	var input := _player(1)
	input.set_value(&"weapon", 2)
	input.add_delta(&"look", 1)
	key(KEY_SPACE, true)
	await frames()
	input.tick()
	return input.state


## Returns an array that gains a line for each tick that netfox simulates.
func _simulated(input: TickInput) -> Array:
	var lines := []
	var describe := func(tick: int):
		var words := {
			str(tick): true,
			"press": input.is_action_just_pressed(&"jump"),
			"held": input.is_action_pressed(&"jump"),
			"look": input.get_value(&"look"),
			"weapon": input.get_value(&"weapon"),
		}
		lines.append(" ".join(words.keys().filter(func(word): return words[word])))
	rollback.on_process_tick.connect(describe)
	return lines
