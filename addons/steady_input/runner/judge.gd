extends RefCounted
## Follows one replay in the game's process, and decides whether it has passed.

const Diagnosis := preload("diagnosis.gd")
const ScriptErrors := preload("script_errors.gd")
const Verdict := preload("verdict.gd")

var _run: RefCounted
var _flags: PackedStringArray
var _errors: ScriptErrors
var _is_exact: bool
var _difference: Diagnosis
## The first script error that the recording did not have, and the first that it had.
var _new_error := ""
var _known_error := ""
var _is_finished := false


func _init(run: RefCounted, flags: PackedStringArray, errors: ScriptErrors) -> void:
	_run = run
	_flags = flags
	_errors = errors
	_is_exact = run.get_facts().exact


func follow(replayer: InputReplayer) -> void:
	replayer.desynced.connect(_on_desynced)
	replayer.finished.connect(_on_finished)


## Call it after each frame. It returns `null` while the replay must go on.
func end_frame() -> Verdict:
	_note_errors()
	if _is_finished:
		return final_verdict()
	if _run.has_waited_in_vain():
		var verdict := Verdict.failure("a scene or node that the replay waited for never came")
		verdict.waited_in_vain = true
		return verdict
	# A few more steps tell whether the recorded values only came early or late.
	var is_explained: bool = _difference and "--accept" not in _flags and _run.is_shift_known()
	return final_verdict() if (_new_error or is_explained) and "--show" not in _flags else null


## The verdict if the replay ends now.
func final_verdict() -> Verdict:
	_note_errors()
	var verdict := _decide()
	if _new_error and verdict.text != _new_error:
		verdict.details.append("Then came a " + _new_error)
	if _known_error:
		verdict.details.append("As in the recording, there was a " + _known_error)
	if verdict.passed and not verdict.has_new_values and _run.has_lost_errors():
		verdict.details.append("A recorded script error is gone. After --accept, it fails again.")
	verdict.details += _run.get_notes()
	return verdict


func _decide() -> Verdict:
	if _difference and "--accept" not in _flags:
		var verdict := Verdict.failure(_difference.text)
		verdict.differs = true
		verdict.details = _difference.details()
		verdict.causes = _difference.causes()
		return verdict
	if _new_error:
		return Verdict.failure(_new_error)
	if not _is_finished:
		return Verdict.failure("the game quit in step %d" % _run.get_step())
	var watched: Array = _run.get_watched()
	if not watched:
		return Verdict.failure("it watches nothing, so nothing was checked")
	# One recorder may watch the nodes of many scenes, and a tester need not visit them all.
	var unreached := watched.filter(func(entry: Dictionary) -> bool: return entry.is_unreached)
	if unreached.size() == watched.size():
		unreached.clear()
	var checked := watched.filter(func(entry: Dictionary) -> bool: return entry not in unreached)
	var result := _check_paths(checked)
	for entry: Dictionary in unreached:
		result.details.append("%s was not checked: neither run reached its node." % entry.path)
	return result


func _check_paths(watched: Array) -> Verdict:
	var new_paths := PackedStringArray()
	for entry: Dictionary in watched:
		if not entry.has_value:
			var advice := "so it checks nothing; correct that path in the file, or remove it"
			return Verdict.failure("%s never had a value, %s" % [entry.path, advice])
		if not entry.had_value:
			new_paths.append(entry.path)
	if "--accept" in _flags and (_difference or new_paths or _run.has_lost_errors()):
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
	verdict.has_new_values = true
	return verdict


func _note_errors() -> void:
	for error in _errors.take():
		if not _is_exact or not (error.is_of_script or _run.is_exception(error.message)):
			continue
		var step: int = maxi(0, _run.get_step() - 1)
		var values := [step, error.file, error.line, error.message.get_slice("\n", 0)]
		var text := "script error in step %d, at %s:%d: %s" % values
		if _run.note_error(error.file, error.message):
			_known_error = _known_error if _known_error else text
		elif not _new_error:
			_new_error = text


func _on_desynced(step: int, path: NodePath, recorded: Variant, got: Variant) -> void:
	# A difference that follows a script error is most likely its result.
	_note_errors()
	if not _new_error:
		_difference = Diagnosis.new(_run, step, path, recorded, got)


func _on_finished() -> void:
	_is_finished = true
