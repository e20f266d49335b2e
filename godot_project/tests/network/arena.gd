extends "res://tests/network/arena_support.gd"
## The arena example with an honest client: each press counts once, and no delay builds up.


func test_stalls_on_both_sides_lose_and_delay_nothing():
	if not await open_arena():
		return
	var player := admit_client("test_stalls_on_both_sides_lose_and_delay_nothing")
	for stall in [1, 2, 15, 60, 110]:
		# The client or its line stalls, and the ticks come late.
		await frames(stall - 1)
		await take_turns(stall, 1)
		expect(player.played, sent, "one step after a stall of %d at the client" % stall)
	await frames(120)
	for stall in [15, 30, 60]:
		# The host stalls, and the engine makes up for no more than 8 of its steps.
		await take_turns(stall, 1)
		expect(player.played, sent, "one step after a stall of %d at the host" % stall)
		await frames(7)
	expect(sent.presses, 42, "presses")
	await close_arena()


func test_a_host_that_keeps_stalling_builds_up_no_delay():
	if not await open_arena():
		return
	var player := admit_client("test_a_host_that_keeps_stalling_builds_up_no_delay")
	for i in 12:
		await take_turns(40, 8)
		for turn in 12:
			await take_turns(10, 10)
		expect(player.played.presses, sent.presses, "presses two seconds after stall %d" % i)
	var ticks: int = player.played.ticks
	await frames(10)
	expect(player.played.ticks, ticks, "ticks, of which none was still waiting")
	await close_arena()


func test_a_clock_that_is_two_percent_off_builds_up_no_delay():
	if not await open_arena():
		return
	var player := admit_client("test_a_clock_that_is_two_percent_off_builds_up_no_delay")
	# This uses up most of what the server makes up for, so only its allowance for clocks is left.
	await take_turns(110, 50)
	await take_turns(60, 50)
	for client_frames in [51, 49]:
		for turn in 60:
			await take_turns(client_frames, 50)
			expect(player.played, sent, "turn %d of %d frames" % [turn, client_frames])
	await close_arena()


func test_a_client_joins_late_and_leaves_while_the_host_plays_on():
	if not await open_arena():
		return
	var host: CountingPlayer = player_of(1)
	key(KEY_LEFT, true)
	await frames(300)
	key(KEY_LEFT, false)
	await frames(2)
	var player := admit_client("test_a_client_joins_late_and_leaves_while_the_host_plays_on")
	order("expect_player_at", [1, host.position])
	await frames(20)
	expect(player.played.ticks, 0, "ticks before the client has made any")
	await take_turns(30, 30)
	expect(
		[player.played, host.played.presses], [sent, 0], "the client's ticks, the host's presses"
	)
	_take_order.rpc("leave", [])
	await until(func(): return multiplayer.get_peers().is_empty(), "the client left")
	tap()
	await frames(2)
	expect(
		[arena.get_node("Players").get_children(), host.played.presses], [[host], 1], "afterwards"
	)
	await close_arena()


func test_a_pause_at_the_host_drops_what_arrives_during_it():
	if not await open_arena():
		return
	var player := admit_client("test_a_pause_at_the_host_drops_what_arrives_during_it")
	get_tree().paused = true
	await take_turns(245, 245)
	get_tree().paused = false
	await take_turns(14, 1)
	expect(player.played, {"ticks": 14, "presses": 2}, "played after the pause")
	await close_arena()


func test_an_early_and_a_late_jump_work_in_a_burst_of_ticks():
	if not await open_arena():
		return
	var player := admit_client("test_an_early_and_a_late_jump_work_in_a_burst_of_ticks")
	var jumps := watch(player.get_node("Jump"), "consumed")
	# It spawns 46 pixels above the floor, and lands in its 14th tick.
	order("tap_after", [9, 10])
	await frames(20)
	expect(jumps.size(), 1, "jumps from a press before landing")
	player.position = Vector2(0, -30)
	player.velocity = Vector2.ZERO
	order("frames", [20])
	await frames(20)
	expect(player.is_on_floor(), true, "on the top ledge")
	player.position.x = 100
	order("tap_after", [3, 2])
	await frames(1)
	expect(
		[jumps.size(), player.velocity.y < 0], [2, true], "jumps after one from beside the ledge"
	)
	await close_arena()


func expect_player_at(id: int, place: Vector2) -> void:
	expect_near(player_of(id).position, place, "the place of player %d" % id)


func tap_after(frames_before: int, frames_after: int) -> void:
	await frames(frames_before)
	tap()
	await frames(frames_after)


func leave() -> void:
	multiplayer.multiplayer_peer.get_peer(1).peer_disconnect_later()
	_wait_for(func(): return multiplayer.get_peers().is_empty(), "left")
