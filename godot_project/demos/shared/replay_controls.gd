class_name ReplayControls
extends HBoxContainer
## Record and Replay buttons. A recording holds only input, so both must start from the same
## game: this node restores the settings and the viewport's size, and its owner restarts the game
## on [signal started].

signal started
signal stopped

## The sliders and toggle buttons that a replay must find as its recording found them.
const SETTINGS_GROUP := &"replay_settings"
## The buttons that a replayed click or key must not press.
const LIVE_ONLY_GROUP := &"live_only"

## Where each recording is saved, ready to become a bug report or a test.
@export var save_path := "user://recording.json"

var _recording: InputRecording
var _recorded_size: Vector2i
var _settings: Dictionary[Node, Variant] = {}

@onready var _base_size := get_window().content_scale_size
@onready var _base_aspect := get_window().content_scale_aspect
@onready var _recorder: InputRecorder = $InputRecorder
@onready var _replayer: InputReplayer = $InputReplayer
@onready var _record_button: Button = $Record
@onready var _replay_button: Button = $Replay
@onready var _notice: Label = $Notice


func _ready() -> void:
	get_window().window_input.connect(_on_window_input)


func _exit_tree() -> void:
	_scale_viewport(_base_size, _base_aspect)


## Restarts the game in a viewport of [param viewport_size], and plays [param recording] into it.
func replay(recording: InputRecording, viewport_size: Vector2i) -> void:
	get_tree().set_group(LIVE_ONLY_GROUP, "disabled", true)
	_replay_button.text = KeyHints.caption("Stop (Esc)")
	_notice.text = "Replaying"
	for control in _settings:
		control.set(_setting_of(control), _settings[control])
	_hold_layout(viewport_size)
	# The containers take a frame to fit the new size, and the first touch must find them in place.
	await get_tree().process_frame
	started.emit()
	_replayer.play(recording)


func _start_recording() -> void:
	_replay_button.disabled = true
	_record_button.text = KeyHints.caption("Stop (R)")
	_notice.text = "Recording"
	for control in get_tree().get_nodes_in_group(SETTINGS_GROUP):
		_settings[control] = control.get(_setting_of(control))
	_recorded_size = get_viewport_rect().size
	_hold_layout(_recorded_size)
	started.emit()
	_recorder.start()


func _stop_recording() -> void:
	_recording = _recorder.stop()
	_replay_button.disabled = false
	_record_button.text = KeyHints.caption("Record (R)")
	_notice.text = "Saved " + save_path if _recording.save_json(save_path) == OK else "Not saved"
	_stop()


func _end_replay() -> void:
	_replayer.stop()
	get_tree().set_group(LIVE_ONLY_GROUP, "disabled", false)
	_replay_button.text = KeyHints.caption("Replay (P)")
	_notice.text = ""
	_stop()


# Touches are recorded in viewport units, so the layout is held still, whatever the window does.
func _hold_layout(viewport_size: Vector2i) -> void:
	_scale_viewport(viewport_size, Window.CONTENT_SCALE_ASPECT_KEEP)


func _stop() -> void:
	_scale_viewport(_base_size, _base_aspect)
	stopped.emit()


func _scale_viewport(to: Vector2i, aspect: Window.ContentScaleAspect) -> void:
	get_window().content_scale_size = to
	get_window().content_scale_aspect = aspect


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
		_after_input(replay.bind(_recording, _recorded_size))


func _on_replayer_finished() -> void:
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
