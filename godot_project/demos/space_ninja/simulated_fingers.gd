class_name SimulatedFingers
extends Node
## Makes a touch screen's troubles for someone with a mouse. The events go out by signal, not
## through Input, where a finger that never lifts would keep the emulated mouse button down.

signal touched(event: InputEvent)

const SECOND_INDEX := 20
const LOST_INDEX := 21
const STEPS_BETWEEN_DRAGS := 3
## A finger whose release was dropped is cancelled after this, so that it does not stay for good.
const STEPS_UNTIL_CANCEL := 300

@export var ship: NinjaShip

## Adds a finger that mirrors the player's, so it is far at the edges and near in the middle.
var has_second_finger := false

var _player: Pointer
var _second := Pointer.new(SECOND_INDEX, Vector2.ZERO, false)
var _lost: Pointer
var _cancel_step := 0
var _step := 0


func _input(event: InputEvent) -> void:
	var pointer := Pointer.from_event(event)
	if pointer and _player and pointer.index == _player.index:
		_player = pointer if pointer.is_down else null


func _unhandled_input(event: InputEvent) -> void:
	if _player == null and event.is_pressed():
		_player = Pointer.from_event(event)


func _physics_process(_delta: float) -> void:
	_step += 1
	var is_wanted := has_second_finger and _player != null
	var at := _mirror(_player.position) if is_wanted else _second.position
	if is_wanted != _second.is_down:
		_second = Pointer.new(SECOND_INDEX, at, is_wanted)
		_touch(_second)
	elif at != _second.position and _step % STEPS_BETWEEN_DRAGS == 0:
		_second.position = at
		_drag(_second)
	if _lost and _step == _cancel_step:
		_lost.is_down = false
		_touch(_lost)
		_lost = null


## Puts down a finger whose release does not come, as when the system takes over a gesture.
func drop_release() -> void:
	_lost = Pointer.new(LOST_INDEX, _mirror(ship.position), true)
	_cancel_step = _step + STEPS_UNTIL_CANCEL
	_touch(_lost)


func _mirror(point: Vector2) -> Vector2:
	return ship.get_area().get_center() * 2.0 - point


func _touch(finger: Pointer) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger.index
	event.position = finger.position
	event.pressed = finger.is_down
	event.canceled = finger == _lost and not finger.is_down
	touched.emit(event)


func _drag(finger: Pointer) -> void:
	var event := InputEventScreenDrag.new()
	event.index = finger.index
	event.position = finger.position
	touched.emit(event)
