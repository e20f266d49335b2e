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

const LONG_LIST := {
	"Super": ["2", "3", "6", "2", "3", "6", "fire"],
	"SuperKick": ["2", "3", "6", "2", "3", "6", "jump"],
	"HalfCircle": ["4", "1", "2", "3", "6", "jump"],
	"Boom": ["[4]", "6", "fire"],
	"Flash": ["[2]", "8", "jump"],
	"DragonKick": ["6", "2", "3", "jump"],
	"Hurricane": ["2", "1", "4", "jump"],
	"Dragon": DRAGON,
	"Fireball": FIREBALL,
	"Dash": ["6", "5", "6"],
	"Double": ["jump", "jump"],
	"Kick": &"jump",
	"Punch": &"fire",
}

var _timeline: InputTimeline


func test_it_shows_the_step_at_which_a_combo_failed_and_why() -> void:
	_timeline = add(InputTimeline.new())
	for row in FAILURES:
		var alone = add(InputCombo.new(), {"steps": row[0], "chord_time": 0.05})
		var queued := queue_of({"Move": row[0]}).get_child(0)
		await play(row[1])
		expect([_labels(alone), _labels(queued)], [row[2], row[2]], row[1])
		await play("5:20")


func test_it_shows_every_step_of_a_combo_that_was_performed_before_it_came() -> void:
	var combo = add(InputCombo.new(), {"steps": FIREBALL})
	await play("2 3 6 6f 5:30")
	_timeline = add(InputTimeline.new())
	await play("2 3 6")
	expect(_labels(combo), ["2", "3", "6"], "marks")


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


func test_in_a_long_list_it_shows_the_move_that_was_taken_and_the_near_miss() -> void:
	taken_from(queue_of(LONG_LIST))
	_timeline = add(InputTimeline.new())
	await play("2 5 6 6f 5:30")
	var names := _timeline.get_shown_nodes().map(func(node): return String(node.name))
	expect(names, ["Fireball", "Punch"], "lanes")
	expect(_misses(), ["step 2 (3) skipped"], "misses")
	await play("2 3:20 6 6f 5:30")
	expect(_misses().slice(1), ["step 3 (6) not in time"], "after a slow fireball")


func test_a_move_that_succeeds_puts_no_red_marks_on_the_others() -> void:
	var taken := taken_from(queue_of(LONG_LIST))
	_timeline = add(InputTimeline.new(), {"seconds": 60.0})
	for keys in ["2 3 6 6f", "6 5 2 3f", "2 3 6 5 2 3 6f", "1:50 6f", "6 5 6", "2 2f", "5j"]:
		await play(keys + " 5:40")
	expect(taken, ["Fireball", "Dragon", "Super", "Boom", "Dash", "Punch", "Kick"], "moves")
	expect(_misses(), [], "misses")


func test_a_key_freezes_the_picture_while_the_game_goes_on() -> void:
	var buffer = add(InputBuffer.new())
	_timeline = add(InputTimeline.new(), {"seconds": 1.0})
	await play("5j 5")
	tap(KEY_F4)
	await frames()
	var marks := _timeline.get_marks()
	await play("5:70 5j 5:20")
	expect([_timeline.frozen, _timeline.get_marks()], [true, marks], "frozen")
	tap(KEY_F4)
	await frames()
	expect([_timeline.frozen, _labels(buffer)], [false, ["expired"]], "going on")


func _misses() -> Array:
	var labels := Array(_timeline.get_marks()).map(func(mark): return mark.label)
	return labels.filter(func(label): return label.begins_with("step "))


## A combo's steps, and then its other marks.
func _labels(node: Node) -> Array:
	var shown: Array = _timeline.get_combo_steps() + _timeline.get_marks()
	var marks := shown.filter(func(mark): return mark.node == node)
	return Array(marks).map(func(mark): return mark.label)
