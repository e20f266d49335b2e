extends RefCounted
## Says more about a replay's first difference, and what may have caused it.

const GameSources := preload("game_sources.gd")

const THREADS := r"load_threaded_request|LoadThreadedRequest|\bThread\.new|WorkerThreadPool"
const POLLED_MOUSE := r"get_(global_|local_)?mouse_position"
## Habits that only a window serves, each with what it does.
const NEEDS_WINDOW: Dictionary[String, String] = {
	r"MOUSE_MODE_CAPTURED": "captures the mouse",
	r"frame_(post|pre)_draw": "waits for a drawn frame",
}
## Habits that no replay repeats, each with what to say about it. The commonest is first.
const UNREPEATABLE: Dictionary[String, String] = {
	r"user://":
	"uses saved files. Pass --user-data a folder with those that the tester started with, if any.",
	r"(?<![.\w])randomize\(\)":
	"calls randomize(). The numbers drawn right after that call differ. Godot 4 does not need it.",
	r"RandomNumberGenerator\.new":
	"makes a RandomNumberGenerator, which seeds itself from the clock. Set its seed to randi().",
	r"(?m)^var .*(?<![.\w])(rand[if]|pick_random\()":
	"draws a random number before the recording starts. Make that variable @onready.",
	r"Time\.get_(ticks|unix_time|datetime|time)": "reads the real clock. Add up delta instead.",
}

var _tree: SceneTree
var _run: RefCounted
var _sources: GameSources


func _init(tree: SceneTree, run: RefCounted, sources: GameSources) -> void:
	_tree = tree
	_run = run
	_sources = sources


## What is known about the first difference, which came in `step`.
func details(step: int, recorded: Variant, got: Variant) -> PackedStringArray:
	var inputs: PackedStringArray = _run.describe_inputs_before(step)
	var lines := PackedStringArray()
	lines.append("Input before it: " + ("; ".join(inputs) if inputs else "none"))
	var shift: int = _run.get_shift()
	if shift:
		var steps := "1 step" if absi(shift) == 1 else "%d steps" % absi(shift)
		lines.append("The recorded values came %s %s." % [steps, "late" if shift > 0 else "early"])
	elif _is_nearly(recorded, got):
		lines.append("Only the last digits differ, as they may on another system or Godot version.")
	return lines


## The likely causes, the likeliest first. Ask at the moment of the difference.
func causes() -> PackedStringArray:
	var found := PackedStringArray()
	if DisplayServer.get_name() == "headless":
		found.append_array(_window_causes())
	var facts: Dictionary = _run.get_facts()
	if not facts.exact:
		found.append(
			(
				"the recording is not exact, so it repeats no keys and no timing of _process. "
				+ "Turn on the recorder's exact, and record again."
			)
		)
	elif not facts.fixed_fps:
		found.append("it was recorded without --fixed-fps, so the timing of _process differs.")
	if facts.secret_typing:
		found.append("the tester typed into a secret field, and a recording leaves that out.")
	for pattern in UNREPEATABLE:
		if _sources.find(pattern):
			found.append("%s %s" % [_sources.find(pattern), UNREPEATABLE[pattern]])
	if facts.mouse_was_moving and _sources.find(POLLED_MOUSE):
		found.append(
			(
				_sources.find(POLLED_MOUSE)
				+ " asks the system where the moving mouse is. Read the position from mouse events."
			)
		)
	for index in found.size():
		found[index] = (
			("Likely cause, unless the game has changed: " if index == 0 else "Or: ") + found[index]
		)
	return found


func _window_causes() -> PackedStringArray:
	var habits := PackedStringArray()
	for pattern in NEEDS_WINDOW:
		if _sources.find(pattern):
			habits.append("%s %s" % [_sources.find(pattern), NEEDS_WINDOW[pattern]])
	for type: String in ["VisibleOnScreenNotifier2D", "VisibleOnScreenNotifier3D"]:
		for node in _tree.root.find_children("*", type, true, false).slice(0, 1):
			habits.append("%s asks what is on the screen" % node.get_path())
	for index in habits.size():
		habits[index] += ", which needs a window. Try --window."
	return habits


func _is_nearly(recorded: Variant, got: Variant) -> bool:
	if typeof(recorded) != typeof(got):
		return false
	if recorded is float:
		return is_equal_approx(recorded, got)
	var has_reals := [TYPE_VECTOR2, TYPE_VECTOR3, TYPE_TRANSFORM2D, TYPE_TRANSFORM3D, TYPE_BASIS]
	return typeof(recorded) in has_reals and recorded.is_equal_approx(got)
