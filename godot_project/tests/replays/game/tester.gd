extends Node
## Plays the game when it is started with `-- play`, saves twice, and prints the tally.

## By step: a key to tap, or a method to call.
const MOVES := {
	2: &"_run",
	12: KEY_SPACE,
	31: KEY_H,
	50: KEY_R,
	61: KEY_B,
	68: &"_slow_down",
	78: &"_speed_up",
	88: KEY_P,
	92: &"_resize",
	100: &"_click_resume",
	110: KEY_T,
	150: KEY_R,
	151: KEY_SPACE,
	180: KEY_N,
	190: KEY_SPACE,
	220: KEY_B,
	230: &"_quit",
}

var _steps := MOVES.keys()
var _stutters := "stutter" in OS.get_cmdline_user_args()
var _random := RandomNumberGenerator.new()


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	set_process("play" in OS.get_cmdline_user_args())
	if is_processing():
		get_window().size = Vector2i(500, 400)


func _process(_delta: float) -> void:
	if _stutters and _random.randf() < 0.3:
		OS.delay_msec(_random.randi_range(1, 70))
	if _steps.is_empty() or _steps[0] > Engine.get_physics_frames():
		return
	var move: Variant = MOVES[_steps.pop_front()]
	if move is StringName:
		call(move)
	# A timer is only as steady as the frames are.
	elif move != KEY_T or not _stutters:
		_key(move, true)
		_key(move, false)


func _key(code: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = pressed
	Input.parse_input_event(event)


func _run() -> void:
	_key(KEY_D, true)


func _slow_down() -> void:
	_key(KEY_S, true)


func _speed_up() -> void:
	_key(KEY_S, false)


func _resize() -> void:
	get_window().size = Vector2i(700, 300)


func _click_resume() -> void:
	for pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.position = Vector2(680, 100)
		event.pressed = pressed
		Input.parse_input_event(event)


func _quit() -> void:
	print("tally ", JSON.stringify(Game.tally), " in ", get_tree().current_scene.name)
	get_tree().quit()
