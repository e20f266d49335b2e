class_name AlienHalf
extends Polygon2D
## One side of a sliced alien, which drifts away from the cut and fades. It is only for show.

const LIFETIME := 0.7
const DRIFT := 70.0

var _drift: Vector2


func _init(alien: Sprite2D, cut_angle: float) -> void:
	transform = alien.transform
	texture = alien.texture
	texture_offset = texture.get_size() / 2.0
	var along := Vector2.from_angle(cut_angle - rotation) * texture.get_width()
	polygon = [-along, along, along.orthogonal()]
	_drift = Vector2.from_angle(cut_angle).orthogonal() * DRIFT


func _ready() -> void:
	var tween := create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
	tween.tween_property(self, "position", position + _drift, LIFETIME).set_ease(Tween.EASE_OUT)
	tween.tween_property(self, "rotation", rotation + 0.5, LIFETIME)
	tween.tween_property(self, "modulate:a", 0.0, LIFETIME).set_ease(Tween.EASE_IN)
	tween.finished.connect(queue_free)
