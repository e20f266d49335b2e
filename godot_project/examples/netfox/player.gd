extends CharacterBody2D
## A netfox player with a buffered jump. Its name is the ID of the peer that controls it.

const SPEED := 300.0
const GRAVITY := 1800.0
const JUMP_VELOCITY := -600.0

@onready var _input: TickInput = $Input
@onready var _jump_buffer: InputBuffer = $JumpBuffer
@onready var _synchronizer: RollbackSynchronizer = $RollbackSynchronizer


func _ready() -> void:
	# The server keeps the body, and the peer owns only its input.
	_input.set_multiplayer_authority(name.to_int())
	# A peer has no players to send to until its clock agrees with the host's.
	_synchronizer.visibility_filter.add_visibility_filter(NetworkTime.is_client_synced)
	_synchronizer.visibility_filter.update_mode = PeerVisibilityFilter.UpdateMode.PER_TICK_LOOP
	_synchronizer.visibility_filter.update_visibility()


func _rollback_tick(delta: float, _tick: int, _is_fresh: bool) -> void:
	if _input.is_action_just_pressed(&"ui_accept"):
		_jump_buffer.press()

	# A rollback restores the position, but not is_on_floor().
	var on_floor := test_move(global_transform, Vector2.DOWN)
	if on_floor and _jump_buffer.consume():
		velocity.y = JUMP_VELOCITY
	_jump_buffer.advance(delta)

	velocity.x = _input.get_axis(&"ui_left", &"ui_right") * SPEED
	velocity.y += GRAVITY * delta
	# move_and_slide() moves by the length of a frame, not that of a tick.
	velocity *= NetworkTime.physics_factor
	move_and_slide()
	velocity /= NetworkTime.physics_factor
