extends "res://tests/docs/pages.gd"
## Plays the jump recipes. The character is 20 by 20, and stands at y = -10 on a wide floor.

const PAGE := "docs/jumps.md"


## Closes on Jump, in the callback that it is told to use.
class Dialogue:
	extends Node
	signal closed
	var callback := ""

	func _input(event: InputEvent) -> void:
		_close_if(event.is_action_pressed(&"jump"), "_input")

	func _unhandled_input(event: InputEvent) -> void:
		_close_if(event.is_action_pressed(&"jump"), "_unhandled_input")

	func _physics_process(_delta: float) -> void:
		_close_if(Input.is_action_just_pressed(&"jump"), "_physics_process")

	func _process(_delta: float) -> void:
		_close_if(Input.is_action_just_pressed(&"jump"), "_process")

	func _close_if(is_pressed: bool, caller: String) -> void:
		if is_pressed and caller == callback:
			callback = ""
			closed.emit()


func test_a_jump_a_wall_jump_an_air_jump_and_a_feather():
	var wall := {"Wall": [CoyoteTimer.new(), {"contact": CoyoteTimer.CONTACT_WALL}]}
	var body = await _character("$Wall", wall)
	boxed(add(StaticBody2D.new(), {"position": Vector2(40, 0)}), Vector2(20, 1000))
	expect(await _speed_after_a_tap(body), -600.0, "the jump")
	body.velocity.x = 300
	await steps(8)
	expect(await _speed_after_a_tap(body), -500.0, "the wall jump")
	expect(await _speed_after_a_tap(body), -450.0, "the air jump")
	expect(await _speed_after_a_tap(body) > -450.0, true, "no second air jump")
	await steps(10)
	body.pick_up_feather()
	expect(await _speed_after_a_tap(body), -450.0, "the feather's")


func test_an_early_press_leaves_a_spring_its_whole_bounce():
	var body = await _character("bounce")
	var spring = boxed(add(Area2D.new(), {"position": Vector2(300, -6)}), Vector2(40, 10))
	spring.body_entered.connect(body.bounce.unbind(1))
	for press_step in 30:
		body.position = Vector2(300, -120)
		body.velocity = Vector2.ZERO
		await steps(10)
		body.get_node("Floor").air_jumps_left = 0
		for step in 30:
			if step == press_step and body.velocity.y > 0:
				tap()
			await steps(1)
		while body.velocity.y < 0:
			await steps(1)
		expect(body.position.y < -700, true, "a full bounce for a press in step %d" % press_step)
	expect(await _speed_after_a_tap(body), -600.0, "the air jump that the spring gave back")


func test_a_respawn_gives_a_jump_only_on_the_ground():
	var body = await _character("respawn")
	body.respawn(Vector2(100, -10))
	await steps(2)
	expect(await _speed_after_a_tap(body), -600.0, "on the ground")
	await steps(90)
	body.respawn(Vector2(0, -300))
	expect(await _speed_after_a_tap(body) > 0, true, "in the air")


func test_down_and_jump_drops_through_a_platform_and_jumps_on_solid_ground():
	var body = await _character("$Drop", {"Drop": [InputCombo.new(), {"steps": ["down+jump"]}]})
	var platform = boxed(add(StaticBody2D.new(), {"position": Vector2(0, -95)}), Vector2(200, 10))
	platform.get_child(0).one_way_collision = true
	key(KEY_S, true)
	await steps(20)
	key(KEY_SPACE, true)
	await steps(5)
	key(KEY_S, false)
	await steps(85)
	expect_near(body.position.y, -110.0, "after a jump up to the platform", 0.5)
	key(KEY_S, true)
	await steps(20)
	expect_near(body.position.y, -110.0, "after a crouch with Jump still held", 0.5)
	key(KEY_SPACE, false)
	tap()
	await steps(30)
	expect_near(body.position.y, -10.0, "after the drop", 0.5)


func test_a_buffered_dash_goes_where_the_player_aimed():
	var children := {
		"Dash": [InputBuffer.new(), {"action_name": &"fire"}],
		"Aim": [InputDirection.new(), {"ways": InputDirection.WAYS_EIGHT}],
	}
	var body = await _character("$Aim", children)
	body.position.y = -100
	key(KEY_A, true)
	key(KEY_W, true)
	while body.position.y < -45:
		await steps(1)
	tap(KEY_X)
	await steps(1)
	let_go()
	expect(body.velocity.y > 0, true, "still falling when the keys are let go")
	await steps(8)
	expect(body.velocity.sign(), Vector2(-1, -1), "the dash")


func test_the_key_that_closes_a_dialogue_does_not_jump():
	var body = await _character("dialogue")
	var dialogue: Dialogue = add(Dialogue.new())
	dialogue.closed.connect(body.on_dialogue_closed)
	for place in [0, -1]:
		move_child(dialogue, place)
		for callback in ["_input", "_unhandled_input", "_physics_process", "_process"]:
			body.on_dialogue_opened()
			dialogue.callback = callback
			tap()
			await steps(4)
			expect([dialogue.callback, body.is_on_floor()], ["", true], "closed in " + callback)
	expect(await _speed_after_a_tap(body), -600.0, "the next press")


func test_a_hit_stop_keeps_the_grace_time_and_a_hold_through_it_is_no_tap():
	var dodge := {"action_name": &"fire", "trigger": InputBuffer.TRIGGER_TAP}
	var body = await _character("hit_stop", {"Dodge": [InputBuffer.new(), dodge]})
	var dodges := watch(body.get_node("Dodge"), "buffered")
	body.position.y = -300
	key(KEY_X, true)
	await steps(2)
	body.hit_stop()
	await steps(15)
	expect(Engine.time_scale, 0.0, "the time scale in the stop")
	await steps(4)
	key(KEY_X, false)
	expect(await _speed_after_a_tap(body), -600.0, "a coyote jump after the stop")
	expect([Engine.time_scale, dodges.size()], [1.0, 0], "the time scale, dodges")


func _character(fragment: String, children := {}) -> Variant:
	boxed(add(StaticBody2D.new(), {"position": Vector2(0, 10)}), Vector2(2000, 20))
	var nodes := {"Jump": [InputBuffer.new(), {}], "Floor": [CoyoteTimer.new(), {}]}
	var body = boxed(add_snippet(PAGE, fragment, nodes.merged(children)), Vector2(20, 20))
	body.position.y = -10
	await steps(2)
	return body


func _speed_after_a_tap(body: CharacterBody2D) -> float:
	tap()
	await steps(1)
	return body.velocity.y
