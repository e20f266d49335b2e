extends "res://tests/nodes/exercise.gd"
## What the inspector is told about each setting.

## Class, setting, and the mode that does not use it.
const UNUSED := [
	[&"InputBuffer", "poll_input", {"clock": InputBuffer.CLOCK_MANUAL}],
	[&"InputCombo", "poll_input", {"clock": InputCombo.CLOCK_MANUAL}],
	[&"TouchFollow", "speed", {"moves_target": false}],
	[&"TouchFollow", "offset", {"relative": true}],
]
## Class, setting, and a mode that alone uses it.
const USED := [
	[&"InputBuffer", "hold_time", {"trigger": InputBuffer.TRIGGER_HOLD}],
	[&"InputBuffer", "with_keyboard", {"device": 0}],
	[&"InputCombo", "with_keyboard", {"device": 0}],
	[&"InputBuffer", "repeat_time", {"trigger": InputBuffer.TRIGGER_REPEAT}],
	[&"InputDirection", "chord_time", {"ways": InputDirection.WAYS_EIGHT}],
	[&"InputDirection", "repeat_time", {"repeat": true}],
	[&"InputQueue", "capacity", {"policy": InputQueue.POLICY_ORDER}],
	[&"TouchFollow", "accepted_distance", {"tracking": TouchFollow.TRACK_DISTANCE}],
]


func test_amounts_have_a_range_and_a_unit_and_choices_have_a_list() -> void:
	var hints := {
		TYPE_FLOAT: PROPERTY_HINT_RANGE,
		TYPE_INT: PROPERTY_HINT_ENUM,
		TYPE_STRING_NAME: PROPERTY_HINT_INPUT_NAME,
	}
	for type: StringName in SETUPS.keys() + [&"InputRecorder"]:
		for info in ClassDB.class_get_property_list(type, true):
			var is_free_text: bool = info.name == "move_name"
			if info.usage & PROPERTY_USAGE_EDITOR and info.type in hints and not is_free_text:
				var what := "%s.%s" % [type, info.name]
				var hint: int = (
					PROPERTY_HINT_RANGE if info.name == "air_jumps" else hints[info.type]
				)
				expect(info.hint, hint, "hint of " + what)
				expect("suffix:" in info.hint_string, info.type == TYPE_FLOAT, "unit of " + what)


func test_a_setting_is_hidden_while_the_mode_does_not_use_it() -> void:
	for row in UNUSED:
		_expect_toggled(row[0], row[1], row[2], false)
	for row in USED:
		_expect_toggled(row[0], row[1], row[2], true)


func _expect_toggled(type: StringName, setting: String, mode: Dictionary, shown: bool) -> void:
	var node: Node = spawn(type)
	var is_shown := func(info): return info.name == setting and info.usage & PROPERTY_USAGE_EDITOR
	expect(node.get_property_list().any(is_shown), not shown, setting + " shown by default")
	with(node, mode)
	expect(node.get_property_list().any(is_shown), shown, "%s shown with %s" % [setting, mode])
