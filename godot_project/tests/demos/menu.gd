extends "demo_stage.gd"

const DEMOS := ["JumpBuffer", "SpaceNinja", "Ticks", "Course", "TrainingRoom", "Snake"]


func visit_every_demo(press: Callable) -> void:
	for demo_name in DEMOS:
		await press.call(pixel_of(demo_name))
		await frames(2)
		expect(String(demo.name), demo_name, "scene after its card")
		await press.call(pixel_of("Back"))
		await frames(2)
		expect(String(demo.name), "Menu", "scene after Back")


func test_the_menu_is_the_main_scene():
	await open("menu")
	expect(ProjectSettings.get_setting("application/run/main_scene"), demo.scene_file_path, "main")


func test_the_mouse_reaches_every_demo_and_comes_back():
	await open("menu", WINDOWS[2])
	await visit_every_demo(click)


func test_a_finger_reaches_every_demo_and_comes_back():
	await open("menu", WINDOWS[3])
	await visit_every_demo(finger_tap)


func test_the_keyboard_reaches_every_demo_and_comes_back():
	await open("menu")
	var ways := [[], [KEY_RIGHT], [KEY_DOWN], [KEY_DOWN, KEY_RIGHT], [KEY_DOWN, KEY_DOWN]]
	ways.append([KEY_DOWN, KEY_DOWN, KEY_RIGHT])
	for i in DEMOS.size():
		for code in ways[i] + [KEY_ENTER]:
			await hit(code)
		await frames(2)
		expect(String(demo.name), DEMOS[i], "scene after Enter")
		await hit(KEY_ESCAPE)
		await frames(2)
		expect(String(demo.name), "Menu", "scene after Escape")


func test_every_demo_shows_the_timeline_by_key_and_by_touch():
	for demo_name in DEMOS:
		await open(demo_name.to_snake_case())
		var timeline: InputTimeline = part("InputTimeline")
		expect(timeline.visible, false, demo_name + " at first")
		await hit(KEY_F3)
		expect(timeline.visible, true, demo_name + " after F3")
		await finger_tap(pixel_of("TimelineButton"))
		expect(timeline.visible, false, demo_name + " after its button")


func test_every_control_is_on_screen_in_any_window():
	for demo_name in DEMOS + ["Menu"]:
		await open(demo_name.to_snake_case())
		await hit(KEY_F3)
		for window in WINDOWS:
			get_window().size = window
			await frames(3)
			var screen := get_viewport().get_visible_rect()
			var ui: Node = demo if demo_name == "Menu" else part("Hud")
			var outside := ui.find_children("*", "Control").filter(
				func(node): return node.visible and not screen.encloses(node.get_global_rect())
			)
			expect(outside, [], "%s in %s" % [demo_name, window])
