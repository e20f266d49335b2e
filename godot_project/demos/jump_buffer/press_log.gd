class_name PressLog
extends VBoxContainer
## Says why the latest press jumped or was lost, and below that, why the one before it did.

var _buffer: InputBuffer
var _is_waiting := false

@onready var _latest: Label = $Latest
@onready var _earlier: Label = $Earlier


## Empties the log, and reports on this jumper from now on.
func follow(jumper: Jumper) -> void:
	_buffer = jumper.buffer
	_buffer.buffered.connect(_on_buffered)
	_buffer.expired.connect(_on_expired)
	jumper.jumped.connect(_on_jumped)
	_is_waiting = false
	_latest.text = ""
	_earlier.text = ""


func _on_buffered() -> void:
	if _is_waiting:
		_say("Lost: a newer press took its place.", Palette.BAD)
	_is_waiting = true


func _on_expired() -> void:
	_is_waiting = false
	if is_zero_approx(_buffer.buffer_time):
		_say("Lost: pressed in the air, and buffer_time is 0.", Palette.BAD)
	else:
		_say("Lost: pressed over %.2f s before landing." % _buffer.buffer_time, Palette.BAD)


func _on_jumped(was_pressed: bool) -> void:
	_is_waiting = false
	if not was_pressed:
		_say("Jumped: the button was still held on landing.", Palette.WARNING)
	elif is_zero_approx(_buffer.get_last_wait()):
		_say("Jumped: pressed on the floor.", Palette.GOOD)
	else:
		_say(
			"Jumped: the buffer kept the press for %.2f s." % _buffer.get_last_wait(), Palette.GOOD
		)


func _say(text: String, color: Color) -> void:
	_earlier.text = _latest.text
	_latest.text = text
	_latest.add_theme_color_override(&"font_color", color)
