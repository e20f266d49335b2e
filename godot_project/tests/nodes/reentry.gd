extends "res://tests/nodes/exercise.gd"
## A handler of any signal may call back into its node, free it or move it.

## Each node's methods, with arguments.
var _calls := {
	&"InputBuffer": {"consume": [], "press": [], "clear": [], "advance": [1.0], "is_held": []},
	&"InputCombo": {"consume": [], "feed": [key_event(KEY_SPACE)], "clear": [], "advance": [1.0]},
	&"CoyoteTimer": {"consume": [], "clear": [], "advance": [1.0], "is_open": []},
	&"TickInput": {"tick": [], "clear_edges": [], "get_axis": [&"left", &"right"]},
	&"TouchFollow": {"release": [], "feed": [touch_event(0, B)], "advance": [1.0], "get_area": []},
}
## For each handler, its signal's name until it has run.
var _waiting := []


func test_a_handler_may_call_any_method() -> void:
	for type: StringName in _calls:
		for method: String in _calls[type]:
			_on_each_signal(type, func(node): node.callv(method, _calls[type][method]))
	await _expect_all_handled()


func test_a_handler_may_read_and_write_any_property() -> void:
	for type: StringName in SETUPS:
		var stored := own_properties(type, PROPERTY_USAGE_STORAGE)
		var rewrite := func(node):
			for property: String in own_properties(type):
				var value: Variant = node.get(property)
				if property in stored or property == "state":
					node.set(property, value)
			node.set("enabled", false)
			node.set("enabled", true)
		_on_each_signal(type, rewrite)
	await _expect_all_handled()


func test_a_handler_may_free_the_node_or_its_parent() -> void:
	for type: StringName in SETUPS:
		_on_each_signal(type, func(node): node.queue_free())
		_on_each_signal(type, func(node): node.get_parent().queue_free())
	await _expect_all_handled()
	for type: StringName in SETUPS:
		expect(find_children("*", type, true, false), [], "left of " + type)


func test_a_handler_may_reparent_the_node() -> void:
	for type: StringName in SETUPS:
		_on_each_signal(type, func(node): node.reparent(add(Node2D.new())))
	await _expect_all_handled()


func test_a_press_is_consumed_or_made_again_from_its_own_signals() -> void:
	var buffer = add(InputBuffer.new())
	var seen := journal(buffer, ["buffered", "consumed", "expired"])
	buffer.expired.connect(buffer.press, CONNECT_ONE_SHOT)
	tap()
	await steps(30)
	expect(seen, ["buffered", "expired", "buffered", "expired"], "pressed again on expiry")
	buffer.buffered.connect(buffer.consume)
	tap()
	await steps(30)
	expect(seen.slice(4), ["buffered", "consumed"], "consumed at once")


func test_a_handler_of_consume_with_cannot_take_a_second_jump() -> void:
	var buffer = add(InputBuffer.new())
	var coyote = add(CoyoteTimer.new(), {"grounded": true})
	var second_jumps := []
	for node: Node in [buffer, coyote]:
		node.consumed.connect(func(): second_jumps.append(coyote.consume_with(buffer)))
	buffer.press()
	expect([coyote.consume_with(buffer), second_jumps], [true, [false, false]], "jumps")


func test_a_handler_of_a_press_may_jump_with_it() -> void:
	for buffer: Node in [spawn(&"InputBuffer"), spawn(&"InputCombo")]:
		var coyote = add(CoyoteTimer.new(), {"grounded": true})
		var jumps := watch(coyote, "consumed")
		buffer.connect(
			"buffered" if buffer is InputBuffer else "performed", coyote.consume_with.bind(buffer)
		)
		tap()
		await frames()
		expect([jumps.size(), buffer.is_buffered()], [1, false], "jumps, buffered")


func test_a_touch_that_its_handler_releases_ends_once_and_holds_no_action() -> void:
	var follow = spawn(&"TouchFollow", {"action_name": &"fire"})
	var seen := journal(follow, ["touch_started", "touch_moved", "touch_ended"])
	follow.touch_started.connect(follow.release.unbind(1))
	touch(0, A)
	drag(0, B)
	await frames(3)
	expect(seen, ["touch_started", "touch_ended"], "signals")
	expect(Input.is_action_pressed(&"fire"), false, "firing")


func test_a_signal_that_a_setter_causes_reaches_a_later_await() -> void:
	var follow = spawn(&"TouchFollow")
	touch(0, A)
	await frames(2)
	var resumed := []
	var stop := func():
		follow.enabled = false
		await follow.touch_ended
		resumed.append(true)
	stop.call()
	await frames(2)
	expect(resumed, [true], "resumed")


## Adds a node for each signal of the class, and gives that signal's first emission to `handler`.
func _on_each_signal(type: StringName, handler: Callable) -> void:
	for signal_name: String in own_signals(type):
		var node: Node = spawn(type)
		var index := _waiting.size()
		_waiting.append("%s.%s" % [type, signal_name])
		var handle := func(..._arguments):
			handler.call(node)
			_waiting[index] = ""
		node.connect(signal_name, handle, CONNECT_ONE_SHOT)


func _expect_all_handled() -> void:
	await exercise()
	expect(_waiting.filter(func(entry): return entry != ""), [], "handlers that did not finish")
