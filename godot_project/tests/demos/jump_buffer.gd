extends "demo_stage.gd"


func is_rising() -> bool:
	return demo.jumper.velocity.y < 0.0


## Jumps, and comes back about five steps before the landing.
func fall_almost_to_the_floor() -> void:
	var floor_y: float = demo.jumper.position.y
	await hit(KEY_SPACE)
	await until(func(): return demo.jumper.velocity.y > 0.0, "falling")
	await until(func(): return demo.jumper.position.y > floor_y - 50.0, "near the floor")


func jumps_after_an_early_press() -> bool:
	await fall_almost_to_the_floor()
	await hit(KEY_SPACE)
	expect(demo.jumper.is_on_floor() or is_rising(), false, "landed before the press")
	await steps(12)
	return is_rising()


func test_an_early_press_jumps_on_landing():
	await open("jump_buffer")
	expect(await jumps_after_an_early_press(), true, "jumped")
	expect(demo.jumper.buffer.is_buffered(), false, "still buffered")


func test_an_early_press_is_lost_with_buffer_time_0():
	await open("jump_buffer")
	await slide("BufferTime", 0.0)
	expect(demo.jumper.buffer.buffer_time, 0.0, "buffer_time")
	await steps(5)
	expect(await jumps_after_an_early_press(), false, "jumped")


func test_a_press_that_is_still_held_on_landing_is_lost_with_buffer_time_0():
	await open("jump_buffer")
	await slide("BufferTime", 0.0)
	await fall_almost_to_the_floor()
	key(KEY_SPACE, true)
	await steps(12)
	expect(demo.jumper.is_on_floor(), true, "on the floor")
	expect(part("Latest").text, "Lost: pressed in the air, and buffer_time is 0.", "the reason")


func test_each_press_gets_its_reason():
	await open("jump_buffer")
	await hit(KEY_SPACE)
	expect(part("Latest").text, "Jumped: pressed on the floor.", "on the floor")
	await hit(KEY_SPACE)
	await hit(KEY_SPACE)
	await steps(12)
	expect(part("Earlier").text, "Lost: a newer press took its place.", "the first in the air")
	expect(part("Latest").text, "Lost: pressed over 0.15 s before landing.", "the second")
	await until(demo.jumper.is_on_floor, "landed")
	await jumps_after_an_early_press()
	var wait: float = demo.jumper.buffer.get_last_wait()
	expect(wait > 0.0, true, "the press waited")
	expect(part("Latest").text, "Jumped: the buffer kept the press for %.2f s." % wait, "early")


func test_a_held_key_jumps_again_on_landing_once_that_is_switched_on():
	await open("jump_buffer")
	await hit(KEY_4)
	key(KEY_SPACE, true)
	await until(func(): return demo.jumper.velocity.y > 0.0, "falling")
	await until(is_rising, "second jump", 60)
	expect(part("Latest").text, "Jumped: the button was still held on landing.", "the reason")


func test_the_jump_has_its_speed_gravity_and_animations():
	await open("jump_buffer")
	var sprite: AnimatedSprite2D = demo.jumper.get_node("Sprite")
	await steps(2)
	expect(sprite.animation, &"idle", "at rest")
	tap()
	await steps(1)
	expect_near(demo.jumper.velocity.y, -600.0, "take-off")
	await steps(30)
	expect_near(demo.jumper.velocity.y, -600.0 + 980.0 / 2.0, "after half a second")
	expect(sprite.animation, &"jump", "rising")
	await steps(15)
	expect(sprite.animation, &"fall", "falling")
	await steps(40)
	expect(sprite.animation, &"idle", "landed")


func test_a_click_and_a_touch_each_jump_once_in_any_window():
	for window in WINDOWS:
		for press in [click, finger_tap]:
			await open("jump_buffer", window)
			var presses := watch(demo.jumper.buffer, "buffered")
			await press.call(on_screen(spot(0.2, 0.5)))
			expect([is_rising(), presses.size()], [true, 1], "%s in %s" % [press, window])


func test_the_buttons_set_the_time_scale_without_a_jump():
	await open("jump_buffer")
	for percent in [25, 50, 100]:
		await click(pixel_of("Speed%d" % percent))
		expect(Engine.time_scale, percent / 100.0, "time scale")
		expect(demo.jumper.is_on_floor(), true, "on the floor")
	await hit(KEY_2)
	expect(Engine.time_scale, 0.5, "after its key")
	await finger_tap(pixel_of("Speed25"))
	expect(Engine.time_scale, 0.25, "after a touch")


func test_space_never_presses_a_button():
	await open("jump_buffer")
	await click(pixel_of("Speed50"))
	await click(pixel_of("TimelineButton"))
	await hit(KEY_TAB)
	var buttons: Array = demo.find_children("*", "Button", true, false)
	var presses := buttons.map(func(button): return watch(button, "pressed"))
	await hit(KEY_SPACE)
	expect(presses.filter(func(seen): return not seen.is_empty()), [], "pressed buttons")
	expect(is_rising(), true, "jumped")


func test_the_slider_sets_buffer_time_and_its_label():
	await open("jump_buffer")
	expect(part("BufferTimeLabel").text, "buffer_time: 0.15 s", "label at first")
	await slide("BufferTime", 1.0)
	expect_near(demo.jumper.buffer.buffer_time, 0.5, "at the right end", 0.001)
	await hit(KEY_LEFT)
	expect_near(demo.jumper.buffer.buffer_time, 0.49, "after Left", 0.001)
	expect(part("BufferTimeLabel").text, "buffer_time: 0.49 s", "label")


func test_the_status_shows_the_time_left_or_invites_a_press():
	await open("jump_buffer")
	expect(part("Status").text, "Press Space to jump", "at first")
	await hit(KEY_SPACE)
	tap()
	await steps(4)
	expect(part("Status").text, "Jump buffered: 0.10 s left", "three steps after a press")
	await steps(10)
	expect(part("Status").text, "Press Space to jump", "after it expired")


func test_leaving_restores_the_time_scale():
	await open("jump_buffer")
	await hit(KEY_1)
	expect(Engine.time_scale, 0.25, "in the demo")
	await hit(KEY_ESCAPE)
	expect(Engine.time_scale, 1.0, "in the menu")
