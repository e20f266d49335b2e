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


func test_user_data_that_cannot_be_copied_fails() -> void:
	DirAccess.open(in_project(USER_DATA)).create_link(in_project(USER_DATA), "loop")
	expect_failure("could not be copied")


func test_a_frozen_game_is_ended_and_the_next_file_is_played() -> void:
	change_game(COUNTS_STEPS + FREEZES)
	var run := replay(["run.json", "run.json", "--timeout", "3"])
	expect_result(run, 0, 2)
	expect_in(run, "FAIL run.json: timeout: the game made no step for 3 s")
	expect(_is_game_running(), false, "the game's process")


func test_a_frozen_game_ends_with_a_runner_that_is_killed() -> void:
	change_game(COUNTS_STEPS + FREEZES)
	var runner := start_godot(["--headless", "-s", ADDON + "replay.gd", "--", "run.json"])
	while not read("pid").ends_with("\n") and OS.is_process_running(runner):
		OS.delay_msec(20)
	expect(_is_game_running(), true, "the game's process before")
	OS.kill(runner)
	for attempt in 250:
		if _is_game_running():
			OS.delay_msec(20)
	expect(_is_game_running(), false, "the game's process after")


func test_a_script_error_fails_from_the_start_to_the_last_frame() -> void:
	var jump := 'get_node_or_null("Missing").jump()\n'
	for code in ["func _init():\n\t", "func _process(_delta):\n\tif n == 15: "]:
		change_game(COUNTS_STEPS + code + jump)
		expect_in(expect_failure("script error in step", ["--accept"]), "at res://main.gd:6")
	change_game(COUNTS_STEPS + '\tif n == 3: push_error("of its own")\n')
	var run := replay(["run.json"])
	expect_result(run, 1, 0)
	expect_in(run, "of its own")


func test_an_error_in_the_runner_is_no_pass() -> void:
	var script := ADDON + "runner/game_process.gd"
	write(script, read(script).replace("_run.get_fps()", "_run.no_such_method()"))
	expect_result(replay(["run.json"]), 0, 1)


func test_accept_refuses_values_that_differ_between_two_runs() -> void:
	var before := read("run.json")
	change_game("func _physics_process(_delta):\n\tn += Time.get_ticks_usec()\n")
	var run := expect_failure("two runs gave different values", ["--accept", "--force"])
	expect_in(run, "res://main.gd:4 reads the real clock")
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
	for options in [["--timeout"], ["--timeout", "0"], ["--user-data", "gone"], ["--force"]]:
		var run := replay(["run.json"] + options)
		expect(run.code, 2, "the exit code of %s" % [options])
		expect_in(run, options[0] + " needs")


# A process that has ended has no program, even before the system has forgotten it.
func _is_game_running() -> bool:
	var command_line := FileAccess.open("/proc/%d/cmdline" % int(read("pid")), FileAccess.READ)
	return command_line != null and command_line.get_buffer(1).size() == 1
