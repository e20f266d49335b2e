extends "demo_stage.gd"
## Every demo of the menu on a phone. Emulated touch makes the engine report a touch screen.

const PHONES := [Vector2i(390, 844), Vector2i(844, 390)]
const KEY_WORDS := "(?i)\\b(space(?! ninja)|esc|enter|shift|f3|keys?|arrows|click|mouse)\\b|\\(.\\)"


func demo_names() -> Array:
	await open("menu")
	return part("Cards").get_children().map(func(card): return card.name.to_snake_case())


func open_on_phone(demo_name: String, window: Vector2i) -> void:
	await open(demo_name, window)
	Input.emulate_touch_from_mouse = true
	get_tree().reload_current_scene()
	await get_tree().scene_changed
	await frames(3)


func shown(is_wanted: Callable) -> Array:
	var controls: Array = demo.find_children("*", "Control", true, false)
	return controls.filter(func(node): return node.is_visible_in_tree() and is_wanted.call(node))


func key_hints() -> Array:
	var words := RegEx.create_from_string(KEY_WORDS)
	var texts := shown(func(node): return "text" in node).map(func(node): return node.text)
	return texts.filter(func(text): return words.search(text) != null)


func takes_fingers(node: Control) -> bool:
	return node is BaseButton or node is Slider or node is PadButton


func test_keys_are_named_only_where_there_is_no_touch_screen():
	for demo_name in await demo_names():
		await open(demo_name)
		expect("Menu (Esc)" in key_hints(), true, demo_name + " names keys on a desktop")
		await open_on_phone(demo_name, PHONES[0])
		expect(key_hints(), [], demo_name + " on a phone")


func test_recording_and_replaying_name_no_key_on_a_touch_screen():
	await open_on_phone("jump_buffer", PHONES[0])
	part("ReplayControls").save_path = "user://test_touch_screen.json"
	for press in [["Record", "Stop"], ["Record", "Record"], ["Replay", "Stop"]]:
		await finger_tap(pixel_of(press[0]))
		expect(part(press[0]).text, press[1], "the button")
		await steps(20)
	await until_replay_ends()
	expect(key_hints(), [], "after the replay")


func test_every_control_is_on_screen_and_off_the_play_field():
	for demo_name in await demo_names():
		for window in PHONES:
			await open_on_phone(demo_name, window)
			var screen := get_viewport().get_visible_rect()
			var field: Rect2 = part("Hud").stage.get_global_rect()
			var misplaced := shown(takes_fingers).filter(
				func(node):
					var rect: Rect2 = node.get_global_rect()
					return field.intersects(rect) or not screen.encloses(rect)
			)
			expect(misplaced, [], "%s in %s" % [demo_name, window])


func test_the_course_shows_its_pits_above_the_buttons():
	for window in PHONES:
		await open_on_phone("course", window)
		await steps(60)
		var pit: Control = part("FirstPit")
		var bottom: float = (pit.get_global_transform_with_canvas() * pit.size).y
		expect(bottom <= part("Pad").global_position.y + 1.0, true, "in %s" % window)


func test_a_browsers_copy_of_a_finger_is_not_drawn_as_a_mouse():
	await open("space_ninja")
	var fingers: Dictionary = part("TouchOverlay").fingers
	touch(0, Vector2(300, 400))
	mouse_move(Vector2(320, 400), Vector2(20, 0), MOUSE_BUTTON_MASK_LEFT)
	drag(0, Vector2(320, 400))
	await frames(2)
	expect(fingers.keys(), [0], "under a finger")
	lift(0, Vector2(320, 400))
	mouse_button(Vector2(300, 400), true)
	mouse_move(Vector2(340, 400), Vector2(40, 0), MOUSE_BUTTON_MASK_LEFT)
	await frames(2)
	expect(fingers.keys(), [Pointer.MOUSE_INDEX], "under a real mouse")
	expect(fingers[Pointer.MOUSE_INDEX].position, Vector2(340, 400), "its place")
