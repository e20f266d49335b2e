extends "res://tests/nodes/support.gd"
## InputBuffer's window and its polling, at every frame rate.


func test_every_reader_sees_a_press_for_the_same_exact_number_of_steps() -> void:
	var buffer = InputBuffer.new()
	var seen := [0, 0, 0, 0]
	var count := func(place: int): seen[place] += int(buffer.is_buffered())
	reader(count.bind(0))
	add(buffer, {}, reader(count.bind(1)))
	add(Reader.new(), {"on_step": count.bind(2)}, buffer)
	add(Reader.new(), {"on_step": count.bind(3), "process_physics_priority": 100})
	# Physics rate, buffer_time, steps.
	var rows := [
		[60, 0.0, 1],
		[60, 0.01, 1],
		[60, 0.05, 3],
		[60, 0.1, 6],
		[60, 0.101, 7],
		[60, 0.15, 9],
		[60, 0.3, 18],
		[30, 0.1, 3],
		[50, 0.14, 7],
		[120, 0.15, 18],
	]
	for row in rows:
		Engine.physics_ticks_per_second = row[0]
		buffer.buffer_time = row[1]
		for phase in 3:
			await frames(phase + 1)
			seen.fill(0)
			tap()
			await steps(row[2] + 2)
			expect(seen, [row[2], row[2], row[2], row[2]], "steps for %s" % [row])


func test_a_press_from_inside_a_step_is_seen_for_as_many_steps() -> void:
	var buffer = add(InputBuffer.new())
	var run := {"presses": 0, "seen": 0}
	var press_and_read := func():
		if run.presses > 0:
			run.presses -= 1
			buffer.press()
		run.seen += int(buffer.is_buffered())
	reader(press_and_read)
	for presses in [1, 3]:
		run.merge({"presses": presses, "seen": 0}, true)
		await steps(15)
		expect(run.seen, presses + 8, "steps after presses in %d steps" % presses)


func test_a_press_is_buffered_in_the_frame_that_it_arrives() -> void:
	var buffer = add(InputBuffer.new(), {"buffer_time": 1.0})
	for i in 12:
		tap()
		await frames()
		expect(buffer.consume(), true, "frame %d" % i)


func test_polling_counts_each_kind_of_press_once_and_no_later_than_input() -> void:
	var buffer = add(InputBuffer.new(), {"poll_input": true})
	var presses := watch(buffer, "buffered")
	var late := []
	var check := func():
		if Input.is_action_just_pressed(&"jump") and not buffer.is_buffered():
			late.append(Engine.get_physics_frames())
	var character := reader(check)
	move_child(character, 0)
	character.processed.connect(check)
	var press := Input.action_press.bind(&"jump")
	var type_in_field := func():
		text_field()
		key(KEY_SPACE, true)
	var kinds := {
		"key": key.bind(KEY_SPACE, true),
		"tap": tap,
		"wheel": wheel,
		"trigger": trigger.bind(0.7),
		"action event": action.bind(&"jump", true),
		"action_press in a step": get_tree().physics_frame.connect.bind(press, CONNECT_ONE_SHOT),
		"action_press in a frame": character.processed.connect.bind(press, CONNECT_ONE_SHOT),
		"key that the UI took": type_in_field,
	}
	for kind: String in kinds:
		for phase in 3:
			await frames(phase)
			kinds[kind].call()
			await steps(7)
			let_go()
			Input.action_release(&"jump")
			await steps(4)
			expect([presses.size(), late], [1, []], kind + ": presses, late steps")
			buffer.clear()
			presses.clear()
			late.clear()


func test_polling_keeps_two_taps_of_one_frame_apart() -> void:
	var presses := watch(add(InputBuffer.new(), {"poll_input": true}), "buffered")
	for i in 10:
		tap()
		tap()
		await frames(1 + i % 3)
	await steps(4)
	expect(presses.size(), 20, "presses")


func test_without_polling_action_press_is_no_press() -> void:
	var presses := watch(add(InputBuffer.new()), "buffered")
	Input.action_press(&"jump")
	await steps(4)
	expect(presses.size(), 0, "presses")
