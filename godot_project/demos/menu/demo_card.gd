class_name DemoCard
extends Button
## A menu entry that opens a demo.

const HEIGHT := 120.0

@export_file("*.tscn") var scene_path: String
@export var title := ""
@export var nodes := ""
@export_multiline var summary := ""
@export var picture: Texture2D


func _ready() -> void:
	(%Title as Label).text = title
	(%Nodes as Label).text = nodes
	(%Summary as Label).text = summary
	(%Picture as TextureRect).texture = picture


## A compact card has no summary, and is as high as its picture.
func set_compact(is_compact: bool) -> void:
	(%Summary as Label).visible = not is_compact
	custom_minimum_size.y = (%Picture as Control).custom_minimum_size.y if is_compact else HEIGHT


# Deferred, because the touch behind an emulated click is still on its way to this button.
func _pressed() -> void:
	get_tree().change_scene_to_file.call_deferred(scene_path)
