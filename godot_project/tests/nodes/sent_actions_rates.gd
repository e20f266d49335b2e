extends "res://tests/nodes/device_support.gd"
## Actions that a script or another addon sends count as the player's acts: live, and in replays.

const FIRE := [[&"fire", ANY], [&"fire", KEYBOARD], [&"fire", 0]]


## Turns the right mouse button into an action in every frame, as a remapping addon does.
class Remapper:
	extends Node
	var _is_down := false
	var _was_down := false

	func _unhandled_input(event: InputEvent) -> void:
		if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_RIGHT:
			_is_down = event.pressed

	func _process(_delta: float) -> void:
		if _is_down or _was_down:
			var event := InputEventAction.new()
			event.action = &"fire"
			event.pressed = _is_down
			Input.parse_input_event(event)
		_was_down = _is_down


func test_an_action_that_is_sent_in_every_frame() -> void:
	await begin(FIRE)
	await _hold(12, get_tree().process_frame)
	await expect_one_act()


func test_an_action_that_is_sent_in_every_physics_step() -> void:
	await begin(FIRE)
	await get_tree().physics_frame
	await _hold(12, get_tree().physics_frame)
	await expect_one_act()


func test_one_event_object_that_is_sent_again_and_again() -> void:
	await begin(FIRE)
	var event = with(InputEventAction.new(), {"action": &"fire"})
	for pressed in [true, true, true, false, true, true, false]:
		event.pressed = pressed
		Input.parse_input_event(event)
		await frames()
	await expect_presses(2)
	await expect_same_replays()


func test_a_release_ends_a_hold_however_soon_the_next_begins() -> void:
	await begin(FIRE)
	for frames_apart in [0, 1, 0]:
		await _hold(4, get_tree().process_frame)
		await frames(frames_apart)
	await expect_presses(3)
	await expect_held(false, "at the end")
	await expect_same_replays()


func test_an_action_that_is_sent_now_and_then_and_never_released() -> void:
	await begin(FIRE)
	for i in 3:
		send_action(&"fire", 1.0)
		await expect_presses(i + 1)
	await expect_held(true, "unreleased")
	await expect_same_replays()


func test_a_stick_that_sends_partial_strengths_only_when_it_moves() -> void:
	await begin(FIRE)
	for strength in [0.3, 0.9, 0.6, 1.0]:
		send_action(&"fire", strength)
		await settle()
		for tally in tallies:
			expect_near(tally.input().get_action_strength(&"fire"), strength, str(tally))
		await steps(20)
	send_action(&"fire", 0.0)
	await expect_one_act()


## An addon that reports a tap when the key comes up has no strength left to send.
func test_an_action_that_is_pressed_with_no_strength() -> void:
	await begin(FIRE)
	for i in 2:
		for pressed in [true, false]:
			var settings := {"action": &"fire", "pressed": pressed, "strength": 0.0}
			Input.parse_input_event(with(InputEventAction.new(), settings))
			await frames()
		await expect_presses(i + 1)
	await expect_same_replays()


## The recording has both the click and the action, and the addon answers the click once more.
func test_an_addon_that_sends_its_actions_again_in_the_replay() -> void:
	add(Remapper.new())
	await begin(FIRE)
	for pressed in [true, false, true, false]:
		mouse_button(A, pressed, MOUSE_BUTTON_RIGHT)
		await settle()
		await steps(6)
	await expect_presses(2)
	await expect_same_replays(false)


func test_a_key_during_a_sent_hold_is_a_press_of_its_own() -> void:
	await begin([[&"fire", ANY], [&"fire", KEYBOARD]])
	for i in 12:
		send_action(&"fire", 1.0)
		if i in [4, 8]:
			key(KEY_X, i == 4)
		await frames()
	send_action(&"fire", 0.0)
	await expect_presses(2)
	await expect_held(false, "at the end")
	await expect_same_replays()


func test_two_actions_that_are_sent_in_turn_keep_their_own_holds() -> void:
	await begin([[&"fire", ANY], [&"jump", ANY]])
	for i in 9:
		for action_name in [&"fire", &"jump"]:
			send_action(action_name, float(i < 8))
		await frames()
	await expect_one_act()


func test_a_hold_that_is_sent_on_through_a_pause_or_into_a_new_scene() -> void:
	await begin(FIRE)
	var send := send_action.bind(&"fire", 1.0)
	get_tree().process_frame.connect(send)
	await settle()
	for deed: Callable in [set_paused.bind(true), set_paused.bind(false), change_scene]:
		await cue(deed)
	await expect_held(true, "while it is sent")
	get_tree().process_frame.disconnect(send)
	send_action(&"fire", 0.0)
	await expect_one_act()


## A replay sends keys as actions, which must not run together into one hold.
func test_a_key_that_goes_down_in_every_frame_is_a_press_in_each() -> void:
	await begin()
	for i in 5:
		key(KEY_SPACE, true)
		await frames()
	await steps(5)
	await expect_presses(5)
	await expect_same_replays()


func test_an_action_sent_as_an_event_and_by_action_press() -> void:
	await begin()
	var event := send_action.bind(&"jump", 1.0)
	var press := Input.action_press.bind(&"jump")
	var flush := Input.flush_buffered_events
	var orders := [[event, press], [press, event], [event, flush, press], [press, event, flush]]
	for i in orders.size():
		for part: Callable in orders[i]:
			part.call()
		await expect_presses(i + 1, "order %d" % i)
		send_action(&"jump", 0.0)
		Input.action_release(&"jump")
		await expect_held(false, "after order %d" % i)
	await expect_same_replays(false)


func test_the_same_from_a_physics_step() -> void:
	await begin()
	for i in 3:
		for step in i + 1:
			await get_tree().physics_frame
		Input.action_press(&"jump")
		send_action(&"jump", 1.0)
		await expect_presses(i + 1, "from step %d of a frame" % i)
		Input.action_release(&"jump")
		send_action(&"jump", 0.0)
		await settle()
	# A recording has only the event, which may come some steps after the poll.
	await expect_same_replays(false)


func test_the_same_in_every_frame_of_a_hold() -> void:
	await begin()
	for i in 10:
		Input.action_press(&"jump")
		send_action(&"jump", 1.0)
		await frames()
	Input.action_release(&"jump")
	send_action(&"jump", 0.0)
	await expect_presses(1)
	await expect_same_replays(false)


func test_the_same_reaches_a_tick_loop_once() -> void:
	var input = add(TickInput.new(), {"tick_source": TickInput.TICK_MANUAL})
	await settle()
	send_action(&"jump", 1.0)
	Input.action_press(&"jump")
	await settle()
	var ticks := []
	for i in 3:
		input.tick()
		ticks.append(input.is_action_just_pressed(&"jump"))
	expect(ticks, [true, false, false], "ticks with a press")


func test_action_press_alone_is_one_press_for_the_nodes_that_poll() -> void:
	await begin()
	for i in 10:
		Input.action_press(&"jump", 0.3 + i / 20.0)
		await frames()
	await expect_presses(1, "presses", {"buffer": 0, "combo": 0})
	Input.action_release(&"jump")
	await expect_held(false, "after action_release")


func _hold(count: int, beat: Signal) -> void:
	for i in count:
		send_action(&"fire", 1.0)
		await beat
	send_action(&"fire", 0.0)
