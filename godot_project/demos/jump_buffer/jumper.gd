class_name Jumper
extends CharacterBody2D
## Jumps on landing when the press came a little early.

signal jumped(was_pressed: bool)

const GRAVITY := 980.0
const JUMP_VELOCITY := -600.0

## Whether a button that is still held on landing jumps again, however old its press is.
@export var hold_to_jump := false

@onready var buffer: InputBuffer = $InputBuffer


func _physics_process(delta: float) -> void:
	velocity.y += GRAVITY * delta
	if is_on_floor():
		var was_pressed := buffer.consume()
		# Unlike polling Input, is_held() leaves out a click that landed on the UI.
		if was_pressed or (hold_to_jump and buffer.is_held()):
			velocity.y = JUMP_VELOCITY
			jumped.emit(was_pressed)
	move_and_slide()
