extends "demo_stage.gd"

const SIDES := {
	"1": "Left Down", "2": "Down", "3": "Down Right", "4": "Left", "5": "", "6": "Right"
}
const BUTTONS := {"L": "Light", "H": "Heavy", "D": "Dodge"}
const KEYS := {
	"Left": KEY_LEFT,
	"Down": KEY_DOWN,
	"Right": KEY_RIGHT,
	"Light": KEY_X,
	"Heavy": KEY_C,
	"Dodge": KEY_SPACE,
}
const PAD := {"Light": JOY_BUTTON_X, "Heavy": JOY_BUTTON_Y, "Dodge": JOY_BUTTON_A}
## What the player does (see play), and the moves that come of it. The dodge changes sides.
const MOVE_LIST := [
	["5L", ["Light"]],
	["5H", ["Heavy"]],
	["5L:2 5LH", ["Throw"]],
	["2:30 3 6 6L", ["Fireball"]],
	["2 3 6 6H", ["HeavyFireball"]],
	["2 3 3L:2 6L", ["Fireball"]],
	["2:30 3 6 2 3 6 6H", ["Super"]],
	["2 3 3L", ["Light"]],
	["6 2 3 3L", ["DragonPunch"]],
	["1:55 6 6H", ["Rush"]],
	["4:20 6 6H", ["Heavy"]],
	["5H:60", ["Heavy", "Smash"]],
	["6 5 6", ["Dash"]],
	["5D:30", ["Sprint"]],
	["5D", ["Dodge"]],
]

var hold := hold_key
var moves := []
var held := []
var fighter: TrainingFighter:
	get:
		return demo.fighter


func hold_key(control: String, down: bool) -> void:
	key(KEYS[control], down)


func hold_finger(control: String, down: bool) -> void:
	touch(KEYS.keys().find(control), pixel_of("Pad" + control), down)


## Directions come from the stick, which play() moves once for each entry.
func hold_pad(control: String, down: bool) -> void:
	if control in PAD:
		var event := InputEventJoypadButton.new()
		event.button_index = PAD[control]
		event.pressed = down
		Input.parse_input_event(event)


func tilt(controls: Array) -> void:
	var x := int("Right" in controls) - int("Left" in controls)
	var stick := Vector2(x, int("Down" in controls)).normalized().rotated(0.2)
	for axis in 2:
		var event := InputEventJoypadMotion.new()
		event.axis = axis as JoyAxis
		event.axis_value = stick[axis]
		Input.parse_input_event(event)


func enter(window := WINDOWS[0]) -> void:
	await open("training_room", window)
	fighter.moved.connect(func(move): moves.append(String(move)))


## "2:30 3 6L" holds down for 30 steps, then each of the others for 3. Then all is let go.
func play(text: String, rest := 60) -> void:
	for entry in (text + " 5:%d" % rest).split(" "):
		var wanted := Array(SIDES[entry[0]].split(" ", false))
		for letter in entry.get_slice(":", 0).substr(1):
			wanted.append(BUTTONS[letter])
		if hold == hold_pad:
			tilt(wanted)
		for control in held.filter(func(old): return old not in wanted):
			hold.call(control, false)
		for control in wanted.filter(func(next): return next not in held):
			hold.call(control, true)
		held = wanted
		await steps(entry.get_slice(":", 1).to_int() if ":" in entry else 3)


func play_the_move_list() -> void:
	for row in MOVE_LIST:
		fighter.position.x = -200.0
		moves.clear()
		await play(row[0])
		expect(moves, row[1], row[0])


func test_every_move_from_the_keyboard():
	await enter()
	await play_the_move_list()


func test_every_move_from_a_pad():
	await enter()
	hold = hold_pad
	await play_the_move_list()


func test_every_move_from_fingers():
	await enter(WINDOWS[3])
	hold = hold_finger
	await play_the_move_list()


func test_a_thumb_between_two_buttons_throws():
	await enter(WINDOWS[3])
	await finger_tap(pixel_of("PadLight").lerp(pixel_of("PadHeavy"), 0.5))
	expect(moves, ["Throw"], "moves")


func test_a_hit_cancels_into_a_stronger_move_entered_during_its_hit_stop():
	await enter()
	await play("6:60", 20)
	await play("5L:8 5H 5:20 2 3 6 6L")
	expect(moves, ["Light", "Heavy", "Fireball"], "moves")
	expect(part("Hits").text, "3 hits, 23 damage", "the count")


func test_a_press_early_in_a_hit_stop_outlasts_it():
	await enter()
	await play("6:60", 20)
	fighter.move_list[&"Light"].hit_stop = 40
	await play("5L:10 5H")
	fighter.move_list[&"Light"].hit_stop = 8
	expect(moves, ["Light", "Heavy"], "moves")


func test_a_miss_cannot_be_cancelled_nor_a_hit_into_a_weaker_move():
	await enter()
	await play("5L:4 5H:1")
	expect(moves, ["Light"], "after a miss")
	await play("6:60", 20)
	await play("5H:14 5L:1")
	expect(moves, ["Light", "Heavy"], "after a heavy hit")


func test_holding_sprints_until_it_is_let_go():
	await enter()
	fighter.position.x = 0.0
	await play("5D:20 4D:5", 0)
	expect(fighter.speed, -TrainingFighter.SPRINT_SPEED, "while held")
	await play("4:5", 0)
	expect([fighter.speed, moves], [-TrainingFighter.WALK_SPEED, ["Sprint"]], "after it")


func test_a_dodge_passes_the_dummy_and_the_motions_turn_round():
	await enter()
	await play("6:60 5D")
	expect(fighter.facing, -1.0, "facing")
	await play("2 3 6 6L")
	await play("2 1 4 4L")
	expect(moves, ["Dodge", "Light", "Fireball"], "moves")


func test_the_screen_shows_the_move_list_and_recent_inputs():
	await enter()
	await play("2 3 6 6L", 2)
	expect(Array(part("RecentInputs").parts), ["2", "3", "6", "light", "5"], "recent inputs")
	expect(part("LastMove").text, "Fireball", "the last move")
	expect(part("MoveList").get_child_count(), fighter.moves.get_child_count(), "listed moves")


func test_the_timeline_says_why_a_dragon_punch_did_not_come_out():
	await enter()
	await hit(KEY_F3)
	await play("6 2 2L", 10)
	var timeline = part("InputTimeline")
	var marks: Array = timeline.get_combo_steps() + timeline.get_marks()
	var dragon := marks.filter(func(mark): return mark.node.name == &"DragonPunch")
	expect(dragon.map(func(mark): return mark.label), ["6", "2", "step 3 (3) skipped"], "marks")


func test_the_timeline_opens_on_a_move_that_failed_before():
	await enter()
	expect("timeline (F3) says why" in part("Hint").text, true, "the hint")
	await play("6 2 2L", 10)
	await steps(300)
	await hit(KEY_F3)
	await steps(300)
	var timeline: InputTimeline = part("InputTimeline")
	var labels := timeline.get_marks().map(func(mark): return mark.label)
	expect("step 3 (3) skipped" in labels, true, "the reason, among %s" % [labels])
	await hit(KEY_X)
	expect([timeline.frozen, part("Notice").visible], [false, false], "after the next input")
