extends Node
## The gestures of the fidelity table, as devices and other addons report them. Each returns its
## entries in order: seconds from its start, and an event, a function, or the presses that are due.

const Events := preload("../events.gd")

const ACTION := &"gesture"
const TAP_TIME := 0.04
const HOLD_TIME := 0.2
const REPORT_TIME := 0.008
const PULL_REPORTS := 12
const WHEEL_REPORTS := 8
const ARCADE_BUTTON := 22
const TOUCH_AT := Vector2(300, 200)

var _is_dialogue_open := false
var _emulated_mouse := Input.emulate_mouse_from_touch


func _enter_tree() -> void:
	var bindings: Array[InputEvent] = [
		Events.key(KEY_SPACE),
		Events.trigger(),
		Events.pad_button(JOY_BUTTON_A),
		Events.pad_button(ARCADE_BUTTON),
		Events.mouse_button(MOUSE_BUTTON_LEFT),
		Events.mouse_button(MOUSE_BUTTON_WHEEL_DOWN),
	]
	for binding in bindings:
		binding.device = -1
	Events.add_action(ACTION, bindings)
	Input.emulate_mouse_from_touch = true
	var button := TouchScreenButton.new()
	button.action = ACTION
	button.shape = CircleShape2D.new()
	button.position = TOUCH_AT
	add_child(button)


func _exit_tree() -> void:
	Input.emulate_mouse_from_touch = _emulated_mouse
	InputMap.erase_action(ACTION)


func _input(_event: InputEvent) -> void:
	if _is_dialogue_open:
		get_viewport().set_input_as_handled()


func tap() -> Array[Array]:
	return _tap(Events.key(KEY_SPACE, true), Events.key(KEY_SPACE, false))


func double_tap() -> Array[Array]:
	var entries: Array[Array] = [[0.0, 2]]
	for pressed: bool in [true, false, true, false]:
		entries.append([0.0, Events.key(KEY_SPACE, pressed)])
	return entries


func pull() -> Array[Array]:
	var values: Array[float] = []
	for i in range(1, PULL_REPORTS * 2 + 1):
		values.append(pingpong(i, PULL_REPORTS) / PULL_REPORTS)
	return _pull(values)


func trembling_pull() -> Array[Array]:
	var deadzone := InputMap.action_get_deadzone(ACTION)
	var values: Array[float] = []
	for i in PULL_REPORTS * 2:
		values.append(deadzone * (0.95 if i % 2 else 1.05))
	values.append(0.0)
	return _pull(values)


func pull_released_in_a_dialogue() -> Array[Array]:
	return [
		[0.0, 1],
		[0.0, Events.trigger(1.0)],
		[0.1, _show_dialogue.bind(true)],
		[0.2, Events.trigger(0.0)],
		[0.3, _show_dialogue.bind(false)],
	]


func pad_seen_twice(frames_apart: int) -> Array[Array]:
	var lag := frames_apart * get_process_delta_time()
	var entries: Array[Array] = [[0.0, 1]]
	for time: float in [0.0, HOLD_TIME]:
		for pad in 2:
			entries.append([time + pad * lag, Events.pad_button(JOY_BUTTON_A, time == 0.0, pad)])
	return entries


func arcade_button() -> Array[Array]:
	return _tap(Events.pad_button(ARCADE_BUTTON, true), Events.pad_button(ARCADE_BUTTON, false))


func touch_button() -> Array[Array]:
	return _tap(Events.touch(TOUCH_AT, true), Events.touch(TOUCH_AT, false))


func smooth_notch() -> Array[Array]:
	var entries: Array[Array] = [[0.0, 1]]
	for i in WHEEL_REPORTS:
		for pressed: bool in [true, false]:
			var event := Events.mouse_button(MOUSE_BUTTON_WHEEL_DOWN, pressed)
			event.factor = 1.0 / WHEEL_REPORTS
			entries.append([i * REPORT_TIME, event])
	return entries


func action_in_every_frame() -> Array[Array]:
	var frames := roundi(HOLD_TIME / get_process_delta_time())
	var entries: Array[Array] = [[0.0, 1]]
	for i in frames + 1:
		entries.append([i * get_process_delta_time(), Events.action(ACTION, float(i < frames))])
	return entries


func action_with_each_drag() -> Array[Array]:
	var entries: Array[Array] = [[0.0, 1]]
	for strength: float in [0.3, 0.6, 0.9, 0.5, 0.0]:
		entries.append([(entries.size() - 1) * TAP_TIME * 2, Events.action(ACTION, strength)])
	return entries


func _show_dialogue(is_open: bool) -> void:
	_is_dialogue_open = is_open


func _tap(down: InputEvent, up: InputEvent) -> Array[Array]:
	return [[0.0, 1], [0.0, down], [TAP_TIME, up]]


## The press is due with the first report past the deadzone.
func _pull(values: Array[float]) -> Array[Array]:
	var entries: Array[Array] = []
	var is_pressed := false
	for i in values.size():
		var report := Events.trigger(values[i])
		if not is_pressed and report.is_action_pressed(ACTION):
			is_pressed = true
			entries.append([(i + 1) * REPORT_TIME, 1])
		entries.append([(i + 1) * REPORT_TIME, report])
	return entries
