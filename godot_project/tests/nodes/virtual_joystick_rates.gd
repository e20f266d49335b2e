extends "res://tests/nodes/support.gd"
## Godot 4.7's VirtualJoystick calls Input.action_press() for any strength above zero.

var _presses: Array
var _tick_presses := 0
var _input: TickInput


func _ready() -> void:
	_presses = watch(add(InputBuffer.new(), {"action_name": &"up", "poll_input": true}), "buffered")
	_input = add(TickInput.new())
	reader(func(): _tick_presses += int(_input.is_action_just_pressed(&"up")))


func test_a_thumb_that_pushes_right_does_not_press_up() -> void:
	var turns := watch(add(InputDirection.new(), {"poll_input": true}), "turned")
	for frames_each in [1, 2, 7]:
		for strength in [0.03, 0.0, 0.02, 0.0, 0.19, 0.0]:
			_tilt(&"up", strength)
			_tilt(&"right", 0.9)
			await frames(frames_each)
	await steps(3)
	expect([_presses.size(), _tick_presses, turns], [0, 0, [[Vector2i.RIGHT]]], "presses, turns")


func test_each_push_past_the_deadzone_is_one_press() -> void:
	for strength in [0.03, 0.21, 0.17, 0.22, 1.0, 0.1, 0.6, 0.0]:
		_tilt(&"up", strength)
		await frames(2)
	await steps(6)
	expect([_presses.size(), _tick_presses], [2, 2], "presses of a buffer and of ticks")


func test_a_tick_has_the_strength_that_input_has() -> void:
	_tilt(&"up", 0.1)
	_tilt(&"right", 0.9)
	await steps(6)
	expect(_input.is_action_pressed(&"up"), false, "held")
	expect_near(_input.get_action_strength(&"up"), 0.1, "the strength")
	var sides := [&"left", &"right", &"up", &"down"]
	expect_near(_input.get_vector.callv(sides), Input.get_vector.callv(sides), "the vector")


func test_a_node_that_comes_while_the_thumb_rests_holds_nothing() -> void:
	_tilt(&"down", 0.1)
	await steps(2)
	var buffer: InputBuffer = add(InputBuffer.new(), {"action_name": &"down", "poll_input": true})
	expect(buffer.is_held(), false, "held")
	await steps(2)
	_tilt(&"down", 0.5)
	await steps(3)
	expect([buffer.consume(), buffer.is_held()], [true, true], "pushed: a press, held")


func _tilt(action_name: StringName, strength: float) -> void:
	if strength > 0.0:
		Input.action_press(action_name, strength)
	elif Input.is_action_pressed(action_name):
		Input.action_release(action_name)
