extends RefCounted
## Follows one replay in the game's process, and decides whether it has passed.

const Diagnosis := preload("diagnosis.gd")
const GameSources := preload("game_sources.gd")
const ScriptErrors := preload("script_errors.gd")
const Verdict := preload("verdict.gd")

var _run: RefCounted
var _flags: PackedStringArray
var _sources: GameSources
var _diagnosis: Diagnosis
var _errors: ScriptErrors
var _is_exact: bool
## The names that the root's children have had: the autoloads, and the scenes that the game reached.
var _top_names: Dictionary[String, bool] = {}
## The first difference: its `step`, `text`, `recorded` and `got` values, and likely `causes`.
var _difference := {}
var _script_error := ""
var _is_finished := false


func _init(
	tree: SceneTree,
	run: RefCounted,
	flags: PackedStringArray,
	sources: GameSources,
	errors: ScriptErrors
) -> void:
	_run = run
	_flags = flags
	_sources = sources
	_errors = errors
	_diagnosis = Diagnosis.new(tree, run, sources)
	_is_exact = run.get_facts().exact
	tree.root.child_entered_tree.connect(_on_top_node_entered)


func follow(replayer: InputReplayer) -> void:
	replayer.desynced.connect(_on_desynced)
	replayer.finished.connect(_on_finished)


## Call it after each frame. It returns `null` while the replay must go on.
func end_frame() -> Verdict:
	_note_script_error()
	if _is_finished:
		return final_verdict()
	if _run.has_waited_in_vain():
		var verdict := Verdict.failure("a scene or node that the replay waited for never came")
		verdict.waited_in_vain = true
		return verdict
	# A few more steps tell whether the recorded values only came early or late.
	var is_explained: bool = _difference and "--accept" not in _flags and _run.is_shift_known()
	return final_verdict() if (_script_error or is_explained) and "--show" not in _flags else null


## The verdict if the replay ends now.
func final_verdict() -> Verdict:
	_note_script_error()
	var verdict := _decide()
	if not verdict.passed and _script_error and verdict.text != _script_error:
		verdict.details.append("Then came a " + _script_error)
	verdict.details += _run.get_notes()
	if _difference:
		verdict.causes = _difference.causes
	return verdict


func _decide() -> Verdict:
	if _difference and "--accept" not in _flags:
		var verdict := Verdict.failure(_difference.text)
		verdict.details = _diagnosis.details(
			_difference.step, _difference.recorded, _difference.got
		)
		return verdict
	if _script_error:
		return Verdict.failure(_script_error)
	if not _is_finished:
		return Verdict.failure("the game quit in step %d" % _run.get_step())
	var watched: Array = _run.get_watched()
	if not watched:
		return Verdict.failure("it watches nothing, so nothing was checked")
	var unreached := watched.filter(_is_in_unreached_scene)
	if unreached.size() == watched.size():
		unreached.clear()
	var checked := watched.filter(func(entry: Dictionary) -> bool: return entry not in unreached)
	var result := _check_paths(checked)
	for entry: Dictionary in unreached:
		result.details.append("%s was not checked: the play never reached its scene." % entry.path)
	return result


func _check_paths(watched: Array) -> Verdict:
	var new_paths := PackedStringArray()
	for entry: Dictionary in watched:
		if not entry.has_value:
			var advice := "so it checks nothing; correct that path in the file, or remove it"
			return Verdict.failure("%s never had a value, %s" % [entry.path, advice])
		if not entry.had_value:
			new_paths.append(entry.path)
	if "--accept" in _flags and (_difference or new_paths):
		return _accept(watched)
	if new_paths:
		return Verdict.failure("%s has no values yet; --accept writes them" % new_paths[0])
	return Verdict.success("in sync for %d steps" % _run.get_step())


func _accept(watched: Array) -> Verdict:
	for entry: Dictionary in watched:
		if entry.stopped_changing and "--force" not in _flags:
			var refusal := Verdict.failure(
				"%s used to change and no longer does, so nothing was accepted" % entry.path
			)
			refusal.details = ["The play may no longer happen. If that is intended, add --force."]
			return refusal
	var change: String = ", from " + _difference.text if _difference else ""
	var verdict := Verdict.success("accepted new values" + change)
	verdict.new_text = _run.get_accepted_text()
	verdict.causes = _diagnosis.causes()
	return verdict


# One recorder may watch the nodes of many scenes, and a tester need not visit them all.
func _is_in_unreached_scene(entry: Dictionary) -> bool:
	var top_name: String = entry.path.get_slice(":", 0).get_slice("/", 2)
	return not entry.had_value and top_name not in _top_names and _sources.has_scene_named(top_name)


func _note_script_error() -> void:
	if _is_exact and not _script_error and _errors.first():
		var step: int = maxi(0, _run.get_step() - 1)
		_script_error = "script error in step %d, at %s" % [step, _errors.first()]


func _on_top_node_entered(node: Node) -> void:
	_top_names[node.name] = true


func _on_desynced(step: int, path: NodePath, recorded: Variant, got: Variant) -> void:
	# A difference that follows a script error is most likely its result.
	_note_script_error()
	if _script_error:
		return
	var values := [step, path, var_to_str(recorded), var_to_str(got)]
	_difference = {
		"step": step,
		"text": "step %d, %s: recorded %s, got %s" % values,
		"recorded": recorded,
		"got": got,
		"causes": _diagnosis.causes(),
	}


func _on_finished() -> void:
	_is_finished = true
