extends "res://tests/nodes/move_support.gd"
## InputCombo's numpad directions, charges, releases and chords, from every kind of controller.

## Steps, and for each play how often it performs them.
const MOTIONS := [
	[FIREBALL, {"2 3 6 6f": 1, "2:1 3:1 6f:1": 1, "2:40 3 6 6f": 1, "1:40 2 3 6 6f": 1}],
	[FIREBALL, {"2 3 3f 3": 0, "2 3 5f": 0, "2 3 6:40 6f": 0, "5f:30 2f 3f 6f 6": 0}],
	[DRAGON, {"6:40 2 3f": 1, "6 5 2 3 3f": 1, "2 3 6 6f": 0}],
	[["6", "5", "6"], {"6 5 6": 1, "6 4 6": 0, "6 2 3": 0, "6:40 5 6": 0, "3:30 5 6": 0}],
	[["[4]", "6", "fire"], {"4:50 6f": 1, "4:200 6 6f": 1, "4:2 1:28 4:25 6f": 1}],
	[["[4]", "6", "fire"], {"4:30 6f": 0, "4:50 5:40 6f": 0}],
	[["2", "3", "6", "]fire["], {"5f:20 2f 3f 6f 6": 1, "2 3 6 6f:40": 0}],
	[["[fire]", "]fire["], {"5f:50 5": 1, "5f:40 5": 0}],
	[["8+jump+fire"], {"8:30 8f:2 8fj": 1, "8f:30 8fj": 0, "9fj": 0}],
]


func test_keys() -> void:
	await _expect_motions()


func test_a_dpad() -> void:
	bind_pad()
	controller = by_dpad
	await _expect_motions()


func test_a_stick() -> void:
	bind_pad()
	controller = by_stick
	await _expect_motions()


func test_on_screen_buttons() -> void:
	controller = by_action_events
	await _expect_motions()


func test_polled_actions() -> void:
	controller = by_action_calls
	await _expect_motions({"poll_input": true})


func test_keys_through_ticks() -> void:
	await _expect_motions(MANUAL)


func test_a_stick_through_ticks() -> void:
	bind_pad()
	controller = by_stick
	await _expect_motions(MANUAL)


func test_keys_and_a_stick_in_a_queue() -> void:
	bind_pad()
	for each: Callable in [by_keys, by_stick]:
		controller = each
		await _expect_motions({}, add(InputQueue.new()))


func test_a_named_quarter_circle_comes_from_a_crouch() -> void:
	await _expect(["down", "down+right", "right+fire"], {"2:40 3 6 6f": 1})


func test_opposite_directions_cancel_or_the_later_wins() -> void:
	await _expect(["6", "fire"], {"4 46 46f 46": 0})
	await _expect(["6", "fire"], {"4 46 46f": 1, "6 46:20 46f": 0}, {"socd": InputCombo.SOCD_LAST})


func test_digits_follow_the_facing_and_the_names_of_the_directions() -> void:
	await _expect(FIREBALL, {"2 1 4 4f": 1, "2 3 6 6f": 0}, {"mirrored": true})
	await _expect(FIREBALL, {"8 9 6 6f": 1, "2 3 6 6f": 0}, {"vertical_actions": ["down", "up"]})
	var combo = add(InputCombo.new(), {"steps": ["8"]}, add(InputQueue.new()))
	combo.vertical_actions[0] = &"jump"
	await play("5j")
	await play("5 5j")
	expect(combo.is_buffered(), true, "after the array was changed in place")


func test_a_stick_has_equal_sectors_outside_the_deadzone() -> void:
	bind_pad()
	MOVES.map(func(side): InputMap.action_set_deadzone(side, 0.5))
	var performed := watch(add(InputCombo.new(), {"steps": ["3"]}), "performed")
	for row in [[69, 1.0, 0], [66, 1.0, 1], [24, 0.55, 1], [21, 1.0, 0], [45, 0.45, 0]]:
		for length in [row[1], 0.0]:
			stick(Vector2.from_angle(deg_to_rad(row[0])) * length)
			await steps(2)
		expect(performed.size(), row[2], "at %s" % [row])
		performed.clear()


func test_a_direction_performs_before_the_step_of_its_frame() -> void:
	for parent: Node in [self, add(InputQueue.new())]:
		var combo = add(InputCombo.new(), {"steps": ["6"], "buffer_time": 0.0}, parent)
		var seen := journal(combo, ["performed", "expired"])
		var stepper := reader(seen.append.bind("step"))
		await frames()
		seen.clear()
		await play("6:1")
		expect(seen, ["performed", "step", "expired"], "under %s" % parent)
		stepper.free()
		await play("5")


func test_a_crouch_that_is_older_than_the_node_begins_a_fireball() -> void:
	await play("2")
	await _expect(FIREBALL, {"2:30 3 6 6f": 1})


func test_a_charge_that_ended_unheard_is_gone() -> void:
	for parent: Node in [self, add(InputQueue.new())]:
		for loss: Callable in [pause.bind(let_go), lose_focus]:
			var combo = add(InputCombo.new(), {"steps": ["[4]", "6", "fire"]}, parent)
			await play("4:60")
			await loss.call()
			await play("5:60 6f")
			expect(combo.is_buffered(), false, "after %s under %s" % [loss, parent])
			await play("5")


func test_a_game_with_no_up_or_down_has_a_dash() -> void:
	InputMap.erase_action(&"up")
	InputMap.erase_action(&"down")
	await _expect(["6", "5", "6"], {"6 5 6": 1})


func test_an_action_with_a_digits_name_is_that_action_also_if_it_comes_later() -> void:
	var combos := [self, add(InputQueue.new())].map(
		func(parent): return add(InputCombo.new(), {"steps": ["2"]}, parent)
	)
	await frames(2)
	InputMap.add_action(&"2")
	InputMap.action_add_event(&"2", key_event(KEY_2))
	combos.append(add(InputCombo.new(), {"steps": ["2"]}))
	var performed := combos.map(watch.bind("performed"))
	tap(KEY_2)
	await play("5 2 5")
	expect(performed.map(func(each): return each.size()), [1, 1, 1], "performances")


func test_a_mistyped_step_is_named_with_the_forms() -> void:
	for step in ["236|214", "[4", "0", "2+3", "]6[", "[frie]"]:
		add(InputCombo.new(), {"steps": ["fire", step]})
		expect_logged('steps[1] ("%s")' % step)
	add(InputCombo.new(), {"steps": ["6"], "mirror_actions": ["left", "forward"]})
	expect_logged("Digits take left and right from mirror_actions.")
	await play("6 5f")


func _expect_motions(properties := {}, parent: Node = self) -> void:
	for row in MOTIONS:
		await _expect(row[0], row[1], properties.merged({"chord_time": 0.05}), parent)


func _expect(combo_steps: Array, plays: Dictionary, properties := {}, parent: Node = self) -> void:
	var combo = add(InputCombo.new(), properties.merged({"steps": combo_steps}), parent)
	if combo.clock == InputCombo.CLOCK_MANUAL:
		drive_by_ticks(combo)
	var performed := watch(combo, "performed")
	for keys: String in plays:
		await play(keys + " 5:30")
		expect(performed.size(), plays[keys], "%s from %s" % [combo_steps, keys])
		performed.clear()
