extends "res://tests/nodes/missed_support.gd"
## A touch and its auto-fire end with the finger, whatever TouchFollow missed: in both tracking
## modes, live and in replays.

const FIRING := [[GUNS[0], ANY], [GUNS[1], ANY]]


func test_events_that_are_missed_in_any_gap() -> void:
	await for_each_gap(_miss)


func test_a_finger_or_the_mouse_that_lifts_during_a_replay() -> void:
	await begin(FIRING)
	var replayer = add(InputReplayer.new())
	for pointer: Callable in [_finger, _mouse]:
		pointer.call(A, true)
		await expect_following(true, "before the replay")
		replayer.play(recording_of(15))
		await settle()
		pointer.call(A, false)
		await replayer.finished
		await expect_following(false, "after the replay")
	await expect_presses(2)


func test_a_replay_that_ends_under_its_own_finger() -> void:
	await begin(FIRING)
	touch(0, A)
	await expect_following(true, "live")
	await expect_same_replays()
	expect(GUNS.map(Input.is_action_pressed), [false, false], "firing after the replay")


func test_a_cancel_of_any_index() -> void:
	await begin(FIRING)
	# The finger, and the index that its cancel has.
	var cancels := [[0, 0], [0, -1], [3, -1], [1 << 30, 1 << 30], [1 << 30, -1]]
	for i in cancels.size():
		touch(cancels[i][0], A)
		await expect_following(true, "before %s" % [cancels[i]])
		touch(cancels[i][1], A, false, true)
		await expect_following(false, "after %s" % [cancels[i]])
		await expect_presses(i + 1)
	await expect_same_replays()


func test_a_cancel_with_no_index_and_no_position_ends_every_finger() -> void:
	await begin(FIRING)
	touch(0, A)
	touch(1, B)
	await settle()
	touch(-1, Vector2.ZERO, false, true)
	await expect_following(false, "after the cancel")
	touch(1, B)
	await expect_following(true, "a new finger")
	await expect_presses(2)
	await expect_same_replays()


func test_a_finger_that_lifts_over_a_button() -> void:
	await begin(FIRING)
	touch(0, A)
	await settle()
	await cue(func(): cover(Button.new(), A).reparent(level))
	lift(0, A)
	await expect_following(false, "after the lift")
	await expect_one_act()


func test_a_touch_button_that_is_freed_or_hidden_under_a_finger() -> void:
	await begin([[&"jump", ANY], [&"jump", KEYBOARD]])
	for end in ["queue_free", "hide"]:
		var screen_button := touch_button(A, "jump")
		touch(0, A)
		await expect_held(true, "before " + end)
		screen_button.call(end)
		lift(0, A)
		await expect_held(false, "after " + end)
	await expect_presses(2)


func test_a_finger_that_stays_down_replays_as_it_was() -> void:
	await for_each_gap(_stay_down)


func _stay_down(gap: String) -> void:
	await begin(FIRING)
	touch(0, A)
	await settle()
	await cue(gaps[gap][0])
	drag(0, A + NUDGE)
	await settle()
	await cue(gaps[gap][1])
	drag(0, A + NUDGE * 2)
	await settle()
	lift(0, A + NUDGE * 2)
	await expect_following(false, "after the lift")
	await expect_same_replays()


func _miss(gap: String) -> void:
	for pointer: Callable in [_finger, _mouse]:
		var what := pointer.get_method()
		await begin(FIRING)
		pointer.call(A, true)
		await expect_following(true, what)
		await cue(gaps[gap][0])
		pointer.call(A, false)
		await settle()
		await cue(gaps[gap][1])
		await expect_following(false, what + " after a missed release")
		await expect_held(false, what + " after a missed release")
		expect(touch_counts, [[1, 1], [1, 1]], what + ": touches started and ended")
		pointer.call(B, true)
		await expect_following(true, what + " again, far away")
		await expect_presses(2, what + ": presses")
		pointer.call(B, false)
		await expect_same_replays()


func _finger(at: Vector2, pressed: bool) -> void:
	touch(0, at, pressed)


func _mouse(at: Vector2, pressed: bool) -> void:
	mouse_button(at, pressed)
