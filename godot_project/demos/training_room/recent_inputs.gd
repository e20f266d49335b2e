extends InputStrip
## The latest directions and buttons, for the player to see. The fighter does not read them.

const KEPT := 64

var _digit := 5


func _unhandled_input(event: InputEvent) -> void:
	for action in COLOURS:
		if event.is_action_pressed(action):
			_note_direction()
			_note(action)


func _process(_delta: float) -> void:
	_note_direction()


func _note_direction() -> void:
	var stick := Input.get_vector(&"left", &"right", &"up", &"down")
	var sector := Vector2.from_angle(snappedf(stick.angle(), PI / 4)).round()
	var digit := 5 + int(sector.x - 3 * sector.y) if stick else 5
	if digit != _digit:
		_digit = digit
		_note(str(digit))


func _note(part: String) -> void:
	parts = parts.slice(1 - KEPT) + PackedStringArray([part])
