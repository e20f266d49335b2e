extends "res://tests/docs/pages.gd"
## Plays the recipes of docs/touch_follow.md, and the values of docs/tick_input.md.

const PAGE := "docs/touch_follow.md"


func test_values_carry_an_aim_and_a_turn():
	var settings := {"values": {"aim": Vector2.ZERO}, "deltas": {"turn": 0.0}}
	var children := {"TickInput": [TickInput.new(), settings], "Crosshair": [Node2D.new(), {}]}
	var player = add_snippet("docs/tick_input.md", "add_delta", children)
	mouse_move(A, Vector2(60, 0))
	mouse_move(B, Vector2(40, 0))
	await steps(3)
	expect_near(player.rotation, 0.5, "rotation")
	expect_near(player.crosshair.global_position, player.get_global_mouse_position(), "crosshair")


func test_twin_sticks_move_and_aim_true_across_the_middle():
	var children := {
		"Move": [TouchFollow.new(), {"moves_target": false, "play_area": _half(0)}],
		"Aim": [TouchFollow.new(), {"moves_target": false, "play_area": _half(1)}],
	}
	var ship = add_snippet(PAGE, "STICK_RADIUS", children)
	touch(0, A)
	touch(1, Vector2(540, 400))
	drag(0, A + Vector2(0, 40))
	drag(1, Vector2(440, 300))
	await steps(3)
	expect_near(ship.position, Vector2(0, 10), "at half speed")
	expect_near(ship.rotation_degrees, -135.0, "aim")


func test_a_slingshot_fires_on_a_lift_and_not_on_a_cancel():
	var children := {"TouchFollow": [TouchFollow.new(), {"moves_target": false}]}
	var ball = with(add_snippet(PAGE, "POWER", children), {"gravity_scale": 0.0})
	for is_cancelled in [true, false]:
		touch(0, A)
		drag(0, A + Vector2(-50, 0))
		touch(0, A + Vector2(-50, 0), false, is_cancelled)
		await frames()
		expect_near(ball.linear_velocity.x, 0.0 if is_cancelled else 200.0, "the ball", 1.0)


func test_two_players_keep_to_their_sides():
	var ships := []
	for side in 2:
		var script := GDScript.new()
		script.source_code = snippet(PAGE, "exclusive")
		script.reload()
		var ship: Node = script.new()
		add(TouchFollow.new(), {"name": "TouchFollow"}, ship)
		ships.append(add(ship, {"side": _half(side)}))
	touch(0, B)
	touch(1, A)
	drag(0, Vector2(100, 200))
	await steps(2)
	expect([ships[0].position, ships[1].position], [A, Vector2(540, 200)], "ships")


func test_the_second_finger_presses_a_touch_screen_button_and_no_plain_one():
	InputMap.add_action(&"bomb")
	var children := {
		"TouchFollow": [TouchFollow.new(), {}],
		"Bomb": [InputBuffer.new(), {"action_name": &"bomb"}]
	}
	var ship = add_snippet(PAGE, "bombed", children)
	var plain_at := Vector2(800, 600)
	touch_button(B, "bomb")
	var presses := [watch(ship, "bombed"), watch(cover(Button.new(), plain_at), "button_down")]
	touch(0, A)
	for at in [B, plain_at]:
		await steps(30)
		touch(1, at)
		await steps(2)
		lift(1, at)
	await steps(2)
	expect(presses.map(func(each): return each.size()), [1, 0], "bombs, plain presses")
	expect(ship.position, A, "ship")


func test_a_remote_ship_does_not_follow_my_finger():
	var ships := []
	for authority in [1, 7]:
		child_entered_tree.connect(
			func(ship): ship.set_multiplayer_authority(authority), CONNECT_ONE_SHOT
		)
		var children := {"TouchFollow": [TouchFollow.new(), {}]}
		ships.append(add_snippet(PAGE, "is_multiplayer_authority", children))
	touch(0, A)
	await frames()
	expect([ships[0].position, ships[1].position], [A, Vector2.ZERO], "mine, theirs")


func _half(side: int) -> Control:
	var rect := {"position": Vector2(500 * side, 0), "size": Vector2(500, 800)}
	return add(Control.new(), rect.merged({"mouse_filter": Control.MOUSE_FILTER_IGNORE}))
