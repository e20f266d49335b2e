class_name DemoCard
extends Button
## A menu entry that opens a demo.

const FULL_SIZE := Vector2(510, 120)
## The picture's part of the card's width and height.
const PICTURE_SHARE := Vector2(0.16, 0.74)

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


## A card that is too low for its summary leaves it out.
func fit_into(room: Vector2) -> void:
	custom_minimum_size = room.min(FULL_SIZE)
	var summary_label: Label = %Summary
	# The title, the nodes and two lines of summary, with a little to spare.
	summary_label.visible = room.y >= summary_label.get_line_height() * 4.7
	(%Picture as Control).custom_minimum_size = custom_minimum_size * PICTURE_SHARE


# Deferred, because the touch behind an emulated click is still on its way to this button.
func _pressed() -> void:
	get_tree().change_scene_to_file.call_deferred(scene_path)
