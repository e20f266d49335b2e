extends "res://tests/network/two_processes.gd"
## Games have these two scripts, which send the ticks without `send_to_server`. They must keep
## working, with stalls on both sides.

const INPUT_SCRIPT = """
extends TickInput

var _waiting: Array[PackedByteArray] = []


func _ready() -> void:
	ticked.connect(func() -> void: _receive.rpc_id(1, compact_state))


## Loads the oldest tick that has not been played. Returns false if there is none.
func next_tick() -> bool:
	if _waiting.is_empty():
		return false
	compact_state = _waiting.pop_front()
	return true


@rpc("authority", "call_local", "reliable")
func _receive(bytes: PackedByteArray) -> void:
	_waiting.append(bytes)
"""
const PLAYER_SCRIPT = """
extends CharacterBody2D


func _enter_tree() -> void:
	$Input.set_multiplayer_authority(name.to_int())


func _physics_process(delta: float) -> void:
	while $Input.next_tick():
		velocity.x = $Input.get_axis(&"left", &"right") * 300.0
		velocity += get_gravity() * delta
		if is_on_floor() and $Input.is_action_just_pressed(&"jump"):
			velocity.y = -600.0
		move_and_slide()
"""
const PRESSES = 60
const FRAMES_PER_PRESS = 12

var _has_host_spawned := false
var _client_ticks := -1


func test_the_server_plays_each_tick_once():
	await on_both_peers("test_the_server_plays_each_tick_once", _play)


func _play():
	var is_host := multiplayer.is_server()
	if not is_host:
		await until(func(): return _has_host_spawned, "the host has its players")
	boxed(add(StaticBody2D.new(), {"position": Vector2(0, 20.1)}), Vector2(100_000, 20))
	var client_id: int = multiplayer.get_peers()[0] if is_host else multiplayer.get_unique_id()
	var players := [1, client_id].map(_add_player)
	var input = players[int(not is_host)].get_node("Input")
	var ticks := watch(input, "ticked")
	if is_host:
		_note_host_has_spawned.rpc()
	await frames(2)

	for frame in (PRESSES + 2) * FRAMES_PER_PRESS:
		if frame % FRAMES_PER_PRESS == 5 and frame < PRESSES * FRAMES_PER_PRESS:
			tap()
		key(KEY_D, frame < 100)
		await frames()
		OS.delay_msec(8 if is_stalled(frame) else 1)
	input.tick_source = TickInput.TICK_MANUAL
	if not is_host:
		_note_client_ticks.rpc(ticks.size())
		expect(players.map(func(player): return player.position), [Vector2(), Vector2()], "clients")
		return

	await until(func(): return _client_ticks >= 0, "the client finished")
	await steps(1)
	var counts := players.map(func(player): return player.get_node("Input").played.size())
	expect(counts, [ticks.size(), _client_ticks], "ticks that the server played")
	for player in players:
		var played: Array = player.get_node("Input").played
		expect(played.filter(func(tick): return tick.jumps).size(), PRESSES, "presses")
		expect_near(player.position.x, 500.0, "100 ticks to the right", 0.1)
	var steps_used := {}
	for tick in players[1].get_node("Input").played:
		steps_used[tick.step] = true
	expect(steps_used.size() < _client_ticks, true, "late ticks are played within one step")


## A player whose input script also notes each tick that is played.
func _add_player(id: int) -> Node:
	var scripts := [GDScript.new(), GDScript.new()]
	scripts[0].source_code = PLAYER_SCRIPT
	scripts[1].source_code = INPUT_SCRIPT.replace(
		"	return true",
		(
			'	played.append({"jumps": is_action_just_pressed(&"jump"), '
			+ '"step": Engine.get_physics_frames()})\n	return true'
		)
	)
	scripts[1].source_code += "var played := []\n"
	for script: GDScript in scripts:
		expect(script.reload(), OK, "compiling")
	var player = boxed(scripts[0].new(), Vector2(20, 20))
	add(scripts[1].new(), {"name": "Input"}, player)
	return add(player, {"name": str(id), "collision_layer": 2})


@rpc("authority", "reliable")
func _note_host_has_spawned():
	_has_host_spawned = true


@rpc("any_peer", "reliable")
func _note_client_ticks(count: int):
	_client_ticks = count
