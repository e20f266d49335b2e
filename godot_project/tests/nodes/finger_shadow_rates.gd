extends "res://tests/nodes/device_support.gd"
## In a browser a finger also moves the real mouse. That shadow counts for nothing.


func test_an_edge_swipe_leaves_the_ship() -> void:
	for touch_from_mouse in [false, true]:
		Input.emulate_touch_from_mouse = touch_from_mouse
		await begin()
		touch(0, Vector2(5, 400))
		for x in [15, 100, 200]:
			await frames()
			_browser_drag(0, Vector2(x, 400))
		await settle()
		lift(0, Vector2(200, 400))
		await expect_following(false, "after the lift")
		expect(_places()[0], Vector2.ZERO, "the ship that tracks by finger")
		expect(touch_counts[0], [0, 0], "its touches")
		await expect_same_replays()


func test_a_finger_that_rests_and_moves_on_is_one_touch() -> void:
	await begin([[GUNS[0], ANY]])
	await cue(func(): follows[0].buffer_time = 0.3)
	touch(0, A)
	for i in range(1, 4):
		await steps(25)
		_browser_drag(0, A + NUDGE * i)
	await expect_following(true, "after three rests")
	expect(_places(), [A + NUDGE * 3, A + NUDGE * 3], "ships")
	lift(0, A + NUDGE * 3)
	await expect_following(false, "after the lift")
	expect(touch_counts, [[1, 1], [1, 1]], "touches started and ended")
	await expect_one_act()


func test_the_shadow_of_a_second_finger_does_not_take_the_ship() -> void:
	await begin()
	touch(0, A)
	touch(1, B)
	await settle()
	_browser_drag(1, B + NUDGE)
	await settle()
	expect([_places(), touch_counts], [[A, A], [[1, 0], [1, 0]]], "ships and touches")
	lift(1, B + NUDGE)
	lift(0, A)
	await expect_following(false, "after both lift")
	await expect_same_replays()


func test_a_relative_ship_moves_once() -> void:
	await begin([[&"jump", ANY]], {"relative": true})
	await _swipe()
	expect(_places(), [NUDGE * 3, NUDGE * 3], "ships")
	await expect_same_replays()


func test_only_the_emulated_motion_reaches_a_tick() -> void:
	for is_emulated in [true, false]:
		Input.emulate_mouse_from_touch = is_emulated
		await begin()
		await _swipe()
		expect(mouse_pixels, NUDGE * 3 * int(is_emulated), "emulated: %s" % is_emulated)
		await expect_same_replays()


func test_the_mouse_counts_again_after_a_lift_or_a_cancel() -> void:
	Input.emulate_mouse_from_touch = false
	await begin()
	var ends := [lift.bind(0, A), touch.bind(0, A, false, true), touch.bind(-1, A, false, true)]
	for i in ends.size():
		touch(0, A)
		await settle()
		ends[i].call()
		mouse_move(B, NUDGE)
		await settle()
		expect(mouse_pixels, NUDGE * (i + 1), "motion after end %d" % i)
	await expect_same_replays()


func test_a_mouse_with_a_real_press_counts_beside_a_finger() -> void:
	Input.emulate_mouse_from_touch = false
	await begin()
	mouse_button(A, true)
	await settle()
	touch(0, B)
	await settle()
	mouse_move(A + NUDGE, NUDGE, MOUSE_BUTTON_MASK_LEFT)
	await settle()
	expect([mouse_pixels, _places()], [NUDGE, [A + NUDGE, A + NUDGE]], "motion and ships")
	await expect_same_replays()


func _swipe() -> void:
	touch(0, A)
	for i in range(1, 4):
		await frames()
		_browser_drag(0, A + NUDGE * i)
	await frames()
	lift(0, A + NUDGE * 3)
	await settle()


## The mouse motion has the left button that the emulation set.
func _browser_drag(finger: int, to: Vector2) -> void:
	mouse_move(to, NUDGE, Input.get_mouse_button_mask())
	var settings := {"index": finger, "position": to, "relative": NUDGE, "screen_relative": NUDGE}
	Input.parse_input_event(with(InputEventScreenDrag.new(), settings))


func _places() -> Array:
	return follows.map(func(follow): return follow.get_parent().position)
