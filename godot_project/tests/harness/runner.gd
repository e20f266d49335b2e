extends SceneTree
## Runs each test_* method of one case file on a fresh stage.
##
## To run one file by hand, after `cargo xtask test` has once put the addon into the project:
##
##     godot --headless --path godot_project --fixed-fps 60 -s tests/harness/runner.gd \
##         -- res://tests/nodes/input_buffer.gd [PART_OF_A_TEST_NAME]
##
## It prints "run NAME" before each test, "ok NAME" or "FAIL NAME: why" after it, and "done" last.

const ErrorLog := preload("error_log.gd")
const Settings := preload("settings.gd")
const Stage := preload("stage.gd")

var _log := ErrorLog.new()
var _settings: Settings


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var cases: GDScript = load(arguments[0]) if arguments else null
	if cases == null or not cases.can_instantiate():
		push_error("Give a case file that loads, after `--`. Got: %s" % arguments)
		quit(1)
		return
	# A headless root window takes a size only after two frames.
	await process_frame
	await process_frame
	_settings = Settings.new(root)
	var filter := arguments[1] if arguments.size() > 1 else ""
	var failed := false
	OS.add_logger(_log)
	for method in cases.get_script_method_list():
		var test: String = method.name
		if test.begins_with("test_") and (filter.is_empty() or filter in test):
			var title := test.trim_prefix("test_")
			print("run ", title)
			var problems := await _run(cases, test)
			print("FAIL %s: %s" % [title, "; ".join(problems)] if problems else "ok " + title)
			failed = failed or not problems.is_empty()
	OS.remove_logger(_log)
	print("done")
	quit(int(failed))


## Returns what went wrong in one test, its clean-up included.
func _run(cases: GDScript, test: String) -> Array[String]:
	_settings.use_stage()
	# Delivers the releases of the test before, and lets Input's "just pressed" states lapse.
	for i in 8:
		await process_frame
	var autoloads := root.get_children()
	var stage: Stage = cases.new()
	stage.settings = _settings
	root.add_child(stage)
	await process_frame
	await stage.call(test)

	var failures := stage.failures
	var expected_lines := stage.expected_lines
	if stage.checks == 0:
		failures.append("nothing was checked")
	stage.let_go()
	# The test may have been resumed by a signal of a node that is about to be freed.
	await process_frame
	for node in root.get_children():
		if node not in autoloads:
			node.free()
	return _log.take_problems(expected_lines) + failures
