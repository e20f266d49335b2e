extends Node
## Uses every node: plays two taps and a touch, then replays them from user:// and from res://.

const SHIPPED := "res://recording.json"
const SAVED := "user://recording.json"
const TOUCH := Vector2(300, 200)

var _jumps := 0
var _combos := 0
var _moves := 0
var _ticks_with_a_press := 0

@onready var _buffer: InputBuffer = $InputBuffer
@onready var _coyote: CoyoteTimer = $CoyoteTimer
@onready var _combo: InputCombo = $InputCombo
@onready var _queue: InputQueue = $InputQueue
@onready var _tick_input: TickInput = $TickInput
@onready var _ship: Node2D = $Ship
@onready var _recorder: InputRecorder = $InputRecorder
@onready var _replayer: InputReplayer = $InputReplayer


func _init() -> void:
	InputMap.add_action(&"jump")
	InputMap.action_add_event(&"jump", _space(false))


func _ready() -> void:
	await _steps(3)
	get_window().size = Vector2i(800, 600)
	await _steps(3)

	_recorder.start()
	for pressed: bool in [true, false, true, false]:
		await _deliver(_space(pressed))
	for pressed: bool in [true, false]:
		var touch := InputEventScreenTouch.new()
		touch.position = TOUCH
		touch.pressed = pressed
		await _deliver(touch)
	var recording := _recorder.stop()
	await _check_outcome("live input")

	if OS.has_feature("editor"):
		_check(recording.save_json(SHIPPED) == OK, "saving to " + SHIPPED)
	_check(InputRecording.new().save_json(SAVED) == OK, "saving to " + SAVED)
	_check(recording.save_json(SAVED) == OK, "saving over " + SAVED)
	for path: String in [SAVED, SHIPPED]:
		_replayer.play(InputRecording.load_json(path))
		await _replayer.finished
		await _check_outcome(path)
	DirAccess.remove_absolute(SAVED)
	_check_autostart()
	print("played to the end")
	get_tree().quit()


func _physics_process(_delta: float) -> void:
	_coyote.grounded = true
	_jumps += int(_coyote.consume_with(_buffer))
	_combos += int(_combo.consume())
	_moves += int(_queue.consume() == &"Jump")
	_ticks_with_a_press += int(_tick_input.is_action_just_pressed(&"jump"))


func _check_autostart() -> void:
	for records_in_release: bool in [false, true]:
		var recorder := InputRecorder.new()
		recorder.autostart = true
		recorder.record_in_release = records_in_release
		add_child(recorder)
		var is_wanted := records_in_release or OS.is_debug_build()
		_check(recorder.is_recording() == is_wanted, "autostart records: %s" % (not is_wanted))


func _check_outcome(source: String) -> void:
	await _steps(60)
	var outcome := [_jumps, _combos, _moves, _ticks_with_a_press, _ship.position]
	_check(outcome == [2, 1, 2, 2, TOUCH], "%s gave %s" % [source, outcome])
	_jumps = 0
	_combos = 0
	_moves = 0
	_ticks_with_a_press = 0
	_ship.position = Vector2.ZERO


func _check(condition: bool, what: String) -> void:
	if not condition:
		push_error("Failed: " + what)


# An event arrives with the next frame, however many steps the present one still has.
func _deliver(event: InputEvent) -> void:
	Input.parse_input_event(event)
	await get_tree().process_frame
	await _steps(3)


func _steps(count: int) -> void:
	for i in count:
		await get_tree().physics_frame


func _space(pressed: bool) -> InputEventKey:
	var key := InputEventKey.new()
	key.physical_keycode = KEY_SPACE
	key.pressed = pressed
	return key
