class_name TrainingFighter
extends Node2D
## Asks one InputQueue for its next move. The queue's children say how each move is entered and
## which outranks which, so nothing here looks at a button.

signal moved(move_name: StringName)
signal fireball_thrown

const WALK_SPEED := 170.0
const SPRINT_SPEED := 400.0

@export var dummy: TrainingDummy
## By the names of the queue's children, and "HeavyFireball".
@export var move_list: Dictionary[StringName, FighterMove] = {}

## 1 is right and -1 is left.
var facing := 1.0
## The move under way, or nothing.
var move_name: StringName
## Steps since it began.
var move_step := 0
var speed := 0.0
var is_sprinting := false

var _has_hit := false
var _hit_stop := 0

@onready var moves: InputQueue = $Moves
@onready var _fireball: InputCombo = $Moves/Fireball
@onready var _sprint: InputBuffer = $Moves/Sprint


func _physics_process(delta: float) -> void:
	# What the player enters during a hit-stop waits for its end.
	moves.frozen = _hit_stop > 0
	if moves.frozen:
		_hit_stop -= 1
		return
	if move_name.is_empty():
		_face_dummy()
		_begin(moves.consume())
	elif _has_hit:
		_begin(moves.consume(move().cancels))
	if move_name.is_empty():
		_walk()
	else:
		_perform()
	_travel(speed * delta)


func move() -> FighterMove:
	return move_list.get(move_name)


func _face_dummy() -> void:
	facing = 1.0 if dummy.position.x >= position.x else -1.0
	moves.mirrored = facing < 0.0


func _begin(next: StringName) -> void:
	if next.is_empty():
		return
	# One node has both strengths of the fireball.
	if next == &"Fireball" and &"heavy" in _fireball.get_last_actions():
		next = &"HeavyFireball"
	is_sprinting = next == &"Sprint"
	move_name = &"" if is_sprinting else next
	move_step = 0
	_has_hit = false
	moved.emit(next)


func _walk() -> void:
	is_sprinting = is_sprinting and _sprint.is_held()
	var direction := Input.get_vector(&"left", &"right", &"up", &"down")
	var is_crouching := direction.y > 0.5
	speed = 0.0 if is_crouching else direction.x * (SPRINT_SPEED if is_sprinting else WALK_SPEED)
	position.y = 0.0


func _perform() -> void:
	var now := move()
	speed = facing * now.speed if now.is_active(move_step) else 0.0
	position.y = -now.height * sin(PI * move_step / now.length())
	if move_name.ends_with("Fireball") and move_step == now.startup:
		fireball_thrown.emit()
	var distance := (dummy.position.x - position.x) * facing
	if now.is_active(move_step) and not _has_hit and distance > 0.0 and distance < now.reach:
		_has_hit = true
		_hit_stop = now.hit_stop
		dummy.take(now, -facing if move_name == &"Throw" else facing)
	move_step += 1
	if move_step == now.length():
		move_name = &""


# Only a dodge passes through the dummy.
func _travel(distance: float) -> void:
	var gap := (dummy.position.x - position.x) * signf(distance)
	if move_name != &"Dodge" and gap > 0.0:
		distance = signf(distance) * minf(absf(distance), maxf(gap - TrainingDummy.WIDTH, 0.0))
	position.x = clampf(position.x + distance, -TrainingDummy.WALL, TrainingDummy.WALL)
