## The work of a fighter's move list.

const Careful := preload("../careful/move_list.gd")
const Job := preload("job.gd")


## Asks for a move in every physics step.
class Fighter:
	extends Node

	var moves: Node
	var taken: Array[StringName] = []

	func _physics_process(_delta: float) -> void:
		var move: StringName = moves.consume()
		if move:
			taken.append(move)


class Frame:
	extends Job

	const KEYS: Dictionary[StringName, Key] = {
		&"up": KEY_W,
		&"down": KEY_S,
		&"left": KEY_A,
		&"right": KEY_D,
		&"punch": KEY_U,
		&"slam": KEY_I,
		&"kick": KEY_J,
		&"sweep": KEY_K,
	}
	const MOVES: Dictionary[StringName, Array] = {
		&"SuperPunch": ["2", "3", "6", "2", "3", "6", "punch"],
		&"SuperKick": ["2", "3", "6", "2", "3", "6", "kick"],
		&"Throw": ["punch+kick"],
		&"HalfCircle": ["4", "1", "2", "3", "6", "kick"],
		&"DragonPunch": ["6", "2", "3", "punch"],
		&"DragonKick": ["6", "2", "3", "kick"],
		&"Fireball": ["2", "3", "6", "punch"],
		&"HeavyFireball": ["2", "3", "6", "slam"],
		&"Hurricane": ["2", "1", "4", "kick"],
		&"HeavyHurricane": ["2", "1", "4", "sweep"],
		&"Boom": ["[4]", "6", "slam"],
		&"FlashKick": ["[2]", "8", "sweep"],
		&"Dash": ["6", "5", "6"],
		&"BackDash": ["4", "5", "4"],
		&"LowPunch": ["2+punch"],
		&"Punch": ["punch"],
		&"Slam": ["slam"],
		&"Kick": ["kick"],
		&"Sweep": ["sweep"],
		&"Jump": ["jump"],
	}
	const CHORD_TIME := 0.05
	## Each frame's releases, its press, and the move that this makes.
	const PLAY: Array[Array] = [
		[[KEY_SPACE], KEY_S, &""],
		[[], KEY_D, &""],
		[[KEY_S], KEY_I, &"HeavyFireball"],
		[[KEY_I, KEY_D], KEY_S, &""],
		[[], KEY_A, &""],
		[[KEY_S], KEY_K, &"HeavyHurricane"],
		[[KEY_K, KEY_A], KEY_SPACE, &"Jump"],
	]

	var _frame := 0
	var _made: Array[StringName] = []

	func _init() -> void:
		title = "InputQueue: a whole frame with a press, 20 moves, 2 fighters"
		versions = [Version.CAREFUL, Version.NODE]
		node_count = 2

	func _enter_tree() -> void:
		for action in KEYS:
			Events.add_action(action, [Events.key(KEYS[action])])

	func _exit_tree() -> void:
		for action in KEYS:
			InputMap.erase_action(action)

	func make_node() -> Node:
		var fighter := Fighter.new()
		fighter.moves = InputQueue.new() if version == Version.NODE else Careful.new()
		for move in MOVES:
			if version == Version.NODE:
				fighter.moves.add_child(_make_move(move))
			else:
				fighter.moves.add_move(move, MOVES[move])
				fighter.moves.chord_time = CHORD_TIME
		fighter.add_child(fighter.moves)
		return fighter

	func prepare() -> void:
		_frame = 0
		_made.clear()

	func work() -> void:
		var play := PLAY[_frame % PLAY.size()]
		_frame += 1
		for code: Key in play[0]:
			Events.deliver(Events.key(code, false))
		Events.deliver(Events.key(play[1], true))
		if play[2]:
			_made.append(play[2])
		await get_tree().process_frame

	func is_done(fighter: Node) -> bool:
		return fighter.taken == _made

	func finish() -> void:
		for play in PLAY:
			Events.deliver(Events.key(play[1], false))

	func _make_move(move: StringName) -> Node:
		var steps := MOVES[move]
		var node: Node
		if steps.size() == 1 and InputMap.has_action(steps[0]):
			node = InputBuffer.new()
			node.action_name = steps[0]
		else:
			node = InputCombo.new()
			node.steps = steps
			node.chord_time = CHORD_TIME if move == &"Throw" else 0.0
		node.name = move
		return node
