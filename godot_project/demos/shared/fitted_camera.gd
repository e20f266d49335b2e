extends Camera2D
## Zooms so that enough of the world shows between the HUD's bars, on any screen.

const SMALLEST_ZOOM := 0.25

@export var hud: DemoHud
## The least width and height of the world that must be in view.
@export var view := Vector2(640, 436)
## The lowest point of the world that must be in view.
@export var bottom := 648.0


func _ready() -> void:
	if not hud.is_node_ready():
		await hud.ready
	hud.stage.resized.connect(_fit, CONNECT_DEFERRED)
	_fit()


func _fit() -> void:
	var fit := hud.stage.size / view
	zoom = Vector2.ONE * maxf(minf(fit.x, fit.y), SMALLEST_ZOOM)
	limit_bottom = ceili(bottom + (hud.pad.size.y / zoom.y if hud.pad.visible else 0.0))
	reset_smoothing()
