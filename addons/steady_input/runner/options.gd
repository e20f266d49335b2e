extends RefCounted
## The runner's command line.

const USAGE := """Usage: godot --headless [ENGINE_OPTION...] -s %s -- FILE_OR_FOLDER... [OPTION...]
  --accept           Writes the values that the game gives now into the files.
  --force            Lets --accept write a watched value that no longer changes.
  --show             Plays in a window, in real time, with an InputTimeline.
  --window           Plays in a window, at full speed.
  --tolerance NUMBER Takes floats as equal within that, absolute or relative. The default is 0.0001.
  --junit FILE       Also writes the results as JUnit XML.
  --timeout SECONDS  Fails a file whose game makes no step for that long. The default is 30.
  --user-data DIR    Starts the game with a copy of DIR as user://.
  --verbose          Shows what the game prints."""
const FLAGS: PackedStringArray = ["--accept", "--force", "--show", "--window", "--verbose"]
const VALUE_OPTIONS: PackedStringArray = ["--junit", "--timeout", "--tolerance", "--user-data"]
## Engine options that may also stand after `--`. Each takes a value.
const ENGINE_OPTIONS: PackedStringArray = [
	"--audio-driver",
	"--display-driver",
	"--gpu-index",
	"--language",
	"--position",
	"--rendering-driver",
	"--rendering-method",
	"--resolution",
	"--screen",
	"--text-driver",
	"--xr-mode",
]
## The engine options that are not handed on to the game, each with its number of values.
const RUNNER_ONLY: Dictionary[String, int] = {
	"--fixed-fps": 1,
	"--headless": 0,
	"--log-file": 1,
	"--path": 1,
	"--quit": 0,
	"--quit-after": 1,
	"--script": 1,
	"-s": 1,
}

var paths := PackedStringArray()
var flags := PackedStringArray()
var timeout := 30.0
var tolerance := 0.0001
## The file for the JUnit report, or nothing.
var junit := ""
## The folder that the game gets a copy of as `user://`.
var user_data := OS.get_user_data_dir()
## What is wrong with the command, or nothing.
var mistake := ""

var _engine_options := PackedStringArray()


func _init(arguments: Array) -> void:
	while arguments and not mistake:
		var argument: String = arguments.pop_front()
		if argument in FLAGS:
			flags.append(argument)
		elif argument in VALUE_OPTIONS or argument in ENGINE_OPTIONS:
			mistake = _take_value(argument, arguments.pop_front() if arguments else "")
		elif argument.begins_with("--"):
			mistake = "There is no option %s. Options of the engine go before `--`." % argument
		else:
			paths.append(argument)
	if mistake:
		return
	if not paths:
		mistake = "Name a recording or a folder of them, after `--`."
	elif "--force" in flags and "--accept" not in flags:
		mistake = "--force needs --accept."


func has_window() -> bool:
	return "--window" in flags or "--show" in flags


func is_verbose() -> bool:
	return "--verbose" in flags or OS.is_stdout_verbose()


## The engine options for the game, given the runner's own whole `command_line`.
func engine_options(command_line: Array) -> PackedStringArray:
	var options := PackedStringArray()
	var rest := command_line.slice(1)
	while rest and rest[0] not in ["--", "++"]:
		var argument: String = rest.pop_front()
		if argument in RUNNER_ONLY:
			rest = rest.slice(RUNNER_ONLY[argument])
		else:
			options.append(argument)
	return options + _engine_options


func _take_value(option: String, value: String) -> String:
	if not value or value.begins_with("--"):
		return "%s needs a value." % option
	match option:
		"--timeout":
			timeout = value.to_float()
			if not value.is_valid_float() or timeout <= 0.0:
				return "--timeout needs a number of seconds above 0, not %s." % value
		"--tolerance":
			tolerance = value.to_float()
			if not value.is_valid_float() or tolerance < 0.0 or not is_finite(tolerance):
				return "--tolerance needs a number of 0 or more, not %s." % value
		"--junit":
			junit = value
		"--user-data":
			user_data = ProjectSettings.globalize_path(value)
			if not DirAccess.dir_exists_absolute(user_data):
				return "--user-data needs a folder, and there is none at %s." % value
		_:
			_engine_options.append_array([option, value])
	return ""
