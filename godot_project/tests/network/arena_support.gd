extends "res://tests/network/two_processes.gd"
## Runs the arena example as a host and a client, each a process. They take turns: the host tells
## the client what to do, and passes no frame until that is done. So no result depends on the
## machine's speed.

const Arena = preload("res://examples/arena/arena.tscn")
const FRAMES_PER_PRESS = 7

var arena: Node
## What the client has made so far.
var sent := {"ticks": 0, "presses": 0}

var _client: Thread
var _orders := []
var _is_order_done := false


## The example's player, which also counts what the server plays.
class CountingPlayer:
	extends "res://examples/arena/player.gd"
	var played := {"ticks": 0, "presses": 0}

	func _move(delta: float) -> void:
		played.ticks += 1
		played.presses += int(_input.is_action_just_pressed(&"ui_accept"))
		super(delta)


## Returns true in the host's process. In the client's, it obeys the host to the end, and returns
## false.
func open_arena() -> bool:
	name = "Match"
	arena = add(Arena.instantiate(), {"address": LOOPBACK, "port": port_to_join()})
	if port_to_join() != 0:
		await _obey()
		return false
	arena.get_node("Players").child_entered_tree.connect(
		func(player): player.set_script(CountingPlayer)
	)
	arena.get_node("%Menu/Host").pressed.emit()
	return true


## Starts the client's process, and returns its player. `test` is the name of the test's method.
func admit_client(test: String) -> CountingPlayer:
	_client = start_client(test, multiplayer.multiplayer_peer)
	_wait_for(func(): return not multiplayer.get_peers().is_empty(), "the client joined")
	_be_patient()
	order("_watch_own_player")
	return player_of(multiplayer.get_peers()[0])


func close_arena() -> void:
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	await expect_client_passed(_client)


func player_of(id: int) -> Node:
	return arena.get_node_or_null("Players/%d" % id)


## Has the client await one of this script's methods. All that it sent has arrived when this
## returns.
func order(method: String, arguments := []) -> void:
	_is_order_done = false
	_take_order.rpc(method, arguments)
	_wait_for(func(): return _is_order_done, method + " is done")


## The client plays that many frames and taps Space, and then the host plays its own.
func take_turns(client_frames: int, host_frames: int) -> void:
	order("tap_along", [client_frames])
	await frames(host_frames)


func tap_along(frame_count: int) -> void:
	for i in frame_count:
		if sent.ticks % FRAMES_PER_PRESS == 0:
			tap()
			sent.presses += 1
		await frames()


func own_input() -> TickInput:
	return player_of(multiplayer.get_unique_id()).get_node("Input")


func _obey() -> void:
	arena.get_node("%Menu/Join").pressed.emit()
	_wait_for(func(): return not multiplayer.get_peers().is_empty(), "joined")
	_be_patient()
	var is_over := func(): return multiplayer.get_peers().is_empty()
	while _wait_for(func(): return _orders or is_over.call(), "an order came") and _orders:
		await _orders.pop_front().call()
		if not is_over.call():
			_note_done.rpc(sent)
	await frames(3)
	expect(arena.get_node("Players").get_child_count(), 0, "players after the game")
	expect(arena.get_node("%Menu").visible, true, "the menu is back")
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _watch_own_player() -> void:
	_wait_for(func(): return player_of(multiplayer.get_unique_id()), "the player has spawned")
	own_input().ticked.connect(func(): sent.ticks += 1)


## Blocks, so that no frame passes meanwhile.
func _wait_for(condition: Callable, what: String) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			expect(false, true, what)
			return false
		multiplayer.poll()
		OS.delay_msec(1)
	return true


func _be_patient() -> void:
	var link: ENetPacketPeer = multiplayer.multiplayer_peer.get_peer(multiplayer.get_peers()[0])
	link.set_timeout(0, PATIENCE_MSEC, PATIENCE_MSEC)


@rpc("authority", "reliable")
func _take_order(method: String, arguments: Array):
	_orders.append(Callable(self, method).bindv(arguments))


@rpc("any_peer", "reliable")
func _note_done(client_sent: Dictionary):
	sent = client_sent
	_is_order_done = true
