class_name KeyLabel
extends Label
## A label that names keys, and so says something else on a phone.

## When empty, a phone does not show the label.
@export_multiline var touch_text := ""


func _ready() -> void:
	text = KeyHints.choose(text, touch_text)
	if text.is_empty():
		hide()
