extends "res://tests/nodes/support.gd"
## A tick tells the player's own release from the end of an action that the player still held.

const DEVICES := [TickInput.DEVICE_ANY, TickInput.DEVICE_KEYBOARD_MOUSE]


func test_letting_go_is_no_cancel() -> void:
	for device: int in DEVICES:
		var endings := _endings(device)
		await _hold()
		let_go()
		await steps(3)
		tap()
		await steps(3)
		expect(endings, ["released", "released"], "device %d" % device)


func test_a_script_that_lets_go_is_no_cancel() -> void:
	var endings := _endings(TickInput.DEVICE_ANY)
	Input.action_press(&"jump")
	await steps(3)
	Input.action_release(&"jump")
	await steps(3)
	expect(endings, ["released"], "endings")


func test_a_lost_focus_and_a_pause_are_cancels() -> void:
	for device: int in DEVICES:
		var endings := _endings(device)
		for loss: Callable in [_switch_window, pause.bind(let_go)]:
			await _hold()
			await loss.call()
			await steps(3)
		await _hold()
		let_go()
		await steps(3)
		expect(endings, ["canceled", "canceled", "released"], "device %d" % device)


func test_a_canceled_touch_is_a_cancel() -> void:
	touch_button(A, "jump")
	for device: int in DEVICES:
		var endings := _endings(device)
		for canceled in [true, false]:
			touch(0, A)
			await steps(3)
			touch(0, A, false, canceled)
			await steps(3)
		expect(endings, ["canceled", "released"], "device %d" % device)


func test_a_cancel_travels_in_both_states_and_is_no_part_of_a_predicted_tick() -> void:
	var input: TickInput = add(TickInput.new(), {"tick_source": TickInput.TICK_MANUAL})
	await _hold()
	input.tick()
	await _switch_window()
	input.tick()
	for property in ["state", "compact_state"]:
		var remote: TickInput = add(TickInput.new(), {"tick_source": TickInput.TICK_MANUAL})
		remote.set(property, input.get(property))
		expect(
			[remote.is_action_just_canceled(&"jump"), remote.state], [true, input.state], property
		)
		remote.clear_edges()
		expect(remote.is_action_just_canceled(&"jump"), false, "predicted from " + property)


func test_a_bow_on_the_server_fires_only_when_the_player_lets_go() -> void:
	var input: TickInput = add(TickInput.new(), {"send_to_server": true})
	var settings := {"trigger": InputBuffer.TRIGGER_RELEASE, "clock": InputBuffer.CLOCK_MANUAL}
	var bow: InputBuffer = add(InputBuffer.new(), settings)
	var shots := watch(bow, "buffered")
	var play := func():
		while input.pop_tick():
			bow.feed_tick(input)
			bow.advance(STEP)
	reader(play)
	var counts := []
	for ending: Callable in [_switch_window, pause.bind(let_go), let_go]:
		await _hold()
		await ending.call()
		await steps(3)
		counts.append(shots.size())
	expect(counts, [0, 0, 1], "shots after a lost focus, a pause and a release")


func test_a_replay_has_the_recorded_cancel() -> void:
	var recorder: InputRecorder = add(InputRecorder.new())
	var endings := _endings(TickInput.DEVICE_ANY)
	recorder.start()
	for ending: Callable in [_switch_window, let_go]:
		await _hold()
		await ending.call()
		await steps(3)
	var recording := InputRecording.new()
	recording.json = recorder.stop().json
	endings.clear()
	add(InputReplayer.new()).play(recording)
	await steps(recording.step_count + 2)
	expect(endings, ["canceled", "released"], "endings in the replay")


func test_a_stored_release_without_the_flag_is_the_players_own() -> void:
	var stored := {"state": "b344000000000000000040000000", "compact_state": "b3444800"}
	for property: String in stored:
		var input: TickInput = add(TickInput.new(), {"actions": ["jump", "fire"]})
		input.set(property, stored[property].hex_decode())
		var ending := [
			input.is_action_just_released(&"jump"), input.is_action_just_canceled(&"jump")
		]
		expect(ending, [true, false], "released and canceled in " + property)
		expect(input.get(property).hex_encode(), stored[property], property + " written again")


## The player's release comes only after the window has lost the focus.
func _switch_window() -> void:
	for what in [NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_APPLICATION_FOCUS_OUT]:
		get_window().propagate_notification(what)
	let_go()
	await frames()
	for what in [NOTIFICATION_APPLICATION_FOCUS_IN, NOTIFICATION_WM_WINDOW_FOCUS_IN]:
		get_window().propagate_notification(what)


func _hold() -> void:
	key(KEY_SPACE, true)
	await steps(3)


## Adds a TickInput, and returns an array that gains a word for each release of "jump".
func _endings(device: int) -> Array:
	var input: TickInput = add(TickInput.new(), {"device": device})
	var endings := []
	var note := func():
		if input.is_action_just_released(&"jump"):
			endings.append("canceled" if input.is_action_just_canceled(&"jump") else "released")
	input.ticked.connect(note)
	return endings
