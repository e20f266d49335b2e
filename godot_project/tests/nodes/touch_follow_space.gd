extends "res://tests/nodes/touch_support.gd"
## TouchFollow's area, and the way from the screen to the world.

const AREA := Rect2(32, 32, 936, 736)


func test_the_area_is_the_viewport_less_the_margin() -> void:
	launch()
	expect(follow.get_area(), AREA, "area")
	follow.use_safe_area = false
	follow.edge_margin = 0.0
	get_window().size = Vector2i(600, 500)
	expect(follow.get_area(), Rect2(0, 0, 600, 500), "area after a resize, with no margin")
	touch(0, Vector2(1, 499))
	await expect_ship(Vector2(1, 499), "in the corner")


func test_a_play_area_narrows_it() -> void:
	var layer: Node = add(CanvasLayer.new(), {"scale": Vector2(2, 2)})
	var place := {"position": Vector2(50, 100), "size": Vector2(200, 900)}
	var field: Control = add(Control.new(), place, layer)
	field.mouse_filter = Control.MOUSE_FILTER_IGNORE
	launch({"play_area": field})
	expect(follow.get_area(), Rect2(100, 200, 400, 568), "area")
	touch(0, B)
	await expect_ship(Vector2.ZERO, "after a press outside")
	touch(1, A)
	drag(1, Vector2(900, 100))
	await expect_ship(Vector2(500, 200), "after a drag out")
	field.free()
	expect(follow.get_area(), AREA, "area after the control was freed")


func test_the_ship_is_under_the_finger_through_any_transform() -> void:
	var turned := {"position": Vector2(70, -30), "rotation": 0.7, "scale": Vector2(2, 0.5)}
	var lens := {"position": Vector2(2000, -300), "zoom": Vector2(3, 3), "rotation": 1.0}
	add(Camera2D.new(), lens.merged({"ignore_rotation": false}))
	var layer := {"offset": Vector2(40, 90), "rotation": -0.3, "scale": Vector2(2, 2)}
	var parents := {
		"camera": self,
		"parent": add(Node2D.new(), turned),
		"layer": add(CanvasLayer.new(), layer),
		"layer that follows the camera": add(CanvasLayer.new(), {"follow_viewport_enabled": true}),
		"parent in a layer": add(Node2D.new(), turned, add(CanvasLayer.new(), layer)),
	}
	await frames(2)
	for kind: String in parents:
		launch({}, Node2D.new(), parents[kind])
		touch(0, A)
		drag(0, B)
		await _expect_shown_at(B, kind)
		expect_near(follow.get_target_position(), ship.global_position, kind + ": target position")
		lift(0, B)


func test_the_target_s_own_layer_counts_and_not_the_node_s() -> void:
	var layer: Node = add(CanvasLayer.new(), {"offset": Vector2(200, 100)})
	var cursor: Node2D = add(Node2D.new(), {}, layer)
	launch({"target": cursor})
	touch(0, A)
	await frames()
	expect_near(cursor.position, A - Vector2(200, 100), "cursor")


func test_the_ship_stays_under_a_still_finger_while_the_camera_moves() -> void:
	launch()
	var camera: Camera2D = add(Camera2D.new())
	touch(0, A)
	for i in 30:
		camera.position += Vector2(7, -3)
		camera.force_update_scroll()
		await _expect_shown_at(A, "frame %d" % i)


func test_the_ship_and_the_margin_are_in_viewport_units_under_any_stretch() -> void:
	launch()
	for mode in [Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, Window.CONTENT_SCALE_MODE_VIEWPORT]:
		for size in [Vector2i(500, 400), Vector2i(2600, 1600), Vector2i(1000, 2000)]:
			var what := "in mode %d at %s" % [mode, size]
			stretch(size, mode)
			await frames()
			expect(follow.get_area(), AREA, "area " + what)
			touch(0, on_screen(Vector2(20, 400)))
			touch(1, on_screen(Vector2(-20, -20)))
			await expect_following(false, "in the margin and the letterbox " + what)
			touch(2, on_screen(B))
			await expect_ship(B, what)
			drag(2, on_screen(Vector2(-100, 400)))
			await expect_ship(Vector2(32, 400), "dragged out " + what)
			let_go()


func test_the_ship_is_under_the_finger_in_a_subviewport() -> void:
	var place := {"position": Vector2(200, 100), "size": Vector2(600, 400), "stretch": true}
	var container: Node = add(SubViewportContainer.new(), place.merged({"stretch_shrink": 2}))
	var viewport: Node = add(SubViewport.new(), {}, container)
	add(Camera2D.new(), {"position": Vector2(1000, 1000)}, viewport)
	launch({}, Node2D.new(), viewport)
	await frames(2)
	expect(follow.get_area(), Rect2(32, 32, 236, 136), "area")
	touch(0, Vector2(600, 300))
	await expect_ship(Vector2(1050, 1000), "after the press")
	drag(0, Vector2(990, 300))
	await expect_ship(Vector2(1118, 1000), "dragged out of the container")
	lift(0, Vector2(990, 300))
	await expect_following(false, "after a release outside the container")


func test_two_halves_of_a_screen_follow_a_finger_each() -> void:
	var ships := []
	for x in [0, 500]:
		var half := {"position": Vector2(x, 0), "size": Vector2(500, 800)}
		half["mouse_filter"] = Control.MOUSE_FILTER_IGNORE
		launch({"play_area": add(Control.new(), half)})
		ships.append(ship)
	touch(0, A)
	touch(1, B)
	drag(0, A + NUDGE)
	drag(1, B + NUDGE)
	await frames()
	expect(ships.map(func(each): return each.position), [A + NUDGE, B + NUDGE], "ships")


func _expect_shown_at(at: Vector2, what: String) -> void:
	await frames()
	expect_near(ship.get_global_transform_with_canvas().origin, at, what)
