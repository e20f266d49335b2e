extends Node
## Input for a tick loop. It counts presses from events, so that none is late or merged, and polls
## only the actions that are held.

const Presses := preload("presses.gd")

@export var actions: Array[StringName] = []
## Off: the owner calls tick().
@export var ticks_with_physics := true

var _indices: Dictionary[StringName, int] = {}
var _presses: Array[Presses] = []
## The actions that have had an event or a strength since the last tick but one.
var _active: Array[int] = []
var _waiting := PackedInt32Array()
var _sums := PackedFloat32Array()
var _strengths := PackedFloat32Array()
var _samples := 0
var _sampled_frame := -1
## One bit an action.
var _pressed := 0


func _ready() -> void:
	# Ticks before the scripts that read it.
	process_physics_priority = -1
	for action in actions:
		_indices[action] = _presses.size()
		_presses.append(Presses.new(action))
	_waiting.resize(actions.size())
	_sums.resize(actions.size())
	_strengths.resize(actions.size())
	_set_awake(false)


func _input(event: InputEvent) -> void:
	if not event.is_action_type():
		return
	for action in actions:
		if event.is_action(action):
			var i := _indices[action]
			if _presses[i].is_press(event):
				_waiting[i] += 1
			if i not in _active:
				if _active.is_empty():
					_set_awake(true)
				_active.append(i)


func _process(_delta: float) -> void:
	_sample()


func _physics_process(_delta: float) -> void:
	tick()


func tick() -> void:
	_pressed = 0
	if _active.is_empty():
		return
	_sample()
	for place in range(_active.size() - 1, -1, -1):
		var i := _active[place]
		if _samples > 0:
			_strengths[i] = _sums[i] / _samples
			_sums[i] = 0.0
		if _waiting[i] > 0:
			_waiting[i] -= 1
			_pressed |= 1 << i
		elif _strengths[i] == 0.0:
			_active.remove_at(place)
	_samples = 0
	if _active.is_empty():
		_set_awake(false)


func get_action_strength(action: StringName) -> float:
	return _strengths[_indices[action]]


func is_action_just_pressed(action: StringName) -> bool:
	return _pressed & (1 << _indices[action]) != 0


## Adds this frame to the mean, once: a tick may come before _process.
func _sample() -> void:
	var frame := Engine.get_process_frames()
	if frame == _sampled_frame:
		return
	_sampled_frame = frame
	_samples += 1
	for i in _active:
		_sums[i] += Input.get_action_strength(actions[i])


func _set_awake(is_awake: bool) -> void:
	set_process(is_awake)
	set_physics_process(is_awake and ticks_with_physics)
