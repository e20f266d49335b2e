class_name CourseRunner
extends CharacterBody2D
## A platformer character with forgiving jumps, a wall jump, a double jump and a double-tap dash.
## It bounces on springs, and drops through one-way platforms.

const GRAVITY := 1800.0
const RUN_SPEED := 300.0
const ACCELERATION := 3000.0
const JUMP_VELOCITY := -680.0
## The fastest that the runner rises once the button is up, which makes a tap a short hop.
const RELEASED_JUMP_VELOCITY := -280.0
const WALL_JUMP_PUSH := 420.0
const WALL_SLIDE_SPEED := 140.0
## Far enough into a one-way platform that it no longer holds the runner.
const DROP := Vector2(0.0, 2.0)
const DASH_SPEED := 900.0
const DASH_TIME := 0.22

## 1 is right and -1 is left.
var facing := 1.0

var _dash_time_left := 0.0
var _can_dash := true
## Whether it rises from a spring, which letting go of the button must not cut short.
var _is_launched := false

@onready var jump: InputBuffer = $Jump
@onready var ledge: CoyoteTimer = $Ledge
@onready var wall: CoyoteTimer = $Wall
@onready var _drop: InputCombo = $Drop
@onready var _dash_left: InputCombo = $DashLeft
@onready var _dash_right: InputCombo = $DashRight
@onready var _sprite: AnimatedSprite2D = $Sprite
@onready var _dash_trail: CPUParticles2D = $DashTrail


func _physics_process(delta: float) -> void:
	_try_dash()
	if is_dashing():
		_dash(delta)
	else:
		_run_and_fall(delta)
		_try_drop()
		_try_jump()
	move_and_slide()
	_sprite.flip_h = facing < 0.0
	_dash_trail.emitting = is_dashing()


func is_dashing() -> bool:
	return _dash_time_left > 0.0


func respawn(at: Vector2) -> void:
	global_position = at
	velocity = Vector2.ZERO
	_dash_time_left = 0.0
	jump.clear()
	ledge.clear()
	wall.clear()


## Throws the runner upwards, and gives the double jump and the dash back.
func launch(speed: float) -> void:
	velocity.y = -speed
	_is_launched = true
	_dash_time_left = 0.0
	_can_dash = true
	ledge.clear()
	ledge.air_jumps_left = ledge.air_jumps


func _run_and_fall(delta: float) -> void:
	var direction := Input.get_axis(&"left", &"right")
	if direction != 0.0:
		facing = signf(direction)
	velocity.x = move_toward(velocity.x, direction * RUN_SPEED, ACCELERATION * delta)
	velocity.y += GRAVITY * delta
	if is_on_wall_only():
		velocity.y = minf(velocity.y, WALL_SLIDE_SPEED)
	_is_launched = _is_launched and velocity.y < 0.0
	if not jump.is_held() and not _is_launched:
		velocity.y = maxf(velocity.y, RELEASED_JUMP_VELOCITY)


func _try_drop() -> void:
	# On solid ground there is no room below, and the press is left for a jump.
	if is_on_floor() and _drop.consume() and not test_move(global_transform.translated(DROP), DROP):
		position += DROP
		jump.clear()
		ledge.clear()


func _try_jump() -> void:
	if ledge.consume_with(jump):
		velocity.y = JUMP_VELOCITY
		# In a corner, the wall would give a second jump.
		wall.clear()
	elif wall.consume_with(jump):
		var normal: Vector2 = wall.get_last_normal()
		velocity = Vector2(normal.x * WALL_JUMP_PUSH, JUMP_VELOCITY)
	elif ledge.consume_air_jump(jump):
		velocity.y = minf(velocity.y, JUMP_VELOCITY)


# One dash in the air; the floor gives it back.
func _try_dash() -> void:
	_can_dash = _can_dash or is_on_floor()
	if not _can_dash or is_dashing():
		return
	var direction := float(_dash_right.consume()) - float(_dash_left.consume())
	if direction != 0.0:
		facing = direction
		_dash_time_left = DASH_TIME
		_can_dash = false


func _dash(delta: float) -> void:
	_dash_time_left -= delta
	velocity = Vector2(facing * (DASH_SPEED if is_dashing() else RUN_SPEED), 0.0)
