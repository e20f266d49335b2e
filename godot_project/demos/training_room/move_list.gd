extends HFlowContainer
## Lists a fighter's moves as its queue has them, and lights up each that it performs.

const IDLE := Color(1, 1, 1, 0.7)
## A row's height, which is a share of the screen's, within these limits.
const HEIGHT_SHARE := 0.038
const LOWEST := 20.0
const HIGHEST := 34.0
## An upright screen lists the moves in one column if that leaves this height for everything else.
const HEIGHT_OF_THE_REST := 420.0

@export var fighter: TrainingFighter


func _ready() -> void:
	for move in fighter.get_node(^"Moves").get_children():
		add_child(_row_for(move))
	fighter.moved.connect(_light_up)
	get_viewport().size_changed.connect(_fit_rows, CONNECT_DEFERRED)
	_fit_rows.call_deferred()


# Gives every title one width, and every row a whole number of columns, so that they line up.
func _fit_rows() -> void:
	if not is_inside_tree():
		return
	var screen := get_viewport_rect().size
	var height := clampf(screen.y * HEIGHT_SHARE, LOWEST, HIGHEST)
	var is_one_column := (
		screen.y > screen.x and screen.y - height * get_child_count() >= HEIGHT_OF_THE_REST
	)
	var title_width := 0.0
	for row: Control in get_children():
		title_width = maxf(title_width, (row.get_child(0) as Label).get_minimum_size().x)
	var gap := get_theme_constant(&"h_separation")
	var column := INF
	for row: Control in get_children():
		(row.get_child(0) as Label).custom_minimum_size.x = title_width
		column = minf(column, row.get_minimum_size().x + gap)
	for row: Control in get_children():
		var width := ceilf((row.get_minimum_size().x + gap) / column) * column - gap
		if is_one_column:
			width = screen.x * 0.7
		row.custom_minimum_size = Vector2(minf(width, screen.x * 0.96), height)


func _row_for(move: Node) -> Control:
	var title := Label.new()
	title.text = move.name.capitalize()
	title.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	var strip := InputStrip.new()
	strip.parts = _parts_of(move)
	strip.slots = maxi(strip.parts.size(), strip.slots)
	strip.mouse_filter = MOUSE_FILTER_IGNORE
	var row := HBoxContainer.new()
	row.name = move.name
	row.modulate = IDLE
	row.mouse_filter = MOUSE_FILTER_IGNORE
	row.add_theme_constant_override(&"separation", 3)
	row.add_child(title)
	row.add_child(strip)
	return row


func _parts_of(move: Node) -> PackedStringArray:
	var buffer := move as InputBuffer
	if buffer == null:
		var parts := PackedStringArray()
		for part in "+".join((move as InputCombo).steps).split("+"):
			parts.append_array(_split_motion(part))
		return parts
	var form := "[%s]" if buffer.trigger == InputBuffer.TRIGGER_HOLD else "%s"
	return [form % buffer.action_name]


# "[4]6" is "[4]" and "6". Any other part stays whole.
func _split_motion(part: String) -> PackedStringArray:
	var directions := PackedStringArray()
	while not part.is_empty():
		var length := 3 if part.begins_with("[") else 1
		if not part.left(length).lstrip("[").rstrip("]").is_valid_int():
			break
		directions.append(part.left(length))
		part = part.substr(length)
	return directions if part.is_empty() else PackedStringArray([part])


func _light_up(move_name: StringName) -> void:
	var row: Control = get_node(NodePath(move_name.replace("HeavyFireball", "Fireball")))
	row.create_tween().tween_property(row, ^"modulate", IDLE, 0.8).from(Color(2.0, 1.7, 0.6))
