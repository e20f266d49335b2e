extends Node2D
## Connects the Jump buffer demo's controls and status to the jumper.

const JUMPER := preload("res://demos/jump_buffer/jumper.tscn")

@onready var jumper: Jumper = $Jumper
@onready var _start := jumper.position
@onready var _buffer_time: Slider = %BufferTime
@onready var _status: Label = %Status
@onready var _window: ProgressBar = %TimeLeft
@onready var _hold_to_jump: Button = %HoldToJump
@onready var _press_log: PressLog = %PressLog


func _ready() -> void:
	_press_log.follow(jumper)


func _exit_tree() -> void:
	Engine.time_scale = 1.0


func _process(_delta: float) -> void:
	var buffer := jumper.buffer
	if buffer.is_buffered():
		_status.text = "Jump buffered: %.2f s left" % buffer.time_left
	else:
		_status.text = KeyHints.choose("Press Space to jump", "Tap to jump")
	_window.value = buffer.time_left / maxf(buffer.buffer_time, _buffer_time.step)


func _on_speed_toggled(is_on: bool, time_scale: float) -> void:
	if is_on:
		Engine.time_scale = time_scale


func _on_buffer_time_changed(seconds: float) -> void:
	jumper.buffer.buffer_time = seconds


func _on_hold_to_jump_toggled(is_on: bool) -> void:
	jumper.hold_to_jump = is_on


func _on_replay_controls_started() -> void:
	jumper.free()
	jumper = JUMPER.instantiate()
	jumper.name = &"Jumper"
	jumper.position = _start
	add_child(jumper)
	_on_buffer_time_changed(_buffer_time.value)
	_on_hold_to_jump_toggled(_hold_to_jump.button_pressed)
	_press_log.follow(jumper)
	# The engine applies a new time scale by frame, not by step, so a change would not replay exactly.
	get_tree().set_group(&"speed_buttons", "disabled", true)


func _on_replay_controls_stopped() -> void:
	get_tree().set_group(&"speed_buttons", "disabled", false)
