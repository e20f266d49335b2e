extends "demo_stage.gd"

const GROUND := 500.0
const PLATFORM := 320.0
const FIRST_LEDGE := 420.0
const KEYS := {
	"Left": KEY_LEFT, "Right": KEY_RIGHT, "Down": KEY_DOWN, "Jump": KEY_SPACE, "Attack": KEY_X
}

## Holds or releases one of the controls that KEYS names.
var hold := hold_key
var runner: CourseRunner:
	get:
		return demo.runner


func hold_key(control: String, down: bool) -> void:
	key(KEYS[control], down)


func hold_pad(control: String, down: bool) -> void:
	touch(KEYS.keys().find(control), pixel_of("Pad" + control), down)


func press(control: String, step_count: int) -> void:
	hold.call(control, true)
	await steps(step_count)
	hold.call(control, false)
	await steps(1)


func run_to(x: float) -> void:
	await until(func(): return runner.position.x >= x, "reaches x = %d" % x)


func land() -> void:
	await until(runner.is_on_floor, "lands")


func quarter_circle(forward: String) -> void:
	hold.call("Down", true)
	await steps(3)
	hold.call(forward, true)
	await steps(3)
	hold.call("Down", false)
	await press("Attack", 2)


func shots() -> Array:
	return demo.get_children().filter(func(node): return node is Shot)


func climb_the_shaft() -> void:
	await press("Jump", 18)
	var toward := "Right"
	for i in 6:
		await until(runner.is_on_wall, "touches a wall")
		hold.call(toward, false)
		toward = "Left" if toward == "Right" else "Right"
		hold.call(toward, true)
		await press("Jump", 18)
		if toward == "Right" and runner.position.y < 240.0:
			return


func double_jump_to_the_platform() -> void:
	await run_to(3090.0)
	await press("Jump", 20)
	await press("Jump", 20)
	await land()


func drop() -> void:
	hold.call("Down", true)
	await steps(3)
	await press("Jump", 2)
	hold.call("Down", false)


func play_the_course() -> void:
	hold.call("Right", true)
	await run_to(FIRST_LEDGE)
	await press("Jump", 25)
	await run_to(905.0)
	await press("Jump", 7)
	await run_to(1255.0)
	await press("Jump", 20)
	hold.call("Right", false)
	await press("Right", 1)
	hold.call("Right", true)
	await run_to(1970.0)
	await climb_the_shaft()
	await run_to(2450.0)
	hold.call("Right", false)
	await land()
	await quarter_circle("Right")
	await double_jump_to_the_platform()
	await run_to(3840.0)
	await drop()
	await until(func(): return demo.is_finished, "reaches the flag")
	expect([demo.falls, part("Banner").visible], [0, true], "falls, banner")


func test_the_course_is_completed_with_the_keyboard():
	await open("course")
	await play_the_course()
	let_go()
	await hit(KEY_3)
	expect([demo.is_finished, runner.position.x], [false, 120.0], "after a restart")


func test_the_course_is_completed_by_touch_in_a_tall_window():
	hold = hold_pad
	await open("course", WINDOWS[3])
	await play_the_course()


func test_the_mouse_runs_jumps_and_attacks():
	await open("course")
	var at := pixel_of("PadRight")
	mouse_button(at, true)
	await steps(10)
	mouse_button(at, true, MOUSE_BUTTON_RIGHT)
	mouse_button(at, true, MOUSE_BUTTON_MIDDLE)
	await steps(2)
	expect([runner.velocity.sign(), shots().size()], [Vector2(1, -1), 1], "direction, shots")


func test_a_thumb_rolled_across_the_pad_is_a_quarter_circle():
	for forward in ["Right", "Left"]:
		await open("course")
		await press(forward, 2)
		touch(0, pixel_of("PadDown"))
		for i in range(1, 7):
			await steps(1)
			drag(0, pixel_of("PadDown").lerp(pixel_of("Pad" + forward), i / 6.0))
		touch(1, pixel_of("PadAttack"))
		await steps(2)
		expect(shots().map(func(shot): return shot.melts_ice), [true], "shots to the " + forward)
		let_go()


func test_leaving_releases_the_pad():
	await open("course")
	hold_pad("Right", true)
	await hit(KEY_ESCAPE)
	await frames(2)
	expect(Input.is_action_pressed(&"right"), false, "held in the menu")


func jump_height(held_steps: int) -> float:
	await press("Jump", held_steps)
	await until(func(): return runner.velocity.y >= 0.0, "the top")
	var height := GROUND - runner.position.y
	await land()
	return height


func test_a_longer_press_jumps_higher():
	await open("course")
	expect_near(await jump_height(1), 30.0, "a tap", 10.0)
	expect_near(await jump_height(22), 130.0, "a full press", 10.0)


func test_there_is_no_double_jump_before_the_wings():
	await open("course")
	await press("Jump", 2)
	await press("Jump", 1)
	expect(runner.velocity.y > -300.0, true, "no faster than a released jump")


func jumps_after_the_ledge() -> bool:
	hold.call("Right", true)
	await run_to(FIRST_LEDGE)
	await until(func(): return not runner.is_on_floor(), "leaves the ledge")
	await steps(3)
	await press("Jump", 2)
	return runner.velocity.y < 0.0


func test_coyote_time_forgives_a_late_jump():
	await open("course")
	await hit(KEY_2)
	await hit(KEY_2)
	expect(await jumps_after_the_ledge(), true, "jumped")


func test_without_coyote_time_a_late_jump_ends_in_the_pit():
	await open("course")
	await click(pixel_of("Coyote"))
	expect(await jumps_after_the_ledge(), false, "jumped")
	hold.call("Right", false)
	await until(func(): return demo.falls == 1, "a fall")
	expect_near(runner.position, Vector2(120, GROUND), "back at the start", 1.0)


func jumps_after_an_early_press() -> bool:
	await press("Jump", 25)
	await until(func(): return runner.position.y > GROUND - 50.0, "near the floor")
	await press("Jump", 10)
	return not runner.is_on_floor()


func test_the_buffer_forgives_an_early_jump_until_it_is_switched_off():
	await open("course")
	expect(await jumps_after_an_early_press(), true, "with the buffer")
	await land()
	await finger_tap(pixel_of("Buffer"))
	expect(await jumps_after_an_early_press(), false, "without")


func test_a_quick_double_tap_dashes_and_a_slow_one_does_not():
	await open("course")
	await press("Right", 2)
	await steps(20)
	await press("Right", 2)
	expect(runner.is_dashing(), false, "after a slow double tap")
	await press("Left", 2)
	await press("Left", 2)
	expect(runner.velocity, Vector2(-CourseRunner.DASH_SPEED, 0), "after a quick one")


func test_the_long_pit_needs_the_dash():
	await open("course")
	runner.respawn(Vector2(1100, GROUND))
	hold.call("Right", true)
	await run_to(1260.0)
	await press("Jump", 25)
	await until(func(): return demo.falls == 1, "a fall", 60)
	expect_near(runner.position.x, 1150.0, "back at the checkpoint", 5.0)


func test_the_low_roof_needs_a_short_hop():
	await open("course")
	runner.respawn(Vector2(860, GROUND))
	await steps(2)
	await press("Jump", 10)
	await land()
	expect(demo.falls, 0, "falls after a slow tap")
	await press("Jump", 25)
	expect(demo.falls, 1, "falls after a full press")


func test_the_platform_needs_the_double_jump():
	await open("course")
	runner.respawn(Vector2(2780, GROUND))
	hold.call("Right", true)
	await run_to(3100.0)
	await press("Jump", 25)
	await until(func(): return demo.falls == 1, "a fall", 60)
	await double_jump_to_the_platform()
	expect_near(runner.position.y, PLATFORM, "on the platform", 1.0)


func test_down_and_jump_drops_only_through_a_platform():
	await open("course")
	await drop()
	expect(runner.velocity.y < 0.0, true, "a jump on solid ground")
	runner.respawn(Vector2(3750, PLATFORM))
	await steps(20)
	await drop()
	await steps(30)
	expect_near(runner.position.y, GROUND, "below the platform", 1.0)


func test_an_early_press_does_not_cut_the_spring_s_bounce():
	await open("course")
	runner.respawn(Vector2(2930, GROUND))
	await steps(3)
	runner.respawn(part("Spring").position + Vector2(0, -200))
	await until(func(): return runner.position.y > GROUND - 30.0, "just above the spring")
	await press("Jump", 4)
	expect(runner.ledge.air_jumps_left, 1, "air jumps")
	await until(func(): return runner.velocity.y >= 0.0, "the top")
	expect(GROUND - runner.position.y > 400.0, true, "a full bounce")


func test_only_the_quarter_circle_melts_the_ice():
	await open("course")
	runner.respawn(Vector2(2560, GROUND))
	await press("Attack", 1)
	expect(shots().size(), 1, "sparks")
	await steps(30)
	expect(part("Ice") != null, true, "ice after a plain attack")
	await quarter_circle("Right")
	expect(shots().size(), 1, "a fireball and no spark")
	await steps(30)
	expect(part("Ice") != null, false, "ice after a quarter circle")


func test_a_restart_keeps_the_switches_and_a_new_visit_does_not():
	await open("course")
	for code in [KEY_1, KEY_2, KEY_3]:
		await hit(code)
	await frames(2)
	expect([part("Buffer").button_pressed, part("Coyote").button_pressed], [false, false], "on")
	expect([runner.jump.buffer_time, runner.wall.grace_time], [0.0, 0.0], "their times")
	await open("course")
	expect([part("Buffer").button_pressed, part("Coyote").button_pressed], [true, true], "later")


func test_each_sign_shows_whole_on_an_upright_screen():
	await open("course", Vector2i(360, 640))
	expect("flag" in part("Hint").text, true, "the hint names the goal")
	runner.set_physics_process(false)
	for course_sign in get_tree().get_nodes_in_group(&"signs"):
		runner.position.x = course_sign.position.x + 1.0
		await steps(3)
		expect(part("Sign").text, course_sign.text, "the sign")
		expect(
			part("Stage").get_global_rect().encloses(part("Sign").get_global_rect()), true, "whole"
		)
