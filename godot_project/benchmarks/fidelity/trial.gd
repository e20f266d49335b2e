extends Node
## Plays one kind of gesture a hundred times to several readers at once, and scores each.
## It needs `--fixed-fps`, and an action "jump" on Space and on the right trigger.

signal ended

enum Kind { SINGLE_TAPS, DOUBLE_TAPS, TRIGGER_PULLS, TICK_LOOP }

const Events := preload("../events.gd")
const PlainBuffer := preload("../plain/input_buffer.gd")
const PlainTickInput := preload("../plain/tick_input.gd")
const Score := preload("score.gd")

const TITLES: Array[String] = [
	"Single taps", "Double taps within a frame", "Trigger pulls", "30 Hz ticks with stalls"
]
const GESTURES := 100
const TAP_TIME := 0.04
const PAD_REPORT_TIME := 0.008
const PULL_REPORTS := 12
const TICK_TIME := 1.0 / 30.0
const STALL_TIME := 0.2
const STALL_PERIOD := 0.9

var _kind: Kind
var _scores: Dictionary[String, Score] = {}
var _input := TickInput.new()
var _plain_input := PlainTickInput.new()
## What is yet to happen: each entry is a time and a function to call.
var _schedule: Array[Array] = []
var _time := 0.0
var _ticks := 0


func _init(kind: Kind) -> void:
	_kind = kind


func _physics_process(_delta: float) -> void:
	if _kind != Kind.TICK_LOOP:
		_tick()


func _process(delta: float) -> void:
	_time += delta
	if _kind == Kind.TICK_LOOP and fmod(_time, STALL_PERIOD) > STALL_TIME:
		while _ticks * TICK_TIME < _time:
			_ticks += 1
			_input.tick()
			_tick()
	# The engine holds these events until the next frame begins, as it does a device's.
	while _schedule and _schedule[0][0] <= _time + delta:
		_schedule.pop_front()[1].call()


## Returns each reader's score by its name.
func play() -> Dictionary[String, Score]:
	_add_readers()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var time := 0.5
	for i in GESTURES:
		_schedule_gesture(time)
		time += random.randf_range(0.5, 0.7)
	_schedule.append([time, _begin_gesture.bind(0)])
	_schedule.append([time, ended.emit])
	await ended
	return _scores


func _add_readers() -> void:
	_add_reader("`Input.is_action_just_pressed`", Input.is_action_just_pressed.bind(&"jump"))
	if _kind != Kind.TICK_LOOP:
		_add_buffer("GDScript buffer", PlainBuffer.new())
	_plain_input.ticks_with_physics = false
	_add_tick_input("GDScript tick input", _plain_input)
	if _kind == Kind.TICK_LOOP:
		_input.tick_source = TickInput.TICK_MANUAL
	else:
		_add_buffer("**InputBuffer**", InputBuffer.new())
	_add_tick_input("**TickInput**", _input)


func _add_tick_input(title: String, input: Node) -> void:
	var actions: Array[StringName] = [&"jump"]
	input.actions = actions
	add_child(input)
	_add_reader(title, input.is_action_just_pressed.bind(&"jump"))


func _add_buffer(title: String, buffer: Node) -> void:
	add_child(buffer)
	if _kind != Kind.DOUBLE_TAPS:
		_add_reader(title, buffer.consume)
		return
	# A buffer is meant to hold one press, so only its signal tells of both.
	var signals: Array[bool] = []
	buffer.buffered.connect(signals.append.bind(true))
	_add_reader(title + "'s signal", func() -> bool: return signals.pop_back() != null)


func _add_reader(title: String, read: Callable) -> void:
	_scores[title] = Score.new(read)


func _schedule_gesture(time: float) -> void:
	match _kind:
		Kind.DOUBLE_TAPS:
			_schedule.append([time, _begin_gesture.bind(2)])
			for pressed: bool in [true, false, true, false]:
				_schedule_event(time, Events.key(KEY_SPACE, pressed))
		Kind.TRIGGER_PULLS:
			var is_pressed := false
			for i in range(1, PULL_REPORTS * 2 + 1):
				var pull := Events.trigger(pingpong(i, PULL_REPORTS) / PULL_REPORTS)
				time += PAD_REPORT_TIME
				if not is_pressed and pull.is_action_pressed(&"jump"):
					is_pressed = true
					_schedule.append([time, _begin_gesture.bind(1)])
				_schedule_event(time, pull)
		_:
			_schedule.append([time, _begin_gesture.bind(1)])
			_schedule_event(time, Events.key(KEY_SPACE, true))
			_schedule_event(time + TAP_TIME, Events.key(KEY_SPACE, false))


func _schedule_event(time: float, event: InputEvent) -> void:
	_schedule.append([time, Input.parse_input_event.bind(event)])


func _begin_gesture(presses: int) -> void:
	for score: Score in _scores.values():
		score.begin_gesture(presses)


func _tick() -> void:
	_plain_input.tick()
	for score: Score in _scores.values():
		score.tick(Engine.get_process_frames())
