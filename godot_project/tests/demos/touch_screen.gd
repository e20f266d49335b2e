extends "demo_stage.gd"
## Every demo of the menu on a phone. A pixel of the headless window stands for a CSS pixel.

## Two phones held both ways, the smaller one less its browser's bars.
const PHONES := [Vector2i(390, 844), Vector2i(844, 390), Vector2i(360, 600), Vector2i(667, 331)]
const KEY_WORDS := "(?i)\\b(space(?! ninja)|esc|enter|shift|f3|keys?|arrows|click|mouse)\\b|\\(.\\)"


func demo_names() -> Array:
	await open("menu")
	return part("Cards").get_children().map(func(card): return card.name.to_snake_case())


func open_on_phone(demo_name: String, window: Vector2i) -> void:
	KeyHints.are_shown = false
	await open(demo_name, window)
	await frames(3)


func _exit_tree() -> void:
	KeyHints.are_shown = true


## The smaller of the scales at which the window shows a control.
func pixels_per_unit(control: Control) -> float:
	var to_window := get_window().get_final_transform() * control.get_global_transform_with_canvas()
	return minf(to_window.get_scale().x, to_window.get_scale().y)


func font_size_of(control: Control) -> int:
	return control.get_theme_font_size(&"font_size")


func has_text(control: Control) -> bool:
	return "text" in control or control is InputTimeline


func shown(is_wanted: Callable) -> Array:
	var controls: Array = demo.find_children("*", "Control", true, false)
	return controls.filter(func(node): return node.is_visible_in_tree() and is_wanted.call(node))


func key_hints() -> Array:
	var words := RegEx.create_from_string(KEY_WORDS)
	var texts := shown(func(node): return "text" in node).map(func(node): return node.text)
	return texts.filter(func(text): return words.search(text) != null)


func takes_fingers(node: Control) -> bool:
	return node is BaseButton or node is Slider or node is PadButton


func test_a_laptop_with_a_touch_screen_names_its_keys():
	await open("menu")
	Input.emulate_touch_from_mouse = true
	expect(DisplayServer.is_touchscreen_available(), true, "a touch screen")
	expect(KeyHints._is_phone_or_tablet(), false, "taken for a phone")
	await finger_tap(pixel_of("JumpBuffer"))
	await frames(2)
	expect(part("Back").text, "Menu (Esc)", "the button")


func test_text_has_12_pixels_and_targets_have_44():
	for demo_name in await demo_names() + ["menu"]:
		for window in PHONES:
			await open_on_phone(demo_name, window)
			await hit(KEY_F3)
			var small_texts := shown(has_text).filter(
				func(node): return font_size_of(node) * pixels_per_unit(node) < 12.0
			)
			var small_targets := shown(takes_fingers).filter(
				func(node): return minf(node.size.x, node.size.y) * pixels_per_unit(node) < 44.0
			)
			expect([small_texts, small_targets], [[], []], "%s in %s" % [demo_name, window])


func test_no_text_leaves_the_screen():
	for demo_name in await demo_names() + ["menu"]:
		for window in PHONES:
			await open_on_phone(demo_name, window)
			for with_timeline in [false, true]:
				var screen := get_viewport().get_visible_rect()
				var cut_off := shown(has_text).filter(
					func(node): return not screen.encloses(node.get_global_rect())
				)
				expect(cut_off, [], "%s in %s, timeline %s" % [demo_name, window, with_timeline])
				await hit(KEY_F3)


func test_a_phone_that_is_turned_gets_the_layout_that_it_would_have_started_with():
	var layout := func(): return shown(takes_fingers).map(func(node): return node.get_global_rect())
	for demo_name in await demo_names() + ["menu"]:
		await open_on_phone(demo_name, PHONES[1])
		var wanted: Array = layout.call()
		await open_on_phone(demo_name, PHONES[0])
		get_window().size = PHONES[1]
		await frames(4)
		expect(layout.call(), wanted, demo_name)


func test_the_training_room_fills_an_upright_screen_and_keeps_both_fighters_in_view():
	await open_on_phone("training_room", PHONES[0])
	expect("slide your thumb" in part("Hint").text, true, "the hint explains diagonals")
	await steps(60)
	expect(part("Room").scale.x > 1.2, true, "zoomed in at first")
	key(KEY_LEFT, true)
	await steps(120)
	for body in [demo.fighter, demo.dummy]:
		var view := get_viewport().get_visible_rect().grow(-20)
		expect(view.has_point(body.global_position), true, "%s in view" % body.name)


func test_keys_are_named_on_a_desktop_and_not_on_a_phone():
	for demo_name in await demo_names():
		KeyHints.are_shown = true
		await open(demo_name)
		expect("Menu (Esc)" in key_hints(), true, demo_name + " names keys on a desktop")
		await open_on_phone(demo_name, PHONES[0])
		expect(key_hints(), [], demo_name + " on a phone")


func test_recording_and_replaying_name_no_key_on_a_touch_screen():
	await open_on_phone("jump_buffer", PHONES[0])
	for press in [["Record", "Stop"], ["Record", "Record"], ["Replay", "Stop"]]:
		await finger_tap(pixel_of(press[0]))
		expect(part(press[0]).text, press[1], "the button")
		await steps(20)
	await until_replay_ends()
	expect(key_hints(), [], "after the replay")


func test_the_top_bar_takes_a_second_finger():
	await open_on_phone("space_ninja", PHONES[0])
	var place := spot(0.5, 0.8)
	touch(0, on_screen(place))
	for control in ["Relative", "TimelineButton", "SecondFinger", "SecondFinger", "BufferTime"]:
		touch(1, pixel_of(control))
		lift(1, pixel_of(control))
		await frames(2)
	touch(1, pixel_of("Distance"))
	lift(1, on_screen(place))
	touch(1, pixel_of("Distance"))
	touch(1, pixel_of("Distance"), false, true)
	await frames(2)
	var buttons := ["Relative", "TimelineButton", "SecondFinger", "Distance"]
	var states := buttons.map(func(button): return part(button).button_pressed)
	expect(states, [true, true, false, false], "tapped, tapped, tapped twice, not tapped")
	expect_near(demo.game.ship.follow.buffer_time, 0.5, "the slider")
	expect(demo.game.ship.position, place, "the ship")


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
