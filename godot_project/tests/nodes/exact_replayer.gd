extends "res://tests/nodes/recording_support.gd"
## An exact recording in a running game.


func test_every_kind_of_input_replays_the_same() -> void:
	start_game()
	var recording := await record(play_everything, {"exact": true, "save_folder": scratch("")})
	var live := trace.slice(0, recording.step_count)
	expect_same_trace(await replay(recording), live, "the replay")
	expect(DirAccess.get_files_at(scratch("")), PackedStringArray(), "files")


func test_random_numbers_repeat_and_a_held_key_is_released_at_the_end() -> void:
	var numbers := []
	reader(func(): numbers.append([randi(), Input.is_physical_key_pressed(KEY_SPACE)]))
	key(KEY_SPACE, true)
	await steps(2)
	numbers.clear()
	var recording := await record(steps.bind(4), {"exact": true, "save_folder": scratch("")})
	var live := numbers.duplicate()
	key(KEY_SPACE, false)
	await steps(2)
	numbers.clear()
	add(InputReplayer.new()).play(recording)
	await steps(6)
	expect(numbers.slice(0, 4), live, "numbers and keys")
	expect(Input.is_physical_key_pressed(KEY_SPACE), false, "the key afterwards")


func test_exact_in_a_later_recorder_gives_one_warning() -> void:
	var first = add(InputRecorder.new(), AUTOSTART)
	add(InputRecorder.new(), AUTOSTART.merged({"exact": true, "name": culprit()}))
	await frames(2)
	expect('"exact"' in first.stop().json, false, "exact in the file")
