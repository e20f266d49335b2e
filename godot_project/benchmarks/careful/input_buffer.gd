extends Node
## An input buffer that counts each act once, and sleeps while no press waits.

signal buffered
signal consumed
signal expired

const Presses := preload("presses.gd")

@export var action_name := &"jump"
@export var buffer_time := 0.15
@export var device := Presses.ANY_DEVICE

var _time_left := 0.0

@onready var _presses := Presses.new(action_name, device)


func _ready() -> void:
	# Counts down after the scripts that read it.
	process_physics_priority = 1
	set_physics_process(false)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action(action_name) and _presses.is_press(event):
		if _time_left <= 0.0:
			set_physics_process(true)
		_time_left = buffer_time
		buffered.emit()


func _physics_process(delta: float) -> void:
	_time_left -= delta
	if _time_left <= 0.0:
		set_physics_process(false)
		expired.emit()


func is_buffered() -> bool:
	return _time_left > 0.0


func is_held() -> bool:
	return Input.is_action_pressed(action_name)


func consume() -> bool:
	if _time_left <= 0.0:
		return false
	_time_left = 0.0
	set_physics_process(false)
	consumed.emit()
	return true
