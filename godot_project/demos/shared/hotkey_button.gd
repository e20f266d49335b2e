class_name HotkeyButton
extends Button
## A button that an action presses, and that never takes the focus: a focused button would
## swallow Space and the arrow keys. Unlike a Shortcut, it also hears a replayed action.

@export var action: StringName


func _ready() -> void:
	focus_mode = Control.FOCUS_NONE
	text = KeyHints.caption(text)


func _unhandled_input(event: InputEvent) -> void:
	if disabled or not event.is_action_pressed(action):
		return
	accept_event()
	press(self)


## Does to [param button] what a click does.
static func press(button: BaseButton) -> void:
	if button.toggle_mode:
		button.button_pressed = button.button_group != null or not button.button_pressed
	button.pressed.emit()
