extends Sprite2D
## Flies the way it faces, until it meets the dummy or leaves the room.

const SPEED := 520.0

var move: FighterMove
var dummy: TrainingDummy


func _physics_process(delta: float) -> void:
	var direction := -1.0 if flip_h else 1.0
	position.x += direction * SPEED * delta
	if absf(position.x - dummy.position.x) < TrainingDummy.WIDTH / 2:
		dummy.take(move, direction)
		queue_free()
	elif absf(position.x) > TrainingDummy.WALL * 2:
		queue_free()
