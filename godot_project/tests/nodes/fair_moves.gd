extends "res://tests/nodes/move_support.gd"
## The player's move comes out, whatever the order in a frame and whatever happens to the nodes.

const CHARGE := ["[4]", "6", "fire"]
const SUPER := ["2", "3", "6", "2", "3", "6", "fire"]
const THROWS := {"Throw": ["fire+jump"], "Punch": &"fire", "Kick": &"jump"}
const WAYS := ["events", "polls", "ticks"]


func test_a_button_that_is_reported_before_the_direction_of_its_frame() -> void:
	var moves := {"Fireball": FIREBALL, "Low": ["2+fire"], "Punch": &"fire"}
	var taken := WAYS.map(func(way): return taken_from(_queue_by(way, moves)))
	for row in [["2 3", false], ["5", true]]:
		await play(row[0])
		key(KEY_X, true)
		key(KEY_S, row[1])
		await steps(3)
		let_go()
		_held.clear()
		await steps(30)
	expect(taken, WAYS.map(func(_way): return ["Fireball", "Low"]), "moves")


func test_a_super_comes_out_of_a_long_crouch() -> void:
	await _expect_taken(
		{"Super": SUPER, "Fireball": FIREBALL},
		{"2:40 3 6 2 3 6 6f": ["Super"], "2:40 3 6 6f": ["Fireball"]}
	)


func test_a_stick_that_trembles_on_a_border_makes_no_motion() -> void:
	bind_pad()
	var moves := {"Wiggle": ["3", "2", "3", "fire"], "Punch": &"fire"}
	var taken := WAYS.map(func(way): return taken_from(_queue_by(way, moves)))
	for back_to in [67.0, 60.0]:
		for degrees in [67.0, 68.0, back_to]:
			stick(Vector2.from_angle(deg_to_rad(degrees)))
			await steps(2)
		await play("5f 5")
		stick(Vector2.ZERO)
		await steps(30)
	expect(taken, WAYS.map(func(_way): return ["Punch", "Wiggle"]), "moves")


func test_a_held_button_is_one_move() -> void:
	await _expect_taken({"Lunge": ["6+fire"], "Punch": &"fire"}, {"5f:30 6f 5f 6f 5f": ["Punch"]})


func test_a_chord_that_just_misses_gives_both_moves() -> void:
	var both := ["Punch", "Kick"]
	await _expect_taken(THROWS, {"5f:2 5fj": ["Throw"], "5f:3 5fj": both, "5f:4 5fj": both})


func test_a_second_tap_keeps_a_waiting_special() -> void:
	var queue := queue_of({"Fireball": FIREBALL, "Punch": &"fire"})
	await play("2 3 6f:2 6:2 6f:2")
	expect(drained(queue), ["Fireball"], "moves")


func test_its_other_button_keeps_a_waiting_special_too() -> void:
	var moves := {"Fireball": ["2", "3", "6", "fire|jump"], "Punch": &"fire", "Kick": &"jump"}
	await _expect_taken(moves, {"2 3 6 6fj": ["Fireball"]})
	var queue := queue_of(moves)
	await play("2 3 6f:2 6j:2")
	expect(drained(queue), ["Fireball"], "the moves of a busy fighter")


func test_a_mirrored_combo_is_kept_by_the_action_that_the_player_used() -> void:
	var moves := {"Dash": ["right", "right"], "Left": &"left", "Right": &"right"}
	var queue := queue_of(moves, {"mirrored": true})
	var plays := {"4 5 4 5 4": "Dash", "4 5 4 5 6": "Right"}
	for keys: String in plays:
		await play(keys)
		expect(drained(queue), [plays[keys]], keys)
		await play("5:40")


func test_two_reports_of_a_stick_in_one_frame_are_two_steps() -> void:
	bind_pad()
	var queue := queue_of({"Fireball": FIREBALL, "Punch": &"fire"})
	# A pad leaves out an axis that has not moved, so the first report is only y.
	stick(Vector2.DOWN)
	stick(Vector2.ONE.normalized())
	await steps(3)
	stick(Vector2.RIGHT)
	await play("5f")
	expect(drained(queue), ["Fireball"], "moves")


func test_a_button_may_be_a_little_early() -> void:
	var queue := queue_of({"Fireball": FIREBALL, "Punch": &"fire"})
	queue.get_node("Fireball").early_time = 0.05
	var taken := taken_from(queue)
	await play("2 3 3f:3 6f 5:30 2 3 3f:4 6f 5:30 5f:1")
	expect(taken, ["Fireball", "Punch", "Punch"], "moves, the last in its first step")


func test_a_charge_lasts_through_whatever_happens_to_the_nodes() -> void:
	var interruptions := {
		"a pause": func(_node): await pause(),
		"a hit-stop": _stop_for_a_moment,
		"a reparent": func(node): node.reparent(add(Node.new())),
		"reading": func(node): _read_everything(node),
	}
	for what: String in interruptions:
		var queue := queue_of({"Charge": CHARGE, "Fireball": FIREBALL, "Punch": &"fire"})
		var alone = add(InputCombo.new(), {"steps": CHARGE})
		await play("4:30")
		for node: Node in [queue, alone]:
			await interruptions[what].call(node)
		await play("4:25 6 6f")
		expect([drained(queue), alone.consume()], [["Charge"], true], "after " + what)
		await play("5")


func test_a_direction_that_was_pressed_again_in_a_pause_charges_anew() -> void:
	var queue := queue_of({"Charge": CHARGE, "Punch": &"fire"})
	await play("4:60")
	await pause(func(): [false, true].map(func(is_down): key(KEY_A, is_down)))
	await play("4:10 6 6f")
	expect(drained(queue), ["Punch"], "moves")


func test_a_motion_is_read_by_the_side_at_its_last_step() -> void:
	var queue := queue_of({"Forward": FIREBALL, "Backward": ["2", "1", "4", "fire"]})
	var combos := queue.get_children()
	for row in [[true, false, "Backward"], [true, true, "Backward"], [false, false, "Forward"]]:
		await play("5:20 2 3")
		queue.mirrored = row[0]
		expect(combos[0].mirrored, combos[1].mirrored, "the queue leaves its children alone")
		combos.map(func(combo): combo.mirrored = row[1])
		await play("6 6f")
		expect(drained(queue), [row[2]], "mirrored: queue, children %s" % [row])


func test_the_last_actions_are_those_of_the_move_that_is_taken() -> void:
	var queue := queue_of(
		{"Flash": ["[2]", "7|8|9", "fire|jump"], "Shot": ["6+fire|jump"]},
		{"policy": InputQueue.POLICY_ORDER}
	)
	var last_actions := func(): return queue.get_node(String(queue.consume())).get_last_actions()
	expect(queue.get_child(0).get_last_actions(), [], "before any performance")
	await play("2:50 9 9j 6 6f 6 6j")
	expect(
		range(3).map(func(_i): return last_actions.call()),
		[[&"jump"], [&"fire"], [&"jump"]],
		"buttons"
	)


func test_several_moves_may_share_a_name() -> void:
	var queue := queue_of({"A": DRAGON, "B": ["2", "5", "2", "fire"], "Punch": &"fire"})
	for index in 2:
		queue.get_child(index).move_name = &"Dragon"
	for keys in ["6 2 3f", "2 5 2f"]:
		await play("5:20 " + keys)
		expect([queue.peek([&"Punch"]), queue.consume([&"Dragon"])], [&"Punch", &"Dragon"], keys)
	queue.get_child(1).move_name = &""
	await play("5:20 2 5 2f")
	expect(queue.consume(), &"B", "without a move_name")


func test_a_long_list_has_a_small_state_that_rests() -> void:
	var moves := {"Punch": &"fire"}
	for index in 19:
		moves["Move%d" % index] = [str(index % 4 + 1), "6", "2", "fire|jump"]
	for way in ["events", "ticks"]:
		var queue := _queue_by(way, moves)
		var at_rest := queue.state
		var sizes := []
		var watcher := reader(func(): sizes.append(queue.state.size()))
		await play("1 2 3 4 6 2 2f:1 2j:1 3 6 2 2f 5:90")
		watcher.free()
		expect([sizes.max() <= 256, at_rest.size() <= 32], [true, true], "%d bytes" % sizes.max())
		expect(queue.state, at_rest, "at rest")


func test_a_state_arms_no_disabled_move_and_fits_no_other_order() -> void:
	var queue := queue_of({"Jump": &"jump", "Punch": &"fire"}, {"name": culprit()})
	await play("5j")
	var saved := queue.state
	queue.get_child(0).enabled = false
	queue.state = saved
	expect(queue.peek(), &"", "disabled")
	await steps(1)
	queue.get_child(0).enabled = true
	queue.move_child(queue.get_child(1), 0)
	queue.state = saved
	expect(queue.peek(), &"", "in another order")


func test_hundreds_of_moves_of_one_press_are_one_entry() -> void:
	var queue: InputQueue = add(InputQueue.new(), {"policy": InputQueue.POLICY_ORDER})
	for index in 400:
		add(InputBuffer.new(), {"name": "Move%d" % index}, queue)
	await play("5j:1 5:1 5j:1")
	expect(drained(queue), ["Move0", "Move0"], "moves")


func test_the_remote_inspector_shows_the_time_left_and_the_hold() -> void:
	var buffer = add(InputBuffer.new())
	var is_shown := func(info): return info.usage & PROPERTY_USAGE_EDITOR
	var shown := func(node): return node.get_property_list().filter(is_shown).map(_name_of)
	expect(["time_left", "held"].all(shown.call(buffer).has), true, "on a buffer")
	expect("time_left" in shown.call(add(InputCombo.new())), true, "on a combo")
	await play("5j")
	expect(buffer.held, true, "held")
	await play("5")
	expect(buffer.held, false, "held afterwards")


func _name_of(info: Dictionary) -> String:
	return info.name


func _stop_for_a_moment(node: Node) -> void:
	node.process_mode = PROCESS_MODE_DISABLED
	await steps(2)
	node.process_mode = PROCESS_MODE_INHERIT


func _read_everything(node: Node) -> void:
	for each: Node in [node] + node.get_children():
		each.get_property_list().map(func(info): each.get(info.name))


## A queue whose moves get their input in one of the WAYS.
func _queue_by(way: String, moves: Dictionary) -> InputQueue:
	var queue := queue_of(moves, {}, {"polls": {"poll_input": true}, "ticks": MANUAL}.get(way, {}))
	if way == "ticks":
		drive_by_ticks(queue)
	return queue


## Each of `plays` is keys, and the moves that a free fighter makes of them in each of the WAYS.
func _expect_taken(moves: Dictionary, plays: Dictionary) -> void:
	var taken := WAYS.map(func(way): return taken_from(_queue_by(way, moves)))
	for keys: String in plays:
		await play(keys + " 5:40")
		expect(taken, WAYS.map(func(_way): return plays[keys]), keys)
		taken.map(func(each): each.clear())
