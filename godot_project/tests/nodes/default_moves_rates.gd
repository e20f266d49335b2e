extends "res://tests/nodes/move_support.gd"
## With default settings, the player gets the move that they meant, by every way into a queue.

const WAYS := ["events", "polls", "ticks"]
## A whole character, with no setting but `steps`.
const FIGHTER := {
	"Spin": ["360", "fire"],
	"Super": ["236236", "fire|jump"],
	"Dragon": ["623", "fire"],
	"ExFireball": ["236", "fire+jump"],
	"Fireball": ["236", "fire|jump"],
	"Boom": ["[4]6", "fire"],
	"Throw": ["fire+jump"],
	"Jab": &"fire",
	"Kick": &"jump",
}


func test_a_whole_character_needs_no_settings() -> void:
	var plays := {
		"6 2 4 8 8f": ["Spin"],
		"2 3 6 2 3 6 6j": ["Super"],
		"6 2 3 3f": ["Dragon"],
		"2 3 6 6fj": ["ExFireball"],
		"2 3 6 6j": ["Fireball"],
		"2 6 6f": ["Fireball"],
		"4:60 6 6f": ["Boom"],
		"5fj": ["Throw"],
		"5f:60 5fj": ["Jab", "Kick"],
		"6:30 5:12 2 3 6 6f": ["Fireball"],
		"2 3 6 6f 5:12 2 3 6 6f": ["Fireball", "Fireball"],
	}
	await _expect_taken(FIGHTER, plays)


func test_a_stick_and_a_d_pad_make_the_same_motions() -> void:
	bind_pad()
	for way in [by_dpad, by_stick]:
		controller = way
		await _expect_taken(FIGHTER, {"3 2 1 4 7 8 9 9f": ["Spin"], "2:6 6:6 6f": ["Fireball"]})


func test_a_combination_needs_a_fresh_press() -> void:
	var moves := {
		"Parry": ["jump+fire"], "Pogo": ["down+fire"], "Lunge": ["6+fire"], "Jab": &"fire"
	}
	var plays := {
		"5j:60 5jf": ["Parry"],
		"2:60 2f": ["Pogo"],
		"6:60 6f": ["Lunge"],
		"5f:30 2f 6f 5fj": ["Jab"],
	}
	await _expect_taken(moves, plays)
	await _expect_taken({"Drop": ["2+jump"]}, {"5j:30 2j": [], "2:30 2j": ["Drop"]})


func test_a_single_tap_waits_for_an_exclusive_double_tap() -> void:
	var plays := {"5j 5 5j": ["Roll"], "5j": ["Step"], "5j 5:21 5j": ["Step", "Step"]}
	await _expect_taken({"Roll": ["jump", "jump"], "Step": &"jump"}, plays, {"exclusive": true})


func test_the_last_move_is_the_child_that_was_taken() -> void:
	var queue := _queue({"A": ["236", "fire"], "B": ["214", "fire"]}, {"move_name": &"Special"})
	var seen := []
	queue.consumed.connect(func(_name): seen.append(queue.get_last_move()))
	expect(queue.get_last_move() == null, true, "at first")
	await play("2 1 4 4f")
	expect([queue.consume(), queue.consume()], [&"Special", &""], "moves")
	expect(seen + [queue.get_last_move()], [queue.get_child(1), queue.get_child(1)], "the child")
	queue.get_child(1).free()
	expect(queue.get_last_move() == null, true, "after it was freed")


func _queue(moves: Dictionary, for_combos := {}, common := {}) -> InputQueue:
	var queue: InputQueue = add(InputQueue.new())
	for move: String in moves:
		var settings := common.merged({"name": move})
		if moves[move] is Array:
			add(InputCombo.new(), settings.merged(for_combos).merged({"steps": moves[move]}), queue)
		else:
			add(InputBuffer.new(), settings.merged({"action_name": moves[move]}), queue)
	return queue


func _expect_taken(moves: Dictionary, plays: Dictionary, for_combos := {}) -> void:
	var queues := [{}, {"poll_input": true}, MANUAL].map(
		func(common): return _queue(moves, for_combos, common)
	)
	drive_by_ticks(queues[2])
	var taken := queues.map(taken_from)
	for keys: String in plays:
		await play(keys + " 5:42")
		for way in WAYS.size():
			expect(taken[way], plays[keys], "%s by %s" % [keys, WAYS[way]])
			taken[way].clear()
