extends "res://tests/harness/stage.gd"
## What the nodes' tests share beyond the stage.

const STEP := 1.0 / 60
## Some suites run these tests in a release export.
const AUTOSTART := {"autostart": true, "record_in_release": true}
const MOVES := [&"left", &"right", &"up", &"down"]
## Two points well inside the margin, and far apart.
const A := Vector2(300, 400)
const B := Vector2(800, 200)
const NUDGE := Vector2(10, 0)

var _culprits := 0


## Returns an array that gains the name of each of these signals when it is emitted.
func journal(source: Object, signal_names: Array) -> Array:
	var names := []
	for signal_name: String in signal_names:
		source.connect(signal_name, func(..._arguments): names.append(signal_name))
	return names


## Returns a name for a node that must be named by exactly one warning.
func culprit() -> String:
	_culprits += 1
	var node_name := "Culprit%03d" % _culprits
	expect_logged(node_name)
	return node_name


## The paths of the fixtures whose names match.
func fixtures(pattern: String) -> Array:
	var folder := "res://tests/nodes/fixtures"
	var names := Array(DirAccess.get_files_at(folder))
	return names.filter(func(file): return file.match(pattern)).map(folder.path_join)


func seeded(value: int) -> RandomNumberGenerator:
	var random := RandomNumberGenerator.new()
	random.seed = value
	return random


## Returns `bytes` with about one in four replaced, often by the bytes of NaN and infinity.
func damaged(bytes: PackedByteArray, random: RandomNumberGenerator) -> PackedByteArray:
	var copy := bytes.duplicate()
	for i in copy.size():
		if random.randi() % 4 == 0:
			copy[i] = [0x00, 0x7F, 0xF0, 0xFF, random.randi() % 256][random.randi() % 5]
	return copy


func with(object: Object, properties: Dictionary) -> Variant:
	for property: String in properties:
		object.set(property, properties[property])
	return object


func key_event(code: Key, pressed := true) -> InputEventKey:
	return with(InputEventKey.new(), {"physical_keycode": code, "pressed": pressed})


func touch_event(finger: int, at: Vector2, pressed := true) -> InputEventScreenTouch:
	return with(InputEventScreenTouch.new(), {"index": finger, "position": at, "pressed": pressed})


func action(action_name: StringName, pressed: bool) -> void:
	var event = with(InputEventAction.new(), {"action": action_name, "pressed": pressed})
	_send(event, action_name, action.bind(action_name, false))


func wheel() -> void:
	mouse_button(A, true, MOUSE_BUTTON_WHEEL_DOWN)
	mouse_button(A, false, MOUSE_BUTTON_WHEEL_DOWN)


## Binds the left stick and the d-pad to the four directions.
func bind_pad() -> void:
	var buttons := [
		JOY_BUTTON_DPAD_LEFT, JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_DPAD_UP, JOY_BUTTON_DPAD_DOWN
	]
	for i in 4:
		var axis := {"device": -1, "axis": i >> 1, "axis_value": 1.0 if i % 2 else -1.0}
		InputMap.action_add_event(MOVES[i], with(InputEventJoypadMotion.new(), axis))
		var button := {"device": -1, "button_index": buttons[i]}
		InputMap.action_add_event(MOVES[i], with(InputEventJoypadButton.new(), button))


func stick(to: Vector2) -> void:
	for axis in 2:
		var event = with(InputEventJoypadMotion.new(), {"axis": axis, "axis_value": to[axis]})
		_send(event, "stick", stick.bind(Vector2.ZERO))


func dpad(button: JoyButton, pressed: bool) -> void:
	var event = with(InputEventJoypadButton.new(), {"button_index": button, "pressed": pressed})
	_send(event, "dpad%d" % button, dpad.bind(button, false))


## Adds a text field that takes every key.
func text_field() -> LineEdit:
	var field: LineEdit = add(LineEdit.new())
	field.grab_focus()
	field.edit()
	return field


## Adds a control that covers 100 by 100 units around a point.
func cover(control: Control, at: Vector2) -> Control:
	return add(control, {"position": at - Vector2(50, 50), "size": Vector2(100, 100)})


func touch_button(at: Vector2, action_name := "") -> TouchScreenButton:
	var shape = with(RectangleShape2D.new(), {"size": Vector2(100, 100)})
	return add(TouchScreenButton.new(), {"shape": shape, "action": action_name, "position": at})


## Gives a 2D or 3D body the shape of a box. By name, so that an engine without 3D loads this.
func boxed(body: Node, size: Variant) -> Variant:
	var is_flat := size is Vector2
	var shape = with(
		ClassDB.instantiate("RectangleShape2D" if is_flat else "BoxShape3D"), {"size": size}
	)
	add(
		ClassDB.instantiate("CollisionShape2D" if is_flat else "CollisionShape3D"),
		{"shape": shape},
		body
	)
	return body


## Shows 1000 by 800 viewport units in a window of another size.
func stretch(window_size: Vector2i, mode := Window.CONTENT_SCALE_MODE_CANVAS_ITEMS) -> void:
	var window := get_window()
	window.content_scale_mode = mode
	window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_KEEP
	window.content_scale_size = Settings.STAGE_SIZE
	window.size = window_size


## Pauses the game for two frames, in which the events sent by `meanwhile` arrive.
func pause(meanwhile := func(): pass) -> void:
	get_tree().paused = true
	meanwhile.call()
	await frames(2)
	get_tree().paused = false


## Like a switch to another window and back: all is released, and no event tells the scene.
func lose_focus() -> void:
	var window := get_window()
	window.gui_disable_input = true
	let_go()
	Input.flush_buffered_events()
	window.gui_disable_input = false
	window.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	window.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	await frames()
	window.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	window.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_IN)
