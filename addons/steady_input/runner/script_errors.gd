extends Logger
## Keeps the game's errors. The engine only prints an error, and goes on.

var _errors: Array[Dictionary] = []
# The engine logs from any thread.
var _mutex := Mutex.new()


## The errors since the last call. Each has a `file`, a `line`, a `message` and `is_of_script`.
func take() -> Array[Dictionary]:
	_mutex.lock()
	var taken := _errors
	_errors = []
	_mutex.unlock()
	return taken


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	var error := {"file": file, "line": line, "message": rationale if rationale else code}
	error.is_of_script = error_type == ERROR_TYPE_SCRIPT
	_mutex.lock()
	_errors.append(error)
	_mutex.unlock()
