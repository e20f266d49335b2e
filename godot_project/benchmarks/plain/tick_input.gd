extends Node
## The usual recipe for a tick loop: each frame adds to a mean and latches presses, and a tick takes
## both over.

@export var actions: Array[StringName] = []
## Off: the owner calls tick().
@export var ticks_with_physics := true

var _samples := 0
var _sums := PackedFloat32Array()
var _strengths := PackedFloat32Array()
## One bit an action.
var _latched := 0
var _pressed := 0


func _ready() -> void:
	_sums.resize(actions.size())
	_strengths.resize(actions.size())
	set_physics_process(ticks_with_physics)


func _process(_delta: float) -> void:
	_samples += 1
	for i in actions.size():
		var action := actions[i]
		_sums[i] += Input.get_action_strength(action)
		if Input.is_action_just_pressed(action):
			_latched |= 1 << i


func _physics_process(_delta: float) -> void:
	tick()


func tick() -> void:
	if _samples > 0:
		for i in _sums.size():
			_strengths[i] = _sums[i] / _samples
		_sums.fill(0.0)
		_samples = 0
	_pressed = _latched
	_latched = 0


func get_action_strength(action: StringName) -> float:
	return _strengths[actions.find(action)]


func is_action_just_pressed(action: StringName) -> bool:
	return _pressed & (1 << actions.find(action)) != 0
