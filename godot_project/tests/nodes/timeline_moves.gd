extends "res://tests/nodes/move_support.gd"
## What InputTimeline shows of holds, queues and combos that fail.

## Steps, what the player does, and the marks.
const FAILURES := [
	[DRAGON, "6 2 2f 5:20", ["6", "2", "step 3 (3) skipped"]],
	[DRAGON, "6 2 3:20", ["6", "2", "3", "step 4 (fire) not in time"]],
	[["6", "5", "6"], "6 5 4", ["6", "5", "step 3 (6) got 4 instead"]],
	[["[4]", "6"], "4:30 6", ["held", "step 1 ([4]) held only 500 ms"]],
	[["fire+jump"], "5f:9 5fj", ["step 1 (fire+jump) not pressed together"]],
]

var _timeline: InputTimeline


func test_it_shows_the_step_at_which_a_combo_failed_and_why() -> void:
	_timeline = add(InputTimeline.new())
	for row in FAILURES:
		var alone = add(InputCombo.new(), {"steps": row[0], "chord_time": 0.05})
		var queued := queue_of({"Move": row[0]}).get_child(0)
		await play(row[1])
		expect([_labels(alone), _labels(queued)], [row[2], row[2]], row[1])
		await play("5:20")


func test_it_shows_a_hold_and_what_it_armed() -> void:
	var buffer = add(InputBuffer.new(), {"trigger": InputBuffer.TRIGGER_HOLD})
	_timeline = add(InputTimeline.new())
	await play("5j:40 5")
	expect(_labels(buffer), ["held", "expired"], "marks")
	expect_near(_timeline.get_marks()[0].length, 40 * STEP, "the hold", 1.5 * STEP)


func test_it_shows_which_move_won_and_which_were_dropped() -> void:
	var queue := queue_of({"Double": ["fire", "fire"], "Punch": &"fire", "Dodge": &"jump"})
	_timeline = add(InputTimeline.new())
	await play("5j 5f 5 5f")
	queue.consume()
	var wanted := [
		["fire", "consumed after 50 ms"], ["pressed again", "lost to Double"], ["lost to Double"]
	]
	expect(queue.get_children().map(_labels), wanted, "marks")


func test_it_shows_repeats_a_full_queue_and_a_swallowed_press() -> void:
	var queue := queue_of({"Punch": &"fire"}, {"policy": InputQueue.POLICY_ORDER, "capacity": 2})
	_timeline = add(InputTimeline.new())
	await play("5f 5 5f 5 5f 5")
	queue.consume()
	text_field()
	await play("5f")
	var wanted := ["consumed after 300 ms", "buffered", "queue full", "swallowed by the UI"]
	expect(_labels(queue.get_child(0)), wanted, "marks")


## A combo's steps, and then its other marks.
func _labels(node: Node) -> Array:
	var shown: Array = _timeline.get_combo_steps() + _timeline.get_marks()
	var marks := shown.filter(func(mark): return mark.node == node)
	return Array(marks).map(func(mark): return mark.label)
