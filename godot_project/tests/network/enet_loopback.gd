extends "res://tests/network/two_processes.gd"
## A host and a client exchange TickInput states. Input, ticks and stalls go by the frame count, so
## no result depends on how fast either process runs.

const ACTIONS = ["jump", "right"]
const FRAMES = 600
## The host taps every 11th frame, and the client taps twice in every 17th.
const HOST_PRESSES = 55
const CLIENT_PRESSES = 72

var _remote_input
var _remote_ticks := []
var _claimed_ticks := []


func test_host_and_client_count_the_same_presses():
	_remote_input = add(TickInput.new(), {"actions": ACTIONS})
	multiplayer.peer_connected.connect(_remote_input.set_multiplayer_authority)
	await on_both_peers("test_host_and_client_count_the_same_presses", _play)


func _play():
	var own_presses := HOST_PRESSES if multiplayer.is_server() else CLIENT_PRESSES
	var other_presses := CLIENT_PRESSES if multiplayer.is_server() else HOST_PRESSES
	var input = add(TickInput.new(), {"actions": ACTIONS, "tick_source": TickInput.TICK_MANUAL})
	input.set_multiplayer_authority(multiplayer.get_unique_id())
	var ticks := []
	var polled := []
	for frame in FRAMES + 30:
		if frame < FRAMES:
			_send_input(frame)
		await frames()
		if is_stalled(frame):
			OS.delay_msec(5)
			continue
		# 30 ticks a second, and all that a stall held back in one frame.
		while ticks.size() * 2 < frame:
			input.tick()
			_receive_state.rpc(input.state)
			ticks.append(_read(input))
			polled.append({"pressed": Input.is_action_just_pressed(&"jump")})
	_receive_ticks.rpc(ticks)
	await until(func(): return not _claimed_ticks.is_empty(), "the other side finished")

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


func _read(input) -> Dictionary:
	return {
		"pressed": input.is_action_just_pressed(&"jump"),
		"released": input.is_action_just_released(&"jump"),
		"right": input.get_action_strength(&"right"),
		"motion": input.get_mouse_motion(),
	}


func _presses(ticks: Array) -> int:
	return ticks.filter(func(tick): return tick.pressed).size()


@rpc("any_peer", "reliable")
func _receive_state(state: PackedByteArray):
	_remote_input.state = state
	_remote_ticks.append(_read(_remote_input))


@rpc("any_peer", "reliable")
func _receive_ticks(ticks: Array):
	_claimed_ticks = ticks
