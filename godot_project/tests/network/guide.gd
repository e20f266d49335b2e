extends "res://tests/docs/pages.gd"
## Runs the scripts in docs/netcode.md.

const PAGE = "docs/netcode.md"
const TICK = 1.0 / 30.0
const TICKS = 70
const ACTIONS = ["jump", "left", "right"]
const MANUAL = InputBuffer.CLOCK_MANUAL
## Stands in for netfox's class.
const NETWORK_SCHEMAS = """
class NetworkSchemas:
	static func uint8() -> int: return 8
	static func array_of(item, size) -> Array: return [item, size]
"""


func test_the_three_lines_carry_a_press():
	var sender = add_snippet(PAGE, "func send_tick", {"Input": [TickInput.new(), _manual()]})
	var receiver = add_snippet(PAGE, "func send_tick", {"Input": [TickInput.new(), _manual()]})
	_set_up_peers(sender, receiver)
	await sender.multiplayer.peer_connected
	tap()
	await frames(3)
	sender.send_tick()
	while receiver.input.state != sender.input.state:
		await frames()
	expect(receiver.input.is_action_just_pressed(&"jump"), true, "the press arrived")
	for node in [sender, receiver]:
		get_tree().set_multiplayer(null, node.get_path())


func test_the_throttle_is_turned_off_on_both_peers():
	var sides := [0, 1].map(func(_side): return add(Node.new()))
	var peers := _set_up_peers(sides[0], sides[1])
	for side in sides:
		var script := GDScript.new()
		script.source_code = snippet(PAGE, "throttle_configure")
		script.reload()
		add(script.new(), {}, side)
	var read := func(peer):
		var link: ENetPacketPeer = peer.host.get_peers()[0]
		return link.get_statistic(ENetPacketPeer.PEER_PACKET_THROTTLE_DECELERATION)
	await sides[0].multiplayer.peer_connected
	for i in 1000:
		if peers.map(read) != [0.0, 0.0]:
			OS.delay_msec(1)
			await frames()
	expect(peers.map(read), [0.0, 0.0], "how fast the throttle closes")
	for side in sides:
		get_tree().set_multiplayer(null, side.get_path())


func test_the_schema_names_the_property_and_counts_its_bytes_in_one():
	var stand_ins := GDScript.new()
	stand_ins.source_code = "extends Node\nvar schema\nfunc set_schema(given): schema = given"
	stand_ins.reload()
	var script := GDScript.new()
	script.source_code = snippet(PAGE, "set_schema") + NETWORK_SCHEMAS
	expect(script.reload(), OK, "compiling")
	var player: Node = script.new()
	var synchronizer = add(stand_ins.new(), {"name": "RollbackSynchronizer"}, player)
	add(player)
	expect(synchronizer.schema, {"Input:compact_state": [8, 8]}, "the schema")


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


func test_the_lines_for_godot_rollback_netcode_predict_a_hold_and_no_press():
	var players := []
	for i in 2:
		var settings := _manual().merged({"sampling": TickInput.SAMPLE_LATEST})
		players.append(
			add_snippet(PAGE, "_network_process", {"Input": [TickInput.new(), settings]})
		)
	var remote = players[1]
	remote.set_multiplayer_authority(7)
	remote._network_process(remote._predict_remote_input({}, 1))
	key(KEY_D, true)
	tap()
	await frames()
	var real: Dictionary = bytes_to_var(var_to_bytes(players[0]._get_local_input()))
	remote._network_process(real)
	remote._network_process(remote._predict_remote_input(real, 1))
	expect(remote.position, Vector2(10, -20), "two ticks to the right, and one jump")
	await frames()
	var later: Dictionary = players[0]._get_local_input()
	expect(remote._predict_remote_input(later, 1), players[0]._get_local_input(), "a steady hold")


func test_a_finger_steers_its_own_ship_on_both_peers_and_no_other():
	var ships := []
	for authority in [1, 7, 8]:
		var settings := _manual().merged({"values": {"goal": Vector2.ZERO, "steering": false}})
		var children := {
			"Input": [TickInput.new(), settings],
			"TouchFollow": [TouchFollow.new(), {"moves_target": false}],
		}
		ships.append(add_snippet(PAGE, "steering", children))
		ships[-1].input.set_multiplayer_authority(authority)
	touch(0, A)
	lift(0, A)
	await frames()
	for tick in 30:
		for ship in ships:
			ship.input.tick()
		ships[1].input.compact_state = ships[0].input.compact_state
		for ship in ships:
			ship._rollback_tick(TICK, tick, true)
		if tick == 4:
			expect_near(ships[0].position, Vector2(90, 120), "mine, on its way")
	expect_near(ships[0].position, A, "mine, long after the finger lifted")
	expect(ships[0].input.get_value(&"steering"), false, "steering after it arrived")
	expect(
		[ships[1].position, ships[2].position], [ships[0].position, Vector2()], "its copy, another"
	)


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


## Makes one node a server and the other its client, on loopback. Returns their peers.
func _set_up_peers(host: Node, guest: Node) -> Array:
	var server := ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	server.create_server(0)
	var client := ENetMultiplayerPeer.new()
	client.create_client("127.0.0.1", server.host.get_local_port())
	for side in [[host, server], [guest, client]]:
		var api := SceneMultiplayer.new()
		get_tree().set_multiplayer(api, side[0].get_path())
		api.multiplayer_peer = side[1]
	return [server, client]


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
