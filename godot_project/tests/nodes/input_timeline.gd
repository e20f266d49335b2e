extends "res://tests/nodes/support.gd"
## What InputTimeline shows, and that it does nothing while it is hidden.


func test_it_shows_how_each_press_ended() -> void:
	var buffer = add(InputBuffer.new())
	var timeline = add(InputTimeline.new())
	for ending: Callable in [buffer.consume, steps.bind(9), buffer.clear, tap]:
		tap()
		await steps(3)
		await ending.call()
		await steps(1)
	var wanted := ["consumed after 50 ms", "expired", "cleared", "pressed again", "buffered"]
	expect(_labels(timeline, buffer), wanted, "marks")
	expect_near(timeline.get_marks()[1].length, 0.15, "the expired window", 1.5 * STEP)


func test_a_press_that_its_handler_consumes_is_one_mark() -> void:
	var buffer = add(InputBuffer.new())
	buffer.buffered.connect(buffer.consume)
	var timeline = add(InputTimeline.new())
	tap()
	await steps(2)
	expect(_labels(timeline, buffer), ["consumed after 0 ms"], "marks")


func test_a_press_is_swallowed_only_for_a_buffer_that_would_have_taken_it() -> void:
	var timeline = add(InputTimeline.new())
	var setups := [{}, {"poll_input": true}, {"enabled": false}, {"device": 1}, {"clock": 2}]
	var buffers := setups.map(func(setup): return add(InputBuffer.new(), setup))
	text_field()
	tap()
	await steps(2)
	var labels := buffers.map(func(buffer): return _labels(timeline, buffer))
	expect(labels, [["swallowed by the UI"], ["buffered"], [], [], []], "marks")


func test_a_live_press_that_a_replay_keeps_out_is_not_blamed_on_the_ui() -> void:
	var recorder = add(InputRecorder.new())
	recorder.start()
	await steps(5)
	var buffer = add(InputBuffer.new())
	var timeline = add(InputTimeline.new())
	add(InputReplayer.new()).play(recorder.stop())
	tap()
	await steps(2)
	expect(_labels(timeline, buffer), [], "marks")


func test_it_shows_what_became_of_each_finger() -> void:
	var follow = add(TouchFollow.new(), {"moves_target": false})
	var timeline = add(InputTimeline.new())
	cover(Button.new(), B)
	var places := [A, A + NUDGE, Vector2(5, 400), B]
	for i in 3:
		for finger in places.size():
			(drag if i else touch).call(finger, places[finger])
		await steps(2)
	var wanted := ["followed", "waiting", "ignored in the margin", "swallowed by the UI"]
	expect(_labels(timeline, follow), wanted, "marks")


func test_it_shows_grace_time_combos_and_ticks() -> void:
	var coyote = add(CoyoteTimer.new(), {"grounded": true})
	var combo = add(InputCombo.new(), {"steps": ["right", "right"]})
	var input = add(TickInput.new())
	var timeline = add(InputTimeline.new())
	await steps(2)
	coyote.grounded = false
	tap(KEY_D)
	tap(KEY_D)
	await steps(3)
	coyote.consume()
	await steps(10)
	expect(_labels(timeline, coyote), ["consumed after 50 ms"], "the timer")
	coyote.grounded = true
	await steps(3)
	coyote.grounded = false
	await steps(7)
	expect(_labels(timeline, coyote).slice(1), ["not needed"], "a walk off a ledge")
	expect(_labels(timeline, combo), ["expired"], "the combo")
	expect(_labels(timeline, input), ["right", "right"], "the ticks")


func test_it_tells_an_air_jump_from_a_coyote_jump() -> void:
	var coyote = add(CoyoteTimer.new(), {"grounded": true})
	var buffer = add(InputBuffer.new())
	var timeline = add(InputTimeline.new())
	await steps(2)
	coyote.grounded = false
	for method: StringName in [&"consume_with", &"consume_air_jump"]:
		tap()
		await steps(3)
		coyote.call(method, buffer)
	expect(_labels(timeline, coyote), ["consumed after 50 ms", "air jump"], "marks")


func test_it_follows_nodes_that_come_move_and_go() -> void:
	var timeline = add(InputTimeline.new())
	var buffer = add(InputBuffer.new())
	buffer.reparent(add(Node.new()))
	timeline.reparent(add(Node.new()))
	buffer.press()
	await steps(2)
	expect(_labels(timeline, buffer), ["buffered"], "marks")
	buffer.free()
	expect(timeline.get_marks().size(), 0, "marks of a freed node")
	tap()
	await steps(2)


func test_marks_scroll_away() -> void:
	var buffer = add(InputBuffer.new())
	var timeline = add(InputTimeline.new(), {"seconds": 0.5})
	tap()
	await steps(30)
	expect(_labels(timeline, buffer), ["expired"], "after half a second")
	await steps(15)
	expect(_labels(timeline, buffer), [], "half a second after its end")


func test_hidden_it_has_no_callback_connection_or_child() -> void:
	var buffer = add(InputBuffer.new())
	var count_connections := func():
		var signals := [buffer.buffered, get_window().window_input, get_tree().node_added]
		return signals.map(func(each): return each.get_connections().size())
	var before: Array = count_connections.call()
	var holder: Control = add(Control.new())
	var timeline = add(InputTimeline.new(), {"visible": false}, holder)
	for hider: Control in [timeline, holder]:
		timeline.show()
		await steps(2)
		expect(count_connections.call() != before, true, "connected while shown")
		hider.hide()
		tap()
		await steps(2)
		var callbacks := [
			timeline.is_processing_internal(), timeline.is_physics_processing_internal()
		]
		expect([count_connections.call(), callbacks], [before, [false, false]], "while hidden")
		expect([timeline.get_child_count(true), timeline.get_marks().size()], [0, 0], "leftovers")


func test_it_takes_no_touch() -> void:
	var follow = add(TouchFollow.new(), {"moves_target": false})
	add(InputTimeline.new(), {"size": Vector2(1000, 800)})
	await frames(2)
	touch(0, Vector2(500, 760))
	await frames()
	expect(follow.is_following(), true, "following")


func test_a_bad_length_is_refused() -> void:
	var timeline = add(InputTimeline.new(), {"name": culprit()})
	for seconds in [0.0, -1.0, NAN, INF]:
		timeline.seconds = seconds
	expect(timeline.seconds, 4.0, "seconds")


func _labels(timeline: InputTimeline, node: Node) -> Array:
	var marks: Array = timeline.get_marks().filter(func(mark): return mark.node == node)
	return Array(marks).map(func(mark): return mark.label)
