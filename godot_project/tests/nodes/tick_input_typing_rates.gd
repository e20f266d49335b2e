extends "res://tests/nodes/support.gd"
## A key that a text field takes is in no tick. All other input still is.

const DEVICES := [TickInput.DEVICE_ANY, TickInput.DEVICE_KEYBOARD_MOUSE]


func test_typing_leaves_every_tick_neutral() -> void:
	InputMap.action_add_event(&"fire", key_event(KEY_SHIFT))
	for make: Callable in [text_field, _text_edit, _field_in_a_dialog, _field_in_a_sub_viewport]:
		var holder = add(Node.new())
		var busy := DEVICES.map(func(device): return _busy_ticks({"device": device}, holder))
		var field: Control = make.call()
		await steps(2)
		await _type()
		expect(field.text, "DDD A", "the text of " + make.get_method())
		expect(busy, [[], []], "ticks while typing into " + make.get_method())
		holder.free()
		field.free()


func test_keys_count_again_once_the_text_is_submitted() -> void:
	InputMap.action_add_event(&"fire", key_event(KEY_ENTER))
	var presses := _presses([&"fire", &"jump"])
	text_field()
	for code: Key in [KEY_SPACE, KEY_ENTER, KEY_SPACE]:
		tap(code)
		await steps(3)
	expect(presses, [&"jump"], "presses")


func test_a_key_that_was_held_before_the_field_opened_ends_with_its_release() -> void:
	var input: TickInput = add(TickInput.new())
	key(KEY_D, true)
	await steps(4)
	text_field()
	key(KEY_D, true, true)
	await steps(4)
	expect(input.is_action_pressed(&"right"), true, "still held")
	key(KEY_D, false)
	await steps(4)
	expect(input.is_action_pressed(&"right"), false, "let go")


func test_a_node_that_is_added_under_a_typed_key_does_not_hold_it() -> void:
	text_field()
	key(KEY_D, true)
	await steps(2)
	var busy := _busy_ticks({})
	await steps(4)
	expect(busy, [], "ticks")


func test_a_pad_a_script_and_a_key_that_is_no_text_count_while_the_player_types() -> void:
	for code: Key in [KEY_F5, KEY_TAB]:
		InputMap.action_add_event(&"jump", key_event(code))
	var presses := _presses([&"jump"])
	text_field()
	var deeds := [
		pad_button.bind(0, true),
		Input.action_press.bind(&"jump"),
		_tap_without_text.bind(KEY_F5),
		_tap_without_text.bind(KEY_TAB),
	]
	for i in deeds.size():
		deeds[i].call()
		await steps(4)
		expect(presses.size(), i + 1, "presses after deed %d" % i)
		let_go()
		Input.action_release(&"jump")
		await steps(4)


func test_a_control_that_takes_no_text_keeps_no_key_from_a_tick() -> void:
	var presses := _presses([&"jump"])
	var controls := [
		add(Button.new()),
		add(LineEdit.new(), {"editable": false}),
		add(TextEdit.new(), {"editable": false}),
	]
	for i in controls.size():
		controls[i].grab_focus()
		tap()
		await steps(4)
		expect(presses.size(), i + 1, "presses with the focus on %s" % controls[i].get_class())


func test_a_recording_does_not_hold_a_password_in_its_ticks() -> void:
	var input: TickInput = add(TickInput.new())
	var recorder: InputRecorder = add(InputRecorder.new())
	text_field().secret = true
	recorder.start()
	await steps(2)
	await _type()
	var runs: Array = JSON.parse_string(recorder.stop().json).ticks[0]
	expect(runs.map(func(run): return run[1]), [input.state.hex_encode()], "the recorded states")


## A hold with the system's repeats, a tap within one frame, and a capital letter.
func _type() -> void:
	for echo in [false, true, true]:
		key(KEY_D, true, echo)
		await steps(2)
	key(KEY_D, false)
	tap()
	Input.parse_input_event(key_event(KEY_SHIFT))
	await steps(2)
	tap(KEY_A)
	Input.parse_input_event(key_event(KEY_SHIFT, false))
	await steps(4)


func _tap_without_text(code: Key) -> void:
	for pressed in [true, false]:
		Input.parse_input_event(key_event(code, pressed))


## Adds a TickInput, and returns an array that gains each of its ticks that is not neutral.
func _busy_ticks(properties: Dictionary, parent: Node = self) -> Array:
	var input: TickInput = add(TickInput.new(), properties, parent)
	var neutral := input.state
	var busy := []
	var note := func():
		if input.state != neutral:
			busy.append(input.state.hex_encode())
	input.ticked.connect(note)
	return busy


## Adds a TickInput, and returns an array that gains each press of these actions.
func _presses(actions: Array) -> Array:
	var input: TickInput = add(TickInput.new())
	var presses := []
	input.ticked.connect(func(): presses.append_array(actions.filter(input.is_action_just_pressed)))
	return presses


func _text_edit() -> Control:
	var field: TextEdit = add(TextEdit.new())
	field.grab_focus()
	return field


func _field_in_a_dialog() -> Control:
	var dialog: Window = add(Window.new())
	var field: LineEdit = add(LineEdit.new(), {}, dialog)
	field.tree_exited.connect(dialog.queue_free)
	dialog.grab_focus()
	field.grab_focus()
	return field


func _field_in_a_sub_viewport() -> Control:
	var viewport = add(SubViewport.new(), {}, add(SubViewportContainer.new()))
	var field: LineEdit = add(LineEdit.new(), {}, viewport)
	field.grab_focus()
	return field
