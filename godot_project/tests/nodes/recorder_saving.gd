extends "res://tests/nodes/recording_support.gd"
## When `save_action` saves.


func test_save_action_works_beside_a_text_field_unless_the_field_takes_the_key() -> void:
	InputMap.add_action(&"report")
	for code in [KEY_F9, KEY_B, KEY_BACKSPACE]:
		InputMap.action_add_event(&"report", with(InputEventKey.new(), {"keycode": code}))
	var settings := {"save_action": &"report", "save_folder": scratch("reports")}
	var recorder = add(InputRecorder.new(), settings)
	var saves := watch(recorder, "saved")
	recorder.start()
	var dialog: Window = add(Window.new(), {"visible": false})
	for parent: Node in [self, dialog]:
		dialog.visible = parent == dialog
		var field: LineEdit = add(LineEdit.new(), {}, parent)
		field.grab_focus()
		field.edit()
		for row in [[KEY_B, 98, 0], [KEY_BACKSPACE, 0, 0], [KEY_F9, 0, 1]]:
			saves.clear()
			for pressed in [true, false]:
				var properties := {"keycode": row[0], "unicode": row[1], "pressed": pressed}
				Input.parse_input_event(with(InputEventKey.new(), properties))
			await frames(3)
			expect(saves.size(), row[2], "saves by %s in %s" % [row[0], parent.get_class()])
	InputMap.erase_action(&"report")
