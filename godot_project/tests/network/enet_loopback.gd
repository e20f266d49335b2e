extends "res://tests/harness/stage.gd"
## A host and a client, each a Godot process, exchange TickInput states over ENet. The host starts
## the client by running this same test with a port as a third argument. Input, ticks and stalls
## go by the frame count, so no result depends on how fast either process runs.

const LOOPBACK = "127.0.0.1"
const ACTIONS = ["jump", "right"]
const FRAMES = 600
## Ends a run whose other side is gone.
const PATIENCE_MSEC = 60_000
## The host taps every 11th frame, and the client taps twice in every 17th.
const HOST_PRESSES = 55
const CLIENT_PRESSES = 72

var _remote_input
var _remote_ticks := []
var _claimed_ticks := []


func test_host_and_client_count_the_same_presses():
	name = "Match"
	var arguments := OS.get_cmdline_user_args()
	var peer := ENetMultiplayerPeer.new()
	if arguments.size() > 2:
		expect(peer.create_client(LOOPBACK, int(arguments[2])), OK, "joining")
		await _play(peer, CLIENT_PRESSES, HOST_PRESSES)
		# Leaving first could take the last packets along.
		await _until(func(): return multiplayer.get_peers().is_empty(), "the host left")
	else:
		peer.set_bind_ip(LOOPBACK)
		expect(peer.create_server(0, 1), OK, "hosting")
		var client := Thread.new()
		client.start(_run_client.bind(get_script().resource_path, peer.host.get_local_port()))
		await _play(peer, HOST_PRESSES, CLIENT_PRESSES)
		for connection in peer.host.get_peers():
			connection.peer_disconnect_later()
		await _until(func(): return not client.is_alive(), "the client ended")
		expect(client.wait_to_finish(), "", "the client's problems")
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


## Returns the client's log, unless it passed.
func _run_client(case_file: String, port: int) -> String:
	var arguments := ["--headless", "--fixed-fps", "60", "-s", "tests/harness/runner.gd"]
	arguments += ["--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--", case_file, "test_host_and_client", str(port)]
	var output := []
	var code := OS.execute(OS.get_executable_path(), arguments, output, true)
	var text: String = "".join(output)
	var passed := code == 0 and "\nok host_and_client" in text
	return "" if passed else "exit code %d, %s" % [code, text.c_escape()]


func _play(peer: ENetMultiplayerPeer, own_presses: int, other_presses: int):
	var input = add(TickInput.new(), {"actions": ACTIONS, "tick_source": TickInput.TICK_MANUAL})
	_remote_input = add(TickInput.new(), {"actions": ACTIONS})
	input.set_multiplayer_authority(peer.get_unique_id())
	multiplayer.peer_connected.connect(_remote_input.set_multiplayer_authority)
	multiplayer.multiplayer_peer = peer
	if not await _until(func(): return multiplayer.get_peers().size() == 1, "connected"):
		return
	peer.get_peer(multiplayer.get_peers()[0]).set_timeout(0, PATIENCE_MSEC, PATIENCE_MSEC)

	var ticks := []
	var polled := []
	for frame in FRAMES + 30:
		if frame < FRAMES:
			_send_input(frame)
		await frames()
		if _is_stalled(frame):
			# The other side runs ahead, and its packets pile up.
			OS.delay_msec(5)
			continue
		# 30 ticks a second, and all that a stall held back in one frame.
		while ticks.size() * 2 < frame:
			input.tick()
			_receive_state.rpc(input.state)
			ticks.append(_read(input))
			polled.append({"pressed": Input.is_action_just_pressed(&"jump")})
	_receive_ticks.rpc(ticks)
	await _until(func(): return not _claimed_ticks.is_empty(), "the other side finished")

	expect(_presses(ticks), own_presses, "own presses")
	expect(_presses(_remote_ticks), other_presses, "the other side's presses")
	expect(_remote_ticks == _claimed_ticks, true, "both read the same in every tick")
	var motion = _remote_ticks.reduce(func(sum, tick): return sum + tick.motion, Vector2.ZERO)
	expect(motion, Vector2(1.5, -1) * FRAMES, "the other side's mouse motion")
	expect(_presses(polled) != own_presses, true, "this loop defeats polling")


func _send_input(frame: int):
	if multiplayer.is_server():
		if frame % 11 == 0:
			tap()
	elif frame % 17 == 0:
		tap()
		tap()
	key(KEY_D, frame % 7 < 3)
	mouse_move(Vector2(500, 400), Vector2(1.5, -1))


func _is_stalled(frame: int) -> bool:
	return frame % (100 if multiplayer.is_server() else 70) in range(40, 55)


func _read(input) -> Dictionary:
	return {
		"pressed": input.is_action_just_pressed(&"jump"),
		"released": input.is_action_just_released(&"jump"),
		"right": input.get_action_strength(&"right"),
		"motion": input.get_mouse_motion(),
	}


func _presses(ticks: Array) -> int:
	return ticks.filter(func(tick): return tick.pressed).size()


func _until(condition: Callable, what: String) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(2)
		await frames()
	expect(condition.call(), true, what)
	return condition.call()


@rpc("any_peer", "reliable")
func _receive_state(state: PackedByteArray):
	_remote_input.state = state
	_remote_ticks.append(_read(_remote_input))


@rpc("any_peer", "reliable")
func _receive_ticks(ticks: Array):
	_claimed_ticks = ticks
