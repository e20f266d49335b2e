class_name ReplayControls
extends HBoxContainer
## Record and Replay buttons. A recording holds only input, so both must start from the same
## game: this node saves the settings and the viewport's size with it and restores them, and its
## owner restarts the game on [signal started].

signal started
signal stopped

## The sliders and toggle buttons that a replay must find as its recording found them.
const SETTINGS_GROUP := &"replay_settings"
## The buttons that a replayed click or key must not press.
const LIVE_ONLY_GROUP := &"live_only"
const STORAGE_BLOCKED := "This browser's storage is blocked: the run is lost when you leave."

@export var hud: DemoHud
## The values that must repeat for a replay to match, as "node:property" from the scene's root.
@export var watched: Array[NodePath] = []
## Where the latest recording is saved, ready to become a bug report or a test.
@export var save_path := "user://recording.json":
	set(value):
		save_path = value
		if is_node_ready():
			_replay_button.disabled = not FileAccess.file_exists(save_path)

## Returns a sentence on how the game stands, such as its score. The notices end with it.
var describe_result := func() -> String: return ""

## The metadata of the recording under way.
var _start := {}
## What to say when the replay under way reaches its end.
var _verdict := ""
## How the game stood in the last step of that replay.
var _result := ""

@onready var _recorder: InputRecorder = $InputRecorder
@onready var _replayer: InputReplayer = $InputReplayer
@onready var _record_button: Button = $Record
@onready var _replay_button: Button = $Replay


func _ready() -> void:
	_replay_button.disabled = not FileAccess.file_exists(save_path)
	var paths: Array[NodePath] = []
	for path in watched:
		paths.append(NodePath("%s/%s" % [owner.get_path(), path]))
	_recorder.watched = paths
	get_window().window_input.connect(_on_window_input)


# Esc would otherwise lead to the menu, and the run would be lost.
func _unhandled_input(event: InputEvent) -> void:
	if _recorder.is_recording() and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		_after_input(_stop_recording)


## Restarts the game in a viewport of [param viewport_size], and plays [param recording] into it.
func replay(recording: InputRecording, viewport_size: Vector2i) -> void:
	var settings: Dictionary = recording.metadata.get("settings", {})
	for control in get_tree().get_nodes_in_group(SETTINGS_GROUP):
		if String(control.name) in settings:
			control.set(_setting_of(control), settings[String(control.name)])
	get_tree().set_group(LIVE_ONLY_GROUP, "disabled", true)
	_hold_layout(viewport_size)
	_replay_button.text = KeyHints.caption("Stop (Esc)")
	hud.show_notice("Replaying")
	# A file that was saved without settings has no watched values either.
	_verdict = "The replay matched in every step." if settings else "The replay is over."
	# The containers take a frame to fit the new size, and the first touch must find them in place.
	await get_tree().process_frame
	started.emit()
	_replayer.play(recording)


func _replay_saved() -> void:
	var recording := InputRecording.load_json(save_path)
	if recording == null:
		hud.show_notice("The saved run cannot be read. Record a new one.", Palette.BAD)
		return
	var screen := get_viewport_rect().size
	var start := recording.metadata
	replay(recording, Vector2i(start.get("width", screen.x), start.get("height", screen.y)))


func _start_recording() -> void:
	var screen := Vector2i(get_viewport_rect().size)
	_start = {"width": screen.x, "height": screen.y, "settings": {}}
	for control in get_tree().get_nodes_in_group(SETTINGS_GROUP):
		_start.settings[String(control.name)] = control.get(_setting_of(control))
	_hold_layout(screen)
	_replay_button.disabled = true
	_record_button.text = KeyHints.caption("Stop (R)")
	hud.back_button.disabled = true
	hud.show_notice(KeyHints.choose("Recording. R or Esc stops and saves it.", "Recording"))
	started.emit()
	_recorder.start()


func _stop_recording() -> void:
	var recording := _recorder.stop()
	recording.metadata = _start
	var error := recording.save_json(save_path)
	var result: String = describe_result.call()
	if error != OK:
		_report("Not saved: %s." % error_string(error), result, Palette.BAD)
	elif not OS.is_userfs_persistent():
		_report(STORAGE_BLOCKED, result, Palette.BAD)
	elif OS.has_feature("web"):
		_report("Saved in this browser.", result, Palette.WARNING)
	else:
		_report("Saved as %s." % save_path, result, Palette.WARNING)
	hud.back_button.disabled = false
	_replay_button.disabled = not FileAccess.file_exists(save_path)
	_stop()


func _end_replay() -> void:
	if _replayer.is_playing():
		hud.show_notice("The replay was stopped.")
	else:
		_report(_verdict, _result, Palette.GOOD if _replayer.is_in_sync() else Palette.BAD)
	_replayer.stop()
	get_tree().set_group(LIVE_ONLY_GROUP, "disabled", false)
	_stop()


func _report(outcome: String, result: String, color: Color) -> void:
	hud.show_notice(("%s %s" % [outcome, result]).strip_edges(), color)


# Touches are recorded in viewport units, so the layout is held still, whatever the window does
# and whatever the two buttons say.
func _hold_layout(viewport_size: Vector2i) -> void:
	hud.screen_fit.held_size = viewport_size
	for button: Button in [_record_button, _replay_button]:
		button.custom_minimum_size.x = button.get_minimum_size().x


func _stop() -> void:
	_record_button.text = KeyHints.caption("Record (R)")
	_replay_button.text = KeyHints.caption("Replay (P)")
	for button: Button in [_record_button, _replay_button]:
		button.custom_minimum_size.x = 0.0
	hud.screen_fit.held_size = Vector2i.ZERO
	stopped.emit()


func _setting_of(control: Node) -> StringName:
	return &"value" if control is Range else &"button_pressed"


# Waits until this frame's input is through, so the rest of a click does not reach the new state.
func _after_input(callback: Callable) -> void:
	if not get_tree().process_frame.is_connected(callback):
		get_tree().process_frame.connect(callback, CONNECT_ONE_SHOT)


func _on_record_pressed() -> void:
	_after_input(_stop_recording if _recorder.is_recording() else _start_recording)


func _on_replay_pressed() -> void:
	if not _replayer.is_playing():
		_after_input(_replay_saved)


func _on_replayer_desynced(step: int) -> void:
	_verdict = "The replay differed from the recording, first in step %d." % step


func _on_replayer_finished() -> void:
	_result = describe_result.call()
	_after_input(_end_replay)


# A replay keeps live events from the scene, but the window still hears them. It also hears the
# replayed ones, which come within physics steps.
func _on_window_input(event: InputEvent) -> void:
	if not _replayer.is_playing() or Engine.is_in_physics_frame() or not event.is_pressed():
		return
	var to_viewport := get_window().get_final_transform().affine_inverse()
	var pointer := Pointer.from_event(event.xformed_by(to_viewport))
	var is_on_stop := pointer and _replay_button.get_global_rect().has_point(pointer.position)
	if is_on_stop or event.is_action(&"ui_cancel"):
		_after_input(_end_replay)
