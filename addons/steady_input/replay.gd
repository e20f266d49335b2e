extends SceneTree
## The runner: replays recordings, and checks what they watch. Run it in the project's folder:
##
##     godot --headless -s addons/steady_input/replay.gd -- FILE_OR_FOLDER... [OPTION...]
##
## Each file plays in a Godot process of its own, so that no replay affects the next.

const GameProcess := preload("runner/game_process.gd")
const Options := preload("runner/options.gd")
const Report := preload("runner/report.gd")
const Verdict := preload("runner/verdict.gd")

const FAILURE := 1
const USAGE_ERROR := 2
const NOT_LOADED := (
	"Steady Input is not loaded. " + "In a fresh checkout, run `godot --headless --import` first."
)
const NOT_REPEATED := (
	"Look for the real clock, a RandomNumberGenerator without a seed, and random numbers that are "
	+ "drawn right after randomize(), or by a variable of the first scene that is not @onready."
)
## The folders of `user://` that the engine fills by itself.
const ENGINE_FOLDERS: PackedStringArray = ["logs", "objectdb_snapshots", "shader_cache", "vulkan"]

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
		printerr(Report.printable(mistake))
		printerr(Options.USAGE % get_script().resource_path.trim_prefix("res://"))
		quit(USAGE_ERROR)
		return
	var files := PackedStringArray()
	for path in _options.paths:
		var found := _recordings_in(path)
		files.append_array(found if found else PackedStringArray([path]))
	var report := Report.new()
	for file in files:
		var start := Time.get_ticks_msec()
		var verdict := _check(file)
		if verdict == null:
			verdict = Verdict.failure("the runner itself failed, with the error above")
		report.add(file, verdict, (Time.get_ticks_msec() - start) / 1000.0)
	print("%d passed, %d failed" % [report.passed, report.failed])
	if _options.junit and not report.write_junit(_options.junit):
		printerr(Report.printable("The JUnit report cannot be written to " + _options.junit))
	elif report.passed == files.size():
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
	problem = problem if problem else run.make_scratch_folder()
	if problem:
		return Verdict.failure(problem)
	var game := GameProcess.new(_options, file, run)
	var verdict := game.play()
	game.is_quiet = true
	if verdict.has_new_values:
		return _accept(file, run, game, verdict)
	if verdict.differs and "--show" not in _options.flags:
		verdict.causes = _causes_from_more_runs(run, game, verdict) + verdict.causes
	for cause in verdict.causes:
		verdict.details.append("Likely cause: " + cause)
	if verdict.differs and not verdict.causes and not _options.has_window():
		verdict.details.append("If the game has not changed, it may need a window: try --window.")
	return verdict


# The new values are kept only if a second run gives them too.
func _accept(file: String, run: RefCounted, game: GameProcess, verdict: Verdict) -> Verdict:
	game.file = run.get_scratch_folder().path_join(GameProcess.ACCEPTED_FILE)
	game.flags = Array(game.flags).filter(func(flag: String) -> bool: return flag != "--accept")
	var second := game.play()
	if not second.passed:
		var refusal := Verdict.failure("two runs gave different values, so nothing was accepted")
		refusal.details = ["The second run, against the first: " + second.text, NOT_REPEATED]
		return refusal
	var problem: String = run.replace(file, game.file)
	return Verdict.failure(problem) if problem else verdict


func _causes_from_more_runs(
	run: RefCounted, game: GameProcess, first: Verdict
) -> PackedStringArray:
	game.varies = true
	var second := game.play()
	if second.text != first.text:
		return [
			"the game does not repeat itself. A second run: %s. %s" % [second.text, NOT_REPEATED]
		]
	var saved_files := Array(game.user_files).filter(_is_the_games)
	game.user_data = run.get_scratch_folder().path_join("nothing")
	if not saved_files or game.play().text == first.text:
		return []
	var cause := "the result is another without the files of user://, such as user://%s. "
	cause += "Pass --user-data a folder with those that the tester started with, if any."
	return [cause % ", user://".join(saved_files.slice(0, 5))]


func _is_the_games(user_file: String) -> bool:
	return user_file.replace("\\", "/").get_slice("/", 0) not in ENGINE_FOLDERS
