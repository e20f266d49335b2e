extends Node
## Counts the presses of one action as each kind of node does.

## Tapping it performs a chord, which is how a combo shows that it holds the action.
const PROBE := &"probe"

var action: StringName
var device := InputBuffer.DEVICE_ANY
## By kind of node. A tally of the next scene may go on with the same one.
var counts := {}

var _holders := {}


func _ready() -> void:
	_holders.buffer = _add("buffer", InputBuffer.new(), {"action_name": action}, "buffered")
	# Polling cannot tell devices apart.
	if device == InputBuffer.DEVICE_ANY:
		var settings := {"action_name": action, "poll_input": true}
		_holders.polling = _add("polling", InputBuffer.new(), settings, "buffered")
	_add("combo", InputCombo.new(), {"steps": [action]}, "performed")
	var double_tap := _add("double_tap", InputCombo.new(), {"steps": [action, action]}, "performed")
	# A replay at another frame rate is imitated by the time scale, which step_time ignores.
	double_tap.step_time /= Engine.time_scale
	_add("chord", InputCombo.new(), {"steps": ["%s+%s" % [action, PROBE]]}, "performed")
	# A queue listens in place of its moves.
	var queue := InputQueue.new()
	add_child(queue)
	_holders.queued = _add("queued", InputBuffer.new(), {"action_name": action}, "buffered", queue)
	_holders.tick = _add("tick", TickInput.new(), {"actions": [action]})


func _physics_process(_delta: float) -> void:
	counts.tick += int(input().is_action_just_pressed(action))


func _to_string() -> String:
	return "%s on device %d" % [action, device]


func input() -> TickInput:
	return _holders.tick


## Whether each kind of node that can be asked holds the action.
func held() -> Dictionary:
	var answers := {}
	for kind: String in _holders:
		var node: Node = _holders[kind]
		answers[kind] = node.is_action_pressed(action) if node is TickInput else node.is_held()
	return answers


func _add(
	kind: String, node: Node, properties: Dictionary, counted_signal := "", parent: Node = self
) -> Node:
	counts.get_or_add(kind, 0)
	node.device = device
	for property: String in properties:
		node.set(property, properties[property])
	if counted_signal:
		node.connect(counted_signal, func(): counts[kind] += 1)
	parent.add_child(node)
	return node
