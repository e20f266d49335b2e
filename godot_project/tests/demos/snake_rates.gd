extends "demo_stage.gd"

const KEYS := {"Up": KEY_UP, "Left": KEY_LEFT}
const DPAD := {"Up": JOY_BUTTON_DPAD_UP, "Left": JOY_BUTTON_DPAD_LEFT}


func tap_key(way: String) -> void:
	tap(KEYS[way])


func tap_dpad(way: String) -> void:
	for pressed in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = DPAD[way]
		event.pressed = pressed
		Input.parse_input_event(event)


func tap_screen(way: String) -> void:
	touch(0, pixel_of("Pad" + way))
	lift(0, pixel_of("Pad" + way))


## Up and then Left, both before the snake reaches its next cell. Returns how the snake ends up.
func u_turn(press: Callable) -> Array:
	var head: Vector2i = demo.board.body[0]
	await until(func(): return demo.board.body[0] != head, "the snake moves")
	for way in ["Up", "Left"]:
		press.call(way)
		await steps(2)
	await steps(35)
	return [demo.steering.heading, demo.board.body[0].y, part("Lost").text]


func test_a_quick_u_turn_keeps_both_turns_from_keys_a_pad_and_fingers():
	for press in [tap_key, tap_dpad, tap_screen]:
		await open("snake", WINDOWS[3])
		expect(await u_turn(press), [Vector2i.LEFT, 5, "Lost turns 0"], "with %s" % press)


func test_plain_input_loses_the_second_turn():
	await open("snake")
	await hit(KEY_1)
	var outcome := await u_turn(tap_key)
	expect([outcome[0], outcome[2]], [Vector2i.UP, "Lost turns 1"], "heading, count")
	await click(pixel_of("Steady"))
	await steps(12)
	expect([demo.steering.heading, part("Lost").text], [Vector2i.UP, "Lost turns 0"], "switched")


func test_each_of_eight_quick_presses_is_a_turn_or_is_lost():
	for way in [KEY_1, KEY_2]:
		await open("snake")
		await hit(way)
		for code in [KEY_UP, KEY_LEFT, KEY_DOWN, KEY_RIGHT, KEY_UP, KEY_LEFT, KEY_DOWN, KEY_RIGHT]:
			tap(code)
			await steps(6)
		await steps(60)
		expect(demo.turns_made + demo.turns_lost, 8, "made and lost")
		if way == KEY_1:
			expect(demo.turns_lost >= 3, true, "plain Input has room for one turn, and loses some")


func test_the_snake_cannot_reverse():
	await open("snake")
	key(KEY_LEFT, true)
	await steps(30)
	expect([demo.steering.heading, demo.turns_lost], [Vector2i.RIGHT, 0], "heading, lost")


func test_food_makes_it_longer_and_a_bite_shorter():
	await open("snake")
	demo.set_physics_process(false)
	var board: SnakeBoard = demo.board
	board.food = board.body[0] + Vector2i.RIGHT
	board.move(Vector2i.RIGHT)
	expect([board.body.size(), board.food in board.body], [5, false], "length, food on the snake")
	board.food = Vector2i.ZERO
	for heading in [Vector2i.UP, Vector2i.LEFT, Vector2i.DOWN]:
		board.move(heading)
	expect(board.body.size(), 4, "length after a bite")
