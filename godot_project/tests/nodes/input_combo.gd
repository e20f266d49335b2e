extends "res://tests/nodes/support.gd"
## Which sequences InputCombo performs, and how it buffers them.

const QUARTER := ["down", "down+right", "right+fire"]
const ROLL := ["down", "down+right", "right", "fire"]
const DASH := ["right", "right"]
const KEYS := {"S": KEY_S, "D": KEY_D, "A": KEY_A, "W": KEY_W, "X": KEY_X}
const MANUAL := {"clock": InputCombo.CLOCK_MANUAL}
## Steps, what the player does (see _play), and how often the combo is performed.
const PLAYS := [
	[QUARTER, "+S +D -S +X", 1],
	[QUARTER, "+S +D +X", 1],
	[[" down ", "down + right", "fire +right"], "+S +D -S +X", 1],
	[QUARTER, "+S +D -S -D +X", 0],
	[QUARTER, "+S -S 1 +D +X", 0],
	[QUARTER, "+D +X", 0],
	[QUARTER, "+S +A -S +X", 0],
	[QUARTER, "+S +D -S +X -X 1 +X", 1],
	[QUARTER, "+S +D -S +X -X -D 1 +S +D -S +X", 2],
	[QUARTER, "+S -S +S +D -D -S +S +D -S +X", 1],
	[ROLL, "+S +D -S +X", 1],
	[ROLL, "+S +D +X", 0],
	[["fire+up"], "+X 30 +W", 0],
	[["fire+up"], "+X +W", 1],
	[["fire+up"], "+W 30 +X", 1],
	[["fire+up"], "+W +X", 1],
	[["fire+up"], "+W -W +X", 0],
	[DASH, "+D 5", 0],
	[DASH, "+D +W -W", 0],
	[DASH, "+D -D +D", 1],
	[DASH, "+D -D +D -D +D", 1],
	[DASH, "+D -D +D -D +D -D +D", 2],
	[DASH, "+D -D 30 +D -D +D", 1],
	[["up", "up", "down"], "+W -W +W -W +W -W +S", 1],
]


func test_sequences_from_events_within_one_frame_and_across_frames() -> void:
	for frames_between in 2:
		for play in PLAYS:
			var performed := watch(add(InputCombo.new(), {"steps": play[0]}), "performed")
			await _play(play[1], frames_between)
			expect(performed.size(), play[2], "%s, %d frames apart" % [play, frames_between])


func test_sequences_from_ticks() -> void:
	var input = add(TickInput.new())
	for play in PLAYS:
		var combo = add(InputCombo.new(), MANUAL.merged({"steps": play[0]}))
		var performed := watch(combo, "performed")
		input.ticked.connect(func(): combo.feed_tick(input))
		reader(combo.advance.bind(STEP))
		await _play(play[1], 1)
		expect(performed.size(), play[2], str(play))


func test_each_step_must_follow_within_step_time() -> void:
	var performed := watch(add(InputCombo.new(), {"steps": QUARTER}), "performed")
	var plays := {"+S 40 +D 14 +X": 1, "+S +D 15 +X": 0}
	for play: String in plays:
		await _play(play)
		expect(performed.size(), plays[play], play)
		performed.clear()


func test_a_stick_and_a_dpad_do_what_keys_do() -> void:
	bind_pad()
	var rolls := watch(add(InputCombo.new(), {"steps": ROLL}), "performed")
	var dashes := watch(add(InputCombo.new(), {"steps": DASH}), "performed")
	for degrees in range(90, -1, -15):
		stick(Vector2.from_angle(deg_to_rad(degrees)))
		await frames()
	await _play("+X 20")
	expect([rolls.size(), dashes.size()], [1, 0], "a roll of the stick")
	dpad(JOY_BUTTON_DPAD_DOWN, true)
	dpad(JOY_BUTTON_DPAD_RIGHT, true)
	dpad(JOY_BUTTON_DPAD_DOWN, false)
	await _play("+X 20")
	expect([rolls.size(), dashes.size()], [2, 0], "a roll of the d-pad")
	for x in [0.5, 1.0, -0.1, 0.6, 1.0]:
		stick(Vector2(x, 0))
		await frames()
	expect([rolls.size(), dashes.size()], [2, 1], "two flicks")


func test_mirrored_swaps_the_mirror_actions() -> void:
	var combo = add(InputCombo.new(), {"steps": QUARTER})
	var performed := watch(combo, "performed")
	var plays := ["+S +D +X", "+S +A +X", "+W +D +X"]
	var rows := [
		[{"mirrored": true}, 1],
		[{"mirror_actions": ["up", "down"]}, 2],
		[{"mirrored": false}, 0],
	]
	for row in rows:
		with(combo, row[0])
		for i in plays.size():
			await _play(plays[i])
			expect(performed.size(), int(i == row[1]), "%s after %s" % [plays[i], row[0]])
			performed.clear()


func test_a_performed_combo_is_buffered_like_a_press() -> void:
	var combo = add(InputCombo.new(), {"steps": ["jump"]})
	var seen := journal(combo, ["performed", "consumed", "expired"])
	var visible := [0]
	reader(func(): visible[0] += int(combo.is_buffered()))
	tap()
	await steps(20)
	expect([visible[0], seen], [9, ["performed", "expired"]], "left alone: steps, signals")
	tap()
	await steps(3)
	expect_near(combo.time_left, 6 * STEP, "time left", 0.0001)
	expect([combo.consume(), combo.consume()], [true, false], "two consumes")
	expect_near(combo.get_last_wait(), 3 * STEP, "last wait", 0.0001)
	await steps(20)
	expect(seen.slice(2), ["performed", "consumed"], "consumed: signals")


func test_clearing_or_disabling_drops_the_buffer_and_the_attempt() -> void:
	var combo = add(InputCombo.new(), {"steps": ["jump", "jump"]})
	var seen := journal(combo, ["performed", "consumed", "expired"])
	var toggle := func():
		combo.enabled = false
		combo.enabled = true
	for drop: Callable in [combo.clear, toggle]:
		for i in 3:
			tap()
		await frames()
		drop.call()
		expect(combo.is_buffered(), false, "buffered")
		tap()
		await steps(20)
		expect(seen, ["performed"], "signals")
		seen.clear()


func test_step_time_ignores_the_time_scale_on_every_clock() -> void:
	var clocks := [InputCombo.CLOCK_PHYSICS, InputCombo.CLOCK_UNSCALED, InputCombo.CLOCK_MANUAL]
	var performed := clocks.map(
		func(clock):
			return watch(add(InputCombo.new(), {"steps": DASH, "clock": clock}), "performed")
	)
	Engine.time_scale = 0.25
	await _play("+D -D 40 +D -D 40 +D -D 10 +D")
	expect(performed.map(func(each): return each.size()), [1, 1, 0], "physics, unscaled, manual")


func test_feed_and_advance_drive_the_manual_clock() -> void:
	var combo = add(InputCombo.new(), MANUAL.merged({"steps": ["down", "fire"]}))
	for gap in [0.25, 0.24]:
		combo.feed(key_event(KEY_S))
		await steps(20)
		combo.advance(gap)
		combo.feed(key_event(KEY_X))
		expect(combo.is_buffered(), gap < 0.25, "buffered after a gap of %s" % gap)
		combo.advance(1.0)


func test_a_release_that_never_arrived_is_no_part_of_a_chord() -> void:
	var combo = add(InputCombo.new(), {"steps": ["down+fire"]})
	for loss: Callable in [pause.bind(let_go), lose_focus]:
		key(KEY_S, true)
		await frames()
		await loss.call()
		tap(KEY_X)
		await frames()
		expect(combo.consume(), false, "performed after %s" % loss)


func test_typing_performs_nothing() -> void:
	var performed := watch(add(InputCombo.new(), {"steps": DASH}), "performed")
	var field := text_field()
	await _play("+D -D +D")
	expect([field.text, performed.size()], ["DD", 0], "text, performed")


func test_new_steps_start_afresh() -> void:
	var combo = add(InputCombo.new(), {"steps": ["up", "down", "fire"]})
	tap(KEY_W)
	await frames()
	combo.steps = ["left", "fire"]
	tap(KEY_X)
	await frames()
	expect(combo.is_buffered(), false, "after the old first step")
	tap(KEY_A)
	tap(KEY_X)
	await frames()
	expect(combo.is_buffered(), true, "after the new steps")


## "+S" presses a key, "-S" releases it, and a number waits that many steps. At the end, every key
## is released and every attempt has run out.
func _play(moves: String, frames_between := 0) -> void:
	for move in moves.split(" "):
		if move.is_valid_int():
			await steps(move.to_int())
		else:
			key(KEYS[move[1]], move[0] == "+")
			await frames(frames_between)
	await steps(17)
	let_go()
	await steps(17)
