extends GridContainer
## Puts the cards in two columns where they fit, shortens them where they must, and gives the
## first one the focus.

const WIDTH_FOR_TWO_COLUMNS := 1060.0
const HEIGHT_OF_TITLES := 110.0


func _ready() -> void:
	get_viewport().size_changed.connect(_fit)
	_fit()
	(get_child(0) as Control).grab_focus()


func _fit() -> void:
	columns = 2 if get_viewport_rect().size.x >= WIDTH_FOR_TWO_COLUMNS else 1
	var rows := ceili(float(get_child_count()) / columns)
	var height := rows * (DemoCard.HEIGHT + get_theme_constant(&"v_separation"))
	for card: DemoCard in get_children():
		card.set_compact(HEIGHT_OF_TITLES + height > get_viewport_rect().size.y)
