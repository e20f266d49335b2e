extends "res://tests/nodes/missed_support.gd"
## Seeded random play through everything that can come between a hand and a node. Presses out equal
## acts in, the nodes hold what the hands hold, and the recording replays identically.

const GAMES := 2
const MOVES_PER_GAME := 150
const KEYS := [KEY_SPACE, KEY_Z, KEY_J]

var _random: RandomNumberGenerator
## What was done, for the report of a failure.
var _story := []
## The gap that the game is in, if any.
var _gap := ""
var _bound_keys := []
## For each control of "jump" that is down, its release.
var _down := {}
var _presses := 0
## Those made under a cover, which only TickInput and polling count.
var _covered_presses := 0
var _touches := 0
## The finger that is down, and whether the ships still follow it.
var _finger := -1
var _finger_at := A
var _is_followed := false


func test_random_play() -> void:
	# Each frame rate plays other games.
	var fps := roundi(1.0 / get_process_delta_time())
	for game in GAMES:
		var value := fps + 1000 * (game + 1)
		_random = seeded(value)
		await _soak()
		if failures:
			failures.append("seed %d, after %s" % [value, _story.slice(-12)])
			return


func _soak() -> void:
	_story.clear()
	_presses = 0
	_covered_presses = 0
	_touches = 0
	_bound_keys = [KEY_SPACE, KEY_Z]
	_bind_keys(_bound_keys)
	await begin([[&"jump", ANY], [GUNS[0], ANY], [GUNS[1], ANY]])
	var moves := [_key, _key, _pad, _pull, _notch, _sent_hold, _touch, _touch, _finger_move]
	moves += [_change_gap, _change_gap, _change_scene, _rebind, _watch_a_replay]
	for i in MOVES_PER_GAME:
		var move: Callable = _pick(moves)
		_story.append(move.get_method())
		await move.call()
		await settle()
		await frames(_random.randi() % 3)
		_check()
		if failures:
			return
	if _gap:
		await _change_gap()
	await _release_all()
	_check()
	await expect_held(false, "once all is released")
	await expect_following(false, "once all is released")
	expect(touch_counts, [[_touches, _touches], [_touches, _touches]], "touches started and ended")
	await expect_same_replays()


func _check() -> void:
	var polled := _presses + _covered_presses
	expect_count(tallies[0], _presses, "presses", {"polling": polled, "tick": polled})
	for tally in tallies.slice(1):
		expect_count(tally, _touches, "presses")
	if _gap:
		return
	var is_held := _down.keys().any(func(it): return it is String or it in _bound_keys)
	for kind: String in tallies[0].held():
		expect(tallies[0].held()[kind], is_held, "held by " + kind)
	if _finger < 0 or _is_followed:
		var following := follows.map(func(follow): return follow.is_following())
		expect(following, [_is_followed, _is_followed], "following")


## Releases the control if it is down, and presses it otherwise. `move` takes whether it goes down.
func _toggle(control: Variant, move: Callable, is_bound := true) -> void:
	if control in _down:
		await _down[control].call()
		_down.erase(control)
	elif _may_press():
		_story[-1] += " %s down" % str(control)
		_down[control] = move.bind(false)
		await move.call(true)
		_count(int(is_bound))


## Whether polling shows a press that is covered while the action is held is left open.
func _may_press() -> bool:
	return _gap not in COVERS or _down.is_empty()


func _count(presses: int) -> void:
	if _gap in COVERS:
		_covered_presses += presses
	elif not _gap:
		_presses += presses


func _key() -> void:
	var code: Key = _pick(KEYS)
	if code in _down:
		key(code, true, true)
	await _toggle(code, func(is_down): key(code, is_down), code in _bound_keys)


## The pad is seen once, twice in a frame, or twice a frame apart.
func _pad() -> void:
	var lag: int = _pick([-1, 0, 1])
	var move := func(is_down):
		pad_button(0, is_down)
		if lag >= 0:
			await frames(lag)
			pad_button(1, is_down)
	await _toggle("button", move)


func _pull() -> void:
	var pads: Array = _pick([[0], [2], [0, 1]])
	var move := func(is_down):
		for value: float in [0.1, 0.22, 0.18, 0.6, 1.0] if is_down else [0.5, 0.18, 0.22, 0.0]:
			for pad: int in pads:
				trigger(value, pad)
			await frames()
	await _toggle("trigger", move)


func _notch() -> void:
	if _may_press():
		var parts: int = _pick([1, 2, 8])
		for i in parts:
			scroll(1.0 / parts)
			await frames(_random.randi() % 2)
		_count(1)


func _sent_hold() -> void:
	if _may_press():
		for i in 4:
			send_action(&"jump", float(i < 3))
			await frames()
		_count(1)


## Puts a finger down, or ends it by a lift or a cancel.
func _touch() -> void:
	if _finger >= 0:
		var end: Array = _pick([[_finger, false], [_finger, false], [_finger, true], [-1, true]])
		_story[-1] += " ends %s" % [end]
		touch(end[0], _finger_at, false, end[1])
		_finger = -1
		_is_followed = false
	else:
		_finger = _pick([0, 1, 7])
		_finger_at = A + NUDGE * _random.randi_range(-10, 10)
		touch(_finger, _finger_at)
		_is_followed = not _gap
		_touches += int(_is_followed)


## The followed finger drags, while another taps far away.
func _finger_move() -> void:
	if _is_followed:
		_finger_at += NUDGE.rotated(_random.randi() % 4 * PI / 2).round()
		touch(2, B)
		drag(_finger, _finger_at)
		await frames(_random.randi() % 2)
		lift(2, B)


func _change_gap() -> void:
	var ending := _gap
	_gap = "" if ending else _pick(gaps.keys())
	_story[-1] += " to '%s'" % _gap
	_is_followed = false
	await cue(gaps[ending][1] if ending else gaps[_gap][0])


func _change_scene() -> void:
	if not _gap:
		_is_followed = false
		await cue(change_scene)


## The two keys lift first: a replay need not hold a key as long if its binding changes under it.
func _rebind() -> void:
	for code: Key in [KEY_Z, KEY_J]:
		key(code, false)
		_down.erase(code)
	await settle()
	_bound_keys = [KEY_SPACE, _pick([KEY_Z, KEY_J])]
	_story[-1] += " %s" % [_bound_keys]
	await cue(_bind_keys.bind(_bound_keys))


func _bind_keys(codes: Array) -> void:
	for code: Key in KEYS:
		if code in codes:
			bind(&"jump", key_event(code))
		else:
			InputMap.action_erase_event(&"jump", with(key_event(code), {"device": -1}))


## The player lets go of everything while a replay makes two presses, and leaves the second down.
func _watch_a_replay() -> void:
	if _gap:
		return
	var replayer = add(InputReplayer.new())
	var entries := [[20, &"jump", "down"], [22, &"jump", "up"], [24, &"jump", "down"]]
	replayer.play(recording_of(60, entries))
	await steps(1)
	await _release_all()
	while replayer.is_playing():
		await frames()
	replayer.free()
	_count(2)


func _release_all() -> void:
	if _finger >= 0:
		_touch()
	for release: Callable in _down.values():
		await release.call()
	_down.clear()
	await settle()


func _pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]
