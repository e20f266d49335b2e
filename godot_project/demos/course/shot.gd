class_name Shot
extends Area2D
## Flies the way it faces until it hits something or burns out.

@export var speed := 700.0
@export var lifetime := 1.0
@export var melts_ice := false


func _physics_process(delta: float) -> void:
	position += transform.x * speed * delta
	lifetime -= delta
	if lifetime <= 0.0:
		queue_free()


func _on_body_entered(body: Node2D) -> void:
	if melts_ice and body.is_in_group(&"ice"):
		body.queue_free()
	queue_free()
