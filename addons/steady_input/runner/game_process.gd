extends RefCounted
## Starts the Godot process that replays one file, shows its output, and ends it if it freezes.

## What a replay waits for. waiting.rs explains the values.
enum Waiting { NEVER, FOR_LOADER, HURRIED, PATIENT }

const Options := preload("options.gd")
const Report := preload("report.gd")
const Verdict := preload("verdict.gd")

## The environment variable that tells play_one.gd what to do, as JSON.
const JOB_VARIABLE := "STEADY_INPUT_JOB"
## The files in the scratch folder by which play_one.gd reports.
const VERDICT_FILE := "verdict"
const PROGRESS_FILE := "progress"
const ACCEPTED_FILE := "accepted.json"
## How long a game may take to quit once it has written its verdict.
const QUIT_SECONDS := 5.0
const NEWLINE := 10

## The recording to play.
var file: String
var flags: PackedStringArray
## The folder that the game gets a copy of as `user://`.
var user_data: String
## The files that the last run got from there.
var user_files := PackedStringArray()
## Whether the game's errors and output are left out, as they have been shown before.
var is_quiet := false
## Whether the scene is made with other random numbers than in other runs.
var varies := false

var _options: Options
var _waiting := Waiting.HURRIED
var _run: RefCounted
## For each of the game's two pipes, the start of a line that has not ended yet.
var _unfinished: Dictionary[String, PackedByteArray] = {}


func _init(options: Options, path: String, run: RefCounted) -> void:
	_options = options
	_run = run
	file = ProjectSettings.globalize_path(path)
	flags = options.flags
	user_data = options.user_data


## The environment variable that moves `user://` to another folder.
static func home_variable() -> String:
	if OS.has_feature("windows"):
		return "APPDATA"
	return "HOME" if OS.has_feature("macos") else "XDG_DATA_HOME"


## Plays the file. If a scene or a watched node comes late or early, a slower run tells whether
## that depends on real time, as with a thread. If it does not, it is a difference.
func play() -> Verdict:
	var verdict := _play_once()
	if verdict.guesses and _waiting == Waiting.HURRIED:
		var hurried := verdict.guesses
		_waiting = Waiting.PATIENT
		verdict = _play_once()
		if verdict.guesses == hurried or verdict.waited_in_vain:
			_waiting = Waiting.FOR_LOADER
			verdict = _play_once()
	if verdict.waited_in_vain:
		# The frames that it waited have moved the game on, so this replay cannot say what differs.
		_waiting = Waiting.NEVER
		verdict = _play_once()
	return verdict


# Each run gets a fresh copy of the user data.
func _play_once() -> Verdict:
	var home: String = _run.get_scratch_folder().path_join("home")
	var real_home := OS.get_environment("HOME") if OS.has_feature("macos") else OS.get_data_dir()
	var target := home.path_join(OS.get_user_data_dir().trim_prefix(real_home))
	var copy: Dictionary = _run.fill_home(home, user_data, target)
	if copy.problem:
		return Verdict.failure(copy.problem)
	user_files = copy.files
	var process := _start(home)
	if process.is_empty():
		return Verdict.failure("Godot could not be started")
	var has_ended := _wait(process, home)
	if not has_ended:
		OS.kill(process.pid)
	_relay(process, true)
	var verdict := Verdict.read(home.path_join(VERDICT_FILE))
	if verdict:
		return verdict
	var step := _progress(home).get_slice(" ", 0)
	var place := "in or soon after step " + step if step else "before the first step"
	if not has_ended:
		var seconds := String.num(_options.timeout).trim_suffix(".0")
		return Verdict.failure("timeout: the game made no step for %s s, %s" % [seconds, place])
	verdict = Verdict.failure("the engine stopped before the end of the replay, " + place)
	verdict.details = ["The game crashed or could not start, or the temporary folder is full."]
	return verdict


func _start(home: String) -> Dictionary:
	var arguments := PackedStringArray(["--no-header", "--fixed-fps", str(_run.get_fps())])
	if not _options.has_window():
		# With OpenXR on and no headset, Windows would show a message box and wait for a click.
		arguments.append_array(["--xr-mode", "off"])
	arguments.append_array(_options.engine_options(_run.get_command_line()))
	if not _options.has_window():
		arguments.append("--headless")
	arguments.append_array(["--path", ProjectSettings.globalize_path("res://")])
	arguments.append_array(["-s", get_script().resource_path.get_base_dir() + "/play_one.gd"])
	var job := {
		"file": file,
		"scratch": _run.get_scratch_folder(),
		"home": home,
		"flags": flags,
		"tolerance": _options.tolerance,
		"waiting": _waiting,
		"varies": varies,
	}
	OS.set_environment(JOB_VARIABLE, JSON.stringify(job, "", true, true))
	var former_home := OS.get_environment(home_variable())
	OS.set_environment(home_variable(), home)
	# With pipes, because on Windows a process that is started any other way has no output.
	var process := OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	if former_home:
		OS.set_environment(home_variable(), former_home)
	else:
		OS.unset_environment(home_variable())
	return process


# Returns false if the game has frozen.
func _wait(process: Dictionary, home: String) -> bool:
	var progress := ""
	var progress_msec := Time.get_ticks_msec()
	while OS.is_process_running(process.pid):
		if not _relay(process, false):
			OS.delay_msec(10)
		var latest := _progress(home)
		if latest and latest != progress:
			progress = latest
			progress_msec = Time.get_ticks_msec()
		var is_quitting := FileAccess.file_exists(home.path_join(VERDICT_FILE))
		var limit := QUIT_SECONDS if is_quitting else _options.timeout
		if Time.get_ticks_msec() - progress_msec > limit * 1000.0:
			return false
	return true


func _progress(home: String) -> String:
	var progress := FileAccess.open(home.path_join(PROGRESS_FILE), FileAccess.READ)
	return progress.get_line() if progress else ""


# Prints the game's errors, and under --verbose its output. Returns whether there was any.
func _relay(process: Dictionary, is_last: bool) -> bool:
	var has_read := false
	for pipe: String in ["stdio", "stderr"]:
		var bytes: PackedByteArray = process[pipe].get_buffer(1 << 20)
		has_read = has_read or not bytes.is_empty()
		bytes = _unfinished.get(pipe, PackedByteArray()) + bytes
		var end := bytes.size() if is_last else bytes.rfind(NEWLINE) + 1
		_unfinished[pipe] = bytes.slice(end)
		if end == 0 or is_quiet or (pipe == "stdio" and not _options.is_verbose()):
			continue
		var text := bytes.slice(0, end).get_string_from_utf8().replace("\r\n", "\n")
		var lines := "\n".join(Array(text.trim_suffix("\n").split("\n")).map(Report.printable))
		if pipe == "stdio":
			print(lines)
		else:
			printerr(lines)
	return has_read
