extends Node
## Puts its parent under one finger, also when that crosses the UI or the camera moves. It sleeps
## without a finger.

signal touch_moved(position: Vector2)

const NO_FINGER := -1

@export var edge_margin := 32.0

var _finger := NO_FINGER
var _position: Vector2
var _area: Rect2
## The canvas transform with which it last aimed, and its inverse.
var _to_screen: Transform2D
var _to_world: Transform2D

@onready var _target: Node2D = get_parent()


func _ready() -> void:
	# Aims again after the camera has moved.
	process_priority = 1
	_set_finger(NO_FINGER)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PAUSED or what == NOTIFICATION_APPLICATION_FOCUS_OUT:
		_set_finger(NO_FINGER)


## Only a touch that the UI leaves may start.
func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventScreenTouch and event.is_pressed():
		var touch: InputEventScreenTouch = event
		_area = _target.get_viewport_rect().grow(-edge_margin)
		if _area.has_point(touch.position):
			_set_finger(touch.index)
			_follow(touch.position)


func _input(event: InputEvent) -> void:
	if event is InputEventScreenDrag:
		var drag: InputEventScreenDrag = event
		if drag.index == _finger:
			_follow(drag.position)
	elif event is InputEventScreenTouch:
		var touch: InputEventScreenTouch = event
		if not touch.pressed and (touch.index == _finger or touch.index < 0):
			_set_finger(NO_FINGER)


func _process(_delta: float) -> void:
	var to_screen := _target.get_canvas_transform()
	if to_screen != _to_screen:
		_to_screen = to_screen
		_to_world = to_screen.affine_inverse()
		_target.global_position = _to_world * _position


func is_following() -> bool:
	return _finger != NO_FINGER


func _follow(position: Vector2) -> void:
	_position = position.clamp(_area.position, _area.end)
	_target.global_position = _to_world * _position
	touch_moved.emit(_position)


func _set_finger(finger: int) -> void:
	_finger = finger
	set_process_unhandled_input(finger == NO_FINGER)
	set_process_input(finger != NO_FINGER)
	set_process(finger != NO_FINGER)
