extends RefCounted
## Puts the engine's global state back between tests: to the project's own, or to the stage's.

const STAGE_SIZE := Vector2i(1000, 800)
const STAGE_KEYS := {
	&"jump": [KEY_SPACE, KEY_Z],
	&"fire": [KEY_X],
	&"up": [KEY_W],
	&"down": [KEY_S],
	&"left": [KEY_A],
	&"right": [KEY_D],
}

var _root: Window
## One bound setter for each remembered property.
var _restorers: Array[Callable] = []


func _init(root: Window) -> void:
	_root = root
	_remember(root.get_tree(), ["paused"])
	_remember(Engine, ["time_scale", "physics_ticks_per_second", "max_physics_steps_per_frame"])
	_remember(Engine, ["max_fps", "physics_jitter_fix"])
	_remember(Input, ["use_accumulated_input", "mouse_mode"])
	_remember(Input, ["emulate_mouse_from_touch", "emulate_touch_from_mouse"])
	_remember(root, ["content_scale_mode", "content_scale_aspect", "content_scale_stretch"])
	_remember(root, ["content_scale_size", "content_scale_factor", "canvas_transform"])


func use_project() -> void:
	for restore in _restorers:
		restore.call()
	_root.size = Vector2i(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height")
	)
	for action in InputMap.get_actions():
		Input.action_release(action)
	InputMap.load_from_project_settings()


## An unstretched window and a fixed set of actions, so that no test depends on the demos' settings.
func use_stage() -> void:
	use_project()
	Input.emulate_mouse_from_touch = true
	Input.emulate_touch_from_mouse = false
	_root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	_root.content_scale_size = Vector2i.ZERO
	_root.size = STAGE_SIZE
	for action in InputMap.get_actions():
		if not action.begins_with("ui_"):
			InputMap.erase_action(action)
	for action: StringName in STAGE_KEYS:
		InputMap.add_action(action, 0.2)
		for code: Key in STAGE_KEYS[action]:
			var key := InputEventKey.new()
			key.physical_keycode = code
			_bind(action, key)
	var trigger := InputEventJoypadMotion.new()
	trigger.axis = JOY_AXIS_TRIGGER_RIGHT
	trigger.axis_value = 1.0
	_bind(&"jump", trigger)
	var button := InputEventJoypadButton.new()
	button.button_index = JOY_BUTTON_A
	_bind(&"jump", button)
	var wheel := InputEventMouseButton.new()
	wheel.button_index = MOUSE_BUTTON_WHEEL_DOWN
	_bind(&"jump", wheel)


func _remember(object: Object, properties: Array[String]) -> void:
	for property in properties:
		_restorers.append(object.set.bind(property, object.get(property)))


func _bind(action: StringName, event: InputEvent) -> void:
	event.device = -1
	InputMap.action_add_event(action, event)
