extends "small_game.gd"
## The runner harms nothing, always ends, and passes only what has passed.

const SAVER := """extends Node
func _init():
	var file := FileAccess.open("user://slots/save", FileAccess.READ_WRITE)
	printerr("the game found ", file.get_line() if file else "nothing")
	if file: file.store_line("changed")
"""
## It leaves its process id in the project, and freezes in its 10th step.
const FREEZES := """	if n == 10:
		FileAccess.open("res://pid", FileAccess.WRITE).store_line(str(OS.get_process_id()))
		while true: OS.delay_msec(100)
"""


func _ready() -> void:
	super()
	record(COUNTS_STEPS, {}, 15)


func test_the_game_gets_a_copy_of_the_user_data_and_the_runner_runs_no_autoload() -> void:
	write("saver.gd", SAVER)
	write("project.godot", PROJECT.replace("[input]", 'Saver="*res://saver.gd"\n[input]'))
	write(USER_DATA + "slots/save", "mine\n")
	write("tester é/slots/save", "theirs\n")
	var run := replay(["run.json", "run.json"])
	expect_result(run, 2, 0)
	expect([run.output.count("found"), run.output.count("found mine")], [2, 2], run.output)
	expect_in(expect_in_sync(["--user-data", "tester é"]), "found theirs")
	expect(
		[read(USER_DATA + "slots/save"), read("tester é/slots/save")],
		["mine\n", "theirs\n"],
		"saves"
	)
	expect(recordings(), [], "recordings of the replays")


func test_the_recorder_s_own_files_are_not_copied() -> void:
	var stamp := RECORDINGS + "/2001-02-03_04-05-06"
	for file in [stamp + ".json", stamp + ".unfinished", RECORDINGS + "/ghost.json"]:
		write(file, read("run.json"))
	write(stamp + "_2.json", '{"level": 3, "lives": 2}')
	change_game(
		COUNTS_STEPS + 'func _ready():\n\tprinterr(DirAccess.get_files_at("user://recordings"))\n'
	)
	expect_in(expect_in_sync(), '["2001-02-03_04-05-06_2.json", "ghost.json"]')


func test_user_data_that_cannot_be_copied_fails() -> void:
	DirAccess.open(in_project(USER_DATA)).create_link(in_project(USER_DATA), "loop")
	expect_failure("could not be copied")


func test_a_frozen_game_is_ended_and_the_next_file_is_played() -> void:
	change_game(COUNTS_STEPS + FREEZES)
	var run := replay(["run.json", "run.json", "--timeout", "3"])
	expect_result(run, 0, 2)
	expect_in(run, "FAIL run.json: timeout: the game made no step for 3 s")
	expect(_is_game_running(), false, "the game's process")


func test_a_killed_runner_leaves_no_frozen_game_and_no_copy_of_the_user_data() -> void:
	change_game(COUNTS_STEPS + FREEZES)
	var runner := start_godot(["--headless", "-s", ADDON + "replay.gd", "--", "run.json"])
	while not read("pid").ends_with("\n") and OS.is_process_running(runner):
		OS.delay_msec(20)
	expect(_is_game_running(), true, "the game's process before")
	expect(_scratch_folders(runner).size(), 1, "the runner's folders before")
	OS.kill(runner)
	for attempt in 250:
		if _is_game_running():
			OS.delay_msec(20)
	expect(_is_game_running(), false, "the game's process after")
	expect(_scratch_folders(runner), [], "the runner's folders after")


func test_the_folder_of_a_runner_that_was_killed_with_its_game_is_deleted_by_the_next() -> void:
	var folder := "%s/steady_input_replay_%d_0" % [OS.get_temp_dir(), OS.get_process_id()]
	DirAccess.make_dir_recursive_absolute(folder + "/home")
	FileAccess.open(folder + "/lock", FileAccess.WRITE).store_line("")
	expect_in_sync()
	expect(_scratch_folders(OS.get_process_id()), [], "folders")


func test_a_script_error_fails_from_the_start_to_the_last_frame() -> void:
	var jump := 'get_node_or_null("Missing").jump()\n'
	for code in ["func _init():\n\t", "func _process(_delta):\n\tif n == 15: "]:
		change_game(COUNTS_STEPS + code + jump)
		expect_in(expect_failure("script error in step", ["--accept"]), "at res://main.gd:6")
	change_game(COUNTS_STEPS + '\tif n == 3: push_error("of its own")\n')
	var run := replay(["run.json"])
	expect_result(run, 1, 0)
	expect_in(run, "of its own")


func test_a_c_sharp_exception_fails() -> void:
	var exception := r"System.NullReferenceException: Not set.\n   at Player._Process(Double delta)"
	change_game(COUNTS_STEPS + '\tif n == 3: push_error("%s")\n' % exception)
	expect_in(expect_failure("script error in step 2"), ": System.NullReferenceException: Not set.")


func test_an_error_passes_in_the_step_in_which_the_recording_had_it_until_it_is_gone() -> void:
	var jump := '\tif n == %d: get_node_or_null("Missing").%s()\n'
	var at_start := "func _init():\n" + jump % [0, "start"]
	record(COUNTS_STEPS + jump % [5, "jump"] + at_start, {}, 8)
	change_game("\n" + COUNTS_STEPS + jump % [5, "jump"] + at_start)
	var run := replay(["run.json"])
	expect_result(run, 1, 0)
	expect_in(run, "As in the recording, there was a script error in step 0")
	for other in [[6, "jump"], [5, "fire"]]:
		change_game(COUNTS_STEPS + jump % other)
		expect_failure("FAIL run.json: script error in step %d" % (other[0] - 1))
	change_game(COUNTS_STEPS)
	expect_in(expect_in_sync(), "A recorded script error is gone")
	expect_in_sync(["--accept"])
	change_game(COUNTS_STEPS + jump % [5, "jump"])
	expect_failure("FAIL run.json: script error in step 4")


func test_an_error_of_every_frame_passes_in_a_file_that_was_saved_inside_a_frame() -> void:
	var code := 'func _process(_delta):\n\tget_node_or_null("Missing").jump()\n'
	record(COUNTS_STEPS + code, {5: "tap(KEY_F9)"}, 8)
	keep_recording(".json")
	expect_result(replay(["run.json"]), 1, 0)


func test_an_error_in_the_runner_is_no_pass() -> void:
	var script := ADDON + "runner/game_process.gd"
	write(script, read(script).replace("_run.get_fps()", "_run.no_such_method()"))
	expect_result(replay(["run.json"]), 0, 1)


func test_accept_refuses_values_that_differ_between_two_runs() -> void:
	var before := read("run.json")
	change_game("func _physics_process(_delta):\n\tn += Time.get_ticks_usec()\n")
	var run := expect_failure("two runs gave different values", ["--accept", "--force"])
	expect_in(run, "Look for the real clock")
	expect(read("run.json"), before, "the file")


func test_accept_refuses_a_value_that_no_longer_changes_unless_it_is_forced() -> void:
	var before := read("run.json")
	change_game("")
	expect_failure("/root/Main:n used to change and no longer does", ["--accept"])
	expect(read("run.json"), before, "the file")
	expect_in_sync(["--accept", "--force"])
	expect(values(), [0.0], "the accepted values")


func test_engine_options_are_handed_on_and_verbose_shows_what_the_game_prints() -> void:
	change_game(COUNTS_STEPS + 'func _ready():\n\tprint("é in ", TranslationServer.get_locale())\n')
	expect("é in" in expect_in_sync().output, false, "the game's output")
	expect_in(expect_in_sync(["--verbose", "--language", "fr"]), "é in fr")
	var command := ["--headless", "--language", "de", "-s", ADDON + "replay.gd", "--"]
	expect_in(godot(command + ["run.json", "--verbose"]), "é in de")


func test_a_bad_option_is_a_mistaken_command() -> void:
	var bad_values := [["--timeout", "0"], ["--user-data", "gone"], ["--tolerance", "-1"]]
	for options in bad_values + [["--timeout"], ["--junit"], ["--force"]]:
		var run := replay(["run.json"] + options)
		expect(run.code, 2, "the exit code of %s" % [options])
		expect_in(run, options[0] + " needs")


func _scratch_folders(runner: int) -> Array:
	var folders := Array(DirAccess.get_directories_at(OS.get_temp_dir()))
	return folders.filter(func(it): return it.begins_with("steady_input_replay_%d_" % runner))


# A process that has ended has no program, even before the system has forgotten it.
func _is_game_running() -> bool:
	var command_line := FileAccess.open("/proc/%d/cmdline" % int(read("pid")), FileAccess.READ)
	return command_line != null and command_line.get_buffer(1).size() == 1
