extends SceneTree
## The runner: replays recordings, and checks what they watch. Run it in the project's folder:
##
##     godot --headless -s addons/steady_input/replay.gd -- FILE_OR_FOLDER... [OPTION...]
##
## Each file plays in a Godot process of its own, so that no replay affects the next.

const GameProcess := preload("runner/game_process.gd")
const Options := preload("runner/options.gd")
const Verdict := preload("runner/verdict.gd")

const FAILURE := 1
const USAGE_ERROR := 2
const NOT_LOADED := """Steady Input is not loaded.
In a fresh checkout, run `godot --headless --import` first."""

var _options := Options.new(OS.get_cmdline_user_args())


# The engine makes the autoloads after this. Here they would reach the developer's own saved files.
func _init() -> void:
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("autoload/"):
			ProjectSettings.set_setting(setting.name, null)


func _initialize() -> void:
	# The exit code is a failure until every file has passed, so that no error can end in a 0.
	quit(FAILURE)
	var mistake := _options.mistake
	if not ClassDB.class_exists(&"InputReplayer"):
		mistake = NOT_LOADED
	if mistake:
		printerr(mistake, "\n", Options.USAGE % get_script().resource_path.trim_prefix("res://"))
		quit(USAGE_ERROR)
		return
	var files := PackedStringArray()
	for path in _options.paths:
		var found := _recordings_in(path)
		files.append_array(found if found else PackedStringArray([path]))
	var passed := 0
	for file in files:
		var verdict := _check(file)
		if verdict == null:
			verdict = Verdict.failure("the runner itself failed, with the error above")
		verdict.print_for(file)
		passed += int(verdict.passed)
	print("%d passed, %d failed" % [passed, files.size() - passed])
	if passed == files.size():
		quit(0)


func _recordings_in(folder: String) -> PackedStringArray:
	var files := PackedStringArray()
	if not DirAccess.dir_exists_absolute(folder):
		return files
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() == "json":
			files.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		files += _recordings_in(folder.path_join(child))
	return files


func _check(file: String) -> Verdict:
	if DirAccess.dir_exists_absolute(file):
		return Verdict.failure("it has no .json files")
	# By name, so that this script still compiles where the extension is not loaded.
	var run: RefCounted = ClassDB.class_call_static(&"InputReplayer", &"_new_run")
	var problem: String = run.open(file)
	if problem:
		return Verdict.failure(problem)
	var game := GameProcess.new(_options, file, run)
	var verdict := game.play()
	if verdict.waited_in_vain:
		# The frames that it waited have moved the game on, so this replay cannot say what differs.
		game.waits_for_threads = false
		verdict = game.play()
	if not verdict.new_text:
		return verdict
	var second := game.play()
	if second.new_text != verdict.new_text:
		return _disagreement(verdict, second)
	problem = run.replace(file, verdict.new_text)
	return Verdict.failure(problem) if problem else verdict


func _disagreement(first: Verdict, second: Verdict) -> Verdict:
	var verdict := Verdict.failure("two runs gave different values, so nothing was accepted")
	verdict.details = ["The first run: " + first.text, "The second run: " + second.text]
	verdict.details += first.causes
	return verdict
