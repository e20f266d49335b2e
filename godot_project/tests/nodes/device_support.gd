extends "res://tests/nodes/support.gd"
## A recorded game with every kind of node, and the habits of real devices to play it with.
##
## A test calls begin(), plays, and ends with expect_same_replays(). What the game itself does, such
## as pausing, goes through cue(), so that it happens in the same step of each replay.

const Tally := preload("tally.gd")

const ANY := InputBuffer.DEVICE_ANY
const KEYBOARD := InputBuffer.DEVICE_KEYBOARD_MOUSE
const REPLAY_RATES := [20, 240]
## The auto-fire of the ship in each tracking mode.
const GUNS: Array[StringName] = [&"finger_gun", &"distance_gun"]

## The current scene, which holds the tallies and the ships.
var level: Node
var tallies := []
## A TouchFollow in each tracking mode.
var follows := []
## The touches that each of those has started and ended, in all scenes.
var touch_counts := []
## Those that TickInput has delivered, in all scenes.
var mouse_pixels := Vector2.ZERO

var _watched := []
var _ship_settings := {}
var _counts := []
var _game: Node
var _step := 0
var _cues := {}
var _trace := []
var _bindings := {}
var _recorder: InputRecorder


func _enter_tree() -> void:
	for action_name in GUNS + [Tally.PROBE]:
		InputMap.add_action(action_name)
	bind(Tally.PROBE, key_event(KEY_P))
	bind(Tally.PROBE, pad_event(JOY_BUTTON_START))


## Starts the game and the recording. `watched` has an action and a device for each tally.
func begin(watched := [[&"jump", ANY]], ship_settings := {}) -> void:
	_watched = watched
	_ship_settings = ship_settings
	_cues.clear()
	for action_name in InputMap.get_actions():
		_bindings[action_name] = InputMap.action_get_events(action_name)
	_start_game()
	_recorder = add(InputRecorder.new())
	_recorder.start()
	await steps(2)


## Has the game do something in its next physics step, and waits for the effects.
func cue(deed: Callable) -> void:
	_cues[_step] = deed
	await settle()


## Lets enough frames and steps pass that the next event belongs to another act.
func settle() -> void:
	await frames(2)
	await steps(3)


## `others` has the count of any kind of node that differs.
func expect_presses(count: int, what := "presses", others := {}) -> void:
	await settle()
	for tally in tallies:
		expect_count(tally, count, what, others)


func expect_count(tally: Tally, count: int, what: String, others := {}) -> void:
	var wanted := {"buffer": count, "polling": count, "combo": count, "tick": count}
	wanted.queued = others.get("buffer", count)
	if count < 2:
		wanted.double_tap = 0
	wanted.merge(others, true)
	var wrong := wanted.keys().filter(func(kind): return kind in tally.counts)
	wrong = wrong.filter(func(kind): return tally.counts[kind] != wanted[kind])
	var report := wrong.map(
		func(kind): return "%s %d/%d" % [kind, tally.counts[kind], wanted[kind]]
	)
	expect(report, [], "%s of %s, miscounted" % [what, tally])


func expect_held(is_held: bool, what: String) -> void:
	await settle()
	var chords := tallies.map(func(tally): return tally.counts.chord)
	tap(KEY_P)
	await settle()
	for pressed in [true, false]:
		Input.parse_input_event(pad_event(JOY_BUTTON_START, pressed))
	await settle()
	for i in tallies.size():
		var answers: Dictionary = tallies[i].held()
		answers.combo = tallies[i].counts.chord > chords[i]
		var wrong := answers.keys().filter(func(kind): return answers[kind] != is_held)
		expect(wrong, [], "%s: %s, %s" % [what, tallies[i], "not held" if is_held else "stuck"])


func expect_following(is_following: bool, what: String) -> void:
	await settle()
	for mode in follows.size():
		var state := [follows[mode].is_following(), Input.is_action_pressed(GUNS[mode])]
		expect(state, [is_following, is_following], "%s: following, %s" % [what, GUNS[mode]])


## Ends the recording, and expects the game to see the same in each step at other frame rates.
func expect_same_replays(is_step_exact := true) -> void:
	await settle()
	var json := _recorder.stop().json
	var live := _trace.duplicate()
	let_go()
	var own_rate := roundi(1.0 / get_process_delta_time())
	for fps: int in REPLAY_RATES:
		await settle()
		await _replay(json, roundi(60.0 * own_rate / fps))
		var what := "the replay at %d fps" % fps
		expect(_trace.size() >= live.size(), true, what + " has every step")
		if is_step_exact:
			_expect_same_trace(live, what)
		else:
			expect(_trace[live.size() - 1], live[-1], "the end of " + what)
	_game.free()


## Ends a test in which the player pressed once and has let go.
func expect_one_act() -> void:
	await expect_presses(1)
	await expect_held(false, "at the end")
	await expect_same_replays()


func change_scene() -> void:
	level.free()
	_add_level()


func set_paused(is_paused: bool) -> void:
	get_tree().paused = is_paused


## For every device. The runner rebuilds the Input Map before each test.
func bind(action_name: StringName, event: InputEvent) -> void:
	if not InputMap.has_action(action_name):
		InputMap.add_action(action_name)
	event.device = -1
	InputMap.action_add_event(action_name, event)


func pad_event(index: int, pressed := true, pad := 0) -> InputEventJoypadButton:
	var settings := {"button_index": index, "pressed": pressed, "device": pad}
	return with(InputEventJoypadButton.new(), settings)


func axis_event(index: int, value: float, pad := 0) -> InputEventJoypadMotion:
	return with(InputEventJoypadMotion.new(), {"axis": index, "axis_value": value, "device": pad})


func click_event(index: MouseButton) -> InputEventMouseButton:
	return with(InputEventMouseButton.new(), {"button_index": index, "position": A})


func button(index: int, pressed: bool, pad := 0) -> void:
	var source := "button%d/%d" % [index, pad]
	_send(pad_event(index, pressed, pad), source, button.bind(index, false, pad))


func axis(index: int, value: float, pad := 0) -> void:
	_send(axis_event(index, value, pad), "axis%d/%d" % [index, pad], axis.bind(index, 0.0, pad))


## A strength of 0 is the release.
func send_action(action_name: StringName, strength: float) -> void:
	var settings := {"action": action_name, "pressed": strength > 0.0, "strength": strength}
	_send(with(InputEventAction.new(), settings), action_name, send_action.bind(action_name, 0.0))


func scroll(factor: float, direction := MOUSE_BUTTON_WHEEL_DOWN) -> void:
	Input.parse_input_event(with(click_event(direction), {"pressed": true, "factor": factor}))
	Input.parse_input_event(click_event(direction))


## A recording in format 1. Each entry is a step, an action and its state.
func recording_of(step_count: int, entries := []) -> InputRecording:
	var lines := []
	for entry: Array in entries:
		var event := {"action": {"name": entry[1], "state": entry[2], "binding": 0}}
		lines.append({"step": entry[0], "events": [event]})
	var file := {"format": 1, "physics_ticks_per_second": 60, "step_count": step_count}
	var json := JSON.stringify(file.merged({"steps": lines, "ticks": []}))
	return with(InputRecording.new(), {"json": json})


func _start_game() -> void:
	_step = 0
	_trace.clear()
	_counts = _watched.map(func(_entry): return {})
	touch_counts = GUNS.map(func(_gun): return [0, 0])
	mouse_pixels = Vector2.ZERO
	_game = add(Node.new())
	add(Reader.new(), {"on_step": _direct, "process_mode": PROCESS_MODE_ALWAYS}, _game)
	_add_level()
	# After the tallies, which a change of scene adds later than this.
	add(Reader.new(), {"on_step": _look, "process_physics_priority": 1}, _game)


func _add_level() -> void:
	level = add(Node.new(), {}, _game)
	tallies = []
	for i in _watched.size():
		var settings := {"action": _watched[i][0], "device": _watched[i][1], "counts": _counts[i]}
		tallies.append(add(Tally.new(), settings, level))
	follows = []
	for mode in GUNS.size():
		# With no buffer_time, only a release can end a touch.
		var settings := {"tracking": mode, "action_name": GUNS[mode], "buffer_time": 0.0}
		var ship: Node2D = add(Node2D.new(), {}, level)
		follows.append(add(TouchFollow.new(), settings.merged(_ship_settings, true), ship))
		var counts: Array = touch_counts[mode]
		follows[mode].touch_started.connect(func(_at): counts[0] += 1)
		follows[mode].touch_ended.connect(func(): counts[1] += 1)


func _direct() -> void:
	if _step in _cues:
		_cues[_step].call()
	_step += 1


func _look() -> void:
	var seen := {}
	for tally in tallies:
		seen["%s, presses" % tally] = tally.counts.values()
		seen["%s, held" % tally] = tally.held().values()
	for mode in follows.size():
		var follow: TouchFollow = follows[mode]
		var firing := Input.is_action_pressed(GUNS[mode])
		var place: Vector2 = follow.get_parent().position
		seen[GUNS[mode]] = [touch_counts[mode].duplicate(), follow.is_following(), firing, place]
	mouse_pixels += tallies[0].input().get_mouse_motion()
	seen.mouse = mouse_pixels
	_trace.append(seen)


## Reports only the part of a step that differs first.
func _expect_same_trace(live: Array, what: String) -> void:
	for step in mini(live.size(), _trace.size()):
		for part in live[step]:
			if _trace[step][part] != live[step][part]:
				expect(_trace[step][part], live[step][part], "%s, step %d, %s" % [what, step, part])
				return


## The command line fixes the frame rate. So this changes the rate of steps, and scales time to keep
## each 1/60 s long: the game then sees the frames, steps and deltas of another frame rate.
func _replay(json: String, steps_per_second: int) -> void:
	_game.free()
	for action_name: StringName in _bindings:
		if InputMap.has_action(action_name):
			InputMap.erase_action(action_name)
		InputMap.add_action(action_name)
		for event: InputEvent in _bindings[action_name]:
			InputMap.action_add_event(action_name, event)
	_pace(steps_per_second)
	await settle()
	var rate := '"physics_ticks_per_second": %d'
	var recording := InputRecording.new()
	recording.json = json.replace(rate % 60, rate % steps_per_second)
	_start_game()
	var replayer: InputReplayer = add(InputReplayer.new())
	replayer.play(recording)
	while replayer.is_playing():
		await frames()
	await steps(1)
	replayer.free()
	_pace(60)


func _pace(steps_per_second: int) -> void:
	Engine.physics_ticks_per_second = steps_per_second
	Engine.time_scale = steps_per_second / 60.0
