extends GridContainer
## Puts the cards in two columns where they fit, makes them smaller where they must be, and gives
## the first one the focus.

const WIDTH_FOR_TWO_COLUMNS := 1060.0
const MARGIN := 8.0

## What stands above the cards.
@export var titles: Control


func _ready() -> void:
	get_viewport().size_changed.connect(_fit, CONNECT_DEFERRED)
	titles.resized.connect(_fit, CONNECT_DEFERRED)
	_fit.call_deferred()
	(get_child(0) as Control).grab_focus()


func _fit() -> void:
	if not is_inside_tree():
		return
	var screen := get_viewport_rect().size
	columns = 2 if screen.x >= WIDTH_FOR_TWO_COLUMNS or screen.aspect() > 1.5 else 1
	var cells := Vector2(columns, ceili(float(get_child_count()) / columns))
	var gap := Vector2.ONE * get_theme_constant(&"v_separation")
	var room := screen - Vector2(2 * MARGIN, 2 * MARGIN + titles.size.y)
	for card: DemoCard in get_children():
		card.fit_into(((room + gap) / cells - gap).floor())
