## Makes input events and actions.

static func add_action(action_name: StringName, events: Array[InputEvent]) -> void:
	InputMap.add_action(action_name)
	for event in events:
		InputMap.action_add_event(action_name, event)


## Delivers the event now, where a device's would wait for the next frame.
static func deliver(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


static func tap(code: Key) -> void:
	deliver(key(code, true))
	deliver(key(code, false))


static func key(code: Key, pressed := true) -> InputEventKey:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = pressed
	return event


static func trigger(value := 1.0) -> InputEventJoypadMotion:
	return axis(JOY_AXIS_TRIGGER_RIGHT, value)


static func axis(index: JoyAxis, value: float) -> InputEventJoypadMotion:
	var event := InputEventJoypadMotion.new()
	event.axis = index
	event.axis_value = value
	return event


static func pad_button(index: int, pressed := true, pad := 0) -> InputEventJoypadButton:
	var event := InputEventJoypadButton.new()
	event.device = pad
	event.button_index = index as JoyButton
	event.pressed = pressed
	return event


## A strength of 0 is the release.
static func action(action_name: StringName, strength: float) -> InputEventAction:
	var event := InputEventAction.new()
	event.action = action_name
	event.pressed = strength > 0.0
	event.strength = strength
	return event


static func mouse_button(index: MouseButton, pressed := true) -> InputEventMouseButton:
	var event := InputEventMouseButton.new()
	event.button_index = index
	event.pressed = pressed
	return event


static func mouse_move() -> InputEventMouseMotion:
	var event := InputEventMouseMotion.new()
	event.position = Vector2(300, 200)
	event.relative = Vector2.ONE
	event.screen_relative = Vector2.ONE
	return event


static func touch(at: Vector2, pressed: bool, finger := 0) -> InputEventScreenTouch:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = at
	event.pressed = pressed
	return event


static func drag(to: Vector2, finger := 0) -> InputEventScreenDrag:
	var event := InputEventScreenDrag.new()
	event.index = finger
	event.position = to
	return event
