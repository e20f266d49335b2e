class_name TrainingDummy
extends Sprite2D
## Takes hits, counts those that follow each other quickly, and drifts back to its place.

signal hit(count: int, damage: int)

## How near the fighter can stand.
const WIDTH := 62.0
## How far either may go from the room's middle.
const WALL := 270.0
const GRAVITY := 1800.0
## Steps after a hit, and its hit-stop, in which another continues the count.
const STUN := 24

var hits := 0
var damage := 0

var _velocity := Vector2.ZERO
var _stun := 0
var _hit_stop := 0

@onready var _home := position.x


func _physics_process(delta: float) -> void:
	self_modulate = Color(2, 2, 2) if _hit_stop > 0 else Color.WHITE
	if _hit_stop > 0:
		_hit_stop -= 1
		return
	_stun = maxi(_stun - 1, 0)
	_velocity = Vector2(move_toward(_velocity.x, 0.0, 600.0 * delta), _velocity.y + GRAVITY * delta)
	position = (position + _velocity * delta).clamp(Vector2(-WALL, -INF), Vector2(WALL, 0.0))
	rotation = lerpf(rotation, 0.0, 0.15)
	if _stun == 0:
		position.x = move_toward(position.x, _home, 60.0 * delta)


func take(move: FighterMove, direction: float) -> void:
	if _stun == 0:
		hits = 0
		damage = 0
	hits += 1
	damage += move.damage
	_stun = STUN
	_hit_stop = move.hit_stop
	_velocity = Vector2(direction * move.damage * 16.0, -sqrt(2.0 * GRAVITY * move.height))
	rotation = direction * 0.3
	hit.emit(hits, damage)
