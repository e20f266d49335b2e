extends "small_game.gd"
## The files that an exact recorder leaves, however its game ends.

const STAMP := "/2001-02-03_04-05-06"
## It saves in each of 20 frames, once the other instance is ready too.
const SAVES_OFTEN := """
func _ready():
	n = OS.get_process_id()
	DirAccess.make_dir_recursive_absolute("user://ready/%d" % n)
	for attempt in 3000:
		if DirAccess.get_directories_at("user://ready").size() < 2: OS.delay_msec(10)
"""


func test_a_killed_game_leaves_its_recording_for_the_next_start() -> void:
	var code := """
func _input(_event):
	OS.kill(OS.get_process_id())
"""
	write_game(COUNTS_STEPS + code, {20: "tap(KEY_K)"})
	godot(PLAY)
	expect(recordings(".json"), [], "recordings before the next start")
	godot(["--headless", "--quit-after", "3"])
	keep_recording("_recovered.json")
	expect([recordings(".unfinished"), values()[-1]], [[], 20.0], "journals, and the last value")
	expect_failure("the engine stopped before the end of the replay")
	change_game(COUNTS_STEPS)
	expect_in(expect_in_sync(), "21 steps")


func test_a_second_instance_leaves_the_journal_of_a_running_one_alone() -> void:
	write_game(COUNTS_STEPS, {}, 6000)
	var first := start_godot(PLAY)
	while not recordings(".unfinished") and OS.is_process_running(first):
		OS.delay_msec(20)
	godot(["--headless", "--quit-after", "3"])
	expect([recordings(".unfinished").size(), recordings("_recovered.json")], [1, []], "files")
	OS.kill(first)


func test_a_folder_that_cannot_be_written_gives_one_warning() -> void:
	write(RECORDINGS, "a file in the way")
	write_game(COUNTS_STEPS, {}, 5)
	var run := godot(PLAY)
	expect([run.code, run.output.count("WARNING")], [0, 1], "code and warnings in " + run.output)
	expect_in(run, "save_folder cannot be written to")


func test_two_instances_that_save_at_the_same_time_lose_no_file() -> void:
	var moves := {}
	for frame in range(2, 22):
		moves[frame] = "tap(KEY_F9)"
	write_game(SAVES_OFTEN, moves, 24)
	var other := start_godot(["--fixed-fps", "60"] + PLAY)
	godot(["--fixed-fps", "60"] + PLAY)
	while OS.is_process_running(other):
		OS.delay_msec(20)
	var files_by_process := {}
	for file: String in recordings():
		write("run.json", read(RECORDINGS.path_join(file)))
		files_by_process[values()[0]] = files_by_process.get(values()[0], 0) + 1
	expect(files_by_process.values(), [21, 21], "files of each instance")


func test_the_next_start_deletes_the_draft_of_a_killed_save_and_no_other_file() -> void:
	var others := ["/save.json.12.tmp", STAMP + ".json.tmp", "/notes.unfinished"]
	for file: String in others + [STAMP + ".json.0.tmp", STAMP + "_quit.json.123.tmp"]:
		write(RECORDINGS + file, "{")
	record(COUNTS_STEPS, {}, 3)
	expect(recordings().size(), others.size(), "files in %s" % [recordings()])
	expect(others.map(func(file): return read(RECORDINGS + file)), ["{", "{", "{"], "the others")


func test_with_keep_seconds_the_journal_stays_short_and_has_the_end() -> void:
	write("main.tscn", SCENE + "keep_seconds = 0.5\n")
	write_game(COUNTS_STEPS, {3: "key(KEY_A, true)", 190: "OS.kill(OS.get_process_id())"}, 999)
	godot(PLAY)
	expect(recordings().size(), 1, "journals")
	var journal := read(RECORDINGS.path_join(recordings()[0]))
	expect(journal.count('"step"') <= 90, true, "%d steps in the journal" % journal.count('"step"'))
	godot(["--headless", "--quit-after", "3"])
	keep_recording("_recovered.json")
	expect(values(), range(161, 190).map(func(n): return float(n)), "n")
	expect('"state":"held"' in read("run.json"), true, "the key that was held")
