extends Marker2D
## Throws a fireball on a quarter circle, and a spark on a plain attack.

const FIREBALL := preload("res://demos/course/fireball.tscn")
const SPARK := preload("res://demos/course/spark.tscn")

@onready var _runner: CourseRunner = get_parent()
@onready var _quarter_circle: InputCombo = $QuarterCircle
@onready var _attack: InputBuffer = $Attack


func _physics_process(_delta: float) -> void:
	_quarter_circle.mirrored = _runner.facing < 0.0
	# The quarter circle ends in the plain attack, so it is asked first and uses up both.
	if _quarter_circle.consume():
		_attack.consume()
		_throw(FIREBALL)
	elif _attack.consume():
		_throw(SPARK)


func _throw(scene: PackedScene) -> void:
	var shot: Shot = scene.instantiate()
	shot.position = global_position
	shot.scale.x = _runner.facing
	_runner.add_sibling(shot)
