extends Marker2D
## Throws a fireball on a quarter circle, and a spark on a plain attack.

const FIREBALL := preload("res://demos/course/fireball.tscn")
const SPARK := preload("res://demos/course/spark.tscn")

@onready var _runner: CourseRunner = get_parent()
@onready var _moves: InputQueue = $Moves
@onready var _fireball: InputCombo = $Moves/Fireball


func _physics_process(_delta: float) -> void:
	_fireball.mirrored = _runner.facing < 0.0
	match _moves.consume():
		&"Fireball":
			_throw(FIREBALL)
		&"Spark":
			_throw(SPARK)


func _throw(scene: PackedScene) -> void:
	var shot: Shot = scene.instantiate()
	shot.position = global_position
	shot.scale.x = _runner.facing
	_runner.add_sibling(shot)
