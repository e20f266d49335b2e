extends Node
## Plays one row's gesture many times to every reader at once, and scores each.
## It needs `--fixed-fps`.

signal ended

const CarefulBuffer := preload("../careful/input_buffer.gd")
const CarefulTickInput := preload("../careful/tick_input.gd")
const Gestures := preload("gestures.gd")
const PlainBuffer := preload("../plain/input_buffer.gd")
const PlainTickInput := preload("../plain/tick_input.gd")
const Score := preload("score.gd")

const DOUBLE_TAPS := "Two taps within a frame"
const TICK_LOOP := "Taps, read by 30 Hz ticks with stalls"
## Each row's title, and its gesture with any arguments.
const ROWS: Dictionary[String, Array] = {
	"Taps": [&"tap"],
	DOUBLE_TAPS: [&"double_tap"],
	TICK_LOOP: [&"tap"],
	"Trigger pulls": [&"pull"],
	"A trigger that trembles at the deadzone": [&"trembling_pull"],
	"A trigger whose release a dialogue takes": [&"pull_released_in_a_dialogue"],
	"A pad seen twice": [&"pad_seen_twice", 0],
	"A pad seen twice, a frame apart": [&"pad_seen_twice", 1],
	"An arcade stick's button 22": [&"arcade_button"],
	"A touch button and its emulated click": [&"touch_button"],
	"A smooth wheel's notch": [&"smooth_notch"],
	"An action sent in every frame of a hold": [&"action_in_every_frame"],
	"An action sent with each drag of a stick": [&"action_with_each_drag"],
}
const READERS: Array[String] = [
	"`Input`",
	"Usual buffer",
	"Careful buffer",
	"**InputBuffer**",
	"Usual ticks",
	"Careful ticks",
	"**TickInput**",
]
const TICK_TIME := 1.0 / 30.0
const STALL_TIME := 0.2
const STALL_PERIOD := 0.9

var _row: String
var _scores: Dictionary[String, Score] = {}
## The tick inputs that wait to be told of a tick.
var _driven: Array[Node] = []
## What is yet to happen, as the gestures' entries with times from the trial's start.
var _schedule: Array[Array] = []
var _time := 0.0
var _ticks := 0


func _init(row: String) -> void:
	_row = row


func _physics_process(_delta: float) -> void:
	if _row != TICK_LOOP:
		_tick()


func _process(delta: float) -> void:
	_time += delta
	if _row == TICK_LOOP and fmod(_time, STALL_PERIOD) > STALL_TIME:
		while _ticks * TICK_TIME < _time:
			_ticks += 1
			_tick()
	# The engine holds these events until the next frame begins, as it does a device's.
	while _schedule and _schedule[0][0] <= _time + delta:
		_perform(_schedule.pop_front()[1])


## Returns each reader's score by its name. The buffers have none in the tick loop.
func play(gesture_count := 100) -> Dictionary[String, Score]:
	var gestures := Gestures.new()
	add_child(gestures)
	_add_readers()
	# The last child hears an event first, as a dialogue on top of the game does.
	move_child(gestures, -1)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	# Not on the border between two frames, where rounding would decide.
	var time := 0.501
	for i in gesture_count:
		for entry: Array in gestures.callv(ROWS[_row][0], ROWS[_row].slice(1)):
			_schedule.append([time + entry[0], entry[1]])
		time += random.randf_range(0.5, 0.7)
	_schedule.append_array([[time, 0], [time, ended.emit]])
	await ended
	return _scores


func _add_readers() -> void:
	_scores["`Input`"] = Score.new(Input.is_action_just_pressed.bind(Gestures.ACTION))
	if _row != TICK_LOOP:
		_add_buffer("Usual buffer", PlainBuffer.new())
		_add_buffer("Careful buffer", CarefulBuffer.new())
		_add_buffer("**InputBuffer**", InputBuffer.new())
	_driven = [PlainTickInput.new(), CarefulTickInput.new()]
	for script in _driven:
		script.ticks_with_physics = false
	var input := TickInput.new()
	if _row == TICK_LOOP:
		input.tick_source = TickInput.TICK_MANUAL
		_driven.append(input)
	_add_tick_input("Usual ticks", _driven[0])
	_add_tick_input("Careful ticks", _driven[1])
	_add_tick_input("**TickInput**", input)


func _add_tick_input(title: String, input: Node) -> void:
	var actions: Array[StringName] = [Gestures.ACTION]
	input.actions = actions
	add_child(input)
	_scores[title] = Score.new(input.is_action_just_pressed.bind(Gestures.ACTION))


func _add_buffer(title: String, buffer: Node) -> void:
	buffer.action_name = Gestures.ACTION
	add_child(buffer)
	if _row != DOUBLE_TAPS:
		_scores[title] = Score.new(buffer.consume)
		return
	# A buffer is meant to hold one press, so only its signal tells of both.
	var signals: Array[bool] = []
	buffer.buffered.connect(signals.append.bind(true))
	_scores[title] = Score.new(func() -> bool: return signals.pop_back() != null)


func _perform(entry: Variant) -> void:
	if entry is InputEvent:
		Input.parse_input_event(entry)
	elif entry is Callable:
		entry.call()
	else:
		for score: Score in _scores.values():
			score.begin_gesture(entry)


func _tick() -> void:
	for input in _driven:
		input.tick()
	for score: Score in _scores.values():
		score.tick(Engine.get_process_frames())
