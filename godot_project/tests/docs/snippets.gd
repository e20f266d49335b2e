extends "res://tests/docs/pages.gd"
## Plays the snippets of the README and the nodes' pages. bug_report.gd has docs/recording.md's.

## Where a character of 20 by 20 stands on the ledge, which ends at x = 100.
const ON_LEDGE := Vector2(0, -10)


func test_the_readme_buffers_a_jump_before_landing():
	var children := {"InputBuffer": [InputBuffer.new(), {}], "CoyoteTimer": [CoyoteTimer.new(), {}]}
	var body = await _character("README.md", "consume_with", children)
	expect(await _jumps_when_pressed_above(body, 5), true, "just before landing")
	expect(await _jumps_when_pressed_above(body, 60), false, "long before landing")


func test_the_readme_ship_lights_up_under_a_finger():
	var ship = add_snippet("README.md", "modulate", {"TouchFollow": [TouchFollow.new(), {}]})
	touch(0, A)
	touch(1, B)
	await frames(2)
	expect([ship.position, ship.modulate], [A, Color.WHITE], "under the first finger")
	lift(0, A)
	await frames(2)
	expect(ship.modulate, Color.GRAY, "after it lifts")


func test_an_extended_buffer_ignores_the_mouse_and_still_counts_down():
	var buffer = add_snippet("docs/rules.md", "extends InputBuffer")
	var events := journal(buffer, ["buffered", "expired"])
	wheel()
	await steps(2)
	expect(events, [], "the wheel")
	tap()
	await steps(11)
	expect(events, ["buffered", "expired"], "a key")


func test_letting_go_makes_a_lower_jump():
	var children := {"InputBuffer": [InputBuffer.new(), {}]}
	var body = await _character("docs/input_buffer.md", "jump.is_held", children)
	expect(await _jumps_when_pressed_above(body, 5), true, "a tap before landing")
	expect(body.velocity.y >= -200.0, true, "its jump is cut short")
	await _place(body, ON_LEDGE)
	key(KEY_SPACE, true)
	await steps(3)
	expect(body.velocity.y < -500.0, true, "a held key jumps high")
	key(KEY_SPACE, false)
	await steps(1)
	expect(body.velocity.y, -200.0, "until it is let go")


func test_a_jump_just_after_the_ledge():
	await _expect_a_jump_just_after_the_ledge("docs/coyote_timer.md", "coyote.consume_with")


func test_the_readme_s_jump_just_after_the_ledge():
	await _expect_a_jump_just_after_the_ledge("README.md", "consume_with")


func test_the_first_page_gives_an_early_and_a_late_jump():
	var children := {"InputBuffer": [InputBuffer.new(), {}], "CoyoteTimer": [CoyoteTimer.new(), {}]}
	var body = await _character("docs/getting_started.md", "consume_with", children)
	await _place(body, ON_LEDGE + Vector2.UP * 40)
	while body.position.y < ON_LEDGE.y - 10:
		await steps(1)
	tap()
	await steps(1)
	expect(body.velocity.y > 0, true, "still falling")
	await steps(4)
	expect(body.velocity.y < 0, true, "just before landing")
	await _place(body, ON_LEDGE)
	action(&"ui_right", true)
	while body.is_on_floor():
		await steps(1)
	await steps(2)
	tap()
	await steps(1)
	expect(body.velocity, Vector2(300, -500), "just after the ledge")


func test_the_addon_s_own_readme_buffers_a_jump():
	var children := {"InputBuffer": [InputBuffer.new(), {}]}
	var body = await _character("addons/steady_input/README.md", "consume()", children)
	expect(await _jumps_when_pressed_above(body, 5), true, "just before landing")


func test_a_floor_jump_in_a_corner_and_then_a_wall_jump():
	var children := {
		"InputBuffer": [InputBuffer.new(), {}],
		"Floor": [CoyoteTimer.new(), {}],
		"Wall": [CoyoteTimer.new(), {"contact": CoyoteTimer.CONTACT_WALL}],
	}
	var body = await _character("docs/coyote_timer.md", "$Wall", children)
	boxed(add(StaticBody2D.new(), {"position": Vector2(20, 0)}), Vector2(20, 1000))
	await _push_right(body, 4)
	body.velocity.x = -100
	for i in 2:
		tap()
		await steps(1)
	expect_near(body.velocity, Vector2(-100, -600), "a floor jump uses up the wall too", 20)
	body.get_node("InputBuffer").clear()
	await _push_right(body, 6)
	tap()
	await steps(1)
	expect_near(body.velocity, Vector2(-300, -500), "back at the wall")


func test_a_3d_ship_lands_on_the_ground_under_the_finger():
	var camera = add(Camera3D.new(), {"position": Vector3(0, 10, 5), "rotation": Vector3.LEFT})
	var children := {"TouchFollow": [TouchFollow.new(), {"moves_target": false}]}
	var ship = add_snippet("docs/touch_follow.md", "Node3D", children)
	touch(0, B)
	await steps(60)
	expect_near(camera.unproject_position(ship.position), B, "on the screen", 0.1)
	expect_near(ship.position.y, 0.0, "height")
	camera.rotation = Vector3.ZERO
	drag(0, Vector2(500, 402))
	await steps(60)
	expect_near(ship.position.z, -12.0, "with the finger just under the horizon")


func test_tick_input_runs_and_jumps():
	var children := {"TickInput": [TickInput.new(), {}]}
	var body = await _character("docs/tick_input.md", "get_axis", children)
	key(KEY_A, true)
	tap()
	await steps(1)
	expect(body.velocity.y, -600.0, "jumping")
	await steps(1)
	expect(body.velocity.x, -300.0, "running")


func test_f3_hides_and_shows_the_timeline():
	var timeline = add_snippet("docs/input_timeline.md", "F3")
	for wanted in [false, true]:
		tap(KEY_F3)
		await frames(2)
		expect(timeline.visible, wanted, "visible")


func test_the_sample_case_file_passes():
	var sample = add_snippet("docs/development.md", "func test_")
	await sample.test_a_tap_is_consumed_once()
	expect([sample.checks, sample.failures.size()], [2, 0], "its checks and failures")


func test_the_sample_recording_plays_and_is_what_a_save_writes():
	var sample := snippet("docs/recording_format.md", "format", "json")
	var file := FileAccess.create_temp(FileAccess.WRITE, "sample", "json")
	file.store_string(sample)
	file.flush()
	var recording := InputRecording.load_json(file.get_path())
	expect(recording.json, sample, "the text")
	var presses := watch(add(InputBuffer.new()), "buffered")
	var ship = add(Node2D.new())
	add(TouchFollow.new(), {}, ship)
	var replayer = add(InputReplayer.new())
	replayer.play(recording)
	await replayer.finished
	expect([presses.size(), ship.position], [1, Vector2(310.5, 400)], "presses, and the ship")


func _expect_a_jump_just_after_the_ledge(page: String, fragment: String) -> void:
	var children := {"InputBuffer": [InputBuffer.new(), {}], "CoyoteTimer": [CoyoteTimer.new(), {}]}
	var body = await _character(page, fragment, children)
	for late_by in [3, 10]:
		await _place(body, ON_LEDGE)
		body.position.x = 200
		await steps(late_by)
		tap()
		await steps(1)
		expect(body.velocity.y < 0, late_by == 3, "jumping %d steps late" % late_by)


func _character(page: String, fragment: String, children: Dictionary):
	boxed(add(StaticBody2D.new(), {"position": Vector2(0, 10)}), Vector2(200, 20))
	var body = boxed(add_snippet(page, fragment, children), Vector2(20, 20))
	await _place(body, ON_LEDGE)
	return body


func _place(body: CharacterBody2D, at: Vector2) -> void:
	body.position = at
	body.velocity = Vector2.ZERO
	await steps(2)


func _push_right(body: CharacterBody2D, step_count: int) -> void:
	for i in step_count:
		body.velocity.x = 100
		await steps(1)


func _jumps_when_pressed_above(body: CharacterBody2D, height: float) -> bool:
	await _place(body, ON_LEDGE + Vector2.UP * height)
	expect(body.is_on_floor(), false, "on the floor at the press")
	tap()
	for i in 40:
		await steps(1)
		if body.velocity.y < 0:
			return true
	return false
