extends "res://tests/nodes/recording_support.gd"
## A recorder that is set up in the inspector. tests/replays takes it through real scene changes.


func test_one_recording_outlasts_its_recorders_and_a_pause() -> void:
	var first = add(InputRecorder.new(), AUTOSTART)
	expect(first.is_recording(), true, "recording")
	await steps(3)
	first.free()
	await steps(5)
	await pause()
	var second = add(InputRecorder.new(), AUTOSTART)
	expect(add(InputRecorder.new()).is_recording(), false, "one without autostart")
	await steps(1)
	expect(second.stop().step_count, 11, "steps")
	expect(second.is_recording(), false, "recording after stop")


func test_a_release_export_records_nothing_and_stop_says_why() -> void:
	var recorder = add(InputRecorder.new(), {"autostart": true})
	await steps(2)
	if not OS.is_debug_build():
		expect_logged("record_in_release")
	expect(recorder.stop() != null, OS.is_debug_build(), "a recording")


func test_start_begins_it_afresh() -> void:
	var recorder = add(InputRecorder.new(), AUTOSTART)
	await steps(3)
	recorder.start()
	await steps(2)
	expect(recorder.stop().step_count, 2, "steps")


func test_autostart_leaves_the_random_numbers_alone_and_knows_their_seed() -> void:
	seed(42)
	var wanted := [randi(), randi(), randi()]
	seed(42)
	var drawn := [randi()]
	var recorder = add(InputRecorder.new(), AUTOSTART)
	drawn.append(randi())
	add(InputRecorder.new(), AUTOSTART)
	drawn.append(randi())
	expect(drawn, wanted, "numbers")
	var recording := InputRecording.new()
	recording.json = JSON.stringify(JSON.parse_string(recorder.stop().json))
	seed(recording.random_seed)
	expect([randi(), randi()], wanted.slice(1), "numbers from the seed")
	expect((await record(steps.bind(1))).random_seed, -1, "the seed of a plain start")


func test_each_press_of_the_action_saves_a_new_file_with_all_so_far() -> void:
	var settings := {"save_action": &"fire", "save_folder": scratch("new/folder")}
	for autostart in [false, true]:
		var recorder = add(InputRecorder.new(), settings.merged(AUTOSTART if autostart else {}))
		var saves := watch(recorder, "saved")
		recorder.start()
		for i in 2:
			await steps(3)
			tap(KEY_X)
		await steps(2)
		var lengths := saves.map(func(save): return InputRecording.load_json(save[0]).step_count)
		expect(lengths, [4, 7], "steps in the files")
		recorder.stop()
	expect(DirAccess.get_files_at(scratch("new/folder")).size(), 4, "files")


func test_a_replayed_or_typed_press_saves_nothing() -> void:
	var recorder = add(InputRecorder.new(), {"save_action": &"fire", "save_folder": scratch("")})
	var saves := watch(recorder, "saved")
	recorder.start()
	tap(KEY_X)
	await steps(2)
	add(InputReplayer.new()).play(InputRecording.load_json(saves[0][0]))
	await steps(4)
	text_field()
	tap(KEY_X)
	await steps(2)
	expect(saves.size(), 1, "saves")


func test_a_failed_save_gives_one_message_and_the_recording_goes_on() -> void:
	FileAccess.open(scratch("file"), FileAccess.WRITE).close()
	var folder := scratch("file").path_join(culprit())
	var recorder = add(InputRecorder.new(), {"save_action": &"fire", "save_folder": folder})
	var saves := watch(recorder, "saved")
	recorder.start()
	tap(KEY_X)
	await steps(3)
	expect([saves, recorder.stop().step_count], [[], 3], "saves, steps")


func test_watched_takes_nodes_properties_and_nodes_that_come_later() -> void:
	var paths := ["../Ship", "../Ship:rotation", "../Ship/Shield:scale:x"]
	var ship: Node2D = add(Node2D.new(), {"name": "Ship"})
	var recorder = add(InputRecorder.new(), {"watched": paths})
	recorder.start()
	add(Node2D.new(), {"name": "Shield"}, ship)
	await steps(1)
	var watched: Array = JSON.parse_string(recorder.stop().json).watched
	var ends := watched.map(func(each): return each.path.get_slice("Ship", 1))
	expect(ends, [":position", ":rotation", "/Shield:scale:x"], "paths")
