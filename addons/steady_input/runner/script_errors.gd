extends Logger
## Keeps the game's first script error. The engine only prints such an error, and goes on.

var _first := ""
# The engine logs from any thread.
var _mutex := Mutex.new()


## The error and its place, or nothing.
func first() -> String:
	_mutex.lock()
	var text := _first
	_mutex.unlock()
	return text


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
	_mutex.lock()
	if error_type == ERROR_TYPE_SCRIPT and not _first:
		_first = "%s:%d: %s" % [file, line, rationale if rationale else code]
	_mutex.unlock()
