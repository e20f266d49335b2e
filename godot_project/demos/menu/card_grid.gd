extends GridContainer
## Puts the cards in two columns where they fit, and gives the first one the focus.

const WIDTH_FOR_TWO_COLUMNS := 1060.0


func _ready() -> void:
	get_viewport().size_changed.connect(_fit)
	_fit()
	(get_child(0) as Control).grab_focus()


func _fit() -> void:
	columns = 2 if get_viewport_rect().size.x >= WIDTH_FOR_TWO_COLUMNS else 1
