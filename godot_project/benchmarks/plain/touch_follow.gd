extends Node
## Puts its parent under one finger, which it keeps out of the margin.

signal touch_moved(position: Vector2)

const NO_FINGER := -1

@export var edge_margin := 32.0

var _finger := NO_FINGER

@onready var _target: Node2D = get_parent()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventScreenDrag:
		var drag: InputEventScreenDrag = event
		if drag.index == _finger:
			_follow(drag.position)
	elif event is InputEventScreenTouch:
		var touch: InputEventScreenTouch = event
		if touch.pressed and _finger == NO_FINGER and _area().has_point(touch.position):
			_finger = touch.index
			_follow(touch.position)
		elif not touch.pressed and touch.index == _finger:
			_finger = NO_FINGER


func _follow(position: Vector2) -> void:
	var area := _area()
	var inside := position.clamp(area.position, area.end)
	_target.global_position = _target.get_canvas_transform().affine_inverse() * inside
	touch_moved.emit(inside)


func _area() -> Rect2:
	return _target.get_viewport_rect().grow(-edge_margin)
