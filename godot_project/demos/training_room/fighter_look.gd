extends Node2D
## Shows what the fighter is doing: its pose, its fist and a charge's glow.

const CENTRE := Vector2(0, -48)
const SHOULDER := Vector2(0, -34)
const SCALE := 0.45

@onready var _fighter: TrainingFighter = get_parent()
@onready var _sprite: AnimatedSprite2D = $Sprite
@onready var _heavy: InputBuffer = $"../Moves/Heavy"
@onready var _smash: InputCombo = $"../Moves/Smash"


func _process(_delta: float) -> void:
	var is_crouching := _fighter.move_name.is_empty() and Input.is_action_pressed(&"down")
	scale.x = _fighter.facing
	modulate.a = 0.4 if _fighter.move_name == &"Dodge" else 1.0
	_sprite.scale.y = SCALE * (0.75 if is_crouching else 1.0)
	_sprite.speed_scale = 2.0 if _fighter.is_sprinting else 1.0
	if _fighter.position.y < 0.0:
		_sprite.play(&"jump")
	else:
		_sprite.play(&"idle" if is_zero_approx(_fighter.speed) else &"run")
	queue_redraw()


func _draw() -> void:
	if _heavy.is_held():
		var share := minf(_heavy.get_held_time() / _smash.charge_time, 1.0)
		var colour := Palette.WARNING if share == 1.0 else Palette.MUTED
		draw_arc(CENTRE, 58.0, -PI / 2, -PI / 2 + TAU * share, 48, colour, 5.0, true)
	var move := _fighter.move()
	if move == null or move.reach == 0.0:
		return
	var step := _fighter.move_step
	var stretch := minf(float(step) / move.startup, float(move.length() - step) / move.recovery)
	var radius := 9.0 + move.damage * 0.5
	var fist := (
		SHOULDER + Vector2(move.reach - 30.0 - radius, -move.height / 2) * minf(stretch, 1.0)
	)
	draw_line(SHOULDER, fist, Palette.GOOD.darkened(0.2), 10.0, true)
	draw_circle(
		fist, radius, Palette.BAD if move.is_active(step - 1) else Palette.GOOD, true, -1, true
	)
