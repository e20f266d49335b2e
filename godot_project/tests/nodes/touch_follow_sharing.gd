extends "res://tests/nodes/touch_support.gd"
## Several fingers and several TouchFollows: exclusive, and each finger's origin and drag.

const C := Vector2(600, 600)
const TRACKINGS := [TouchFollow.TRACK_FINGER, TouchFollow.TRACK_DISTANCE]


func test_the_drag_runs_from_the_origin_and_is_never_clamped() -> void:
	for tracking in TRACKINGS:
		launch({"tracking": tracking, "play_area": rectangle(Rect2(500, 0, 500, 800))})
		expect(_stick(), [Vector2.ZERO, Vector2.ZERO], "without a finger")
		touch(0, Vector2(540, 400))
		drag(0, Vector2(470, 350))
		await frames()
		drag(0, Vector2(400, 300))
		await frames(2)
		expect(_stick(), [Vector2(540, 400), Vector2(-140, -100)], "across the edge")
		follow.release()
		expect(_stick(), [Vector2.ZERO, Vector2.ZERO], "after the touch")
		ship.free()


func test_a_finger_that_takes_over_has_its_own_origin() -> void:
	launch()
	var at_start := []
	follow.touch_started.connect(func(_at): at_start.append(_stick()))
	touch(0, A)
	touch(1, B)
	lift(0, A)
	drag(1, B + NUDGE)
	await frames()
	expect(at_start, [[A, Vector2.ZERO], [B, NUDGE]], "in touch_started")


func test_exclusive_ships_take_a_finger_each_in_the_order_of_the_tree() -> void:
	for tracking in TRACKINGS:
		var ships := _ships(3, {"tracking": tracking})
		var started := ships.map(func(each): return watch(each.get_child(0), "touch_started"))
		touch(0, A)
		touch(1, B)
		drag(0, A + NUDGE)
		drag(1, B + NUDGE)
		await frames()
		expect(_places(ships), [A + NUDGE, B + NUDGE, Vector2.ZERO], "ships")
		expect(started, [[[A]], [[B]], []], "touch_started")
		lift(0, A + NUDGE)
		drag(1, B)
		await frames()
		expect(_places(ships), [A + NUDGE, B, Vector2.ZERO], "a free ship takes no followed finger")
		touch(0, C)
		await frames()
		expect(_places(ships), [C, B, Vector2.ZERO], "but the next new one")
		ships.map(func(each): each.free())


func test_the_order_is_that_of_the_tree_and_not_that_of_arrival() -> void:
	var ships := _ships(2)
	move_child(ships[1], 0)
	mouse_button(A, true)
	await frames()
	expect(_places(ships), [Vector2.ZERO, A], "ships")


func test_a_resting_player_keeps_the_ship_while_another_is_free() -> void:
	var ships := _ships(2)
	touch(0, A)
	await steps(30)
	touch(1, B)
	await steps(30)
	drag(1, B + NUDGE)
	await frames()
	expect(_places(ships), [A, B + NUDGE], "ships")


func test_a_ship_that_cannot_take_the_finger_leaves_it_to_the_next() -> void:
	var elsewhere := rectangle(Rect2(700, 0, 300, 800))
	for hindrance in [{"enabled": false}, {"process_mode": 4}, {"play_area": elsewhere}]:
		var ships := _ships(2)
		with(ships[0].get_child(0), hindrance)
		touch(0, A)
		await frames()
		expect(_places(ships), [Vector2.ZERO, A], "with %s" % hindrance)
		ships.map(func(each): each.free())


func test_a_node_that_is_not_exclusive_shares_with_any() -> void:
	var ships := _ships(1, {"exclusive": false}) + _ships(1) + _ships(1, {"exclusive": false})
	touch(0, A)
	await frames()
	expect(_places(ships), [A, A, A], "ships")
	ships[0].get_child(0).exclusive = true
	drag(0, B)
	await frames()
	expect(_places(ships), [B, A, B], "once the first is exclusive too")
	expect(ships[1].get_child(0).is_following(), false, "the second is following")


func test_a_fed_finger_goes_to_the_first_that_is_fed() -> void:
	var ships := _ships(2)
	var event := touch_event(0, A)
	ships[1].get_child(0).feed(event)
	ships[0].get_child(0).feed(event)
	expect(_places(ships), [Vector2.ZERO, A], "ships")


func _ships(count: int, properties := {}) -> Array:
	var ships := []
	for i in count:
		launch(properties.merged({"exclusive": true}))
		ships.append(ship)
	return ships


func _places(ships: Array) -> Array:
	return ships.map(func(each): return each.position)


func _stick() -> Array:
	return [follow.get_touch_origin(), follow.get_drag()]
