extends "res://tests/nodes/touch_support.gd"
## Which events TRACK_DISTANCE accepts.

const BY_DISTANCE := {"tracking": TouchFollow.TRACK_DISTANCE, "accepted_distance": 100.0}


func test_an_event_is_accepted_when_it_is_closer_than_the_distance_whatever_its_index() -> void:
	launch(BY_DISTANCE)
	touch(0, A)
	drag(0, A + Vector2(100, 0))
	await expect_ship(A, "after a drag of the whole distance")
	expect(ignored, [[A + Vector2(100, 0), TouchFollow.IGNORED_DISTANCE]], "ignored")
	touch(5, A + Vector2(99, 0))
	await expect_ship(A + Vector2(99, 0), "after a near press")
	drag(7, A + Vector2(198, 0))
	await expect_ship(A + Vector2(198, 0), "after a drag near that press")
	expect(touches, ["touch_started"], "signals")


func test_events_in_the_margin_are_ignored_but_not_their_finger() -> void:
	launch(BY_DISTANCE)
	touch(0, Vector2(500, 5))
	await expect_ship(Vector2.ZERO, "after a press in the margin")
	drag(0, Vector2(500, 50))
	await expect_ship(Vector2(500, 50), "after a drag out of it")
	drag(0, Vector2(520, 5))
	await expect_ship(Vector2(500, 50), "after a drag into it")
	var margin := TouchFollow.IGNORED_MARGIN
	expect(ignored, [[Vector2(500, 5), margin], [Vector2(520, 5), margin]], "ignored")
	lift(0, Vector2(520, 5))
	await expect_following(true, "after a release in the margin")


func test_only_a_near_release_forgets() -> void:
	launch(BY_DISTANCE)
	touch(0, A)
	lift(0, B)
	await expect_following(true, "after a far release")
	lift(4, A + NUDGE)
	await expect_following(false, "after a near release")
	expect_near(ship.position, A, "ship after the releases")
	drag(1, B)
	await expect_ship(B, "after a far drag")


func test_it_forgets_after_buffer_time_without_an_accepted_event() -> void:
	launch(BY_DISTANCE)
	touch(0, A)
	await steps(10)
	drag(0, A)
	for i in 18:
		drag(1, B)
		await expect_ship(A, "in step %d" % i)
	expect(touches, ["touch_started", "touch_ended"], "signals")
	drag(1, B)
	await expect_ship(B, "after 0.3 s")


func test_with_buffer_time_0_it_remembers_for_ever() -> void:
	launch(BY_DISTANCE.merged({"buffer_time": 0.0}))
	touch(0, A)
	await steps(120)
	touch(1, B)
	await expect_ship(A, "after 2 s")


func test_a_press_on_the_ui_is_ignored() -> void:
	launch(BY_DISTANCE)
	cover(Button.new(), A)
	touch_button(B)
	touch(0, A)
	touch(1, B)
	await expect_following(false, "on a button and a touch button")


func test_a_released_finger_is_ignored_until_it_lifts() -> void:
	launch(BY_DISTANCE)
	touch(0, A)
	await frames()
	follow.release()
	drag(0, A + NUDGE)
	await expect_ship(A, "after release()")
	lift(0, A + NUDGE)
	touch(0, A + NUDGE)
	await expect_ship(A + NUDGE, "after a new press")


func test_the_rule_can_change_in_the_middle_of_a_touch() -> void:
	launch()
	touch(0, A)
	for tracking in [TouchFollow.TRACK_DISTANCE, TouchFollow.TRACK_FINGER]:
		await frames()
		follow.tracking = tracking
		drag(0, A + NUDGE * (tracking + 1))
		await expect_ship(A + NUDGE * (tracking + 1), "with tracking %d" % tracking)
	lift(0, A)
	await expect_following(false, "after the release")
	expect(touches.count("touch_started"), touches.count("touch_ended"), "starts and ends")
