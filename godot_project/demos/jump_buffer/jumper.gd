class_name Jumper
extends CharacterBody2D
## Jumps on landing when the press came a little early.

const GRAVITY := 980.0
const JUMP_VELOCITY := -600.0

@onready var buffer: InputBuffer = $InputBuffer


func _physics_process(delta: float) -> void:
	velocity.y += GRAVITY * delta
	# Unlike polling Input, is_held() leaves out a click that landed on the UI.
	if is_on_floor() and (buffer.is_held() or buffer.is_buffered()):
		velocity.y = JUMP_VELOCITY
		buffer.consume()
	move_and_slide()
