extends "res://tests/nodes/move_support.gd"
## InputBuffer's triggers, and what `frozen` and `with_keyboard` do to each node that has them.

const TRIGGERS := [
	InputBuffer.TRIGGER_PRESS,
	InputBuffer.TRIGGER_RELEASE,
	InputBuffer.TRIGGER_TAP,
	InputBuffer.TRIGGER_HOLD,
]

var _buffers := []
var _armed := []


func test_each_press_is_a_tap_or_a_hold_however_it_arrives() -> void:
	for way in ["events", "ticks", "polls", "queue"]:
		controller = by_action_calls if way == "polls" else by_keys
		_add_buffers({"ticks": MANUAL, "polls": {"poll_input": true}}.get(way, {}))
		if way == "ticks":
			_buffers.map(drive_by_ticks)
		elif way == "queue":
			var queue = add(InputQueue.new())
			_buffers.map(func(buffer): buffer.reparent(queue))
		for length in range(9, 22):
			await play("5j:%d 5" % length)
			var counts := _counts()
			var wanted := [
				1, 1, 1 - counts[3], 1 if length >= 15 else 0 if length <= 12 else counts[3]
			]
			expect(counts, wanted, "%d steps by %s" % [length, way])


func test_a_hold_arms_once_in_the_step_that_reaches_its_time() -> void:
	var buffer = add(InputBuffer.new(), {"trigger": InputBuffer.TRIGGER_HOLD, "hold_time": 0.21})
	var seen := []
	reader(func(): seen.append([buffer.is_held(), buffer.is_buffered()]))
	await play("5j:90")
	expect(seen.find([true, true]) - seen.find([true, false]), 13, "steps until it is armed")
	expect([buffer.consume(), buffer.consume()], [true, false], "while it is still held")


func test_a_tap_within_one_frame_is_a_tap() -> void:
	_add_buffers()
	tap()
	await steps(30)
	expect(_counts(), [1, 1, 1, 0], "press, release, tap, hold")


func test_a_second_key_continues_a_hold() -> void:
	_add_buffers()
	await play("5j:6")
	tap(KEY_Z)
	await play("5j:30 5")
	expect(_counts(), [2, 1, 0, 1], "press, release, tap, hold")


func test_the_held_time_is_that_of_the_hold_or_the_last_one() -> void:
	_add_buffers()
	await play("5j:30")
	for buffer in _buffers:
		expect_near(buffer.get_held_time(), 0.5, "while held", 0.02)
	await play("5j:30 5:30")
	for buffer in _buffers:
		expect_near(buffer.get_held_time(), 1.0, "afterwards", 0.02)
		expect(buffer.is_physics_processing(), false, "awake afterwards")


func test_a_hold_that_is_interrupted_arms_nothing() -> void:
	var press_again := func():
		key(KEY_SPACE, false)
		key(KEY_SPACE, true)
	var clear := func(): _buffers.map(func(buffer): buffer.clear())
	for parent: Node in [self, add(InputQueue.new())]:
		for ending: Callable in [pause.bind(let_go), pause.bind(press_again), lose_focus, clear]:
			_add_buffers({}, parent)
			await play("5j")
			await ending.call()
			await play("5j:30 5")
			expect(_counts(), [1, 0, 0, 0], "after %s under %s" % [ending, parent])


func test_a_hold_goes_on_through_a_pause() -> void:
	for parent: Node in [self, add(InputQueue.new())]:
		_add_buffers({}, parent)
		await play("5j")
		await pause()
		await play("5j:30 5")
		expect(_counts(), [1, 1, 0, 1], "under %s" % parent)


func test_a_press_that_was_not_counted_arms_nothing() -> void:
	await play("5j")
	_add_buffers()
	await play("5j:30 5")
	var field := text_field()
	await play("5j")
	field.free()
	await play("5j:30 5")
	expect(_counts(), [0, 0, 0, 0], "press, release, tap, hold")


func test_a_release_that_a_handler_takes_still_ends_the_hold() -> void:
	for parent: Node in [self, add(InputQueue.new())]:
		_add_buffers({}, parent)
		await play("5j")
		var dialogue: Node = add(Dialogue.new())
		await play("5:30")
		dialogue.free()
		expect(_counts(), [1, 1, 1, 0], "under %s" % parent)


func test_a_call_arms_any_trigger() -> void:
	_add_buffers()
	_buffers.map(func(buffer): buffer.press())
	expect(_counts(), [1, 1, 1, 1], "press, release, tap, hold")


func test_frozen_windows_stand_still_while_holds_and_steps_run_on() -> void:
	var frozen := {"frozen": true}
	var nodes := [
		add(InputBuffer.new(), frozen),
		add(InputBuffer.new(), frozen.merged({"trigger": InputBuffer.TRIGGER_HOLD})),
		add(InputCombo.new(), frozen.merged({"steps": ["[jump]"]})),
		add(CoyoteTimer.new(), frozen.merged({"grace_time": 0.15, "grounded": true})),
	]
	var slow = add(InputCombo.new(), frozen.merged({"steps": ["jump", "fire"]}))
	nodes[3].grounded = false
	await play("5j:90 5f")
	expect(slow.is_buffered(), false, "a combo that was too slow")
	for node in nodes:
		expect_near(node.time_left, 0.15, "%s while frozen" % node, 0.0001)
		node.frozen = false
	await steps(12)
	expect(nodes.map(func(node): return node.time_left), [0.0, 0.0, 0.0, 0.0], "0.2 s later")


func test_a_pad_may_share_the_keyboard() -> void:
	var setup := {"device": 1, "with_keyboard": true}
	var counts := [
		watch(add(InputBuffer.new(), setup), "buffered"),
		watch(add(InputCombo.new(), setup.merged({"steps": ["jump"]})), "performed"),
		watch(add(InputBuffer.new(), {"device": 1}), "buffered"),
	]
	for press: Callable in [tap, pad_button.bind(0, true), pad_button.bind(1, true)]:
		press.call()
		await steps(12)
	expect(counts.map(func(each): return each.size()), [2, 2, 1], "presses")


func _add_buffers(properties := {}, parent: Node = self) -> void:
	_buffers = TRIGGERS.map(
		func(kind): return add(InputBuffer.new(), properties.merged({"trigger": kind}), parent)
	)
	_armed = _buffers.map(watch.bind("buffered"))


## How often each trigger has armed since the last call.
func _counts() -> Array[int]:
	var counts: Array[int] = []
	for emissions in _armed:
		counts.append(emissions.size())
		emissions.clear()
	return counts


class Dialogue:
	extends Node

	func _input(_event: InputEvent) -> void:
		get_viewport().set_input_as_handled()
