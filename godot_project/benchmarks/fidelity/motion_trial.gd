extends Node
## Plays an imprecise player's attempts to an InputQueue and to the careful script at once.
## It needs `--fixed-fps`.

const Careful := preload("../careful/move_list.gd")
const Events := preload("../events.gd")
const Player := preload("imprecise_player.gd")

## Highest first. The player's other plays are meant as a jab.
const MOVES: Dictionary[String, Array] = {
	"Super": ["2", "3", "6", "2", "3", "6", "attack"],
	"Half circle": ["6", "3", "2", "1", "4", "attack"],
	"Charge": ["[4]", "6", "attack"],
	"Dragon punch": ["6", "2", "3", "attack"],
	"Fireball": ["2", "3", "6", "attack"],
	"Jab": ["attack"],
}
const EARLY_TIME := 0.05
const PAUSE_STEPS := 24

## InputQueue with `early_time`, InputQueue without it, and the careful script.
var _readers: Array[Node] = []
## The moves that each has given in this attempt.
var _taken: Array[Array] = [[], [], []]


func _ready() -> void:
	_bind(&"left", "l", Events.axis(JOY_AXIS_LEFT_X, -1.0))
	_bind(&"right", "r", Events.axis(JOY_AXIS_LEFT_X, 1.0))
	_bind(&"down", "d", Events.axis(JOY_AXIS_LEFT_Y, 1.0))
	_bind(&"up", "", Events.axis(JOY_AXIS_LEFT_Y, -1.0))
	_bind(&"attack", "f", null)
	var careful := Careful.new()
	for move in MOVES:
		careful.add_move(move, MOVES[move])
	_readers = [_make_queue(EARLY_TIME), _make_queue(0.0), careful]
	for reader in _readers:
		add_child(reader)


func _physics_process(_delta: float) -> void:
	for index in _readers.size():
		var move: String = _readers[index].consume()
		if move:
			_taken[index].append(move)


## For each reader, how many of the attempts gave the intended move and nothing else.
func count_right(play: String, device: String, attempts: int) -> Array[int]:
	var player := Player.new()
	player.random.seed = 1
	var counts: Array[int] = [0, 0, 0]
	for attempt in attempts:
		await _send(player.plan(play, device), -player.random.randf() * 0.05)
		for index in counts.size():
			counts[index] += int(_taken[index] == [play if play in MOVES else "Jab"])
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


func _make_queue(early_time: float) -> InputQueue:
	var queue := InputQueue.new()
	for move in MOVES:
		var combo := InputCombo.new()
		combo.move_name = move
		combo.steps = MOVES[move]
		combo.early_time = early_time
		queue.add_child(combo)
	return queue


func _bind(action: StringName, control: String, axis: InputEvent) -> void:
	if InputMap.has_action(action):
		InputMap.erase_action(action)
	var events: Array[InputEvent] = []
	if control:
		events = [Events.key(Player.KEYS[control]), Events.pad_button(Player.BUTTONS[control])]
	if axis:
		events.append(axis)
	Events.add_action(action, events)
