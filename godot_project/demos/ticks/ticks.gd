extends Node
## Reads one action from a tick loop in two ways, by polling Input and through TickInput.

const ACTION := &"jump"
const LAG_SPIKE := 0.3

var _presses_in_frame := 0
var _max_fps_before := Engine.max_fps

@onready var naive: PressTally = (%NaiveTally as TallyView).tally
@onready var steady: PressTally = (%SteadyTally as TallyView).tally
@onready var _tick_input: TickInput = $TickInput
@onready var _loop: TickLoop = $TickLoop
@onready var _tapper: AutoTapper = $AutoTapper
@onready var _press_lane: TickLane = %PressLane
@onready var _frame_title: Label = %FrameTitle
@onready var _frame_lane: TickLane = %FrameLane
@onready var _tick_lane: TickLane = %TickLane


func _ready() -> void:
	_on_frame_rate_changed((%FrameRate as Slider).value)


func _exit_tree() -> void:
	Engine.max_fps = _max_fps_before


# The slider is only a limit: V-Sync or a slow machine can give fewer frames.
func _process(_delta: float) -> void:
	_frame_title.text = "Frames: %d a second" % Engine.get_frames_per_second()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(ACTION):
		_presses_in_frame += 1


func _on_loop_ticked(time: float) -> void:
	_tick_input.tick()
	steady.add_tick(time, _tick_input.is_action_just_pressed(ACTION))
	naive.add_tick(time, Input.is_action_just_pressed(ACTION))
	_tick_lane.add_mark(time, Palette.TEXT)


func _on_loop_frame_started(time: float) -> void:
	_frame_lane.add_mark(time, Palette.MUTED)
	for i in _presses_in_frame:
		_press_lane.add_mark(time, Palette.TEXT)
		naive.add_press(time)
		steady.add_press(time)
	_presses_in_frame = 0


func _on_frame_rate_changed(frames_per_second: float) -> void:
	Engine.max_fps = roundi(frames_per_second)


func _on_tick_rate_changed(ticks_per_second: float) -> void:
	_loop.ticks_per_second = ticks_per_second


func _on_lag_spike_pressed() -> void:
	_loop.freeze(LAG_SPIKE)
	# A player would have gone on tapping while the game was frozen.
	if not _tapper.is_stopped():
		_tapper.tap()


func _on_reset_pressed() -> void:
	naive.reset_counts()
	steady.reset_counts()
