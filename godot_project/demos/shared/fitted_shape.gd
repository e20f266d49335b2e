extends CollisionShape2D
## Covers the Control at the root of its scene, so a level is laid out by dragging rectangles.


func _ready() -> void:
	var rectangle := RectangleShape2D.new()
	rectangle.size = (owner as Control).size
	shape = rectangle
	position = rectangle.size / 2.0
