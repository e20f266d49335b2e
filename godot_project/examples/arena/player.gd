extends CharacterBody2D
## A player that the server moves, once for each tick of the peer that it is named after.

const SPEED := 300.0
const GRAVITY := 1800.0
const JUMP_VELOCITY := -720.0

@onready var _input: TickInput = $Input
@onready var _jump: InputBuffer = $Jump
@onready var _coyote: CoyoteTimer = $Coyote


func _enter_tree() -> void:
	# The server keeps the body, and the peer owns only its input.
	$Input.set_multiplayer_authority(name.to_int())


func _ready() -> void:
	$Look.color = Color.GOLD if _input.is_multiplayer_authority() else Color.SKY_BLUE


func _physics_process(delta: float) -> void:
	while _input.pop_tick():
		_move(delta)


## The buffer and the timer are on the manual clock, so they count this player's ticks. A jump is
## then judged the same whether its tick came on time or late.
func _move(delta: float) -> void:
	_jump.feed_tick(_input)
	_coyote.grounded = is_on_floor()
	velocity.x = _input.get_axis(&"ui_left", &"ui_right") * SPEED
	velocity.y += GRAVITY * delta
	if _coyote.consume_with(_jump):
		velocity.y = JUMP_VELOCITY
	move_and_slide()
	_jump.advance(delta)
	_coyote.advance(delta)
