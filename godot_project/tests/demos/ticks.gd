extends "demo_stage.gd"
## Frames come 60 times a second here, whatever the frame-rate slider asks for.


func open_quietly() -> void:
	await open("ticks")
	await click(pixel_of("AutoTap"))


func tap_unevenly(count: int) -> void:
	for i in count:
		tap()
		await frames(13 + i % 2)
	await frames(12)


func counters(view_name: String) -> Array:
	var view: TallyView = part(view_name)
	return ["Counted", "Lost", "Doubled"].map(
		func(label): return view.get_node(label).text.to_int()
	)


func test_polling_loses_presses_when_ticks_are_rare():
	await open_quietly()
	await slide("TickRate", 0.0)
	await tap_unevenly(12)
	expect(counters("SteadyTally"), [12, 0, 0], "TickInput: counted, lost, doubled")
	var naive := counters("NaiveTally")
	expect([naive[0] + naive[1], naive[1] > 0, naive[2]], [12, true, 0], "polling: %s" % [naive])


func test_polling_doubles_presses_when_a_frame_has_two_ticks():
	await open_quietly()
	await slide("TickRate", 1.0)
	await tap_unevenly(12)
	expect(counters("SteadyTally"), [12, 0, 0], "TickInput: counted, lost, doubled")
	expect(counters("NaiveTally"), [12, 0, 12], "polling: counted, lost, doubled")


func test_a_lag_spike_repeats_a_polled_press_in_every_catch_up_tick():
	await open_quietly()
	await hit(KEY_1)
	await hit(KEY_2)
	tap(KEY_1)
	await frames(4)
	expect(counters("SteadyTally"), [1, 0, 0], "TickInput: counted, lost, doubled")
	expect_near(counters("NaiveTally")[2], 8, "repeats in 0.3 s at 30 ticks a second", 1)


func test_it_taps_by_itself_until_told_not_to():
	await open("ticks")
	await until(func(): return demo.steady.counted >= 5, "five taps")
	await click(pixel_of("AutoTap"))
	await frames(10)
	await click(pixel_of("Reset"))
	await frames(60)
	expect(counters("SteadyTally") + counters("NaiveTally"), [0, 0, 0, 0, 0, 0], "after a reset")


func test_the_button_presses_by_mouse_and_by_touch():
	await open_quietly()
	await click(pixel_of("Press"))
	await finger_tap(pixel_of("Press"))
	await frames(4)
	expect(counters("SteadyTally"), [2, 0, 0], "TickInput: counted, lost, doubled")


func test_the_sliders_set_the_rates_and_leaving_restores_the_frame_rate():
	await open_quietly()
	await slide("FrameRate", 0.0)
	await hit(KEY_RIGHT)
	expect([Engine.max_fps, part("FrameRateLabel").text], [20, "20 frames/s"], "frame rate")
	await hit(KEY_UP)
	var ticks := watch(part("TickLoop"), "ticked")
	await frames(60)
	expect_near(ticks.size(), 40, "ticks in a second", 1)
	await hit(KEY_ESCAPE)
	expect(Engine.max_fps, 0, "in the menu")
