extends "demo_stage.gd"
## Space Ninja's relative mode.

const THUMB := Vector2(100, 560)


func slide_thumb(by: Vector2) -> void:
	drag(0, THUMB + by)
	await steps(18)


func test_the_ship_moves_by_the_finger_and_stays_inside_its_bounds():
	await open("space_ninja")
	await hit(KEY_6)
	var ship: Node2D = demo.game.ship
	var start := ship.position
	touch(0, THUMB)
	await slide_thumb(Vector2(100, -100))
	expect_near(ship.position, start + Vector2(150, -150), "at the first sensitivity")
	await slide_thumb(Vector2(900, -400))
	var stage: Rect2 = part("Stage").get_global_rect().grow(-36)
	var corner := Vector2(stage.end.x, stage.position.y)
	expect_near(ship.position, corner, "in the corner")
	await slide_thumb(Vector2(880, -380))
	expect_near(ship.position, corner + Vector2(-30, 30), "as the finger turns back")


func test_the_slider_sets_the_sensitivity():
	await open("space_ninja")
	await click(pixel_of("Relative"))
	await slide("Sensitivity", 1.0)
	var start: Vector2 = demo.game.ship.position
	touch(0, THUMB)
	await slide_thumb(Vector2(50, 0))
	expect_near(demo.game.ship.position, start + Vector2(150, 0), "ship")
	expect(part("SensitivityLabel").text, "×3.0", "label")


func test_a_relative_run_replays_after_the_settings_have_changed():
	await open("space_ninja")
	var runs := trace_runs(func(): return demo.game.ship.position)
	await hit(KEY_6)
	await hit(KEY_R)
	touch(0, THUMB)
	await slide_thumb(Vector2(900, -100))
	lift(0, THUMB + Vector2(900, -100))
	key(KEY_UP, true)
	await steps(45)
	key(KEY_UP, false)
	await hit(KEY_R)
	await slide("Sensitivity", 0.0)
	await hit(KEY_6)
	await hit(KEY_P)
	await until_replay_ends()
	expect_same_run(runs[1], runs[0])
