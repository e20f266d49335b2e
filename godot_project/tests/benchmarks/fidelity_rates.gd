extends "res://tests/harness/stage.gd"
## The fidelity table counts frames and not time, so the addon's columns in it are a test as well.

const Score = preload("res://benchmarks/fidelity/score.gd")
const Trial = preload("res://benchmarks/fidelity/trial.gd")


func test_our_nodes_lose_double_and_delay_nothing():
	for row in Trial.ROWS:
		var trial = add(Trial.new(row))
		var scores = await trial.play(100 if row == Trial.TICK_LOOP else 20)
		for reader_name in scores:
			if "InputBuffer" in reader_name or "TickInput" in reader_name:
				expect(str(scores[reader_name]), "0 / 0 / 0", "%s, %s" % [row, reader_name])
		trial.queue_free()
		await frames()


func test_a_score_counts_each_kind_of_fault():
	expect(_score(1, [1, 0, 0]), "0 / 0 / 0", "on time")
	expect(_score(2, [1, 1, 0]), "0 / 0 / 0", "two presses in two ticks")
	expect(_score(2, [1, 0, 0]), "1 / 0 / 0", "merged")
	expect(_score(1, [1, 1, 1]), "0 / 2 / 0", "repeated")
	expect(_score(1, [0, 1, 0]), "0 / 0 / 4", "a tick late")


## Scores one gesture, with a tick in every fourth frame.
func _score(presses: int, reports: Array) -> String:
	var score = Score.new(func(): return reports.pop_front())
	score.begin_gesture(presses)
	for tick in reports.size():
		score.tick(tick * 4)
	score.begin_gesture(0)
	return str(score)
