extends "res://tests/nodes/touch_support.gd"
## The action that TouchFollow holds while it follows a finger.

const FIRES := {"action_name": &"fire"}


func test_a_buffer_hears_one_press_for_each_touch() -> void:
	launch(FIRES)
	var presses := watch(add(InputBuffer.new(), FIRES), "buffered")
	touch(0, A)
	drag(0, A + NUDGE)
	touch(1, B)
	await _expect_firing(true, "while down")
	let_go()
	await _expect_firing(false, "after the release")
	touch(0, A)
	lift(0, A)
	await _expect_firing(false, "after a tap")
	expect(presses.size(), 2, "presses")


func test_it_does_not_cancel_a_held_key_or_another_follower() -> void:
	launch(FIRES)
	key(KEY_X, true)
	touch(0, A)
	await frames(2)
	lift(0, A)
	await _expect_firing(true, "with the key down")
	key(KEY_X, false)
	var first := follow
	launch(FIRES)
	touch(0, A)
	await frames(2)
	first.release()
	await _expect_firing(true, "with one of two followers down")
	follow.release()
	await _expect_firing(false, "with all up")


func test_the_action_is_never_left_held() -> void:
	var endings := {
		"a pause": pause,
		"a loss of focus": lose_focus,
		"disabling": func(): follow.enabled = false,
		"a change of action": func(): follow.action_name = &"",
		"leaving the tree": func(): ship.remove_child(follow),
		"freeing": func(): follow.queue_free(),
	}
	for ending: String in endings:
		launch(FIRES)
		touch(0, A)
		await _expect_firing(true, "before " + ending)
		await endings[ending].call()
		await _expect_firing(false, "after " + ending)
		if is_instance_valid(follow):
			follow.free()


func _expect_firing(firing: bool, what: String) -> void:
	await frames(2)
	expect(Input.is_action_pressed(&"fire"), firing, "firing " + what)
