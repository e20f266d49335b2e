extends "res://tests/nodes/support.gd"
## A small game that notes, in each physics step, all the input that it can see.

const FIXTURE := "res://tests/nodes/fixtures/format_1.json"

## One line of text for each physics step.
var trace := []

var _game: Node
var _folder := DirAccess.create_temp("steady_input")


## Notes the details of pointer events, and takes one pad's events as a menu would.
class Eye:
	extends Node
	const SWALLOWED_PAD := 2
	const DETAILS := [
		"position",
		"index",
		"pressed",
		"canceled",
		"double_tap",
		"button_index",
		"double_click",
		"factor",
		"shift_pressed",
		"meta_pressed",
	]
	var seen := []

	func _input(event: InputEvent) -> void:
		if "position" in event and event.device != InputEvent.DEVICE_ID_EMULATION:
			seen.append(DETAILS.map(event.get).filter(func(detail): return detail != null))

	func _shortcut_input(event: InputEvent) -> void:
		if event.device == SWALLOWED_PAD:
			get_viewport().set_input_as_handled()


## Starts the game afresh, with an empty trace.
func start_game() -> void:
	if _game:
		_game.free()
	else:
		bind_pad()
	_game = add(Node.new())
	var ship: Node2D = add(Node2D.new(), {}, _game)
	var follow = add(TouchFollow.new(), {"speed": 900.0}, ship)
	var buffer = add(InputBuffer.new(), {}, _game)
	var second_pad = add(InputBuffer.new(), {"device": 1}, _game)
	var combo = add(InputCombo.new(), {"steps": ["right", "right"]}, _game)
	var input = add(TickInput.new(), {}, _game)
	var polled_presses := watch(add(InputBuffer.new(), {"poll_input": true}, _game), "buffered")
	var eye: Eye = add(Eye.new(), {}, _game)
	var presses := watch(buffer, "buffered")
	var look := func():
		var polled := [
			Input.is_action_just_pressed(&"jump"),
			Input.is_action_just_released(&"jump"),
			Input.is_action_pressed(&"fire"),
			Input.get_action_strength(&"jump"),
			Input.callv("get_vector", MOVES),
		]
		var buffers := [presses.size(), buffer.is_held(), second_pad.time_left, combo.time_left]
		buffers.append(polled_presses.size())
		var touch_state := [follow.is_following(), ship.position]
		trace.append(str(polled, buffers, touch_state, input.state.hex_encode(), eye.seen))
		eye.seen.clear()
	add(Reader.new(), {"on_step": look}, _game)
	trace.clear()


## Plays with every kind of device. The events fall between physics steps as well as on them.
func play_everything() -> void:
	var moves := every_move()
	for i in moves.size():
		moves[i].call()
		await steps(2)
		await frames(i % 3)
	await steps(12)


## One callable for each thing that a player can do, in an order that leaves nothing held.
func every_move() -> Array:
	var pixel := on_screen(B)
	var click := {"position": pixel, "button_index": MOUSE_BUTTON_RIGHT, "factor": 0.5}
	click.merge({"double_click": true, "shift_pressed": true, "meta_pressed": true})
	return [
		tap,
		func(): [KEY_SPACE, KEY_Z].map(tap),
		key.bind(KEY_X, true),
		key.bind(KEY_X, true, true),
		func(): [KEY_D, KEY_D].map(tap),
		key.bind(KEY_X, false),
		pad_button.bind(1, true),
		pad_button.bind(1, false),
		trigger.bind(0.6173),
		trigger.bind(0.0),
		stick.bind(Vector2(0.17, -0.17)),
		stick.bind(Vector2(-0.9, 0.3)),
		stick.bind(Vector2.ZERO),
		action.bind(&"fire", true),
		action.bind(&"fire", false),
		wheel,
		pad_button.bind(Eye.SWALLOWED_PAD, true),
		pad_button.bind(Eye.SWALLOWED_PAD, false),
		_press_and_release.bind(InputEventAction, {"action": &"jump", "strength": 0.5}),
		_press_and_release.bind(InputEventScreenTouch, {"position": pixel, "double_tap": true}),
		_press_and_release.bind(InputEventMouseButton, click),
		func(): touch(0, on_screen(A)),
		func(): touch(1, on_screen(B)),
		func(): drag(0, on_screen(A + Vector2(17.25, -3.5))),
		func(): touch(0, on_screen(A), false, true),
		func(): drag(1, on_screen(B + NUDGE)),
		func(): lift(1, on_screen(B)),
		func(): mouse_move(on_screen(A), Vector2(5, 3)),
		func(): mouse_button(on_screen(A), true),
		func(): mouse_move(on_screen(A - NUDGE), Vector2(-5, 0), MOUSE_BUTTON_MASK_LEFT),
		func(): mouse_button(on_screen(A - NUDGE), false),
	]


## Records for as long as `play` runs.
func record(play: Callable, properties := {}) -> InputRecording:
	var recorder = add(InputRecorder.new(), properties)
	recorder.start()
	await play.call()
	return recorder.stop()


## Replays to a fresh game, and returns its trace.
func replay(recording: InputRecording) -> Array:
	await steps(2)
	start_game()
	var replayer = add(InputReplayer.new())
	replayer.play(recording)
	await steps(recording.get_step_count() + 2)
	expect(replayer.is_playing(), false, "playing after the last step")
	return trace.slice(0, recording.get_step_count())


func expect_same_trace(actual: Array, wanted: Array, what: String) -> void:
	expect(actual.size(), wanted.size(), what + ": steps")
	expect_same_steps(actual, wanted, what)


## A path in a folder that lasts as long as the test.
func scratch(file := "run.json") -> String:
	return _folder.get_current_dir().path_join(file)


## The text of `FIXTURE` as it is saved today.
func saved_fixture() -> String:
	return FileAccess.get_file_as_string(FIXTURE).replace('"format": 1', '"format": 4')


## The text of the file that the recording saves.
func text_of(recording: InputRecording) -> String:
	expect(recording.save_json(scratch("saved.json")), OK, "save")
	return FileAccess.get_file_as_string(scratch("saved.json"))


func _press_and_release(kind: Variant, properties: Dictionary) -> void:
	for pressed in [true, false]:
		Input.parse_input_event(with(kind.new(), properties.merged({"pressed": pressed})))
