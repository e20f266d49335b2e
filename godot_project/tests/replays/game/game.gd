extends CanvasLayer
## An autoload with hit stops, a pause menu, and a tally of what happens in steps and in frames.

var tally := {"deaths": 0, "restarts": 0, "resumes": 0, "frames": 0, "jumps": 0, "seconds": 0.0}

var _stopped_steps := 0
var _resume := Button.new()


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	add_child(_resume)
	_resume.focus_mode = Control.FOCUS_NONE
	_resume.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	_resume.anchor_left = 0.9
	_resume.offset_left = 0
	_resume.pressed.connect(_on_resume_pressed)


func stop_time(time_scale: float, steps: int) -> void:
	Engine.time_scale = time_scale
	_stopped_steps = steps


func stop_time_by_timer(seconds: float) -> void:
	Engine.time_scale = 0.05
	var in_physics := OS.get_environment("GAME_CHANGE") == "physics_timer"
	await get_tree().create_timer(seconds, true, in_physics, true).timeout
	Engine.time_scale = 1.0


func _physics_process(delta: float) -> void:
	tally.seconds += delta
	_stopped_steps -= 1
	if _stopped_steps == 0:
		Engine.time_scale = 1.0


func _process(_delta: float) -> void:
	tally.frames += 1
	tally.jumps += int(Input.is_action_just_pressed(&"jump"))
	randf()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"pause"):
		get_tree().paused = true


func _on_resume_pressed() -> void:
	tally.resumes += 1
	get_tree().paused = false
