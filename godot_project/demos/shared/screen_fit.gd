class_name ScreenFit
extends Node
## Keeps text readable and buttons large enough on a phone. The project's stretch mode would shrink
## everything to fit 648 units across. Here a small window gets fewer units instead, one for each
## CSS pixel, and a tighter theme.

## The viewport's shorter side on a desktop, in units.
const FULL_SIDE := 648.0
## Only a window that is smaller than this shrinks what it shows. Key names need more room.
const SMALLEST_SIDE := 320.0
const SMALLEST_SIDE_WITH_KEYS := 450.0
## A viewport whose shorter side is below this gets the small theme.
const SMALL_SIDE := 560.0
const THEME := preload("res://demos/shared/theme.tres")
const SMALL_OVERRIDES := preload("res://demos/shared/small_theme.tres")

## The Control that gets the theme.
@export var ui: Control

## While it is not zero, the viewport has this size whatever the window does, with bars if needed.
var held_size := Vector2i.ZERO:
	set(value):
		held_size = value
		_fit()

var _small_theme: Theme = THEME.duplicate()


func _ready() -> void:
	_small_theme.merge_with(SMALL_OVERRIDES)
	get_window().size_changed.connect(_fit)
	_fit()


func _fit() -> void:
	# A scene that has been replaced still hears the window until it is freed.
	if not is_inside_tree():
		return
	var window := get_window()
	if held_size:
		window.content_scale_size = held_size
		window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_KEEP
	else:
		var side := mini(window.size.x, window.size.y) / DisplayServer.screen_get_scale()
		var smallest := SMALLEST_SIDE_WITH_KEYS if KeyHints.are_shown else SMALLEST_SIDE
		window.content_scale_size = Vector2i.ONE * int(clampf(side, smallest, FULL_SIDE))
		window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_EXPAND
	var size := window.content_scale_size
	ui.theme = _small_theme if mini(size.x, size.y) < SMALL_SIDE else THEME
