class_name FollowEveryEvent
extends Node
## The naive rule, here to be compared and not copied: the ship heads for the latest touch event,
## whichever finger sent it.

var enabled := false:
	set(value):
		enabled = value
		is_following = false
		_is_under_way = false
var is_following := false
var goal := Vector2.ZERO

var _is_under_way := false

@onready var _ship: NinjaShip = get_parent()


func _unhandled_input(event: InputEvent) -> void:
	if enabled:
		feed(event)


func _physics_process(delta: float) -> void:
	if _is_under_way:
		_ship.position = _ship.position.move_toward(goal, _ship.follow.speed * delta)
		_is_under_way = _ship.position != goal


func feed(event: InputEvent) -> void:
	var pointer := Pointer.from_event(event)
	if pointer == null:
		return
	is_following = pointer.is_down
	if pointer.is_down:
		goal = _ship.keep_inside(pointer.position)
		_is_under_way = true
