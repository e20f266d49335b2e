extends RefCounted
## Plans the events of a player who is about 20 ms off on keys, and 12 degrees on a stick.

const Events := preload("../events.gd")

## What the player does on keys. A capital letter goes down, a small one lifts, a dot waits for
## a second, and a comma makes a stop of about 250 ms. Each play ends with the attack button.
const PLAYS: Dictionary[String, String] = {
	"360": "RDrLdUl",
	"Super": "DRdrDRd",
	"Half circle": "RDrLd",
	"Charge": "L.lR",
	"Dragon punch": "RrDR",
	"Fireball": "DRd",
	"Fireball after a stop": "R.r,DRd",
	"Two-button special": "DRd",
	"Throw": "",
	"Walk": "R.",
	"Crouch": "R.Dr.",
	"Block": "DL.",
}
## These end with the kick button too.
const CHORDS: Array[String] = ["Two-button special", "Throw"]
## How far apart two fingers are that mean to press together, as a standard deviation.
const CHORD_SPREAD := 0.017
const WAITS: Dictionary[String, float] = {".": 1.0, ",": 0.21}
const DEVICES: Array[String] = ["keys", "d-pad", "stick"]
const KEYS: Dictionary[String, Key] = {
	"l": KEY_A, "r": KEY_D, "d": KEY_S, "u": KEY_W, "f": KEY_X, "k": KEY_C
}
const BUTTONS: Dictionary[String, JoyButton] = {
	"l": JOY_BUTTON_DPAD_LEFT,
	"r": JOY_BUTTON_DPAD_RIGHT,
	"d": JOY_BUTTON_DPAD_DOWN,
	"u": JOY_BUTTON_DPAD_UP,
	"f": JOY_BUTTON_X,
	"k": JOY_BUTTON_Y,
}
const REPORT_TIME := 0.008
## From the last direction until the player lets go of all directions.
const LET_GO_TIME := 0.13

var random := RandomNumberGenerator.new()

var _plan: Array[Array] = []
var _time := 0.0
var _tilt := Vector2.ZERO


## One attempt, as pairs of seconds from its start and an event, in order.
func plan(play: String, device: String) -> Array[Array]:
	_plan = []
	_time = 0.0
	if device == "stick":
		_plan_stick(play)
	else:
		_plan_keys(play, device)
	_plan.sort_custom(func(first: Array, second: Array) -> bool: return first[0] < second[0])
	return _plan


func _plan_keys(play: String, device: String) -> void:
	var pace := random.randf_range(0.03, 0.05)
	var held: Array[String] = []
	for letter in PLAYS[play]:
		if letter in WAITS:
			_time += WAITS[letter]
			continue
		_time += maxf(REPORT_TIME, random.randfn(pace, 0.02))
		var control := letter.to_lower()
		if control != letter:
			held.append(control)
		else:
			held.erase(control)
		_plan_switch(_time, device, control, control != letter)
	_plan_attack(play, _time + random.randfn(0.015, 0.02), device)
	for control in held:
		_plan_switch(_time + LET_GO_TIME, device, control, false)


func _plan_stick(play: String) -> void:
	var roll_time := random.randf_range(0.07, 0.14)
	_tilt = Vector2.ZERO
	match play:
		"360":
			_roll(0.0, 270.0, roll_time * 2.4)
		"Super":
			_roll(90.0, 0.0, roll_time)
			_push(Vector2(0.07, 0.07), 0.03)
			_roll(90.0, 0.0, roll_time)
		"Fireball", "Two-button special":
			_roll(90.0, 0.0, roll_time)
		"Fireball after a stop":
			_rest(_near(0.0))
			_push(Vector2.ZERO, 0.03)
			_push(Vector2.ZERO, 0.24)
			_roll(90.0, 0.0, roll_time)
		"Half circle":
			_roll(0.0, 180.0, roll_time * 1.6)
		"Charge":
			_rest(_near(180.0))
			_push(Vector2.ZERO, 0.04)
			_push(Vector2.from_angle(_near(0.0)), 0.03)
		"Dragon punch":
			_push(Vector2.from_angle(_near(0.0)), 0.04)
			_push(Vector2.ZERO, 0.03)
			_roll(90.0, 45.0, roll_time / 2)
		"Walk":
			_rest(_near(0.0))
		"Crouch":
			_rest(0.0)
			# Exactly on the border between down and down-forward.
			_rest(deg_to_rad(67.5))
		"Block":
			_rest(_near(135.0))
	_plan_attack(play, _time + random.randfn(0.0, 0.015), "d-pad")
	_plan_tilt(_time + LET_GO_TIME, Vector2.ZERO)


## The angle that a thumb makes of `degrees`, which count from forward towards down.
func _near(degrees: float) -> float:
	return deg_to_rad(degrees + clampf(random.randfn(0.0, 12.0), -20.0, 20.0))


func _rest(angle: float) -> void:
	_push(Vector2.from_angle(angle), 0.04)
	_push(_tilt, 1.0)


func _roll(from_degrees: float, to_degrees: float, seconds: float) -> void:
	var from := _near(from_degrees)
	var to := _near(to_degrees)
	_push(Vector2.from_angle(from), 0.04)
	_move(func(part: float) -> Vector2: return Vector2.from_angle(lerpf(from, to, part)), seconds)


func _push(to: Vector2, seconds: float) -> void:
	var from := _tilt
	_move(func(part: float) -> Vector2: return from.lerp(to, part), seconds)


func _move(path: Callable, seconds: float) -> void:
	var reports := maxi(1, int(seconds / REPORT_TIME))
	for report in reports:
		_time += REPORT_TIME
		_tilt = path.call((report + 1.0) / reports)
		var noise := Vector2(random.randfn(0.0, 0.01), random.randfn(0.0, 0.01))
		_plan_tilt(_time, (_tilt + noise).limit_length())


func _plan_tilt(time: float, tilt: Vector2) -> void:
	_plan.append([time, Events.axis(JOY_AXIS_LEFT_X, tilt.x)])
	_plan.append([time + 1e-9, Events.axis(JOY_AXIS_LEFT_Y, tilt.y)])


func _plan_attack(play: String, time: float, device: String) -> void:
	_plan_tap(time, device, "f")
	if play in CHORDS:
		_plan_tap(time + random.randfn(0.0, CHORD_SPREAD), device, "k")


func _plan_tap(time: float, device: String, control: String) -> void:
	_plan_switch(time, device, control, true)
	_plan_switch(time + 0.07, device, control, false)


## A pad reports every 8 ms, and lists its buttons before its d-pad.
func _plan_switch(time: float, device: String, control: String, pressed: bool) -> void:
	if device == "keys":
		_plan.append([time, Events.key(KEYS[control], pressed)])
		return
	var reported := (floorf(time / REPORT_TIME + 0.001) + 1.0) * REPORT_TIME
	var order := -1e-8 if control in "fk" else _plan.size() * 1e-9
	_plan.append([reported + order, Events.pad_button(BUTTONS[control], pressed)])
