extends "res://tests/network/two_processes.gd"
## Runs the player in docs/multiplayer.md, with a server and a client in one process.

const PAGE = "docs/multiplayer.md"

## The server's and the client's branch of the tree, each with its own multiplayer.
var _sides := []


func let_go() -> void:
	super()
	for side in _sides:
		side.multiplayer.multiplayer_peer.close()
		get_tree().set_multiplayer(null, side.get_path())


func test_with_no_peer_the_player_walks_and_jumps():
	boxed(add(StaticBody2D.new(), {"position": Vector2(0, 20.1)}), Vector2(10_000, 20))
	var player := _add_player(1, self)
	await _walk(20)
	expect_near(player.position.x, 100.0, "the way", 0.1)
	tap()
	await steps(1)
	expect(player.velocity.y, -600.0, "the jump")


func test_only_the_server_moves_the_hosts_player_and_the_clients():
	_start_sides()
	await until(func(): return not _sides[0].multiplayer.get_peers().is_empty(), "connected")
	var players := []
	for side in _sides:
		for id in [1, _sides[1].multiplayer.get_unique_id()]:
			players.append(_add_player(id, side))
	await _walk(20)
	await until(func(): return players[1].position.x > 99.9, "the ticks arrived")
	await steps(10)
	expect(players.map(func(player): return roundi(player.position.x)), [100, 100, 0, 0], "ways")


func test_a_client_ticks_quietly_while_it_connects_and_after_the_server_has_gone():
	_start_sides()
	var input: TickInput = _add_player(_sides[1].multiplayer.get_unique_id(), _sides[1]).get_node(
		"Input"
	)
	var ticks := watch(input, "ticked")
	input.tick()
	input.tick_source = TickInput.TICK_MANUAL
	await until(
		func(): return not _sides[1].multiplayer.get_peers().is_empty(), "the client connected"
	)
	await until(
		func(): return not _sides[0].multiplayer.get_peers().is_empty(), "the server connected"
	)
	_sides[0].multiplayer.multiplayer_peer.close()
	await until(func(): return _sides[1].multiplayer.get_peers().is_empty(), "the server left")
	input.tick()
	expect([ticks.size(), input.pop_tick()], [2, false], "ticks, and one to play")


func test_a_client_plays_no_tick_from_before_it_joined():
	var side = add(Node.new(), {"name": "Client"})
	get_tree().set_multiplayer(SceneMultiplayer.new(), side.get_path())
	var input: TickInput = add(TickInput.new(), {"send_to_server": true}, side)
	await steps(3)
	_start_sides()
	side.multiplayer.multiplayer_peer = _sides[1].multiplayer.multiplayer_peer
	expect(input.pop_tick(), false, "a tick")
	get_tree().set_multiplayer(null, side.get_path())


func _start_sides() -> void:
	var server := ENetMultiplayerPeer.new()
	server.set_bind_ip(LOOPBACK)
	server.create_server(0)
	var client := ENetMultiplayerPeer.new()
	client.create_client(LOOPBACK, server.host.get_local_port())
	for peer in [server, client]:
		_sides.append(add(Node.new()))
		get_tree().set_multiplayer(SceneMultiplayer.new(), _sides[-1].get_path())
		_sides[-1].multiplayer.multiplayer_peer = peer


func _add_player(id: int, parent: Node) -> CharacterBody2D:
	var script := GDScript.new()
	script.source_code = snippet(PAGE, "pop_tick")
	expect(script.reload(), OK, "compiling")
	var player = boxed(script.new(), Vector2(20, 20))
	add(TickInput.new(), {"name": "Input", "send_to_server": true}, player)
	return add(player, {"name": str(id), "collision_layer": 2}, parent)


func _walk(step_count: int) -> void:
	await steps(2)
	key(KEY_D, true)
	await steps(step_count)
	key(KEY_D, false)
	await steps(2)
