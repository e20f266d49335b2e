extends Node
## Base of every case file. Events sent here reach the game as a device's do: at the start of
## the next frame. The window is 1000x800. "jump" is Space, Z, pad A, right trigger and wheel down.

const Settings := preload("settings.gd")

var settings: Settings
var failures: Array[String] = []
var expected_lines: Array[String] = []
var checks := 0
var _releases := {}


## Calls a function in every physics step, as a character's script would.
class Reader:
	extends Node
	signal processed
	var on_step := func(): pass

	func _physics_process(_delta: float) -> void:
		on_step.call()

	func _process(_delta: float) -> void:
		processed.emit()


func expect(actual, wanted, what: String) -> void:
	checks += 1
	if typeof(actual) != typeof(wanted) or actual != wanted:
		failures.append("%s: got %s, wanted %s" % [what, actual, wanted])


func expect_near(actual, wanted, what: String, tolerance := 0.01) -> void:
	checks += 1
	var distance: float = actual.distance_to(wanted) if wanted is Vector2 else absf(actual - wanted)
	if not distance <= tolerance:
		failures.append("%s: got %s, wanted %s" % [what, actual, wanted])


## Compares the steps that both have, and reports the first that differs.
func expect_same_steps(actual: Array, wanted: Array, what: String) -> void:
	for step in mini(actual.size(), wanted.size()):
		if actual[step] != wanted[step]:
			expect(actual[step], wanted[step], "%s: step %d" % [what, step])
			return


## Exactly one warning or error of this test, earlier or later, must contain the fragment. Any line
## that is not expected fails the test.
func expect_logged(fragment: String) -> void:
	checks += 1
	expected_lines.append(fragment)


## Swaps the stage's window and actions for the project's own size, stretch mode and Input Map.
func use_project_settings() -> void:
	settings.use_project()


func add(node: Node, properties := {}, parent: Node = self) -> Variant:
	for property: String in properties:
		if not property in node:
			failures.append("no property " + property)
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func reader(on_step: Callable) -> Reader:
	return add(Reader.new(), {"on_step": on_step})


## Returns an array that gains an entry each time the signal is emitted.
func watch(source: Object, signal_name: StringName) -> Array:
	var emissions := []
	source.connect(signal_name, func(...arguments): emissions.append(arguments))
	return emissions


## Resumes after that frame's input and physics, before any node's _process.
func frames(count := 1) -> void:
	for i in count:
		await get_tree().process_frame


func steps(count: int) -> void:
	var last := Engine.get_physics_frames() + count
	while Engine.get_physics_frames() < last:
		await frames()


## The window's pixel that shows a point of the viewport.
func on_screen(point: Vector2) -> Vector2:
	return get_window().get_final_transform() * point


func key(code: Key, pressed: bool, echo := false) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.keycode = code
	event.unicode = code
	event.pressed = pressed
	event.echo = echo
	_send(event, "key%d" % code, key.bind(code, false))


func tap(code := KEY_SPACE) -> void:
	key(code, true)
	key(code, false)


func pad_button(device: int, pressed: bool) -> void:
	var event := InputEventJoypadButton.new()
	event.device = device
	event.button_index = JOY_BUTTON_A
	event.pressed = pressed
	_send(event, "pad%d" % device, pad_button.bind(device, false))


func trigger(value: float, device := 0) -> void:
	var event := InputEventJoypadMotion.new()
	event.device = device
	event.axis = JOY_AXIS_TRIGGER_RIGHT
	event.axis_value = value
	_send(event, "trigger%d" % device, trigger.bind(0.0, device))


func mouse_button(at: Vector2, pressed: bool, button := MOUSE_BUTTON_LEFT) -> void:
	var event := InputEventMouseButton.new()
	event.position = at
	event.global_position = at
	event.button_index = button
	event.pressed = pressed
	_send(event, "mouse%d" % button, mouse_button.bind(at, false, button))


func mouse_move(to: Vector2, by := Vector2.ZERO, mask := 0) -> void:
	var event := InputEventMouseMotion.new()
	event.position = to
	event.global_position = to
	event.relative = by
	event.screen_relative = by
	event.button_mask = mask
	Input.parse_input_event(event)


func touch(finger: int, at: Vector2, pressed := true, canceled := false) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = at
	event.pressed = pressed
	event.canceled = canceled
	_send(event, "finger%d" % finger, touch.bind(finger, at, false))


func drag(finger: int, to: Vector2) -> void:
	var event := InputEventScreenDrag.new()
	event.index = finger
	event.position = to
	Input.parse_input_event(event)


func lift(finger: int, at: Vector2) -> void:
	touch(finger, at, false)


func let_go() -> void:
	for release: Callable in _releases.values():
		release.call()


func _send(event: InputEvent, source: String, release: Callable) -> void:
	_releases[source] = release
	Input.parse_input_event(event)
