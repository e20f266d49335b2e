extends "res://tests/nodes/touch_support.gd"
## The mouse as a finger, under each of the engine's emulation settings.

## Mouse from touch, touch from mouse.
const EMULATIONS := [[false, false], [true, false], [false, true], [true, true]]


func test_a_click_or_a_touch_is_exactly_one_finger() -> void:
	launch()
	var moves := watch(follow, "touch_moved")
	for emulation in EMULATIONS:
		_emulate(emulation)
		for by_mouse in [true, false]:
			var what := "with %s, by mouse: %s" % [emulation, by_mouse]
			if by_mouse:
				mouse_button(A, true)
				mouse_move(B, B - A, MOUSE_BUTTON_MASK_LEFT)
				mouse_button(B, false)
			else:
				touch(0, A)
				drag(0, B)
				lift(0, B)
			mouse_move(A, A - B)
			await expect_ship(B, what)
			expect([touches, moves, ignored], [["touch_started", "touch_ended"], [[B]], []], what)
			touches.clear()
			moves.clear()


func test_follow_mouse_off_leaves_only_real_fingers() -> void:
	launch({"follow_mouse": false})
	for emulation in EMULATIONS.slice(0, 2):
		_emulate(emulation)
		mouse_button(A, true)
		await expect_following(false, "the mouse with %s" % [emulation])
		mouse_button(A, false)
		touch(0, B)
		await expect_following(true, "a finger with %s" % [emulation])
		lift(0, B)


func test_other_buttons_are_no_finger() -> void:
	launch()
	mouse_button(A, true, MOUSE_BUTTON_RIGHT)
	mouse_move(B, B - A, MOUSE_BUTTON_MASK_RIGHT)
	wheel()
	await expect_following(false, "the right button or the wheel")
	mouse_button(A, true)
	mouse_button(A, false, MOUSE_BUTTON_RIGHT)
	await expect_following(true, "the left button after the right one's release")


func test_motion_without_the_button_makes_up_for_a_lost_release() -> void:
	launch()
	mouse_button(A, true)
	mouse_move(B, B - A)
	await expect_ship(A, "after the motion")
	expect(follow.is_following(), false, "following")


func test_a_click_on_the_ui_or_in_the_margin_is_ignored() -> void:
	launch()
	cover(Button.new(), B)
	for emulation in EMULATIONS:
		_emulate(emulation)
		for start in [B, Vector2(5, 5)]:
			mouse_button(start, true)
			mouse_move(A, A - start, MOUSE_BUTTON_MASK_LEFT)
			await expect_following(false, "from %s with %s" % [start, emulation])
			mouse_button(A, false)


func _emulate(emulation: Array) -> void:
	Input.flush_buffered_events()
	Input.emulate_mouse_from_touch = emulation[0]
	Input.emulate_touch_from_mouse = emulation[1]
