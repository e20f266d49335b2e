extends Logger
## Collects the engine's warnings and errors, and compares them with those that a test expects.

var _lines: Array[String] = []
## Script errors and panics, which no test may expect.
var _faults: Array[String] = []


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	var line := rationale if rationale else code
	if type == ERROR_TYPE_SCRIPT or line.containsn("panic"):
		_faults.append(line)
	else:
		_lines.append(line)


func _log_message(message: String, error: bool) -> void:
	if error:
		_lines.append(message.strip_edges())


## Empties the log, and returns how it differed from one line for each of the fragments.
func take_problems(fragments: Array[String]) -> Array[String]:
	var problems: Array[String] = []
	if _faults:
		problems.append(_faults[0].replace("\n", " "))
	for fragment in fragments:
		var found := _lines.filter(func(line: String) -> bool: return fragment in line).size()
		var wanted := fragments.count(fragment)
		if found != wanted:
			problems.append('%d logged lines contain "%s", wanted %d' % [found, fragment, wanted])
	for line in _lines:
		if not fragments.any(func(fragment: String) -> bool: return fragment in line):
			problems.append("unexpected in the log: " + line.replace("\n", " "))
			break
	_lines.clear()
	_faults.clear()
	return problems
