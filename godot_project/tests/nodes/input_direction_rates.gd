extends "res://tests/nodes/move_support.gd"
## InputDirection's turns, and repeats while held, at every frame rate.

const LEFT := Vector2i.LEFT
const RIGHT := Vector2i.RIGHT
const UP := Vector2i.UP
const DOWN := Vector2i.DOWN
const ZERO := Vector2i.ZERO
const EIGHT := {"ways": InputDirection.WAYS_EIGHT}
const REPEAT := {"repeat": true, "repeat_time": 0.1}


func test_repeats_come_in_the_same_steps_however_the_input_arrives() -> void:
	var found := []
	for setup in [{}, {"poll_input": true}, MANUAL]:
		var repeat := {"trigger": InputBuffer.TRIGGER_REPEAT, "repeat_time": 0.1}
		var buffer = add(InputBuffer.new(), setup.merged(repeat))
		for node: Node in [buffer, add(InputDirection.new(), setup.merged(REPEAT))]:
			if setup == MANUAL:
				drive_by_ticks(node)
			found.append(_steps_of(node.consume))
	await play("6j:30 5:30")
	for each: Array in found:
		expect(each.map(func(step): return step - each[0]), [0, 15, 21, 27], "steps")


func test_the_later_key_wins_and_gives_way_again() -> void:
	var four = add(InputDirection.new())
	var eight = add(InputDirection.new(), {"ways": InputDirection.WAYS_EIGHT})
	var turns := watch(four, "turned")
	var rows := {"4": LEFT, "46": RIGHT, "4:6": LEFT, "7": UP, "5": ZERO}
	for keys: String in rows:
		await play(keys)
		expect(four.get_direction(), rows[keys], "four ways, " + keys)
		expect(eight.get_direction(), LEFT + UP if keys == "7" else rows[keys], "eight, " + keys)
		await steps(12)
	expect(turns, [[LEFT], [RIGHT], [LEFT], [UP]], "turns")


func test_a_stick_that_is_off_or_trembles_gives_one_direction() -> void:
	bind_pad()
	var turns := watch(add(InputDirection.new()), "turned")
	for degrees in [75, 50, 44, 46, 43, 47, 30]:
		stick(Vector2.from_angle(deg_to_rad(degrees)))
		await steps(2)
	expect(turns, [[DOWN], [RIGHT]], "turns")


func test_consume_takes_the_oldest_allowed_turn_and_drops_those_before_it() -> void:
	var pad = add(InputDirection.new(), {"buffer_time": 1.0})
	await play("2 6 8 4 5")
	var before: PackedByteArray = pad.state
	expect([pad.consume([DOWN]), pad.consume([]), pad.state], [ZERO, ZERO, before], "none")
	expect([pad.peek(), pad.peek([LEFT, UP])], [RIGHT, UP], "peeks")
	expect([pad.consume([UP]), pad.consume(), pad.consume()], [UP, LEFT, ZERO], "turns")
	pad.state = before
	expect(pad.consume(), RIGHT, "after a rollback")
	pad.clear()
	expect(pad.consume(), ZERO, "after clear()")


func test_a_held_turn_waits_and_its_repeats_do_not_pile_up() -> void:
	var pads := [add(InputDirection.new()), add(InputDirection.new(), REPEAT)]
	var repeats := watch(pads[1], "turned")
	await play("8:60")
	for pad in pads:
		expect([pad.consume([UP]), pad.consume()], [UP, ZERO], "held")
	expect(repeats.size(), 9, "signals, with nothing consumed")
	await play("5 2 5:30")
	for pad in pads:
		expect([pad.consume(), pad.is_physics_processing()], [ZERO, false], "let go")


func test_a_direction_that_it_did_not_hear_is_held_and_is_no_turn() -> void:
	await play("4")
	var pad = add(InputDirection.new(), REPEAT, add(InputQueue.new()))
	await steps(30)
	expect([pad.get_direction(), pad.consume()], [LEFT, ZERO], "held from before")
	await play("5 6")
	pad.consume()
	await pause(let_go)
	await steps(30)
	expect([pad.get_direction(), pad.consume()], [ZERO, ZERO], "let go in a pause")


func test_it_keeps_to_its_device_and_replays() -> void:
	bind_pad()
	var turns := watch(add(InputDirection.new(), REPEAT.merged({"device": 0})), "turned")
	var recorder = add(InputRecorder.new())
	recorder.start()
	await play("4 5")
	controller = by_dpad
	await play("2:18 5:12")
	var recording: InputRecording = recorder.stop()
	expect(turns, [[DOWN], [DOWN]], "live")
	add(InputReplayer.new()).play(recording)
	await steps(recording.step_count + 2)
	expect(turns.size(), 4, "and replayed")


func test_it_has_a_lane_and_a_handler_may_free_its_player() -> void:
	var player: Node = add(Node.new())
	var pad = add(InputDirection.new(), {"name": culprit()}, player)
	var timeline = add(InputTimeline.new())
	await play("6 5:15")
	expect(Array(timeline.get_marks()).map(func(mark): return mark.label), ["expired"], "marks")
	expect(pad.consume(["up"]), ZERO, "with a bad list")
	pad.turned.connect(func(_direction): player.free())
	await play("2 5")
	expect(is_instance_valid(player), false, "alive")


func test_one_action_for_two_directions_gets_a_warning() -> void:
	expect_logged("action properties")
	add(InputDirection.new(), {"left_action": &"right"})
	expect_logged("vertical_actions")
	add(InputCombo.new(), {"steps": FIREBALL, "vertical_actions": [&"up", &"left"]})
	await frames(2)


func test_a_vector_that_is_no_direction_gets_a_warning() -> void:
	var pad = add(InputDirection.new())
	await play("6")
	expect_logged("Vector2i.UP")
	expect(pad.consume([RIGHT * 16]), ZERO, "with a step in pixels")
	expect(pad.consume([RIGHT]), RIGHT, "with a direction")


func test_a_diagonal_on_keys_or_a_d_pad_is_one_turn_however_the_input_arrives() -> void:
	bind_pad()
	# At 20 fps, frames are three steps apart.
	var found := _each_way(EIGHT.merged({"chord_time": 0.1})).map(watch.bind("turned"))
	for way in [by_keys, by_dpad]:
		controller = way
		await play("8:2 9:12 6:2 5:12 8:12 5:12 4:1 5:12")
		for turns: Array in found:
			expect(turns, [[UP + RIGHT], [UP], [LEFT]], "turns")
			turns.clear()


func test_a_lone_key_waits_for_exactly_the_chord_time_and_a_stick_does_not() -> void:
	bind_pad()
	var at_once := _steps_of(add(InputDirection.new(), EIGHT.merged({"chord_time": 0.0})).consume)
	var found := _each_way(EIGHT).map(func(node): return _steps_of(node.consume))
	await play("8:12 5:12")
	controller = by_stick
	await play("6:12 5:12")
	for each: Array in found:
		expect(each, [at_once[0] + 3, at_once[1]], "steps")


func test_the_held_time_is_the_player_s_and_outlasts_a_clear() -> void:
	var nodes := _each_way({})
	var first := _steps_of(nodes[0].consume)
	Engine.time_scale = 0.5
	await play("4:12 6:15")
	nodes[0].clear()
	await steps(15)
	var wanted: float = (Engine.get_physics_frames() - first[1] + 1) * STEP
	for node in nodes:
		expect_near(node.get_held_time(), wanted, "held", 0.001)
	await play("5")
	expect(nodes.map(func(node): return node.get_held_time()), [0.0, 0.0, 0.0], "let go")


func test_a_move_s_wait_finds_the_direction_of_its_press_at_any_time_scale() -> void:
	var aim = add(InputDirection.new(), EIGHT.merged({"buffer_time": 0.3}))
	var dash = add(InputBuffer.new(), {"action_name": &"fire", "buffer_time": 0.3})
	for row in [[1.0, "4 9f 2 5"], [0.25, "4:9 9f:9 2:9 5:9"], [0.0, "4 9f 5"]]:
		Engine.time_scale = row[0]
		await play(row[1])
		Engine.time_scale = 1.0
		await steps(3)
		expect(dash.consume(), true, "a dash")
		expect(aim.get_past_direction(dash.get_last_wait()), UP + RIGHT, "at %s" % row[0])
		expect(aim.get_past_direction(0.0), ZERO, "now")
		await steps(24)
		expect([aim.get_past_direction(9.0), aim.is_physics_processing()], [ZERO, false], "later")


func test_a_bad_time_ago_gets_one_warning() -> void:
	var pad = add(InputDirection.new(), {"name": culprit()})
	await play("6")
	expect([-1.0, NAN].map(pad.get_past_direction), [ZERO, ZERO], "directions")


## A node that hears events, one that polls, and one that is fed ticks.
func _each_way(settings: Dictionary) -> Array:
	var setups := [{}, {"poll_input": true}, MANUAL]
	var nodes := setups.map(func(setup): return add(InputDirection.new(), setup.merged(settings)))
	drive_by_ticks(nodes[2])
	return nodes


## Returns an array that gains each physics step in which `take` gives something.
func _steps_of(take: Callable) -> Array:
	var found := []
	reader(func(): found.append_array([Engine.get_physics_frames()] if take.call() else []))
	return found
