extends "res://tests/docs/pages.gd"
## Plays a test as a host and a client, each a Godot process, over ENet on loopback. The host starts
## the client by running the same test with a port as a third argument.

const LOOPBACK = "127.0.0.1"
## Ends a run whose other side is gone.
const PATIENCE_MSEC = 60_000


## Connects both sides, and then awaits `play` on each. `test` is the name of the test's method.
func on_both_peers(test: String, play: Callable) -> void:
	name = "Match"
	var peer := ENetMultiplayerPeer.new()
	if port_to_join() != 0:
		expect(peer.create_client(LOOPBACK, port_to_join()), OK, "joining")
		await _connect_and(play, peer)
		# Leaving first could take the last packets along.
		await until(func(): return multiplayer.get_peers().is_empty(), "the host left")
	else:
		peer.set_bind_ip(LOOPBACK)
		expect(peer.create_server(0, 1), OK, "hosting")
		var client := start_client(test, peer)
		await _connect_and(play, peer)
		for connection in peer.host.get_peers():
			connection.peer_disconnect_later()
		await expect_client_passed(client)
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


## In the client's process, the host's port. In the host's, 0.
func port_to_join() -> int:
	var arguments := OS.get_cmdline_user_args()
	return int(arguments[2]) if arguments.size() > 2 else 0


func start_client(test: String, server: ENetMultiplayerPeer) -> Thread:
	var client := Thread.new()
	client.start(_run_client.bind(get_script().resource_path, test, server.host.get_local_port()))
	return client


func expect_client_passed(client: Thread) -> void:
	await until(func(): return not client.is_alive(), "the client ended")
	expect(client.wait_to_finish(), "", "the client's problems")


func until(condition: Callable, what: String) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(2)
		await frames()
	expect(condition.call(), true, what)
	return condition.call()


## Whether this side stalls in the frame, so that the other runs ahead and its packets pile up.
func is_stalled(frame: int) -> bool:
	return frame % (100 if multiplayer.is_server() else 70) in range(40, 55)


func _connect_and(play: Callable, peer: ENetMultiplayerPeer) -> void:
	multiplayer.multiplayer_peer = peer
	if await until(func(): return multiplayer.get_peers().size() == 1, "connected"):
		peer.get_peer(multiplayer.get_peers()[0]).set_timeout(0, PATIENCE_MSEC, PATIENCE_MSEC)
		await play.call()


## Returns the client's log, unless it passed.
func _run_client(case_file: String, test: String, port: int) -> String:
	var arguments := ["--headless", "--fixed-fps", "60", "-s", "tests/harness/runner.gd"]
	arguments += ["--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--", case_file, test, str(port)]
	var output := []
	var code := OS.execute(OS.get_executable_path(), arguments, output, true)
	var text: String = "".join(output)
	var passed := code == 0 and "\nok " + test.trim_prefix("test_") in text
	return "" if passed else "exit code %d, %s" % [code, text.c_escape()]
