extends "res://tests/nodes/touch_support.gd"
## Which finger TRACK_FINGER follows.

const ONE_TOUCH := ["touch_started", "touch_ended"]
const EDGES := [Vector2(500, 31), Vector2(500, 769), Vector2(31, 400), Vector2(969, 400)]


func test_a_touch_is_reported_from_press_to_release() -> void:
	launch()
	var started := watch(follow, "touch_started")
	var moved := watch(follow, "touch_moved")
	touch(0, A)
	await expect_ship(A, "after the press")
	drag(0, B)
	await expect_ship(B, "after a fast swipe")
	expect([follow.is_following(), follow.get_touch_position()], [true, B], "while down")
	lift(0, B)
	await expect_following(false, "after the release")
	expect([started, moved, touches, ignored], [[[A]], [[B]], ONE_TOUCH, []], "signals")


func test_any_index_is_a_finger() -> void:
	launch()
	for finger in [0, 9, 64, 2147483647]:
		touch(finger, A)
		drag(finger, B)
		await expect_ship(B, "with index %d" % finger)
		lift(finger, B)
		await expect_following(false, "after index %d" % finger)


func test_a_finger_from_the_margin_is_ignored_until_it_lifts() -> void:
	launch()
	for edge in EDGES:
		touch(0, edge)
		drag(0, A)
		lift(0, A)
		await expect_ship(Vector2.ZERO, "after a swipe from %s" % edge)
		var margin := TouchFollow.IGNORED_MARGIN
		expect(ignored, [[edge, margin], [A, margin]], "ignored")
		ignored.clear()
	touch(0, A)
	await expect_ship(A, "after a new press")


func test_a_finger_from_the_ui_is_ignored_until_it_lifts() -> void:
	launch()
	var widgets := [
		func(): return cover(Button.new(), B),
		func(): return cover(Panel.new(), B),
		touch_button.bind(B, "fire"),
		touch_button.bind(B),
	]
	for i in widgets.size():
		var widget: Node = widgets[i].call()
		touch(0, B)
		await frames()
		drag(0, A)
		await expect_ship(Vector2.ZERO, "after a swipe from widget %d" % i)
		expect(ignored, [[B, TouchFollow.IGNORED_UI], [A, TouchFollow.IGNORED_UI]], "ignored")
		ignored.clear()
		lift(0, A)
		await frames()
		widget.free()
	touch(0, B)
	await expect_ship(B, "with the widgets gone")


func test_a_touch_button_is_ui_wherever_it_is_in_the_tree() -> void:
	touch_button(A, "fire")
	launch()
	touch_button(B, "fire").reparent(add(CanvasLayer.new()))
	touch(0, A)
	touch(1, B)
	await expect_following(false, "on either button")


func test_widgets_that_take_no_input_are_no_ui() -> void:
	launch()
	touch_button(A).hide()
	cover(Button.new(), A).hide()
	cover(Label.new(), A)
	touch(0, A)
	await expect_ship(A, "under hidden buttons and a label")


func test_the_bomb_button_never_takes_the_ship_from_a_resting_finger() -> void:
	launch()
	touch_button(B, "fire")
	touch(0, A)
	await steps(30)
	touch(1, B)
	drag(1, B + NUDGE)
	await expect_ship(A, "with the button down")
	expect(Input.is_action_pressed(&"fire"), true, "the button's action")
	lift(1, B)
	await frames()
	expect(touches, ["touch_started"], "signals")


func test_a_finger_that_was_already_down_is_picked_up_by_its_next_drag() -> void:
	touch(3, A)
	await frames()
	launch()
	await expect_following(false, "before it moves")
	drag(3, B)
	await expect_ship(B, "after it moved")


func test_the_followed_finger_is_kept_across_ui_and_margins() -> void:
	launch()
	cover(Button.new(), B)
	touch(0, A)
	var places := {B: B, Vector2(-50, 5): Vector2(32, 32), Vector2(999, 500): Vector2(968, 500)}
	for place: Vector2 in places:
		drag(0, place)
		await expect_ship(places[place], "with the finger at %s" % place)
		expect(follow.get_touch_position(), places[place], "touch position")
	expect([touches, ignored], [["touch_started"], []], "signals")


func test_each_way_to_end_a_touch() -> void:
	launch()
	cover(Button.new(), B)
	var seen := []
	var look := func(): seen.append([follow.get_touch_origin(), follow.get_drag()])
	follow.touch_ended.connect(look)
	var endings := {
		"a release on the UI": lift.bind(0, B),
		"a release in the margin": lift.bind(0, Vector2(1, 1)),
		"a cancel": touch.bind(0, A, false, true),
		"a cancel that is marked as pressed": touch.bind(0, A, true, true),
		"a cancel of index -1": touch.bind(-1, Vector2.ZERO, false, true),
		"a pause": pause,
		"a loss of focus": lose_focus,
		"leaving the tree": func(): follow.reparent(add(Node2D.new())),
		"release()": follow.release,
		"disabling": follow.set.bind("enabled", false),
	}
	for ending: String in endings:
		touch(0, A - NUDGE)
		drag(0, A)
		await expect_following(true, "before " + ending)
		await endings[ending].call()
		await expect_following(false, "after " + ending)
		expect(touches, ONE_TOUCH, "signals of " + ending)
		expect_near(ship.position, A, "ship after " + ending)
		look.call()
		expect(seen, [[A - NUDGE, NUDGE], [Vector2.ZERO, Vector2.ZERO]], "in and after " + ending)
		# The stage's loss of focus begins by lifting every finger.
		var is_lift := ending.begins_with("a release") or ending == "a loss of focus"
		expect(follow.was_lifted(), is_lift, "lifted by " + ending)
		seen.clear()
		touches.clear()
		lift(0, A)
	touch(0, B + A)
	touch(1, A)
	await expect_following(false, "while disabled")


func test_a_release_during_a_pause_frees_the_next_finger() -> void:
	launch()
	touch(0, A)
	await frames()
	await pause(lift.bind(0, A))
	touch(1, B)
	await expect_ship(B, "after the pause")


func test_other_fingers_wait_and_take_over_with_their_next_event() -> void:
	launch()
	touch(0, A)
	touch(1, A + NUDGE)
	touch(2, B)
	lift(2, B)
	await expect_ship(A, "with two down")
	var waiting := TouchFollow.IGNORED_WAITING
	expect(ignored, [[A + NUDGE, waiting], [B, waiting]], "ignored")
	for i in 30:
		drag(0, A + Vector2(0, i))
		drag(1, B + Vector2(0, i))
		await expect_ship(A + Vector2(0, i), "with both moving")
	lift(0, A)
	await expect_following(false, "until the second moves")
	drag(1, B)
	await expect_ship(B, "after the second moved")
	expect(touches, ONE_TOUCH + ["touch_started"], "signals")


func test_silence_ends_nothing() -> void:
	launch()
	touch(0, A)
	await steps(120)
	expect([follow.is_following(), touches], [true, ["touch_started"]], "after 2 s")


func test_a_silent_finger_keeps_its_claim_for_buffer_time_at_any_time_scale() -> void:
	launch()
	for time_scale in [1.0, 0.25, 0.0]:
		Engine.time_scale = time_scale
		touch(0, A)
		await steps(17)
		touch(1, A)
		drag(1, B)
		await expect_ship(A, "in step 18 at scale %s" % time_scale)
		drag(1, B)
		await expect_ship(B, "in step 19 at scale %s" % time_scale)
		let_go()


func test_a_displaced_finger_takes_control_back_when_it_moves() -> void:
	launch()
	touch(0, A)
	await steps(20)
	touch(1, B - NUDGE * 2)
	drag(1, B)
	await expect_ship(B, "taken over")
	drag(0, A + NUDGE)
	drag(1, B + NUDGE)
	await expect_ship(A + NUDGE, "taken back")
	expect(touches, ONE_TOUCH + ONE_TOUCH + ["touch_started"], "signals")


func test_in_a_takeover_each_signal_sees_the_drag_of_its_own_finger() -> void:
	launch()
	touch(0, A)
	drag(0, A + NUDGE)
	await steps(20)
	var drags := [null, null]
	follow.touch_ended.connect(func(): drags[0] = [follow.is_following(), follow.get_drag()][1])
	follow.touch_started.connect(func(_at): drags[1] = follow.get_drag())
	touch(1, B)
	drag(1, B - NUDGE * 3)
	await frames()
	expect([drags, follow.was_lifted()], [[NUDGE, NUDGE * -3], false], "drags, lifted")


func test_with_buffer_time_0_a_claim_lasts_for_ever() -> void:
	launch({"buffer_time": 0.0})
	touch(0, A)
	await steps(120)
	touch(1, B + NUDGE * 5)
	drag(1, B)
	await expect_ship(A, "after 2 s")
	touch(0, B)
	await expect_ship(B, "after a new press of the same index")


func test_a_released_finger_is_ignored_until_it_lifts() -> void:
	launch()
	touch(0, A)
	await frames()
	follow.release()
	drag(0, B)
	await expect_ship(A, "after release()")
	expect(ignored, [[B, TouchFollow.IGNORED_RELEASED]], "ignored")
	lift(0, B)
	touch(0, B)
	await expect_ship(B, "after a new press")


func test_fed_events_and_time_drive_it() -> void:
	launch()
	follow.feed(touch_event(0, A))
	follow.feed(touch_event(1, B))
	expect(follow.get_touch_position(), A, "with two fingers")
	follow.feed(touch_event(0, A, false))
	follow.feed(key_event(KEY_SPACE))
	expect(touches, ONE_TOUCH, "signals")
	follow.speed = 100.0
	follow.feed(touch_event(0, A + Vector2(200, 0)))
	follow.advance(0.5)
	expect_near(ship.position, A + Vector2(50, 0), "ship after half a second")
