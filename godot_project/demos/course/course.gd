extends Node2D
## The course's checkpoints, hazards, wings and goal, and its two switches.

## The switches that were off at a restart, which reloads the scene.
static var _switched_off: Array[NodePath] = []

var falls := 0
var is_finished := false

var _time := 0.0

@onready var runner: CourseRunner = $Runner
@onready var _checkpoint := runner.position
@onready var _buffer_time := runner.jump.buffer_time
@onready var _grace_time := runner.ledge.grace_time
@onready var _progress: Label = %Progress
@onready var _banner: Control = %Banner
@onready var _sign: Label = %Sign
@onready var _goal: Area2D = $Goal
@onready var _wings: Area2D = $Wings
@onready var _start := runner.position


func _ready() -> void:
	# Until the wings. A double jump would hide what the two switches do.
	runner.ledge.air_jumps = 0
	for hazard: Area2D in get_tree().get_nodes_in_group(&"hazards"):
		hazard.body_entered.connect(_on_hazard_entered.unbind(1))
	for checkpoint: Area2D in get_tree().get_nodes_in_group(&"checkpoints"):
		checkpoint.body_entered.connect(_on_checkpoint_entered.bind(checkpoint).unbind(1))
	for path in _switched_off:
		(get_node(path) as Button).button_pressed = false
	_switched_off.clear()


func _physics_process(delta: float) -> void:
	if not is_finished:
		_time += delta
	var way := clampf(inverse_lerp(_start.x, _goal.position.x, runner.position.x), 0.0, 1.0)
	var percent := 100 if is_finished else int(way * 100.0)
	_progress.text = "%d %% of the way   %.1f s   Falls %d" % [percent, _time, falls]
	for course_sign: CourseSign in get_tree().get_nodes_in_group(&"signs"):
		if course_sign.position.x <= runner.position.x:
			_sign.text = course_sign.text


func _on_hazard_entered() -> void:
	falls += 1
	runner.respawn(_checkpoint)


func _on_checkpoint_entered(checkpoint: Area2D) -> void:
	_checkpoint = checkpoint.global_position
	checkpoint.modulate = Color.WHITE


func _on_wings_entered() -> void:
	runner.ledge.air_jumps = 1
	_wings.queue_free()


func _on_goal_entered() -> void:
	is_finished = true
	_sign.hide()
	_banner.show()


func _on_buffer_toggled(is_on: bool) -> void:
	runner.jump.buffer_time = _buffer_time if is_on else 0.0


func _on_coyote_toggled(is_on: bool) -> void:
	runner.ledge.grace_time = _grace_time if is_on else 0.0
	runner.wall.grace_time = runner.ledge.grace_time


func _on_restart_pressed() -> void:
	for switch: Button in [%Buffer, %Coyote]:
		if not switch.button_pressed:
			_switched_off.append(get_path_to(switch))
	get_tree().reload_current_scene.call_deferred()
