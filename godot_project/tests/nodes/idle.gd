extends "res://tests/nodes/exercise.gd"
## A node with nothing to do gets no per-frame callback.

const MANUAL := {"clock": InputBuffer.CLOCK_MANUAL}
## Class and properties.
const SLEEPERS := [
	[&"InputBuffer", {}],
	[&"InputBuffer", {"poll_input": true, "enabled": false}],
	[&"InputCombo", {"steps": ["jump", "jump"]}],
	[&"CoyoteTimer", {}],
	[&"TouchFollow", {}],
	[&"TouchFollow", {"speed": 9000.0}],
	[&"TouchFollow", {"tracking": TouchFollow.TRACK_DISTANCE}],
	[&"TickInput", {"tick_source": TickInput.TICK_MANUAL, "enabled": false}],
	[&"InputRecorder", {}],
	[&"InputReplayer", {}],
]


func test_nodes_sleep_before_and_after_their_work() -> void:
	var nodes := SLEEPERS.map(func(row): return spawn(row[0], row[1]))
	await steps(2)
	_expect_asleep(nodes, "at first")
	await exercise()
	_expect_asleep(nodes, "after input")


func test_a_consumed_buffer_sleeps_by_the_next_step() -> void:
	var nodes := [spawn(&"InputBuffer"), spawn(&"InputCombo")]
	tap()
	await frames()
	for node in nodes:
		expect([_is_awake(node), node.consume()], [true, true], "awake, consumed")
	await steps(1)
	_expect_asleep(nodes, "after consume")


func test_a_node_that_the_hub_calls_counts_as_awake() -> void:
	var recorder = spawn(&"InputRecorder")
	var replayer = spawn(&"InputReplayer")
	var input = spawn(&"TickInput", {"tick_source": TickInput.TICK_MANUAL})
	recorder.start()
	await steps(3)
	replayer.play(recorder.stop())
	recorder.start()
	expect([recorder, replayer, input].map(_is_awake), [true, true, true], "awake")


func test_the_manual_clock_never_wakes() -> void:
	var nodes := [spawn(&"InputBuffer", MANUAL), spawn(&"InputCombo", MANUAL)]
	for node in nodes:
		node.feed(key_event(KEY_SPACE))
	nodes.append(add(CoyoteTimer.new(), MANUAL, add(CharacterBody2D.new())))
	await steps(1)
	_expect_asleep(nodes, "on the manual clock")


func test_the_recorder_and_the_replayer_sleep_when_they_are_done() -> void:
	var recorder = spawn(&"InputRecorder")
	var replayer = spawn(&"InputReplayer")
	recorder.start()
	await steps(3)
	replayer.play(recorder.stop())
	await steps(6)
	_expect_asleep([recorder, replayer], "afterwards")


func test_steady_input_leaves_no_objects_behind() -> void:
	for type: StringName in SETUPS:
		spawn(type)
	var objects := []
	for i in 5:
		await exercise()
		objects.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	expect(objects[4], objects[1], "objects after the fifth round and the second")


func _expect_asleep(nodes: Array, what: String) -> void:
	for i in nodes.size():
		expect(_is_awake(nodes[i]), false, "%s %d awake %s" % [nodes[i].get_class(), i, what])


func _is_awake(node: Node) -> bool:
	if node in get_node("/root/SteadyInputHub").get_awake_nodes():
		return true
	var hooks := [get_tree().process_frame, get_tree().physics_frame]
	for hook: Signal in hooks:
		if hook.get_connections().any(func(link): return link.callable.get_object() == node):
			return true
	return (
		node.is_processing()
		or node.is_physics_processing()
		or node.is_processing_internal()
		or node.is_physics_processing_internal()
	)
