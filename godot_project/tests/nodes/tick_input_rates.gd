extends "res://tests/nodes/support.gd"
## TickInput loses and doubles nothing, at every frame rate.


func test_physics_ticks_once_a_step_and_before_any_reader() -> void:
	var input := TickInput.new()
	var ticks := watch(input, "ticked")
	var seen := []
	var character := reader(func(): seen.append(input.is_action_just_pressed(&"jump")))
	character.process_physics_priority = -100
	add(input, {}, character)
	for phase in 5:
		await frames(phase)
		seen.clear()
		ticks.clear()
		tap()
		await steps(4)
		expect([seen.find(true), seen.count(true)], [0, 1], "the press's step, and its count")
		expect(ticks.size(), seen.size(), "ticks")


func test_physics_ticks_deliver_all_input_once() -> void:
	var input = add(TickInput.new())
	await _expect_all_delivered(input)


func test_a_30_hz_loop_with_stalls_delivers_all_input_once() -> void:
	var input = add(TickInput.new(), {"tick_source": TickInput.TICK_MANUAL})
	var clock := {"now": 0.0, "ticked": 0.0}
	var loop := func():
		clock.now += get_process_delta_time()
		var is_stalled: bool = fmod(clock.now, 1.0) > 0.75
		while not is_stalled and clock.ticked < clock.now:
			clock.ticked += 1.0 / 30
			input.tick()
	reader(func(): pass).processed.connect(loop)
	await _expect_all_delivered(input)


func test_the_means_add_up_to_the_time_held() -> void:
	var input = add(TickInput.new())
	var ticked := [0.0]
	reader(func(): ticked[0] += input.get_action_strength(&"right") * STEP)
	await steps(2)
	key(KEY_D, true)
	await frames(37)
	key(KEY_D, false)
	await steps(6)
	expect_near(ticked[0], 37 * get_process_delta_time(), "seconds held", STEP)


func _expect_all_delivered(input: Node) -> void:
	var got := {"presses": 0, "releases": 0, "motion": Vector2.ZERO}
	var count := func():
		got.presses += int(input.is_action_just_pressed(&"jump"))
		got.releases += int(input.is_action_just_released(&"jump"))
		got.motion += input.get_mouse_motion()
	input.ticked.connect(count)
	var random := seeded(3)
	for i in 20:
		tap()
		wheel()
		mouse_move(A, Vector2(3, -0.25))
		trigger(0.5)
		await frames(random.randi_range(1, 3))
		trigger(0.0)
		await steps(random.randi_range(6, 9))
	await steps(30)
	expect(got, {"presses": 60, "releases": 60, "motion": Vector2(60, -5)}, "delivered")
