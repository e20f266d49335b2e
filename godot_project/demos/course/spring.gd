extends Area2D
## Launches the runner.

@export var speed := 1250.0

@onready var _sprite: Sprite2D = $Sprite
@onready var _height := _sprite.scale.y


func _on_body_entered(runner: CourseRunner) -> void:
	runner.launch(speed)
	create_tween().tween_property(_sprite, ^"scale:y", _height, 0.2).from(_height * 1.8)
