extends AnimatedSprite2D
## Plays the animation that fits what its parent body is doing.

@onready var _body: CharacterBody2D = get_parent()


func _process(_delta: float) -> void:
	if not _body.is_on_floor():
		play(&"jump" if _body.velocity.y < 0.0 else &"fall")
	else:
		play(&"idle" if is_zero_approx(_body.velocity.x) else &"run")
