extends Line2D
## Draws the cut that the ship leaves behind, and turns its sprite the way it flies.

const LENGTH_IN_STEPS := 12

@export var sprite: Sprite2D


func _physics_process(_delta: float) -> void:
	add_point(sprite.global_position, 0)
	if get_point_count() > LENGTH_IN_STEPS:
		remove_point(LENGTH_IN_STEPS)
	var heading := points[0] - points[mini(2, get_point_count() - 1)]
	if heading.length() > 4.0:
		sprite.rotation = lerp_angle(sprite.rotation, heading.angle() + PI / 2.0, 0.4)
