class_name AutoTapper
extends Timer
## Taps an action at uneven times, through Input as a device does.

@export var action: StringName


func _ready() -> void:
	timeout.connect(tap)


func tap() -> void:
	for is_down: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_down
		Input.parse_input_event(event)
	start(randf_range(0.15, 0.35))


func set_running(is_running: bool) -> void:
	if is_running:
		start()
	else:
		stop()
