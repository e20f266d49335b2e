extends Node
## The nodes on an empty screen, with a count of all that they report.

const SAVED := "user://run.json"

var presses := 0
var wheel_presses := 0
var ticks_with_a_press := 0
var touches_started := 0
var touches_ended := 0
var mouse_motion := Vector2.ZERO
## The real mouse motions that came with a finger down.
var shadows := 0
## What the nodes showed in each physics step of a recording or replay.
var trace: Array[String] = []

@onready var buffer: InputBuffer = $InputBuffer
@onready var tick_input: TickInput = $TickInput
@onready var ship: Node2D = $Ship
@onready var follow: TouchFollow = $Ship/TouchFollow
@onready var relative_ship: Node2D = $RelativeShip
@onready var recorder: InputRecorder = $InputRecorder
@onready var replayer: InputReplayer = $InputReplayer


func _enter_tree() -> void:
	if not InputMap.has_action(&"wheel"):
		var wheel := InputEventMouseButton.new()
		wheel.button_index = MOUSE_BUTTON_WHEEL_DOWN
		InputMap.add_action(&"wheel")
		InputMap.action_add_event(&"wheel", wheel)


func _ready() -> void:
	($Wheel as InputBuffer).buffered.connect(func() -> void: wheel_presses += 1)
	buffer.buffered.connect(func(..._arguments: Array) -> void: presses += 1)
	follow.touch_started.connect(func(_at: Vector2) -> void: touches_started += 1)
	follow.touch_ended.connect(func() -> void: touches_ended += 1)


func _input(event: InputEvent) -> void:
	var is_real := event.device != InputEvent.DEVICE_ID_EMULATION
	shadows += int(event is InputEventMouseMotion and is_real and follow.is_following())


func _physics_process(_delta: float) -> void:
	ticks_with_a_press += int(tick_input.is_action_just_pressed(&"fire"))
	mouse_motion += tick_input.get_mouse_motion()
	if recorder.is_recording() or replayer.is_playing():
		trace.append(
			str(
				[
					presses,
					wheel_presses,
					ticks_with_a_press,
					buffer.is_held(),
					ship.position,
					mouse_motion
				]
			)
		)


func is_auto_firing() -> bool:
	return Input.is_action_pressed(&"attack")


## Returns the text that was saved. No other file is written, which would get this one stored too.
func save() -> String:
	var recording := recorder.stop()
	return recording.json if recording.save_json(SAVED) == OK else ""


func replay_saved() -> void:
	replayer.play(InputRecording.load_json(SAVED))
