class_name NinjaGame
extends Node2D
## Space Ninja's rules. All that decides the score happens in physics steps and draws from one
## seeded generator, so the same input gives the same game at any frame rate.

const ALIEN := preload("res://demos/space_ninja/alien.tscn")
const STEPS_BETWEEN_ALIENS := 40
const POINTS := 10
const MAX_MULTIPLIER := 5

@export var random_seed := 7

var score := 0
## Grows with each slice, and falls back when an alien gets away.
var multiplier := 1

var _random := RandomNumberGenerator.new()
var _step := 0
var _last_ship_position: Vector2

@onready var ship: NinjaShip = $Ship
@onready var simulated_fingers: SimulatedFingers = $SimulatedFingers
@onready var overlay: TouchOverlay = $TouchOverlay
@onready var aliens: Node2D = $Aliens
@onready var _debris: Node2D = $Debris


func _ready() -> void:
	_random.seed = random_seed
	ship.position = get_viewport_rect().size * Vector2(0.5, 0.8)
	_last_ship_position = ship.position


# The scene gives this node a late physics priority: the ship has moved by now.
func _physics_process(delta: float) -> void:
	_step += 1
	if _step % STEPS_BETWEEN_ALIENS == 0:
		_spawn_alien()
	for alien: Alien in aliens.get_children():
		alien.fly(delta)
		if alien.is_hit_by(_last_ship_position, ship.position):
			score += POINTS * multiplier
			multiplier = mini(multiplier + 1, MAX_MULTIPLIER)
			alien.split(ship.position - _last_ship_position, _debris)
			alien.free()
		elif alien.position.y > get_viewport_rect().end.y + Alien.RADIUS:
			multiplier = 1
			alien.free()
	_last_ship_position = ship.position


# Aliens start beyond the margin, so none ever appears on top of the ship.
func _spawn_alien() -> void:
	var area := ship.get_area()
	var top := area.position.y - ship.follow.edge_margin - Alien.RADIUS
	var goal := Vector2(_random.randf_range(area.position.x, area.end.x), area.end.y)
	var alien: Alien = ALIEN.instantiate()
	alien.position = Vector2(_random.randf_range(area.position.x, area.end.x), top)
	alien.velocity = alien.position.direction_to(goal) * _random.randf_range(110.0, 190.0)
	alien.texture = alien.looks[_random.randi() % alien.looks.size()]
	aliens.add_child(alien)
