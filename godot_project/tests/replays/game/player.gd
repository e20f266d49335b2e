extends Area2D
## Does all that makes a game depend on its frames. GAME_CHANGE stands for a change of its code.

const EDGE := 100.0

var _change := OS.get_environment("GAME_CHANGE")


func _ready() -> void:
	position.x = randf()
	area_entered.connect(func(_mud): Game.stop_time(Engine.time_scale / 2, 4))


func _physics_process(delta: float) -> void:
	position.x += 300 * delta * Input.get_action_strength(&"right")
	position.y *= 1 - delta
	if Input.is_action_just_pressed(&"jump"):
		position.y -= randf() + (1.001 if _change == "jump" else 1.0)
	if Input.is_action_just_pressed(&"hit"):
		Game.stop_time(0.1, 9 if _change == "hit" else 5)
	if Input.is_action_just_pressed(&"timed_hit"):
		Game.stop_time_by_timer(0.6 if _change == "timed_hit" else 0.2)
	if Input.is_action_just_pressed(&"next"):
		if _change == "quit":
			get_tree().quit()
		get_tree().change_scene_to_file("res://cave.tscn")
	elif position.x > EDGE:
		Game.tally.deaths += 1
		get_tree().reload_current_scene()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action(&"slow"):
		Engine.time_scale = 0.3 if event.is_pressed() else 1.0
	elif event.is_action_pressed(&"restart"):
		Game.tally.restarts += 1
		get_tree().reload_current_scene()
