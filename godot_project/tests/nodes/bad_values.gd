extends "res://tests/nodes/exercise.gd"
## A bad value gets one warning that names the node, and never leaves the node stuck.

const AMOUNTS := {
	&"InputBuffer": ["buffer_time", "time_left", "hold_time", "repeat_time"],
	&"InputDirection": ["buffer_time", "chord_time", "hold_time", "repeat_time"],
	&"InputCombo": ["buffer_time", "step_time", "charge_time", "chord_time", "early_time"],
	&"CoyoteTimer": ["grace_time", "landing_time"],
	&"TickInput": ["buffer_time"],
	&"TouchFollow": ["buffer_time", "speed", "edge_margin", "accepted_distance"],
	&"InputRecorder": ["keep_seconds"],
}
## Class, property, value.
const SETTINGS := [
	[&"InputBuffer", "action_name", &"jmup"],
	[&"InputBuffer", "device", -3],
	[&"InputBuffer", "trigger", 5],
	[&"InputCombo", "steps", ["jump", "down+rihgt"]],
	[&"InputCombo", "steps", ["jump", ""]],
	[&"InputCombo", "steps", ["jump+"]],
	[&"InputCombo", "neutral_time", -1.0],
	[&"InputCombo", "mirror_actions", [1, 2]],
	[&"InputCombo", "vertical_actions", [1, 2]],
	[&"InputCombo", "socd", 2],
	[&"InputCombo", "clock", 3],
	[&"InputDirection", "up_action", &"pu"],
	[&"InputDirection", "ways", 2],
	[&"InputDirection", "capacity", 0],
	[&"CoyoteTimer", "contact", 3],
	[&"CoyoteTimer", "air_jumps", -1],
	[&"CoyoteTimer", "air_jumps_left", -1],
	[&"TickInput", "tick_source", -1],
	[&"TouchFollow", "tracking", 2],
	[&"TickInput", "actions", ["jump", "jmup"]],
	[&"TouchFollow", "action_name", &"frie"],
	[&"TouchFollow", "offset", Vector2(NAN, 0)],
]


func test_an_amount_that_is_negative_or_no_number_is_not_kept() -> void:
	for type: StringName in AMOUNTS:
		for property: String in AMOUNTS[type]:
			for bad in [-1.0, NAN]:
				var node: Node = spawn(type, {"name": culprit()})
				for i in 3:
					node.set(property, bad)
				expect(node.get(property) >= 0.0, true, "%s.%s after %s" % [type, property, bad])
	await _expect_all_come_to_rest()


func test_a_bad_setting_warns_once_whether_it_is_made_before_or_in_the_tree() -> void:
	for row in SETTINGS:
		spawn(row[0], {"name": culprit(), row[1]: row[2]})
		spawn(row[0], {"name": culprit()}).set(row[1], row[2])
	await _expect_all_come_to_rest()


func test_a_bad_delta_warns_once_and_moves_nothing() -> void:
	for type: StringName in [&"InputBuffer", &"InputCombo", &"CoyoteTimer", &"TouchFollow"]:
		for bad in [-1.0, NAN]:
			var node: Node = spawn(type, {"name": culprit()})
			node.set("speed", 100.0)
			node.set("grounded", true)
			tap()
			touch(0, A)
			await frames()
			node.set("grounded", false)
			var before := [node.get("time_left"), node.get_parent().position]
			for i in 3:
				node.advance(bad)
			expect([node.get("time_left"), node.get_parent().position], before, str(type, bad))
	await _expect_all_come_to_rest()


func test_feeding_null_warns_once() -> void:
	for type: StringName in [&"InputBuffer", &"InputCombo", &"TickInput", &"TouchFollow"]:
		var node: Node = spawn(type, {"name": culprit()})
		for i in 3:
			node.feed(null)
	spawn(&"InputBuffer", {"name": culprit()}).feed_tick(null)
	spawn(&"InputCombo", {"name": culprit()}).feed_tick(null)


func test_what_is_no_event_is_ignored_where_a_script_emits_window_input() -> void:
	var buffer: InputBuffer = spawn(&"InputBuffer")
	var freed := Node.new()
	var signal_arguments := [[], [null], [7], [buffer], [RefCounted.new()], [freed]]
	freed.free()
	for arguments in signal_arguments:
		get_tree().root.callv("emit_signal", ["window_input"] + arguments)
	expect(buffer.is_buffered(), false, "a press")
	tap()
	await frames()
	expect(buffer.consume(), true, "the next real press")


func test_the_warning_names_the_unknown_action() -> void:
	spawn(&"InputBuffer", {"action_name": &"jmup"})
	spawn(&"InputCombo", {"steps": ["down+rihgt"]})
	spawn(&"TickInput", {"actions": ["frie"]})
	for misspelt in ["jmup", "rihgt", "frie"]:
		expect_logged(misspelt)
	await exercise()


func test_settings_that_do_not_go_together_warn() -> void:
	spawn(&"InputCombo", {"name": culprit(), "mirrored": true, "mirror_actions": ["left"]})
	spawn(&"InputBuffer", {"name": culprit(), "poll_input": true, "device": 0})
	await exercise()


func test_asking_a_tick_for_an_action_that_it_lacks_warns_once_and_gives_nothing() -> void:
	var input = spawn(&"TickInput", {"name": culprit(), "actions": ["fire"]})
	key(KEY_SPACE, true)
	for i in 3:
		await steps(1)
		expect(input.is_action_pressed(&"jump"), false, "pressed")
		expect(input.get_action_strength(&"jump"), 0.0, "strength")


func test_an_action_that_is_erased_in_the_middle_of_a_press_warns_once() -> void:
	InputMap.add_action(&"brief")
	InputMap.action_add_event(&"brief", key_event(KEY_SPACE))
	spawn(&"InputBuffer", {"name": culprit(), "action_name": &"brief", "poll_input": true})
	spawn(&"InputCombo", {"name": culprit(), "steps": ["brief"]})
	spawn(&"TickInput", {"name": culprit(), "actions": ["brief"]})
	key(KEY_SPACE, true)
	await frames()
	InputMap.erase_action(&"brief")
	await _expect_all_come_to_rest()


func test_a_node_of_the_wrong_kind_warns_once() -> void:
	add(TouchFollow.new(), {"name": culprit()})
	spawn(&"CoyoteTimer", {"name": culprit(), "body": self})
	var coyote = spawn(&"CoyoteTimer", {"name": culprit(), "grounded": true})
	for i in 3:
		expect([coyote.consume_with(self), coyote.is_open()], [false, true], "consumed, open")
	await _expect_all_come_to_rest()


func test_a_touch_that_is_no_number_never_reaches_the_target() -> void:
	var follow = spawn(&"TouchFollow")
	follow.feed(touch_event(0, A))
	follow.feed(with(InputEventScreenDrag.new(), {"position": Vector2(NAN, INF)}))
	await steps(2)
	expect(follow.get_parent().position.is_finite(), true, "finite")
	follow.feed(touch_event(0, B))
	expect(follow.get_parent().position, B, "the next touch")


func _expect_all_come_to_rest() -> void:
	await exercise()
	for node in find_children("*", "", true, false):
		for busy in ["is_buffered", "is_open", "is_following"].filter(node.has_method):
			expect(node.call(busy), false, "%s of %s" % [busy, node.name])
		if node is Node2D:
			expect(node.position.is_finite(), true, "a finite position")
