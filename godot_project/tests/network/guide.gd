extends "res://tests/docs/pages.gd"
## Runs the scripts in docs/netcode.md.

const PAGE = "docs/netcode.md"
const TICK = 1.0 / 30.0
const TICKS = 70
const ACTIONS = ["jump", "left", "right"]
const MANUAL = InputBuffer.CLOCK_MANUAL


func test_the_three_lines_carry_a_press():
	var sender = add_snippet(PAGE, "func send_tick", {"Input": [TickInput.new(), _manual()]})
	var receiver = add_snippet(PAGE, "func send_tick", {"Input": [TickInput.new(), _manual()]})
	var server := ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	server.create_server(0)
	var client := ENetMultiplayerPeer.new()
	client.create_client("127.0.0.1", server.host.get_local_port())
	for side in [[sender, server], [receiver, client]]:
		var api := SceneMultiplayer.new()
		get_tree().set_multiplayer(api, side[0].get_path())
		api.multiplayer_peer = side[1]
	await sender.multiplayer.peer_connected
	tap()
	await frames(3)
	sender.send_tick()
	while receiver.input.state != sender.input.state:
		await frames()
	expect(receiver.input.is_action_just_pressed(&"jump"), true, "the press arrived")
	for node in [sender, receiver]:
		get_tree().set_multiplayer(null, node.get_path())


func test_late_input_ends_in_the_same_world_after_rollbacks():
	var fighter = await _fighter()
	var states = await _play(fighter.input)
	var start = fighter.save()
	var moves = [watch(fighter.jump, "consumed"), watch(fighter.dash, "consumed")]
	var on_time := []
	var jumps_from_the_air := 0
	var buffered_jumps := 0
	for state in states:
		var jumps = moves[0].size()
		fighter.simulate(state, false, TICK)
		on_time.append(fighter.save())
		if moves[0].size() > jumps:
			jumps_from_the_air += int(not fighter.coyote.grounded)
			buffered_jumps += int(not fighter.input.is_action_just_pressed(&"jump"))
	expect([moves[0].size(), moves[1].size()], [3, 1], "jumps and dashes")
	expect([buffered_jumps, jumps_from_the_air], [1, 1], "buffered and coyote jumps")

	# Each state comes five ticks late: roll back to it, then predict up to the present again.
	var confirmed = start
	for tick in TICKS:
		fighter.restore(confirmed)
		fighter.simulate(states[tick], false, TICK)
		confirmed = fighter.save()
		expect(confirmed, on_time[tick], "tick %d" % tick)
		for i in 5:
			fighter.simulate(states[tick], true, TICK)


func test_a_predicted_tick_keeps_the_direction_and_drops_the_press():
	var fighter = await _fighter()
	key(KEY_D, true)
	await frames()
	fighter.input.tick()
	tap()
	await frames()
	fighter.input.tick()
	var state = fighter.input.state
	var presses := watch(fighter.jump, "buffered")
	for is_predicted in [false, true, true]:
		fighter.simulate(state, is_predicted, TICK)
	expect(presses.size(), 1, "presses")
	expect_near(fighter.position.x, 30.0, "three ticks to the right")


## A jump, another pressed just before landing, a dash towards the ledge, and a jump from beyond it.
func _play(input) -> Array:
	var states := []
	for tick in TICKS:
		if tick in [1, 20, 57]:
			tap()
		if tick in [46, 47, 48]:
			key(KEY_D, tick != 47)
		await frames()
		input.tick()
		states.append(input.state)
	return states


func _fighter():
	var ledge := SegmentShape2D.new()
	ledge.a = Vector2(-100, 10.5)
	ledge.b = Vector2(175, 10.5)
	add(CollisionShape2D.new(), {"shape": ledge}, add(StaticBody2D.new()))
	var children := {
		"Shape": [CollisionShape2D.new(), {"shape": RectangleShape2D.new()}],
		"Input": [TickInput.new(), _manual()],
		"Jump": [InputBuffer.new(), {"clock": MANUAL}],
		"Coyote": [CoyoteTimer.new(), {"clock": MANUAL, "contact": CoyoteTimer.CONTACT_MANUAL}],
		"Dash": [InputCombo.new(), {"clock": MANUAL, "steps": ["right", "right"]}],
	}
	var fighter = add_snippet(PAGE, "func simulate", children)
	await steps(2)
	return fighter


func _manual() -> Dictionary:
	return {"actions": ACTIONS, "tick_source": TickInput.TICK_MANUAL}
