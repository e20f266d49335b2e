class_name Alien
extends Sprite2D
## Flies in a straight line until it is cut in two.

const RADIUS := 30.0
## From the ship's centre to the tips of its blades.
const BLADE_REACH := 14.0

@export var looks: Array[Texture2D]

var velocity := Vector2.ZERO


func fly(delta: float) -> void:
	position += velocity * delta
	rotation = sin(position.y / 40.0) * 0.2


## Tests the ship's whole way in one step, not only its end, so that no swipe tunnels through.
func is_hit_by(from: Vector2, to: Vector2) -> bool:
	var closest := Geometry2D.get_closest_point_to_segment(position, from, to)
	return closest.distance_to(position) < RADIUS + BLADE_REACH


## Leaves two halves under [param parent], cut along [param direction].
func split(direction: Vector2, parent: Node) -> void:
	for side: float in [0.0, PI]:
		parent.add_child(AlienHalf.new(self, direction.angle() + side))
