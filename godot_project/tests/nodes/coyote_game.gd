extends "res://tests/nodes/coyote_support.gd"
## A player mashes Jump and runs about at random, over slopes, a lift, a one-way platform, ledges,
## a spring and a pit. A referee that knows nothing of the timer judges each jump and each press.

const SEEDS := 6
const STEPS := 1800
const BUFFER_STEPS := 9
const GRACE_STEPS := 6
const TAKE_OFF_STEPS := 12
const SPRING := Rect2(-4.5, -0.1, 1, 0.2)
const RESPAWNS := [Vector2(0, 0), Vector2(-1, 4), Vector2(5.5, 0), Vector2(-4, 2)]
const LEVEL: Array[Rect2] = [
	Rect2(-8, -1, 10, 1),
	Rect2(4, -1, 6, 1),
	Rect2(-9, -1, 1, 30),
	Rect2(10, -1, 1, 30),
	Rect2(4, 0, 0.8, 0.4),
]
const EVENTS := ["air", "buffered", "coyote", "lift", "platform", "respawn", "slope", "spring"]

var _seen := {}


class Referee:
	var runner: Runner
	var air_jumps: int
	var faults := []
	var seen: Dictionary
	var has_ground_jump := true
	var air_jumps_left: int
	var was_on_floor := true
	var steps_in_air := 0
	var steps_since_jump := 99
	var steps_since_clear := 99
	## The steps since the press that waits, or -1.
	var press_age := -1
	var is_press_for_air := false
	var is_press_from_before_clear := false
	var must_jump := false

	func pressed() -> void:
		press_age = 0
		is_press_for_air = false
		is_press_from_before_clear = false

	## The script is about to ask for a jump.
	func deciding(_runner: Runner) -> void:
		var may_jump := was_on_floor and has_ground_jump and steps_since_clear > 2
		must_jump = press_age >= 0 and may_jump
		if press_age >= 0 and not was_on_floor and air_jumps_left > 0:
			is_press_for_air = not is_press_from_before_clear and steps_since_clear > 0

	func jumped(_runner: Runner) -> void:
		if press_age < 0:
			faults.append("a jump without a press")
		if runner.jumps[-1] == "air":
			seen.air = true
			air_jumps_left -= 1
			if air_jumps_left < 0 or was_on_floor or is_press_from_before_clear:
				faults.append("an air jump that was not due")
		else:
			if not has_ground_jump or steps_in_air > GRACE_STEPS:
				faults.append("a second jump from one take-off")
			seen["coyote" if not was_on_floor else "buffered" if press_age else "plain"] = true
			has_ground_jump = false
			steps_since_jump = 0
		runner.rise = JUMP
		press_age = -1
		must_jump = false

	func moved() -> void:
		var is_on_floor: bool = runner.body.is_on_floor()
		if is_on_floor and not was_on_floor:
			air_jumps_left = air_jumps
			has_ground_jump = true
		steps_in_air = 0 if is_on_floor else steps_in_air + 1
		was_on_floor = is_on_floor

	func cleared() -> void:
		runner.coyote.clear()
		has_ground_jump = false
		was_on_floor = false
		steps_since_clear = 0
		is_press_for_air = false
		is_press_from_before_clear = true

	func end_step() -> void:
		if must_jump:
			faults.append("a press on the ground gave no jump")
		steps_since_jump += 1
		steps_since_clear += 1
		# A jump up a steep slope may never leave it.
		if was_on_floor and steps_since_jump >= TAKE_OFF_STEPS:
			has_ground_jump = true
		press_age += int(press_age >= 0)
		if press_age == BUFFER_STEPS:
			press_age = -1
			if is_press_for_air:
				faults.append("a press ran out, although an air jump was left")


func test_no_jump_too_many_and_no_press_lost() -> void:
	for seed_value in SEEDS:
		await _play(seeded(seed_value), seed_value % 3)
	expect(EVENTS.filter(func(event): return event not in _seen), [], "what never happened")


func _play(random: RandomNumberGenerator, air_jumps: int) -> void:
	await build(LEVEL, {"air_jumps": air_jumps})
	place("StaticBody", Rect2(-9.5, -0.5, 4, 1), -random.randf_range(0.3, 0.7))
	place_one_way(Rect2(-2.8, 0.4, 1.5, 0.1))
	place_lift(Rect2(7, -1, 3, 1), func(seconds): return 1.0 - cos(seconds * 2.5))
	var referees := runners.map(_referee.bind(air_jumps))
	var press_chance := 0.0
	for step in STEPS:
		if step % 120 == 0:
			press_chance = [0.03, 0.1, 0.4][random.randi() % 3]
		if random.randf() < 0.02:
			order({"speed": random.randi_range(-2, 2) * 3.0})
		if random.randf() < 0.005:
			var place_index := random.randi() % RESPAWNS.size()
			for referee: Referee in referees:
				_respawn(referee, RESPAWNS[place_index])
		if random.randf() < press_chance:
			tap()
			for referee: Referee in referees:
				referee.pressed()
		await steps(1)
		for referee: Referee in referees:
			referee.end_step()
			if referee.faults:
				var what := "a %s, seed %d, step %d" % [referee.runner.name, random.seed, step]
				expect(referee.faults, [], what)
				return


func _referee(runner: Runner, air_jumps: int) -> Referee:
	var referee := Referee.new()
	with(referee, {"runner": runner, "air_jumps": air_jumps, "air_jumps_left": air_jumps})
	referee.seen = _seen
	runner.has_air_jumps = true
	runner.on_decision = referee.deciding
	runner.on_jump = referee.jumped
	runner.on_moved = _meet_level.bind(referee)
	return referee


func _meet_level(runner: Runner, referee: Referee) -> void:
	referee.moved()
	var feet := runner.feet
	if feet.y < -3.0:
		_respawn(referee, RESPAWNS[runner.jumps.size() % RESPAWNS.size()])
	elif runner.body.is_on_floor() and SPRING.has_point(feet):
		_seen.spring = true
		runner.rise = 2 * JUMP
		referee.cleared()
	elif runner.body.is_on_floor() and feet.y > 0.45 and absf(feet.x + 2) < 1:
		_seen.platform = true
	elif runner.body.is_on_floor() and feet.y > 0.45 and absf(feet.x) > 6:
		_seen["lift" if feet.x > 0 else "slope"] = true


func _respawn(referee: Referee, at: Vector2) -> void:
	_seen.respawn = true
	referee.runner.feet = at
	referee.runner.rise = 0.0
	referee.cleared()
