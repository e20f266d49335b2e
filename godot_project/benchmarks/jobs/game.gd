## The input of one player in a real game: a handful of nodes, and whole frames.

const CarefulBuffer := preload("../careful/input_buffer.gd")
const CarefulCombo := preload("../careful/input_combo.gd")
const CarefulCoyote := preload("../careful/coyote_timer.gd")
const CarefulTick := preload("../careful/tick_input.gd")
const Coyote := preload("coyote_timer.gd")
const PlainBuffer := preload("../plain/input_buffer.gd")
const PlainCombo := preload("../plain/input_combo.gd")
const PlainCoyote := preload("../plain/coyote_timer.gd")
const PlainTick := preload("../plain/tick_input.gd")


## Reads its nodes in every physics step.
class Player:
	extends Node

	var buffers: Array[Node] = []
	var coyote: Node
	var combo: Node
	var input: Node
	var moves := 0
	var combo_steps := 0
	var way := 0.0

	func _physics_process(_delta: float) -> void:
		way += input.get_action_strength(&"right") - input.get_action_strength(&"left")
		combo_steps += int(combo.is_buffered())
		if coyote.is_open():
			for buffer in buffers:
				moves += int(buffer.consume())


## The same frames and events without an input node: the engine's own share of the next row.
class Bare:
	extends Coyote.Frame

	const KEYS: Dictionary[StringName, Key] = {&"attack": KEY_X, &"dash": KEY_C}
	## Each is held for half of its turn.
	const TURNS: Array[Key] = [KEY_SPACE, KEY_X, KEY_X, KEY_C]
	const TURN_FRAMES := 10

	var _frame := 0

	func _init() -> void:
		title = "A game: its frame without input nodes"
		node_count = 1

	func _enter_tree() -> void:
		Events.add_action(&"left", [Events.key(KEY_A), Events.axis(JOY_AXIS_LEFT_X, -1.0)])
		Events.add_action(&"right", [Events.key(KEY_D), Events.axis(JOY_AXIS_LEFT_X, 1.0)])
		for action in KEYS:
			Events.add_action(action, [Events.key(KEYS[action])])

	func _exit_tree() -> void:
		for action: StringName in KEYS.keys() + [&"left", &"right"]:
			InputMap.erase_action(action)

	func make_node() -> Node:
		return Node.new()

	func prepare() -> void:
		super()
		_frame = 0

	func work() -> void:
		Events.deliver(Events.mouse_move())
		Events.deliver(Events.axis(JOY_AXIS_LEFT_X, 0.6 + _frame % 30 / 100.0))
		var phase := _frame % TURN_FRAMES
		if phase == 0 or phase * 2 == TURN_FRAMES:
			Events.deliver(Events.key(_key(), phase == 0))
		await get_tree().process_frame
		_frame += 1

	func is_done(_node: Node) -> bool:
		return Input.is_action_pressed(&"right")

	func finish() -> void:
		Events.deliver(Events.axis(JOY_AXIS_LEFT_X, 0.0))
		Events.deliver(Events.key(_key(), false))

	func _key() -> Key:
		return TURNS[floori(float(_frame) / TURN_FRAMES) % TURNS.size()]


class Handful:
	extends Bare

	func _init() -> void:
		title = "A game: its frame with 3 buffers, a coyote timer, a combo and a tick input"
		node_count = 1

	func make_node() -> Node:
		var player := Player.new()
		var actions: Array[StringName] = [&"jump", &"attack", &"dash"]
		for action in actions:
			player.buffers.append(make(PlainBuffer, InputBuffer, CarefulBuffer))
			player.buffers[-1].action_name = action
		player.coyote = make(PlainCoyote, CoyoteTimer, CarefulCoyote)
		player.coyote.body = _body
		var steps: Array[StringName] = [&"attack", &"attack"]
		player.combo = make(PlainCombo, InputCombo, CarefulCombo)
		player.combo.steps = steps
		actions.append_array([&"left", &"right"])
		player.input = make(PlainTick, TickInput, CarefulTick)
		player.input.actions = actions
		for node: Node in player.buffers + [player.coyote, player.combo, player.input]:
			player.add_child(node)
		return player

	func is_done(player: Node) -> bool:
		var presses := ceili(float(_frame) / TURN_FRAMES)
		return player.moves == presses and player.combo_steps > 0 and player.way > _frame * 0.4
