## The work of a TickInput.

const Careful := preload("../careful/tick_input.gd")
const Job := preload("job.gd")
const Plain := preload("../plain/tick_input.gd")


class Frame:
	extends Job

	var _actions: Array[StringName] = []

	func _init() -> void:
		title = "TickInput: a frame and its tick, 16 actions, 2 of them held"
		is_scaled = true

	func _enter_tree() -> void:
		for i in 16:
			_actions.append(StringName("action_%d" % i))
			Events.add_action(_actions[i], [Events.key(KEY_A + i)])

	func _exit_tree() -> void:
		for action in _actions:
			InputMap.erase_action(action)

	func make_node() -> Node:
		var input: Node = make(Plain, TickInput, Careful)
		input.actions = _actions
		return input

	func prepare() -> void:
		_hold(true)

	func is_done(input: Node) -> bool:
		return input.get_action_strength(_actions[1]) == 1.0

	func finish() -> void:
		_hold(false)

	func _hold(pressed: bool) -> void:
		Events.deliver(Events.key(KEY_A, pressed))
		Events.deliver(Events.key(KEY_B, pressed))
