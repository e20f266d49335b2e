extends SceneTree
## Replays recordings, and checks what they watch. Run it in the project's folder:
##
##     godot --headless -s addons/steady_input/replay.gd -- FILE_OR_FOLDER... [--accept] [--show]
##
## Each file plays in a Godot of its own, so that none finds autoloads as another left them.

const USAGE := """Usage: godot --headless -s %s -- FILE_OR_FOLDER... [--accept] [--show]
  --accept  Writes the values that the game gives now into the files.
  --show    Plays in a window, in real time, with an InputTimeline."""
const FLAGS: PackedStringArray = ["--accept", "--show"]
const USAGE_ERROR := 2

var _script_path: String = get_script().resource_path
var _flags := PackedStringArray()
var _passed := 0
var _failed := 0


func _initialize() -> void:
	var paths := PackedStringArray()
	for argument in OS.get_cmdline_user_args():
		(_flags if argument.begins_with("--") else paths).append(argument)
	var mistake := _mistake(paths)
	if mistake:
		printerr(mistake, "\n", USAGE % _script_path.trim_prefix("res://"))
		quit(USAGE_ERROR)
		return
	for path in paths:
		var files := _recordings_in(path) if DirAccess.dir_exists_absolute(path) else [path]
		if files.is_empty():
			_report(path, {"passed": false, "text": "it has no .json files"})
		for file: String in files:
			_report(file, _replay(file))
	print("%d passed, %d failed" % [_passed, _failed])
	quit(1 if _failed else 0)


func _mistake(paths: PackedStringArray) -> String:
	for flag in _flags:
		if flag not in FLAGS:
			return "There is no option %s." % flag
	if not ClassDB.class_exists(&"SteadyInputRun"):
		return "Steady Input is not loaded. In a fresh checkout, run `godot --headless --import` first."
	return "" if paths else "Name a recording or a folder of them, after `--`."


func _recordings_in(folder: String) -> Array:
	var files := []
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() == "json":
			files.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		files += _recordings_in(folder.path_join(child))
	return files


## Returns whether the file `passed`, and a `text` that says how.
func _replay(file: String) -> Dictionary:
	# By name, so that this script still compiles where the extension is not loaded.
	var run: RefCounted = ClassDB.instantiate(&"SteadyInputRun")
	var problem: String = run.open(file)
	if problem:
		return {"passed": false, "text": problem}
	var scratch := DirAccess.create_temp("steady_input_%d" % OS.get_process_id())
	var verdict_path := scratch.get_current_dir().path_join("verdict")
	var arguments := PackedStringArray(["--quiet", "--fixed-fps", str(run.get_fps())])
	if "--show" not in _flags:
		arguments.append("--headless")
	arguments.append_array(["--path", ProjectSettings.globalize_path("res://")])
	arguments.append_array(["-s", _script_path.get_base_dir().path_join("runner/play_one.gd")])
	# The engine reads "%20" in an argument as a space.
	arguments.append_array(["--", file.to_utf8_buffer().hex_encode(), verdict_path])
	var process := OS.create_process(OS.get_executable_path(), arguments + _flags)
	while OS.is_process_running(process):
		OS.delay_msec(10)
	if not FileAccess.file_exists(verdict_path):
		return {"passed": false, "text": "the engine stopped before the end of the replay"}
	return JSON.parse_string(FileAccess.get_file_as_string(verdict_path))


func _report(path: String, verdict: Dictionary) -> void:
	var text: String = verdict.text
	print("%s %s: %s" % ["ok" if verdict.passed else "FAIL", path, text.replace("\n", " ")])
	if verdict.passed:
		_passed += 1
	else:
		_failed += 1
