extends HFlowContainer
## Lists a fighter's moves as its queue has them, and lights up each that it performs.

const IDLE := Color(1, 1, 1, 0.7)
const HEIGHT := 26.0
const TITLE_WIDTH := 108.0

@export var fighter: TrainingFighter


func _ready() -> void:
	for move in fighter.get_node(^"Moves").get_children():
		add_child(_row_for(move))
	fighter.moved.connect(_light_up)


func _row_for(move: Node) -> Control:
	var title := Label.new()
	title.text = move.name.capitalize()
	title.custom_minimum_size.x = TITLE_WIDTH
	title.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	title.add_theme_font_size_override(&"font_size", 14)
	var strip := InputStrip.new()
	strip.parts = _parts_of(move)
	strip.custom_minimum_size = Vector2(InputStrip.PITCH * 4, HEIGHT)
	strip.mouse_filter = MOUSE_FILTER_IGNORE
	var row := HBoxContainer.new()
	row.name = move.name
	row.modulate = IDLE
	row.mouse_filter = MOUSE_FILTER_IGNORE
	row.add_theme_constant_override(&"separation", 4)
	row.add_child(title)
	row.add_child(strip)
	return row


func _parts_of(move: Node) -> PackedStringArray:
	var buffer := move as InputBuffer
	if buffer == null:
		return "+".join((move as InputCombo).steps).split("+")
	var form := "[%s]" if buffer.trigger == InputBuffer.TRIGGER_HOLD else "%s"
	return [form % buffer.action_name]


func _light_up(move_name: StringName) -> void:
	var row: Control = get_node(NodePath(move_name))
	row.create_tween().tween_property(row, ^"modulate", IDLE, 0.8).from(Color(2.0, 1.7, 0.6))
