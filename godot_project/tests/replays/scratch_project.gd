extends "res://tests/docs/pages.gd"
## A project of its own, in which a test starts the engine and the addon's runner.

const ADDON := "addons/steady_input/"
const GAME := "res://tests/replays/game"

var _project := DirAccess.create_temp("steady_input")


func _ready() -> void:
	var extension := ProjectSettings.globalize_path("res://" + ADDON + "steady_input.gdextension")
	write(".godot/extension_list.cfg", extension)
	for script in ["replay.gd", "runner/play_one.gd"]:
		write(ADDON + script, FileAccess.get_file_as_string("res://" + ADDON + script))


func _exit_tree() -> void:
	OS.unset_environment("GAME_CHANGE")


## Fills the project with the game in tests/replays/game.
func copy_game() -> void:
	for file in DirAccess.get_files_at(GAME):
		write(file.trim_suffix(".txt"), FileAccess.get_file_as_string(GAME.path_join(file)))


func in_project(file: String) -> String:
	return _project.get_current_dir().path_join(file)


func write(file: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(in_project(file).get_base_dir())
	FileAccess.open(in_project(file), FileAccess.WRITE).store_string(text)


func read(file: String) -> String:
	return FileAccess.get_file_as_string(in_project(file))


## Returns the exit `code`, the `output` and its `lines`.
func godot(arguments: Array) -> Dictionary:
	var output := []
	var code := OS.execute(
		OS.get_executable_path(), ["--path", in_project("")] + arguments, output, true
	)
	return {"code": code, "output": output[0], "lines": Array(output[0].split("\n", false))}


func replay(arguments: Array) -> Dictionary:
	return godot(["--headless", "-s", ADDON + "replay.gd", "--"] + arguments)


func expect_result(run: Dictionary, passed: int, failed: int) -> void:
	var wanted := ["%d passed, %d failed" % [passed, failed], int(failed > 0)]
	expect([run.lines[-1], run.code], wanted, "the last line and the exit code of " + run.output)


func expect_in(run: Dictionary, fragment: String) -> void:
	expect(fragment in run.output, true, '"%s" in %s' % [fragment, run.output])
