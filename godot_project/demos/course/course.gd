extends Node2D
## The course's checkpoints, hazards and goal, and the switches for the two kinds of forgiveness.

var falls := 0
var is_finished := false

var _time := 0.0

@onready var runner: CourseRunner = $Runner
@onready var _checkpoint := runner.position
@onready var _buffer_time := runner.jump.buffer_time
@onready var _grace_time := runner.ledge.grace_time
@onready var _progress: Label = %Progress
@onready var _banner: Control = %Banner


func _ready() -> void:
	for hazard: Area2D in get_tree().get_nodes_in_group(&"hazards"):
		hazard.body_entered.connect(_on_hazard_entered.unbind(1))
	for checkpoint: Area2D in get_tree().get_nodes_in_group(&"checkpoints"):
		checkpoint.body_entered.connect(_on_checkpoint_entered.bind(checkpoint).unbind(1))


func _physics_process(delta: float) -> void:
	if not is_finished:
		_time += delta
	_progress.text = "Time %.1f s    Falls %d" % [_time, falls]


func _on_hazard_entered() -> void:
	falls += 1
	runner.respawn(_checkpoint)


func _on_checkpoint_entered(checkpoint: Area2D) -> void:
	_checkpoint = checkpoint.global_position
	checkpoint.modulate = Color.WHITE


func _on_goal_entered() -> void:
	is_finished = true
	_banner.show()


func _on_buffer_toggled(is_on: bool) -> void:
	runner.jump.buffer_time = _buffer_time if is_on else 0.0


func _on_coyote_toggled(is_on: bool) -> void:
	runner.ledge.grace_time = _grace_time if is_on else 0.0
	runner.wall.grace_time = runner.ledge.grace_time


func _on_restart_pressed() -> void:
	get_tree().reload_current_scene.call_deferred()
