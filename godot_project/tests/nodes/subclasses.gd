extends "res://tests/nodes/exercise.gd"
## A script may extend any node.

const OWN_CALLBACKS := """
var calls := {}
func _enter_tree(): calls.enter = true
func _ready(): calls.ready = true
func _notification(_what): calls.notified = true
func _process(_delta): calls.frame = Engine.get_process_frames()
"""
const OWN_STEP := """
var step := 0
func _physics_process(delta):
	step = Engine.get_physics_frames()
	advance(delta)
"""
const OWN_INPUT := """
var events := 0
func %s(event):
	events += 1
	feed(event)
"""


func test_a_script_with_ready_and_process_changes_nothing_and_keeps_running() -> void:
	for node in await _expect_same_as_plain(SETUPS.keys(), OWN_CALLBACKS):
		var frame := Engine.get_process_frames() - 1
		var wanted := {"notified": true, "enter": true, "ready": true, "frame": frame}
		expect(node.calls, wanted, node.get_class())


func test_a_script_s_physics_process_calls_advance_and_keeps_running() -> void:
	for node in await _expect_same_as_plain(SETUPS.keys(), OWN_STEP):
		expect(node.step, Engine.get_physics_frames(), "last step of " + node.get_class())


func test_a_script_s_unhandled_input_calls_feed() -> void:
	var types := [&"InputBuffer", &"InputCombo", &"TouchFollow"]
	await _expect_same_as_plain(types, OWN_INPUT % "_unhandled_input")


func test_a_script_s_input_calls_feed() -> void:
	await _expect_same_as_plain([&"TouchFollow", &"TickInput"], OWN_INPUT % "_input")


func test_a_script_s_input_does_not_make_a_button_take_the_ship() -> void:
	var follow = spawn(&"TouchFollow", {}, extend(&"TouchFollow", OWN_INPUT % "_input"))
	cover(Button.new(), A)
	touch(0, A)
	await frames(2)
	expect(follow.is_following(), false, "following")


func test_a_script_s_input_callbacks_keep_running_while_the_node_is_disabled() -> void:
	for type: StringName in [&"InputBuffer", &"InputCombo", &"TouchFollow"]:
		for callback in ["_input", "_unhandled_input"]:
			var node = spawn(type, {}, extend(type, OWN_INPUT % callback))
			node.enabled = false
			tap()
			await frames()
			expect(node.events, 2, "events in %s of %s" % [callback, type])


func test_the_recorder_and_the_replayer_can_be_extended() -> void:
	var recorder = spawn(&"InputRecorder", {}, extend(&"InputRecorder", OWN_CALLBACKS))
	var replayer = spawn(&"InputReplayer", {}, extend(&"InputReplayer", OWN_CALLBACKS))
	var presses := watch(spawn(&"InputBuffer"), "buffered")
	recorder.start()
	tap()
	await steps(3)
	replayer.play(recorder.stop())
	await steps(6)
	expect(presses.size(), 2, "the press and its replay")
	for node in [recorder, replayer]:
		expect(
			node.calls.frame, Engine.get_process_frames() - 1, "last frame of " + node.get_class()
		)


func test_a_script_that_is_attached_late_keeps_its_callback() -> void:
	var types := SETUPS.keys()
	var late := types.map(spawn)
	await frames()
	for node: Node in late:
		node.set_script(extend(node.get_class(), OWN_STEP))
		node.set_physics_process(true)
	var seen := late.map(timed_journal)
	var wanted := types.map(func(type): return timed_journal(spawn(type)))
	await exercise()
	for i in types.size():
		expect(seen[i], wanted[i], "signals of " + types[i])
		expect(late[i].step, Engine.get_physics_frames(), "last step of " + types[i])


func test_a_late_script_s_input_does_not_make_a_button_take_the_ship() -> void:
	var follow = spawn(&"TouchFollow")
	cover(Button.new(), A)
	await frames()
	follow.set_script(extend(&"TouchFollow", OWN_INPUT % "_input"))
	await frames()
	touch(0, A)
	await frames(2)
	expect([follow.is_following(), follow.events > 0], [false, true], "following, heard")


func test_a_tick_input_warns_of_a_script_s_input_that_does_not_feed() -> void:
	spawn(&"TickInput", {}, extend(&"TickInput", "func _input(_event): pass"))
	expect_logged("Call feed(event)")
	await frames(2)


func test_mouse_motion_that_a_tick_input_both_hears_and_is_fed_counts_once() -> void:
	var script := extend(&"TickInput", OWN_INPUT % "_unhandled_input")
	var input = spawn(&"TickInput", {}, script)
	mouse_move(A, NUDGE)
	await frames()
	expect([input.events, input.get_mouse_motion()], [1, NUDGE], "events and motion")


## Checks that scripted nodes emit what plain ones do, in the same steps. Returns the scripted.
func _expect_same_as_plain(types: Array, source: String) -> Array:
	var scripted := types.map(func(type): return spawn(type, {}, extend(type, source)))
	var seen := scripted.map(timed_journal)
	var wanted := types.map(func(type): return timed_journal(spawn(type)))
	await exercise()
	for i in types.size():
		expect(wanted[i].is_empty(), false, "no signals of a plain " + types[i])
		expect(seen[i], wanted[i], "signals of " + types[i])
	return scripted
