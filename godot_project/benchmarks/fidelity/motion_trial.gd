extends Node
## Plays an imprecise player's attempts to an InputQueue and to the careful script at once.
## It needs `--fixed-fps`.

const Careful := preload("../careful/move_list.gd")
const Events := preload("../events.gd")
const Player := preload("imprecise_player.gd")

## Highest first. The player's other plays are meant as a jab.
const MOVES: Dictionary[String, Array] = {
	"360": ["360", "attack"],
	"Super": ["236236", "attack"],
	"Half circle": ["63214", "attack"],
	"Charge": ["[4]6", "attack"],
	"Dragon punch": ["623", "attack"],
	"Two-button special": ["236", "attack+kick"],
	"Fireball": ["236", "attack"],
	"Throw": ["attack+kick"],
	"Jab": ["attack"],
	"Kick": ["kick"],
}
## The careful script knows no circles, so it gets each way round as a motion.
const CIRCLES: Array[String] = ["6248", "2486", "4862", "8624", "6842", "8426", "4268", "2684"]
const PAUSE_STEPS := 24

## An InputQueue with default settings, and the careful script.
var _readers: Array[Node] = []
## The moves that each has given in this attempt.
var _taken: Array[Array] = [[], []]


## How many attempts gave each outcome.
class Counts:
	## The intended move, and nothing else.
	var right := 0
	## Any other move, even beside the intended one. A jab in place of a special is one.
	var wrong := 0
	var missed := 0


func _ready() -> void:
	_bind(&"left", "l", Events.axis(JOY_AXIS_LEFT_X, -1.0))
	_bind(&"right", "r", Events.axis(JOY_AXIS_LEFT_X, 1.0))
	_bind(&"down", "d", Events.axis(JOY_AXIS_LEFT_Y, 1.0))
	_bind(&"up", "u", Events.axis(JOY_AXIS_LEFT_Y, -1.0))
	_bind(&"attack", "f", null)
	_bind(&"kick", "k", null)
	_readers = [_make_queue(), _make_careful_script()]
	for reader in _readers:
		add_child(reader)


func _physics_process(_delta: float) -> void:
	for index in _readers.size():
		var move: String = _readers[index].consume()
		if move:
			_taken[index].append(move)


## The move that a play is meant to give.
static func move_of(play: String) -> String:
	var move := play.trim_suffix(" after a stop")
	return move if move in MOVES else "Jab"


## What came of the attempts, for each reader.
func count(play: String, device: String, attempts: int) -> Array[Counts]:
	var player := Player.new()
	player.random.seed = 1
	var counts: Array[Counts] = [Counts.new(), Counts.new()]
	for attempt in attempts:
		await _send(player.plan(play, device), -player.random.randf() * 0.05)
		for index in counts.size():
			if _taken[index] == [move_of(play)]:
				counts[index].right += 1
			elif _taken[index].is_empty():
				counts[index].missed += 1
			else:
				counts[index].wrong += 1
			_taken[index].clear()
	return counts


func _send(plan: Array[Array], time: float) -> void:
	for entry in plan:
		while time < entry[0]:
			await get_tree().process_frame
			time += get_process_delta_time()
		Input.parse_input_event(entry[1])
	var last_step := Engine.get_physics_frames() + PAUSE_STEPS
	while Engine.get_physics_frames() < last_step:
		await get_tree().process_frame


func _make_queue() -> InputQueue:
	var queue := InputQueue.new()
	for move in MOVES:
		var combo := InputCombo.new()
		combo.move_name = move
		combo.steps = MOVES[move]
		queue.add_child(combo)
	return queue


func _make_careful_script() -> Careful:
	var careful := Careful.new()
	for move in MOVES:
		var button: String = MOVES[move][-1]
		var motion: String = MOVES[move][0] if MOVES[move].size() > 1 else ""
		for digits: String in CIRCLES if motion == "360" else [motion]:
			var steps := digits.split() if digits else PackedStringArray()
			if digits.begins_with("["):
				steps = [digits.left(3), digits.substr(3)]
			careful.add_move(move, steps + PackedStringArray([button]))
	return careful


func _bind(action: StringName, control: String, axis: InputEvent) -> void:
	if InputMap.has_action(action):
		InputMap.erase_action(action)
	var events: Array[InputEvent] = [
		Events.key(Player.KEYS[control]), Events.pad_button(Player.BUTTONS[control])
	]
	if axis:
		events.append(axis)
	Events.add_action(action, events)
