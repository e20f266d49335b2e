extends "res://tests/nodes/move_support.gd"
## Motions give the same moves at any frame rate, live and replayed.

const MOVE_LIST := {
	"Fireball": FIREBALL, "Boom": ["[4]", "6", "fire"], "Dash": ["6", "5", "6"], "Jab": &"fire"
}


func test_a_replay_has_the_same_moves_from_every_controller() -> void:
	bind_pad()
	var moves := taken_from(queue_of(MOVE_LIST))
	var recorder = add(InputRecorder.new())
	recorder.start()
	for each: Callable in [by_keys, by_dpad, by_stick, by_action_events]:
		controller = each
		await play("2 3 6 6f 5:20 2 3 5f 5:20 6 5 6 5:20 1:54 6f 5:20")
	await _replay(recorder)
	expect(" ".join(moves) + " ", "Fireball Jab Dash Boom ".repeat(8), "live, and replayed")


func test_a_direction_counts_if_it_lasts_one_frame_however_short() -> void:
	var moves := taken_from(queue_of(MOVE_LIST))
	var recorder = add(InputRecorder.new())
	recorder.start()
	for keys in ["2", "3", "6", "6f"]:
		await play(keys + ":0")
		await frames()
	await play("5:6")
	await _replay(recorder)
	expect(moves, ["Fireball", "Fireball"], "live, and replayed")


func _replay(recorder: InputRecorder) -> void:
	var recording := recorder.stop()
	add(InputReplayer.new()).play(recording)
	await steps(recording.step_count + 2)
