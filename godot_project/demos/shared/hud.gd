class_name DemoHud
extends CanvasLayer
## What every demo has on top: the way back, a title, a hint and the InputTimeline. A demo adds its
## own controls to Settings, which wraps in a narrow window, and to Stage, the space that is left.
## On-screen buttons go into Pad, a bar under the stage, so that they cover none of the game.

const MENU := "res://demos/menu/menu.tscn"
const TOUCH_HEIGHT := 52.0

@export var title := ""
@export_multiline var hint := "":
	set(value):
		hint = value
		if is_node_ready():
			_show_hint()
## For a touch screen, where [member hint] names keys.
@export_multiline var touch_hint := ""

@onready var stage: Control = %Stage
@onready var pad: Control = %Pad
@onready var _title: Label = %Title
@onready var _hint: Label = %Hint
@onready var _timeline: InputTimeline = %InputTimeline
@onready var _timeline_button: Button = %TimelineButton


func _ready() -> void:
	_title.text = title
	_timeline_button.text = KeyHints.caption(_timeline_button.text)
	_show_hint()
	if DisplayServer.is_touchscreen_available():
		_enlarge_for_fingers()
	get_window().window_input.connect(_on_window_input)


func _enlarge_for_fingers() -> void:
	for control: Control in $Column/Panel.find_children("*", "Control", true, false):
		if control is Button or control is Slider:
			control.custom_minimum_size.y = TOUCH_HEIGHT


func _show_hint() -> void:
	_hint.text = KeyHints.choose(hint, touch_hint) if touch_hint else hint


# The window hears live keys even during a replay, which is when the timeline is wanted most.
func _on_window_input(event: InputEvent) -> void:
	if event is InputEventKey and event.is_action_pressed(&"toggle_timeline"):
		_timeline_button.button_pressed = not _timeline_button.button_pressed


func _on_timeline_toggled(is_on: bool) -> void:
	_timeline.visible = is_on
	_hint.visible = not is_on


func _on_back_pressed() -> void:
	get_tree().change_scene_to_file.call_deferred(MENU)
