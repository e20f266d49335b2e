extends "res://tests/docs/pages.gd"
## Plays the recipes of InputDirection's page.

const PAGE := "docs/input_direction.md"
const SNAKE := {"buffer_time": 1.0, "capacity": 10}


func test_a_falling_block_slides_and_drops_together_each_at_its_own_rate():
	var game = _falling_blocks()
	key(KEY_D, true)
	await steps(4)
	key(KEY_S, true)
	await steps(11)
	expect(game.piece, Vector2i(8, 4), "after holding right for 15 steps and down for 11")
	let_go()
	await steps(20)
	expect(game.piece, Vector2i(8, 4), "after letting go")


func test_a_stick_that_is_a_little_off_drops_a_block_straight():
	bind_pad()
	for side: StringName in MOVES:
		InputMap.action_set_deadzone(side, 0.5)
	var game = _falling_blocks()
	stick(Vector2.from_angle(deg_to_rad(70)))
	await steps(20)
	expect(game.piece, Vector2i(4, 7), "the piece")


func test_a_block_slides_instantly_only_after_the_hold_time():
	var game = _falling_blocks()
	game.slides_instantly = true
	key(KEY_A, true)
	await steps(10)
	expect(game.piece.x, 3, "before the hold time")
	await steps(2)
	expect(game.piece.x, 0, "after it")


func test_a_roguelike_takes_one_step_for_a_diagonal_and_none_after_the_keys_are_up():
	var settings := {"ways": InputDirection.WAYS_EIGHT, "repeat": true, "buffer_time": 0.5}
	var hero = _recipe("TILE", settings)
	for change in [[KEY_W, true], [KEY_D, true], [KEY_W, false], [KEY_D, false]]:
		key(change[0], change[1])
		await steps(2)
	for code in [KEY_S, KEY_S]:
		tap(code)
		await steps(1)
	await steps(40)
	expect([hero.cell, hero.position], [Vector2i(1, 1), Vector2(32, 32)], "with taps typed ahead")
	key(KEY_A, true)
	await steps(56)
	var cell: Vector2i = hero.cell
	key(KEY_A, false)
	await steps(30)
	expect([cell.x < -2, hero.cell], [true, cell], "walked on, and stopped with the key")


func test_a_snake_loses_no_legal_turn_among_keys_that_are_not_allowed():
	var snake = _recipe("across", SNAKE)
	for code in [KEY_D, KEY_A, KEY_D, KEY_W, KEY_W, KEY_S, KEY_W, KEY_A]:
		tap(code)
		await steps(2)
	range(2).map(func(_i): snake.crawl())
	expect(snake.head, Vector2i(-1, -1), "the head")


func test_a_snake_makes_a_u_turn_that_was_typed_ahead_and_never_reverses():
	var snake = _recipe("across", SNAKE)
	for code in [KEY_A, KEY_W, KEY_A]:
		tap(code)
		await steps(1)
	range(3).map(func(_i): snake.crawl())
	expect([snake.head, snake.heading], [Vector2i(-2, -1), Vector2i.LEFT], "head, heading")


func test_pac_man_takes_the_first_corner_while_a_direction_is_held():
	var hero = _recipe("walls")
	hero.walls.assign([Vector2i(0, -1), Vector2i(1, -1), Vector2i(2, -2)])
	key(KEY_W, true)
	for i in 4:
		await steps(30)
		hero.enter_next_cell()
	expect(hero.cell, Vector2i(2, -1), "the cell")


func test_a_held_stick_scrolls_a_menu_in_a_pause():
	bind_pad()
	var menu = _recipe("selected", {"repeat": true, "repeat_time": 0.1})
	menu.process_mode = PROCESS_MODE_ALWAYS
	range(9).map(func(index): menu.add_item(str(index)))
	get_tree().paused = true
	stick(Vector2.DOWN)
	await steps(30)
	get_tree().paused = false
	expect(menu.get_selected_items(), PackedInt32Array([4]), "the selection")


func _falling_blocks() -> Variant:
	var slide := {"up_action": &"", "down_action": &"", "hold_time": 0.167, "repeat_time": 0.033}
	var drop := {"left_action": &"", "right_action": &"", "up_action": &"", "hold_time": 0.05}
	var children := {
		"Slide": [InputDirection.new(), slide.merged({"repeat": true})],
		"Drop": [InputDirection.new(), drop.merged({"repeat": true})],
	}
	return add_snippet(PAGE, "piece", children)


func _recipe(fragment: String, properties := {}) -> Variant:
	return add_snippet(PAGE, fragment, {"InputDirection": [InputDirection.new(), properties]})
