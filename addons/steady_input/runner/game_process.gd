extends RefCounted
## Starts the Godot process that replays one file, shows its output, and ends it if it freezes.

const Options := preload("options.gd")
const ScratchFolder := preload("scratch_folder.gd")
const Verdict := preload("verdict.gd")

## The environment variable that tells play_one.gd what to do, as JSON.
const JOB_VARIABLE := "STEADY_INPUT_JOB"
## The files in the scratch folder by which play_one.gd reports.
const VERDICT_FILE := "verdict"
const PROGRESS_FILE := "progress"
## How long a game may take to quit once it has written its verdict.
const QUIT_SECONDS := 5.0
const NEWLINE := 10

## Whether the replay may wait for a scene or node that a thread seems to be loading.
var waits_for_threads := true

var _options: Options
var _file: String
var _run: RefCounted
## For each of the game's two pipes, the start of a line that has not ended yet.
var _unfinished: Dictionary[String, PackedByteArray] = {}


func _init(options: Options, file: String, run: RefCounted) -> void:
	_options = options
	_file = ProjectSettings.globalize_path(file)
	_run = run


## Plays the file once, on a fresh copy of the user data.
func play() -> Verdict:
	var scratch := ScratchFolder.new(_options.user_data)
	if scratch.problem:
		return Verdict.failure(scratch.problem)
	var process := _start(scratch.path)
	if process.is_empty():
		return Verdict.failure("Godot could not be started")
	var has_ended := _wait(process, scratch.path)
	if not has_ended:
		OS.kill(process.pid)
	_relay(process, true)
	var verdict := Verdict.read(scratch.path.path_join(VERDICT_FILE))
	if verdict:
		return verdict
	var step := _progress(scratch.path).get_slice(" ", 0)
	var place := "in or soon after step " + step if step else "before the first step"
	if not has_ended:
		var seconds := String.num(_options.timeout).trim_suffix(".0")
		return Verdict.failure("timeout: the game made no step for %s s, %s" % [seconds, place])
	verdict = Verdict.failure("the engine stopped before the end of the replay, " + place)
	verdict.details = ["The game crashed or could not start, or the temporary folder is full."]
	return verdict


func _start(scratch: String) -> Dictionary:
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
		"file": _file, "scratch": scratch, "flags": _options.flags, "waits": waits_for_threads
	}
	OS.set_environment(JOB_VARIABLE, JSON.stringify(job))
	var home_variable := ScratchFolder.home_variable()
	var home := OS.get_environment(home_variable)
	OS.set_environment(home_variable, scratch)
	# With pipes, because on Windows a process that is started any other way has no output.
	var process := OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	if home:
		OS.set_environment(home_variable, home)
	else:
		OS.unset_environment(home_variable)
	return process


# Returns false if the game has frozen.
func _wait(process: Dictionary, scratch: String) -> bool:
	var progress := ""
	var progress_msec := Time.get_ticks_msec()
	while OS.is_process_running(process.pid):
		if not _relay(process, false):
			OS.delay_msec(10)
		var latest := _progress(scratch)
		if latest and latest != progress:
			progress = latest
			progress_msec = Time.get_ticks_msec()
		var is_quitting := FileAccess.file_exists(scratch.path_join(VERDICT_FILE))
		var limit := QUIT_SECONDS if is_quitting else _options.timeout
		if Time.get_ticks_msec() - progress_msec > limit * 1000.0:
			return false
	return true


func _progress(scratch: String) -> String:
	var file := FileAccess.open(scratch.path_join(PROGRESS_FILE), FileAccess.READ)
	return file.get_line() if file else ""


# Prints the game's errors, and under --verbose its output. Returns whether there was any.
func _relay(process: Dictionary, is_last: bool) -> bool:
	var has_read := false
	for pipe: String in ["stdio", "stderr"]:
		var bytes: PackedByteArray = process[pipe].get_buffer(1 << 20)
		has_read = has_read or not bytes.is_empty()
		bytes = _unfinished.get(pipe, PackedByteArray()) + bytes
		var end := bytes.size() if is_last else bytes.rfind(NEWLINE) + 1
		_unfinished[pipe] = bytes.slice(end)
		if end == 0 or (pipe == "stdio" and not _options.is_verbose()):
			continue
		var lines := bytes.slice(0, end).get_string_from_utf8().replace("\r", "").trim_suffix("\n")
		if pipe == "stdio":
			print(lines)
		else:
			printerr(lines)
	return has_read
