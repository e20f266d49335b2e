extends "res://tests/docs/pages.gd"
## A project of its own, in which a test starts the engine and the addon's runner.

const ADDON := "addons/steady_input/"
const GameProcess := preload("res://addons/steady_input/runner/game_process.gd")
const GAME := "res://tests/replays/game"

var _project := DirAccess.create_temp("steady_input")


func _ready() -> void:
	var extension := ProjectSettings.globalize_path("res://" + ADDON + "steady_input.gdextension")
	write(".godot/extension_list.cfg", extension)
	var scripts := Array(DirAccess.get_files_at("res://" + ADDON + "runner"))
	for script in scripts.map(func(file): return "runner/" + file) + ["replay.gd"]:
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
	var execute := func(all): return OS.execute(OS.get_executable_path(), all, output, true)
	var code: int = _with_own_user_data(execute, arguments)
	return {"code": code, "output": output[0], "lines": Array(output[0].split("\n", false))}


## Starts the engine without waiting for it, and returns its process id.
func start_godot(arguments: Array) -> int:
	var start := func(all): return OS.create_process(OS.get_executable_path(), all)
	return _with_own_user_data(start, ["--quiet"] + arguments)


func replay(arguments: Array) -> Dictionary:
	return godot(["--headless", "-s", ADDON + "replay.gd", "--"] + arguments)


func expect_result(run: Dictionary, passed: int, failed: int) -> void:
	var wanted := ["%d passed, %d failed" % [passed, failed], int(failed > 0)]
	expect([run.lines[-1], run.code], wanted, "the last line and the exit code of " + run.output)


func expect_in(run: Dictionary, fragment: String) -> void:
	expect(fragment in run.output, true, '"%s" in %s' % [fragment, run.output])


# The game's user:// is then inside the project's folder, under .data.
func _with_own_user_data(run: Callable, arguments: Array) -> int:
	var variable := GameProcess.home_variable()
	var before := OS.get_environment(variable)
	OS.set_environment(variable, in_project(".data"))
	var result: int = run.call(["--path", in_project("")] + arguments)
	if before:
		OS.set_environment(variable, before)
	else:
		OS.unset_environment(variable)
	return result
