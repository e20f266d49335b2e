extends "scratch_project.gd"
## What the runner prints and returns, and how it takes new values.

## The tester's whole play at 30 fps. It is also the fixture of format 2.
const FIXTURE := "res://tests/nodes/fixtures/format_2.json"

var _text := FileAccess.get_file_as_string(FIXTURE)


func _ready() -> void:
	super()
	copy_game()
	write("run.json", _text)


func test_a_changed_game_fails_with_its_first_step_and_both_values() -> void:
	expect_result(replay(["run.json"]), 1, 0)
	OS.set_environment("GAME_CHANGE", "jump")
	var run := replay(["run.json"])
	expect_result(run, 0, 1)
	expect_in(run, "FAIL run.json: step 13, /root/Level/Player:position: recorded Vector2(")
	expect_in(run, ", got Vector2(")
	expect(read("run.json"), _text, "the file")


func test_a_longer_hit_stop_is_caught_whether_steps_or_a_timer_end_it() -> void:
	for change in ["hit", "timed_hit"]:
		OS.set_environment("GAME_CHANGE", change)
		expect_result(replay(["run.json"]), 0, 1)


func test_accept_takes_the_new_values_and_changes_nothing_else() -> void:
	OS.set_environment("GAME_CHANGE", "jump")
	expect_in(replay(["run.json", "--accept"]), "ok run.json: accepted new values, from step 13")
	expect_result(replay(["run.json"]), 1, 0)
	var saved := _text.replace('"format": 2', '"format": 4')
	saved = RegEx.create_from_string(r'"seed": (\d+)').sub(saved, '"seed": "$1"')
	expect(read("run.json").get_slice('"watched"', 0), saved.get_slice('"watched"', 0), "the rest")
	OS.unset_environment("GAME_CHANGE")
	expect_result(replay(["--accept", "run.json"]), 1, 0)
	expect(read("run.json"), saved, "the file once the change is undone")


func test_a_path_that_is_added_by_hand_gets_its_values_from_accept() -> void:
	write("run.json", _with({"watched": [{"path": "/root/Game:tally:deaths"}]}))
	expect_in(replay(["run.json"]), "FAIL run.json: /root/Game:tally:deaths has no values yet")
	expect_result(replay(["run.json", "--accept"]), 1, 0)
	expect_result(replay(["run.json"]), 1, 0)


func test_accept_refuses_to_make_a_check_empty() -> void:
	write("run.json", _text.replace("/root/Level/Player", "/root/Level/Hero"))
	var before := read("run.json")
	var run := replay(["run.json", "--accept"])
	expect_result(run, 0, 1)
	expect_in(run, "/root/Level/Hero:position never had a value")
	expect(read("run.json"), before, "the file")


func test_each_file_of_a_folder_gets_a_line_and_only_a_checked_one_passes() -> void:
	var failures := {
		"it watches nothing, so": _with({"watched": []}),
		"it watches nothing, and names no scene":
		FileAccess.get_file_as_string(FIXTURE.replace("2", "1")),
		"it names no scene": _with({"scene": null}),
		"its scene res://gone.tscn is not in": _with({"scene": "res://gone.tscn"}),
		'it cannot be loaded: its scene "user://level.tscn"': _with({"scene": "user://level.tscn"}),
		'it cannot be loaded: its scene "res://game.gd"': _with({"scene": "res://game.gd"}),
		"it cannot be loaded: it is truncated": _text.left(500),
		'its action "leap"': _text.replace('"jump"', '"leap"'),
	}
	for i in failures.size():
		write("all/%d.json" % i, failures.values()[i])
	write("all/é $x/100%20 'good'.JSON", char(0xFEFF) + _text.replace("\n", "\r\n"))
	write("all/notes.txt", "")
	write("empty/notes.txt", "")
	var run := replay(["all", "empty", "missing.json"])
	expect_result(run, 1, failures.size() + 2)
	for i in failures.size():
		expect_in(run, "FAIL all/%d.json: %s" % [i, failures.keys()[i]])
	expect_in(run, "FAIL empty: it has no .json files")
	expect_in(run, "FAIL missing.json: it cannot be loaded")


func test_without_its_frames_this_game_is_told_to_be_out_of_sync() -> void:
	write(
		"run.json", _with({"schedule": {}, "watched": JSON.parse_string(_text).watched.slice(0, 1)})
	)
	expect_in(replay(["run.json"]), "FAIL run.json: step ")


func test_a_game_that_quits_fails() -> void:
	OS.set_environment("GAME_CHANGE", "quit")
	var run := replay(["run.json", "--accept"])
	expect_result(run, 0, 1)
	expect_in(run, "the game quit")
	expect(read("run.json"), _text, "the file")


func test_a_mistaken_command_says_how_to_use_it() -> void:
	for row in [[[], "Name a recording"], [["run.json", "--acept"], "no option --acept"]]:
		var run := replay(row[0])
		expect(run.code, 2, "the exit code")
		expect_in(run, row[1])
	write(".godot/extension_list.cfg", "")
	expect_in(replay(["run.json"]), "--import")


func _with(fields: Dictionary) -> String:
	return JSON.stringify(fields.merged(JSON.parse_string(_text)), "", false, true)
