extends SceneTree
## The game's process: starts the game in a recording's scene, replays it, and writes a verdict
## for replay.gd.

const GameProcess := preload("game_process.gd")
const Judge := preload("judge.gd")
const ScriptErrors := preload("script_errors.gd")
const Verdict := preload("verdict.gd")

const PROGRESS_MSEC := 50

var _job: Dictionary = JSON.parse_string(OS.get_environment(GameProcess.JOB_VARIABLE))
var _run: RefCounted = InputReplayer._new_run()
var _replayer := InputReplayer.new()
var _frame_hook := FrameHook.new()
var _errors := ScriptErrors.new()
var _judge: Judge
var _has_verdict := false
var _progress_msec := -PROGRESS_MSEC


## For a recording that was made without --fixed-fps, the runner lends the engine another clock
## between frames. The engine calls XR interfaces after it has read that clock and before any
## physics. No other hook lies there, and it is where the game must get its own clock back.
class FrameHook:
	extends XRInterfaceExtension
	signal frame_began

	func _get_name() -> StringName:
		return &"Steady Input"

	func _is_initialized() -> bool:
		return true

	func _process() -> void:
		frame_began.emit()


# This runs before the game's autoloads are made.
func _init() -> void:
	_run.end_with_parent_process(_job.scratch)
	if not OS.get_user_data_dir().begins_with(_job.home):
		_conclude(Verdict.failure("user:// could not be moved to a scratch folder"))
		OS.kill(OS.get_process_id())
	OS.add_logger(_errors)


func _initialize() -> void:
	_replayer.name = "SteadyInputReplayer"
	_replayer.process_mode = Node.PROCESS_MODE_ALWAYS
	root.add_child(_replayer, false, Node.INTERNAL_MODE_FRONT)
	var problem: String = _run.open(_job.file)
	var scene: PackedScene = null if problem else load(_run.get_scene())
	if scene == null:
		problem = problem if problem else "its scene %s does not load" % _run.get_scene()
		_conclude(Verdict.failure(problem))
		return
	_judge = Judge.new(_run, _job.flags, _errors)
	_judge.follow(_replayer)
	_run.prepare(_job.varies)
	# As the engine starts a game: the scene and the autoloads enter the tree together.
	var game := scene.instantiate()
	root.add_child(game)
	current_scene = game
	if "--show" in _job.flags:
		root.add_child(_timeline(), false, Node.INTERNAL_MODE_BACK)
	root.tree_entered.connect(_run.enter_tree)
	root.ready.connect(_begin)


func _finalize() -> void:
	if _judge and not _has_verdict:
		_conclude(_judge.final_verdict())
	if _frame_hook.frame_began.has_connections():
		XRServer.remove_interface(_frame_hook)
	OS.remove_logger(_errors)
	OS.set_restart_on_exit(false)


# Not sooner: a game may add actions, or set its physics rate, as it gets ready.
func _begin() -> void:
	var is_shown: bool = "--show" in _job.flags
	var problem: String = _run.begin(_replayer, is_shown, _job.tolerance, int(_job.waiting))
	if problem:
		_conclude(Verdict.failure(problem))
		return
	if "--accept" not in _job.flags:
		# Once the verdict is known, a wait would only cost time.
		_replayer.desynced.connect(_run.set_waiting.bind(GameProcess.Waiting.NEVER).unbind(4))
	_run.frame_ended.connect(_on_frame_ended)
	if not _run.get_facts().fixed_fps:
		_frame_hook.frame_began.connect(_run.begin_paced_frame)
		XRServer.add_interface(_frame_hook)


func _timeline() -> CanvasLayer:
	var layer := CanvasLayer.new()
	layer.name = "SteadyInputOverlay"
	layer.layer = 128
	layer.add_child(InputTimeline.new(), true)
	return layer


func _on_frame_ended() -> void:
	var verdict := _judge.end_frame()
	if verdict:
		_conclude(verdict)
	elif not is_instance_valid(_replayer) or not _replayer.is_playing():
		_conclude(Verdict.failure("the game stopped the replay in step %d" % _run.get_step()))
	elif Time.get_ticks_msec() - _progress_msec >= PROGRESS_MSEC:
		_report_progress()


func _report_progress() -> void:
	_progress_msec = Time.get_ticks_msec()
	var file := FileAccess.open(_job.home.path_join(GameProcess.PROGRESS_FILE), FileAccess.WRITE)
	if file:
		file.store_line("%d %d" % [maxi(0, _run.get_step() - 1), Engine.get_process_frames()])


func _conclude(verdict: Verdict) -> void:
	if _has_verdict:
		return
	_has_verdict = true
	_report_progress()
	if verdict.has_new_values:
		var problem: String = _run.save_accepted(_job.scratch.path_join(GameProcess.ACCEPTED_FILE))
		verdict = Verdict.failure(problem) if problem else verdict
	verdict.guesses = _run.get_guesses()
	verdict.write(_job.home.path_join(GameProcess.VERDICT_FILE))
	if verdict.guesses and _job.waiting == GameProcess.Waiting.HURRIED:
		# Another run follows. Quitting with a thread at work would make the engine report leaks.
		OS.kill(OS.get_process_id())
	quit()
