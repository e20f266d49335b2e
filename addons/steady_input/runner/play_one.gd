extends SceneTree
## Starts the game in a recording's scene, replays it, and writes a verdict for replay.gd.

var _arguments := OS.get_cmdline_user_args()
var _file := _arguments[0].hex_decode().get_string_from_utf8()
var _accepts := "--accept" in _arguments
var _shows := "--show" in _arguments
var _run := SteadyInputRun.new()
var _replayer := InputReplayer.new()
var _frame_hook := FrameHook.new()
var _difference := ""
var _has_verdict := false
var _start_usec := 0


## The engine calls XR interfaces after it has read a frame's clock and before any physics. No other
## hook lies there, and it is where the game must get its own clock back.
class FrameHook:
	extends XRInterfaceExtension
	signal frame_began

	func _get_name() -> StringName:
		return &"Steady Input"

	func _is_initialized() -> bool:
		return true

	func _process() -> void:
		frame_began.emit()


func _initialize() -> void:
	_replayer.name = "SteadyInputReplayer"
	_replayer.process_mode = Node.PROCESS_MODE_ALWAYS
	_replayer.desynced.connect(_on_desynced)
	_replayer.finished.connect(_on_finished)
	root.add_child(_replayer, false, Node.INTERNAL_MODE_FRONT)
	var problem := _run.open(_file)
	var scene: PackedScene = null if problem else load(_run.get_scene())
	if scene == null:
		_conclude(false, problem if problem else "its scene %s does not load" % _run.get_scene())
		return
	_run.seed_random_numbers()
	# As the engine starts a game: the scene and the autoloads enter the tree together.
	var game := scene.instantiate()
	root.add_child(game)
	current_scene = game
	if _shows:
		root.add_child(_timeline(), false, Node.INTERNAL_MODE_BACK)
	root.tree_entered.connect(_run.size_window)
	root.ready.connect(_begin)


func _finalize() -> void:
	_conclude(false, "the game quit in step %d" % _run.get_step())
	if _frame_hook.frame_began.has_connections():
		XRServer.remove_interface(_frame_hook)


# Not sooner: a game may add actions, or set its physics rate, as it gets ready.
func _begin() -> void:
	var problem := _run.begin(_replayer, _accepts)
	if problem:
		_conclude(false, problem)
		return
	_frame_hook.frame_began.connect(_run.begin_frame)
	XRServer.add_interface(_frame_hook)
	if _shows:
		_start_usec = Time.get_ticks_usec()
		DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
		process_frame.connect(_keep_real_time)


func _timeline() -> CanvasLayer:
	var layer := CanvasLayer.new()
	layer.name = "SteadyInputOverlay"
	layer.layer = 128
	layer.add_child(InputTimeline.new(), true)
	return layer


func _keep_real_time() -> void:
	var due := _start_usec + roundi(1e6 * _run.get_step() / Engine.physics_ticks_per_second)
	OS.delay_usec(maxi(0, due - Time.get_ticks_usec()))


func _on_desynced(step: int, path: NodePath, recorded: Variant, got: Variant) -> void:
	var values := [step, path, var_to_str(recorded), var_to_str(got)]
	_difference = "step %d, %s: recorded %s, got %s" % values
	if not _accepts and not _shows:
		_conclude(false, _difference)


func _on_finished() -> void:
	if not _run.is_watching():
		_conclude(false, "it watches nothing, so nothing was checked")
	elif _accepts and (_difference or _run.get_new_path()):
		var problem := _run.accept(_file)
		var change := ", from " + _difference if _difference else ""
		_conclude(not problem, problem if problem else "accepted new values" + change)
	elif _difference:
		_conclude(false, _difference)
	elif _run.get_new_path():
		_conclude(false, "%s has no values yet; --accept writes them" % _run.get_new_path())
	else:
		_conclude(true, "in sync for %d steps" % _run.get_step())


func _conclude(passed: bool, text: String) -> void:
	if not _has_verdict:
		_has_verdict = true
		var verdict := JSON.stringify({"passed": passed, "text": text})
		FileAccess.open(_arguments[1], FileAccess.WRITE).store_string(verdict)
		quit()
