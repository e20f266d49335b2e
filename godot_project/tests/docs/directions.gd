extends "res://tests/docs/pages.gd"
## Plays the recipes of InputDirection's page.

const PAGE := "docs/input_direction.md"


func test_a_falling_block_slides_while_held_and_a_stick_drops_it_straight():
	bind_pad()
	var game = _recipe("piece", {"repeat": true, "up_action": &""})
	key(KEY_D, true)
	await steps(20)
	key(KEY_D, false)
	await steps(2)
	expect(game.piece, Vector2i(7, 0), "after holding right")
	stick(Vector2.from_angle(deg_to_rad(75)))
	await steps(20)
	expect(game.piece, Vector2i(7, 3), "after holding the stick a little off down")


func test_a_snake_makes_a_u_turn_that_was_typed_ahead_and_never_reverses():
	var snake = _recipe("across", {"buffer_time": 1.0})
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


func _recipe(fragment: String, properties := {}) -> Variant:
	return add_snippet(PAGE, fragment, {"InputDirection": [InputDirection.new(), properties]})
