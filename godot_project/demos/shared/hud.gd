class_name DemoHud
extends CanvasLayer
## What every demo has on top: the way back, a title, a hint and the InputTimeline. A demo adds its
## own controls to Settings, which wraps in a narrow window, and to Stage, the space that is left.
## On-screen buttons go into Pad, a bar under the stage, so that they cover none of the game.

const MENU := "res://demos/menu/menu.tscn"
## The least width and height of anything that a finger must hit.
const TARGET_SIZE := 44.0
## The most of the screen's height that the timeline, and the on-screen buttons, may take.
const TIMELINE_SHARE := 0.4
const PAD_SHARE := 0.15
## The width that the margins and gaps of the on-screen buttons need.
const PAD_SPACING := 44.0

@export var title := ""
@export_multiline var hint := "":
	set(value):
		hint = value
		if is_node_ready():
			_show_hint()
## For a phone, where [member hint] names keys.
@export_multiline var touch_hint := ""

var _full_pad_sizes: Dictionary[Control, Vector2] = {}

@onready var screen_fit: ScreenFit = $ScreenFit
@onready var stage: Control = %Stage
@onready var pad: Control = %Pad
@onready var back_button: Button = %Back
@onready var _notice: Label = %Notice
@onready var _hint: Label = %Hint
@onready var _timeline: InputTimeline = %InputTimeline
@onready var _timeline_button: Button = %TimelineButton
@onready var _full_timeline_height := _timeline.custom_minimum_size.y


func _ready() -> void:
	_timeline_button.text = KeyHints.caption(_timeline_button.text)
	_show_hint()
	for control: Control in $Column/Panel.find_children("*", "Control", true, false):
		if control is Button or control is Slider:
			control.custom_minimum_size = control.custom_minimum_size.maxf(TARGET_SIZE)
	for control: Control in $Column/Pad/Buttons.get_children():
		_full_pad_sizes[control] = control.custom_minimum_size
	get_viewport().size_changed.connect(_fit)
	_fit()
	get_window().window_input.connect(_on_window_input)


## Shows one line under the hint, until the next call. An empty text shows none.
func show_notice(text: String, color := Palette.WARNING) -> void:
	_notice.text = text
	_notice.visible = not text.is_empty()
	_notice.add_theme_color_override(&"font_color", color)


func _fit() -> void:
	# A scene that has been replaced still hears the window until it is freed.
	if not is_inside_tree():
		return
	var screen := get_viewport().get_visible_rect().size
	_timeline.custom_minimum_size.y = minf(_full_timeline_height, screen.y * TIMELINE_SHARE)
	var full := Vector2.ZERO
	for size: Vector2 in _full_pad_sizes.values():
		full = Vector2(full.x + size.x, maxf(full.y, size.y))
	if full:
		var room := Vector2(screen.x - PAD_SPACING, screen.y * PAD_SHARE)
		var factor := minf(minf(room.x / full.x, room.y / full.y), 1.0)
		for control in _full_pad_sizes:
			control.custom_minimum_size = (_full_pad_sizes[control] * factor).floor()


func _show_hint() -> void:
	_hint.text = KeyHints.choose(hint, touch_hint) if touch_hint else hint


# The window hears live keys even during a replay, which is when the timeline is wanted most.
func _on_window_input(event: InputEvent) -> void:
	if event is InputEventKey and event.is_action_pressed(&"toggle_timeline"):
		_timeline_button.button_pressed = not _timeline_button.button_pressed


# The title gives way to the buttons, and is better left out than cut short.
func _on_title_resized() -> void:
	var label: Label = %Title
	var font_size := label.get_theme_font_size(&"font_size")
	var needed := label.get_theme_font(&"font").get_string_size(title, 0, -1, font_size)
	var room := label.size - label.get_theme_stylebox(&"normal").get_minimum_size()
	label.text = title if needed.x <= room.x else ""


func _on_timeline_toggled(is_on: bool) -> void:
	_timeline.visible = is_on
	_hint.visible = not is_on


func _on_back_pressed() -> void:
	get_tree().change_scene_to_file.call_deferred(MENU)
