extends Node
## Connects Space Ninja's controls to the game, and starts a fresh game for a recording or replay.

const GAME := preload("res://demos/space_ninja/game.tscn")
const HINTS: Dictionary[NinjaShip.Rule, String] = {
	NinjaShip.Rule.EVERY_EVENT: "The ship obeys every finger, so a second one tears it away.",
	NinjaShip.Rule.DISTANCE: "Only events inside the circle count: a fast swipe is dropped.",
	NinjaShip.Rule.FINGER: "The ship keeps to one finger, unless that is still and another drags.",
}
const NO_TAKEOVER_HINT := "At buffer_time 0 the ship never leaves its finger, even a lost one."
const RELATIVE_HINT := "The ship moves as your finger does, and stops at its bounds."

var _rule := NinjaShip.Rule.FINGER

@onready var game: NinjaGame = $Game
@onready var _second_finger: Button = %SecondFinger
@onready var _relative: Button = %Relative
@onready var _sensitivity: HSlider = %Sensitivity
@onready var _sensitivity_label: Label = %SensitivityLabel
@onready var _buffer_time: HSlider = %BufferTime
@onready var _buffer_time_label: Label = %BufferTimeLabel
@onready var _explanation: Label = %Explanation
@onready var _replay_controls: ReplayControls = %ReplayControls
@onready var _score: Label = %Score
@onready var _help: Label = %Help
@onready var _hud: DemoHud = $Hud


func _ready() -> void:
	_replay_controls.describe_result = func() -> String: return "Final score: %d." % game.score
	_apply_settings()


func _process(_delta: float) -> void:
	_score.text = "Score %d   ×%d" % [game.score, game.multiplier]
	_explanation.text = game.overlay.explanation
	_explanation.visible = not _explanation.text.is_empty()
	_help.visible = game.score == 0 and not _explanation.visible


func _apply_settings() -> void:
	# The naive rule is the demo's own script, which has no relative mode.
	_relative.disabled = _rule == NinjaShip.Rule.EVERY_EVENT
	var follow := game.ship.follow
	follow.play_area = _hud.stage
	follow.relative = _relative.button_pressed and not _relative.disabled
	follow.sensitivity = _sensitivity.value
	follow.bounds = _hud.stage if follow.relative else null
	follow.buffer_time = _buffer_time.value
	game.ship.rule = _rule
	game.simulated_fingers.has_second_finger = _second_finger.button_pressed
	_sensitivity.editable = follow.relative
	_sensitivity_label.text = "×%.1f" % follow.sensitivity
	_buffer_time.editable = _rule != NinjaShip.Rule.EVERY_EVENT
	_buffer_time_label.text = "buffer_time: %.1f s" % follow.buffer_time
	if follow.relative:
		_hud.hint = RELATIVE_HINT
	elif _rule == NinjaShip.Rule.FINGER and follow.buffer_time == 0.0:
		_hud.hint = NO_TAKEOVER_HINT
	else:
		_hud.hint = HINTS[_rule]


func _on_rule_toggled(is_on: bool, rule: NinjaShip.Rule) -> void:
	if is_on:
		_rule = rule
		_apply_settings()


func _on_drop_release_pressed() -> void:
	game.simulated_fingers.drop_release()


func _on_replay_controls_started() -> void:
	game.free()
	game = GAME.instantiate()
	add_child(game)
	_apply_settings()
