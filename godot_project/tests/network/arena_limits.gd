extends "res://tests/network/arena_support.gd"
## The arena example with a client that ticks too often, or sends what is no tick of its own.

const RPC = &"_steady_input_receive_tick"


func test_a_flood_of_ticks_gives_no_speed_and_takes_no_memory():
	if not await open_arena():
		return
	expect_logged("the oldest were dropped")
	var player := admit_client("test_a_flood_of_ticks_gives_no_speed_and_takes_no_memory")
	for turn in 60:
		order("tick_often", [300])
		await frames(10)
	expect_near(player.played.ticks, 120 + 600 * 1.05, "ticks in 600 steps", 3)
	var before: int = player.played.ticks
	await frames(200)
	var waited: int = player.played.ticks - before
	expect(waited > 0 and waited <= 120, true, "%d of %d ticks waited" % [waited, sent.ticks])
	await _expect_honest_play(player)


func test_junk_and_oversized_bytes_are_refused_with_one_warning():
	if not await open_arena():
		return
	expect_logged("was refused")
	var player := admit_client("test_junk_and_oversized_bytes_are_refused_with_one_warning")
	order("send_junk")
	var memory := OS.get_static_memory_usage()
	for turn in 8:
		order("send_junk")
		await frames()
	expect(player.played.ticks, 0, "ticks")
	expect(OS.get_static_memory_usage() - memory < 500_000, true, "the engine holds none of it")
	await _expect_honest_play(player)


func test_a_peer_that_is_not_the_authority_cannot_send_ticks():
	if not await open_arena():
		return
	expect_logged("multiplayer authority is peer 1")
	var player := admit_client("test_a_peer_that_is_not_the_authority_cannot_send_ticks")
	order("take_the_hosts_input")
	await take_turns(30, 30)
	expect(player_of(1).played, {"ticks": 30, "presses": 0}, "the host's own ticks")
	expect(player.played, sent, "the client's own ticks")
	await close_arena()


func tick_often(count: int) -> void:
	for i in count:
		own_input().tick()


func send_junk() -> void:
	var tick := own_input().compact_state
	var oversized := tick.duplicate()
	oversized.resize(200_000)
	var foreign := TickInput.new()
	var messages := [tick.slice(0, 1), tick.slice(0, -1), oversized, foreign.compact_state]
	foreign.free()
	for message in messages + [own_input().state, "jump", 7, null, [tick], {}]:
		own_input().rpc_id(1, RPC, message)


func take_the_hosts_input() -> void:
	player_of(1).get_node("Input").set_multiplayer_authority(multiplayer.get_unique_id())


func _expect_honest_play(player: CountingPlayer) -> void:
	var presses: int = player.played.presses
	await take_turns(28, 28)
	expect(player.played.presses - presses, 4, "honest presses afterwards")
	await close_arena()
