extends "res://tests/nodes/missed_support.gd"
## What a node holds follows the player's hands, whatever it missed: live, and in replays.

## An action for each kind of control, with the device that has it.
const CONTROLS := {&"key": KEYBOARD, &"click": KEYBOARD, &"button": 0, &"axis": 0, &"sent": 0}


func _ready() -> void:
	bind(&"key", key_event(KEY_K))
	bind(&"click", click_event(MOUSE_BUTTON_RIGHT))
	bind(&"button", pad_event(JOY_BUTTON_X))
	bind(&"axis", axis_event(JOY_AXIS_RIGHT_X, 1.0))
	InputMap.add_action(&"sent")


func test_events_that_are_missed_in_any_gap() -> void:
	await for_each_gap(_miss)


func test_a_replay() -> void:
	var replayer = add(InputReplayer.new())
	await _begin_with_every_control()
	for is_down in [true, false]:
		replayer.play(recording_of(600))
		await settle()
		await _set_all(is_down)
		replayer.stop()
		await expect_held(is_down, "changed during a replay")
	await _expect_none_where_unpolled()


func test_a_hold_that_outlasts_a_replay() -> void:
	await _begin_with_every_control()
	await _set_all(true)
	var entries := [[1, &"key", "down"], [3, &"key", "up"], [5, &"button", "down"]]
	var replayer = add(InputReplayer.new())
	replayer.play(recording_of(8, entries))
	await replayer.finished
	await settle()
	var counts := tallies.map(func(tally): return tally.counts.buffer)
	await expect_held(true, "after the replay")
	axis(JOY_AXIS_RIGHT_X, 0.9)
	await _set_all(false)
	await expect_held(false, "let go")
	expect(tallies.map(func(tally): return tally.counts.buffer), counts, "presses since the replay")


func test_a_replay_that_is_cut_short_holds_nothing() -> void:
	await begin([[&"jump", ANY], [&"jump", KEYBOARD]])
	var ends := {"stop": func(it): it.stop(), "free": func(it): it.free(), "leaving": remove_child}
	for end: String in ends:
		var replayer = add(InputReplayer.new())
		replayer.play(recording_of(600, [[0, &"jump", "down"]]))
		await settle()
		expect(tallies[0].held().values().has(false), false, "not held by the replay")
		ends[end].call(replayer)
		await expect_held(false, "after " + end)
		if is_instance_valid(replayer):
			replayer.free()
	await expect_presses(3)


func test_a_loss_of_focus() -> void:
	await _begin_with_every_control()
	await _set_all(true)
	await lose_focus()
	await expect_held(false, "back in the window")
	await _set_all(true)
	await expect_presses(2)
	await expect_same_replays()


func test_a_hold_from_before_the_first_node() -> void:
	await _set_all(true)
	await _begin_with_every_control()
	await _expect_a_found_hold()
	await expect_presses(0)
	await expect_same_replays()


func test_controls_that_are_unbound_while_they_are_down() -> void:
	await _begin_with_every_control([&"sent"])
	await _set_all(true)
	var bindings := CONTROLS.keys().map(InputMap.action_get_events)
	await cue(func(): CONTROLS.keys().map(InputMap.action_erase_events))
	await _set_all(false)
	await expect_held(false, "unbound and let go")
	await cue(_bind_again.bind(bindings))
	await expect_held(false, "bound again")
	await _set_all(true)
	await expect_presses(2)
	await expect_same_replays()


func test_a_stick_that_is_unbound_while_it_is_pushed_is_let_go() -> void:
	var pushed := axis_event(JOY_AXIS_RIGHT_X, 1.0)
	var changes := [
		func(): InputMap.action_erase_events(&"fire"),
		func():
			InputMap.action_erase_event(&"fire", pushed)
			bind(&"fire", axis_event(JOY_AXIS_RIGHT_X, -1.0)),
	]
	for change: Callable in changes:
		InputMap.action_erase_events(&"fire")
		bind(&"fire", pushed)
		await begin([[&"fire", ANY], [&"fire", 0]])
		axis(JOY_AXIS_RIGHT_X, 1.0)
		await expect_held(true, "pushed")
		await cue(change)
		await expect_held(false, "unbound")
		axis(JOY_AXIS_RIGHT_X, 0.9)
		await expect_one_act()


## As in Input, the key that chose a binding does not also hold its action.
func test_controls_that_are_bound_while_they_are_down() -> void:
	var bindings := CONTROLS.keys().map(InputMap.action_get_events)
	CONTROLS.keys().map(InputMap.action_erase_events)
	await _begin_with_every_control([&"sent"])
	await _set_all(true)
	await cue(_bind_again.bind(bindings))
	await expect_held(false, "bound while down")
	await _set_all(false)
	await expect_presses(0)
	await _set_all(true)
	await expect_presses(1, "the next press")
	await expect_same_replays()


## The gap may end such a hold, or find it, in only one of live play and its replay.
func test_controls_that_are_rebound_while_down_replay_through_a_gap() -> void:
	var bindings := CONTROLS.keys().map(InputMap.action_get_events)
	var unbind := func(): CONTROLS.keys().map(InputMap.action_erase_events)
	var changes := [unbind, _bind_again.bind(bindings)]
	for gap: String in ["pause", "loading"]:
		for is_bound_first in [true, false]:
			changes[int(is_bound_first)].call()
			await _begin_with_every_control([&"sent"])
			await _set_all(true)
			for deed: Callable in [changes[int(not is_bound_first)]] + gaps[gap]:
				await cue(deed)
			await _set_all(false)
			await expect_held(false, "let go")
			await expect_presses(int(is_bound_first))
			await expect_same_replays(false)


func test_a_key_that_moves_to_another_action_while_it_is_down() -> void:
	await begin([[&"key", ANY], [&"key", KEYBOARD]])
	key(KEY_K, true)
	await settle()
	var swap := func():
		InputMap.action_erase_events(&"key")
		bind(&"key", key_event(KEY_L))
		bind(&"fire", key_event(KEY_K))
	await cue(swap)
	key(KEY_K, false)
	await expect_held(false, "the old key is up")
	tap(KEY_K)
	tap(KEY_L)
	await expect_presses(2)
	await expect_held(false, "the new key is up")
	await expect_same_replays()


func test_holds_outlast_a_loading_screen_and_then_a_pause() -> void:
	await _begin_with_every_control()
	await _set_all(true)
	for deed: Callable in gaps.loading + gaps.pause:
		await cue(deed)
	await _expect_a_found_hold("both")
	await expect_presses(1)
	await expect_same_replays()


func test_holds_outlast_the_rebinding_of_another_key() -> void:
	for gap: String in ["", "pause", "loading"]:
		var spare := key_event(KEY_L)
		for control: StringName in CONTROLS:
			bind(control, spare)
		await _begin_with_every_control([&"sent"])
		await _set_all(true)
		await cue(func(): CONTROLS.keys().map(InputMap.action_erase_event.bind(spare)))
		for deed: Callable in gaps.get(gap, []):
			await cue(deed)
		await _expect_a_found_hold("the rebinding and a " + gap)
		await expect_presses(1)
		await expect_same_replays()


func test_a_text_field_that_opens_under_a_held_key() -> void:
	await begin([[&"key", ANY], [&"key", KEYBOARD]])
	key(KEY_K, true)
	await settle()
	var field := text_field()
	key(KEY_K, true, true)
	key(KEY_K, false)
	await settle()
	field.free()
	await expect_one_act()


## The nodes miss a release, the middle of a hold, and then a press.
func _miss(gap: String) -> void:
	await _begin_with_every_control()
	await _set_all(true)
	await cue(gaps[gap][0])
	await _set_all(false)
	await cue(gaps[gap][1])
	await expect_held(false, "after a missed release")
	await _set_all(true)
	await expect_presses(2, "presses around a missed release")
	for deed: Callable in gaps[gap]:
		await cue(deed)
	await _expect_a_found_hold("a gap within a hold")
	await expect_presses(2, "presses around a gap within a hold")
	await expect_same_replays()

	await _begin_with_every_control()
	await cue(gaps[gap][0])
	await _set_all(true)
	await cue(gaps[gap][1])
	await _expect_a_found_hold()
	if gap in COVERS:
		await _expect_none_where_unpolled()
	else:
		await expect_presses(0, "a missed press")
	await expect_same_replays()


func _expect_a_found_hold(what := "a missed press") -> void:
	await expect_held(true, "after " + what)
	key(KEY_K, true, true)
	axis(JOY_AXIS_RIGHT_X, 0.9)
	await settle()
	await _set_all(false)
	await expect_held(false, "let go after " + what)


## TickInput and polling may count a press that the game only handled elsewhere, but once.
func _expect_none_where_unpolled() -> void:
	for tally in tallies:
		var polled := {"polling": mini(tally.counts.get("polling", 0), 1)}
		polled.tick = mini(tally.counts.tick, 1)
		expect_count(tally, 0, "a missed press", polled)


func _begin_with_every_control(except := []) -> void:
	var watched := []
	for control: StringName in CONTROLS:
		if control not in except:
			watched += [[control, ANY], [control, CONTROLS[control]]]
	await begin(watched)


func _set_all(is_down: bool) -> void:
	key(KEY_K, is_down)
	mouse_button(A, is_down, MOUSE_BUTTON_RIGHT)
	button(JOY_BUTTON_X, is_down)
	axis(JOY_AXIS_RIGHT_X, 0.8 * int(is_down))
	send_action(&"sent", float(is_down))
	await settle()


func _bind_again(bindings: Array) -> void:
	for i in bindings.size():
		for event: InputEvent in bindings[i]:
			bind(CONTROLS.keys()[i], event)
