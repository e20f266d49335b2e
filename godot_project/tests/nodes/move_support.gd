extends "res://tests/nodes/support.gd"
## A player who enters motions, and the ways in which those reach a move.

const SIDES := {
	"1": [&"down", &"left"],
	"2": [&"down"],
	"3": [&"down", &"right"],
	"4": [&"left"],
	"5": [],
	"6": [&"right"],
	"7": [&"up", &"left"],
	"8": [&"up"],
	"9": [&"up", &"right"],
	"f": [&"fire"],
	"j": [&"jump"],
}
const MANUAL := {"clock": InputBuffer.CLOCK_MANUAL}
const FIREBALL := ["2", "3", "6", "fire"]
const DRAGON := ["6", "2", "3", "fire"]

## Takes the actions to release and those to press.
var controller := by_keys
var _held := []


func by_keys(released: Array, pressed: Array) -> void:
	for name in released + pressed:
		key(Settings.STAGE_KEYS[name][0], name in pressed)


func by_dpad(released: Array, pressed: Array) -> void:
	for name in released + pressed:
		if name in MOVES:
			dpad([13, 14, 11, 12][MOVES.find(name)], name in pressed)
		else:
			key(Settings.STAGE_KEYS[name][0], name in pressed)


## A thumb is never exact: this one is 15 degrees off, and short of the rim.
func by_stick(released: Array, pressed: Array) -> void:
	var sides := MOVES.map(func(side): return int(side in _held))
	stick(Vector2(sides[1] - sides[0], sides[3] - sides[2]).normalized().rotated(0.26) * 0.9)
	var is_button := func(name): return name not in MOVES
	by_keys(released.filter(is_button), pressed.filter(is_button))


func by_action_events(released: Array, pressed: Array) -> void:
	for name in released + pressed:
		action(name, name in pressed)


func by_action_calls(released: Array, pressed: Array) -> void:
	released.map(Input.action_release)
	pressed.map(Input.action_press)


## Plays numpad directions, with f for fire and j for jump: "2:30 3 6f" holds down for 30 steps,
## then each of the others for 3. The last one stays held.
func play(text: String) -> void:
	for part in text.split(" "):
		var before := _held
		_held = []
		for letter in part.get_slice(":", 0):
			_held += SIDES[letter]
		var released := before.filter(func(name): return name not in _held)
		controller.call(released, _held.filter(func(name): return name not in before))
		await steps(part.get_slice(":", 1).to_int() if ":" in part else 3)


## Each move is an action's name, a combo's steps, or an InputBuffer's properties.
func queue_of(moves: Dictionary, properties := {}, common := {}) -> InputQueue:
	var queue: InputQueue = add(InputQueue.new(), properties)
	for move: String in moves:
		var settings := common.merged({"name": move, "buffer_time": 0.5})
		if moves[move] is Array:
			add(
				InputCombo.new(), settings.merged({"steps": moves[move], "chord_time": 0.05}), queue
			)
		elif moves[move] is Dictionary:
			add(InputBuffer.new(), settings.merged(moves[move], true), queue)
		else:
			add(InputBuffer.new(), settings.merged({"action_name": moves[move]}), queue)
	return queue


func drained(queue: InputQueue) -> Array:
	var moves := []
	while queue.peek():
		moves.append(String(queue.consume()))
	return moves


## Returns an array that gains each move that a reader takes from the queue in a step.
func taken_from(queue: InputQueue) -> Array:
	var moves := []
	queue.consumed.connect(func(move): moves.append(String(move)))
	reader(func(): queue.consume())
	return moves


## Gives a node on the manual clock a tick in each step.
func drive_by_ticks(node: Node) -> void:
	var input: TickInput = add(TickInput.new())
	input.ticked.connect(node.feed_tick.bind(input))
	reader(node.advance.bind(STEP)).process_physics_priority = 100
