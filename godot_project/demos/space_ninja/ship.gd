class_name NinjaShip
extends Node2D
## The ship. Its TouchFollow child is all that a game needs to steer it by touch; this script
## adds the arrow keys, and swaps in the other rules for comparison.

enum Rule { EVERY_EVENT, DISTANCE, FINGER }

const KEY_SPEED := 620.0

var rule := Rule.FINGER:
	set = _set_rule

@onready var follow: TouchFollow = $TouchFollow
## Unlike Input, it keeps the viewer's keys out of a replay.
@onready var _keys: TickInput = $Keys
@onready var _naive: FollowEveryEvent = $FollowEveryEvent


func _physics_process(delta: float) -> void:
	var direction := _keys.get_vector(&"left", &"right", &"up", &"down")
	if direction != Vector2.ZERO:
		follow.release()
		position = keep_inside(position + direction * KEY_SPEED * delta)
	# A window that shrinks must not leave the ship behind.
	position = position.min(get_viewport_rect().grow(-follow.edge_margin).end)


## Hands the current rule an event that did not come from a device.
func feed(event: InputEvent) -> void:
	if rule == Rule.EVERY_EVENT:
		_naive.feed(event)
	else:
		follow.feed(event)


func is_following() -> bool:
	return _naive.is_following if rule == Rule.EVERY_EVENT else follow.is_following()


func get_touch_position() -> Vector2:
	return _naive.goal if rule == Rule.EVERY_EVENT else follow.get_touch_position()


## Where the ship may go: the play area without its margin.
func get_area() -> Rect2:
	return follow.get_area()


func keep_inside(point: Vector2) -> Vector2:
	var area := get_area()
	return point.clamp(area.position, area.end)


func _set_rule(new_rule: Rule) -> void:
	if new_rule == rule:
		return
	rule = new_rule
	_naive.enabled = rule == Rule.EVERY_EVENT
	follow.enabled = not _naive.enabled
	follow.tracking = (
		TouchFollow.TRACK_DISTANCE if rule == Rule.DISTANCE else TouchFollow.TRACK_FINGER
	)
