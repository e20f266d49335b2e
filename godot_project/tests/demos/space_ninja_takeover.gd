extends "demo_stage.gd"
## Space Ninja shows when, and why, a second finger gets the ship.

const A := Vector2(250, 500)
const FAR := Vector2(900, 400)
const SWIPE := Vector2(60, 0)


func first_finger() -> Array:
	var overlay: TouchOverlay = demo.game.overlay
	var finger: Pointer = overlay.fingers[0]
	return [snappedf(overlay.get_time_share(finger), 0.25), overlay.get_caption(finger)]


func rest_and_drag_another() -> void:
	await steps(30)
	touch(1, FAR)
	drag(1, FAR + SWIPE)
	await steps(14)


func explanation() -> String:
	return part("Explanation").text if part("Explanation").visible else ""


func test_a_still_fingers_time_runs_out_and_the_takeover_is_explained():
	await open("space_ninja")
	touch(0, A)
	await steps(9)
	expect(first_finger(), [0.5, "finger 0: followed"], "after half of buffer_time")
	await steps(12)
	expect(first_finger(), [0.0, "finger 0: still, so a drag can take over"], "after it")
	await rest_and_drag_another()
	expect(demo.game.ship.position, FAR + SWIPE, "the ship")
	expect("still for 0.3 s" in explanation(), true, explanation())
	drag(0, A + SWIPE)
	await steps(4)
	expect("has the ship back" in explanation(), true, explanation())
	await steps(310)
	expect(explanation(), "", "later")


func test_a_ship_that_passes_on_after_a_lift_needs_no_explanation():
	await open("space_ninja")
	touch(0, A)
	touch(1, FAR)
	await steps(3)
	lift(0, A)
	drag(1, FAR + SWIPE)
	await steps(14)
	expect([demo.game.ship.position, explanation()], [FAR + SWIPE, ""], "ship, explanation")


func test_at_buffer_time_0_no_finger_takes_over():
	await open("space_ninja")
	await slide("BufferTime", 0.0)
	touch(0, A)
	await rest_and_drag_another()
	expect([demo.game.ship.position, explanation()], [A, ""], "ship, explanation")
	expect(first_finger(), [1.0, "finger 0: followed"], "the still finger")
	expect("never" in part("Hint").text, true, part("Hint").text)


func test_the_finger_of_a_dropped_release_goes_away():
	await open("space_ninja")
	await hit(KEY_5)
	expect(demo.game.overlay.fingers.keys(), [SimulatedFingers.LOST_INDEX], "at first")
	await steps(SimulatedFingers.STEPS_UNTIL_CANCEL)
	expect([demo.game.overlay.fingers.size(), demo.game.ship.is_following()], [0, false], "later")


func test_each_text_has_a_plate_that_covers_it():
	for window in WINDOWS:
		await open("space_ninja", window)
		var content: LabelPlates = part("Content")
		expect(content.has_plates, true, "plates")
		for label: Label in [part("Hint"), part("Score"), part("Help")]:
			var plate := content.plate_of(label)
			var uncovered := range(label.text.length()).filter(
				func(i):
					var letter := label.get_character_bounds(i)
					letter.position += label.position
					return label.text[i] != " " and not plate.encloses(letter)
			)
			expect(uncovered, [], "letters of %s in %s" % [label.name, window])
