extends "demo_stage.gd"

const A := Vector2(250, 500)
const FAR := Vector2(900, 300)
const NEAR := A + Vector2(80, 0)
## Enough for the ship to cross the screen.
const ARRIVAL := 14


func expect_ship(at: Vector2, what: String) -> void:
	await steps(ARRIVAL)
	expect_near(demo.game.ship.position, at, what, 0.1)


func followed_index() -> Variant:
	var finger = part("TouchOverlay").get_followed_finger()
	return finger.index if finger else null


func first_alien_in_reach() -> Alien:
	await until(func(): return demo.game.aliens.get_child_count() > 0, "an alien")
	var alien: Alien = demo.game.aliens.get_child(0)
	await until(func(): return alien.position.y > 220.0, "the alien comes down")
	return alien


## Moves a finger in small steps, which every rule follows.
func glide(from: Vector2, to: Vector2) -> void:
	for i in range(1, 13):
		drag(0, from.lerp(to, i / 12.0))
		await steps(1)


func test_the_ship_follows_a_finger_and_the_mouse_in_any_window():
	for window in WINDOWS:
		await open("space_ninja", window)
		await finger_tap(on_screen(spot(0.2, 0.9)))
		await expect_ship(spot(0.2, 0.9), "under the finger in %s" % window)
		await click(on_screen(spot(0.8, 0.5)))
		await expect_ship(spot(0.8, 0.5), "under the mouse in %s" % window)


func test_the_arrow_keys_steer_as_far_as_the_margin():
	await open("space_ninja")
	await finger_tap(A)
	key(KEY_LEFT, true)
	key(KEY_UP, true)
	await steps(90)
	await expect_ship(demo.game.ship.get_area().position, "in the corner")


func test_the_ship_stays_in_a_window_that_shrinks():
	await open("space_ninja")
	await finger_tap(FAR)
	await expect_ship(FAR, "before")
	get_window().size = WINDOWS[3]
	await expect_ship(Vector2(demo.game.ship.get_area().end.x, FAR.y), "after")


func test_the_ship_slices_an_alien_in_half_for_points():
	await open("space_ninja")
	var alien := await first_alien_in_reach()
	touch(0, alien.position)
	await steps(ARRIVAL)
	expect(is_instance_valid(alien), false, "the alien is whole")
	var halves: Array = part("Debris").get_children()
	expect(halves.size(), 2, "halves")
	expect(part("Score").text, "Score 10   ×2", "score")
	await steps(60)
	expect(halves.any(is_instance_valid), false, "halves a second later")


func test_an_alien_that_gets_away_resets_the_multiplier():
	await open("space_ninja")
	touch(0, (await first_alien_in_reach()).position)
	await until(func(): return demo.game.multiplier == 2, "a slice")
	drag(0, Vector2(0, 648))
	await until(func(): return demo.game.multiplier == 1, "an escape")


func test_a_fast_swipe_never_tunnels():
	await open("space_ninja")
	var alien := await first_alien_in_reach()
	# Both ends of this one step are out of the alien's reach.
	var half_swipe := Vector2(49, 0)
	var start := alien.position - half_swipe
	alien.velocity = Vector2.ZERO
	touch(0, start + Vector2(-100, 200))
	await steps(ARRIVAL)
	drag(0, start)
	await expect_ship(start, "beside the alien")
	expect(is_instance_valid(alien), true, "whole before the swipe")
	drag(0, start + half_swipe * 2.0)
	await steps(1)
	expect_near(demo.game.ship.position, start + half_swipe * 2.0, "past the alien")
	expect(is_instance_valid(alien), false, "whole after the swipe")


func test_aliens_spawn_where_the_ship_cannot_go():
	await open("space_ninja")
	var spawns := []
	demo.game.aliens.child_entered_tree.connect(func(alien): spawns.append(alien.position))
	await until(func(): return spawns.size() == 10, "ten aliens")
	var reach: Rect2 = demo.game.ship.get_area().grow(Alien.RADIUS + Alien.BLADE_REACH)
	expect(spawns.filter(reach.has_point), [], "spawns within reach")


func test_no_rule_lets_the_ship_into_the_margin():
	for rule_key in [KEY_1, KEY_2, KEY_3]:
		await open("space_ninja")
		await hit(rule_key)
		touch(0, Vector2(100, 500))
		await glide(Vector2(100, 500), Vector2(4, 500))
		await steps(ARRIVAL)
		var x: float = demo.game.ship.position.x
		expect(x >= 32.0 and x < 100.0, true, "x = %s with rule %s" % [x, char(rule_key)])
		lift(0, Vector2(4, 500))


## Where the ship ends up after a far second finger, a near one, and a fast swipe of the first.
func outcomes(rule_button: String) -> Array:
	var places := []
	for trouble in [touch.bind(1, FAR), touch.bind(1, NEAR), drag.bind(0, FAR)]:
		await open("space_ninja")
		await click(pixel_of(rule_button))
		touch(0, A)
		await steps(2)
		trouble.call()
		await steps(ARRIVAL)
		places.append(demo.game.ship.position)
		let_go()
	return places


func test_following_every_event_obeys_any_finger():
	expect(await outcomes("EveryEvent"), [FAR, NEAR, FAR], "far finger, near finger, swipe")


func test_distance_tracking_obeys_a_near_finger_and_drops_a_fast_swipe():
	expect(await outcomes("Distance"), [A, NEAR, A], "far finger, near finger, swipe")


func test_finger_tracking_ignores_a_second_finger_and_keeps_a_fast_swipe():
	expect(await outcomes("Finger"), [A, A, FAR], "far finger, near finger, swipe")


func test_every_finger_is_drawn_and_the_followed_one_marked():
	await open("space_ninja")
	touch(0, A)
	touch(1, FAR)
	await frames()
	expect(part("TouchOverlay").fingers.keys(), [0, 1], "drawn")
	expect(followed_index(), 0, "marked")
	lift(0, A)
	drag(1, NEAR)
	await frames()
	expect(part("TouchOverlay").fingers.keys(), [1], "drawn after a lift")
	expect(followed_index(), 1, "marked after a lift")


func test_the_simulated_finger_takes_the_ship_only_under_the_naive_rule():
	var followed := []
	for rule_button in ["EveryEvent", "Distance", "Finger"]:
		await open("space_ninja")
		await click(pixel_of(rule_button))
		await click(pixel_of("SecondFinger"))
		mouse_move(A)
		mouse_button(A, true)
		await steps(60)
		expect(part("TouchOverlay").fingers.size(), 2, "fingers")
		followed.append([followed_index(), demo.game.ship.position == A])
		mouse_button(A, false)
		await steps(2)
		expect(part("TouchOverlay").fingers.size(), 0, "fingers after the release")
	expect(followed[0], [SimulatedFingers.SECOND_INDEX, false], "naive")
	expect([followed[1][1], followed[2][1]], [true, true], "the ship stayed with the mouse")


func test_a_dropped_release_blocks_the_ship_only_briefly():
	for rule_key in [KEY_2, KEY_3]:
		await open("space_ninja")
		await hit(rule_key)
		await click(pixel_of("DropRelease"))
		touch(0, A)
		await glide(A, NEAR)
		expect(followed_index(), SimulatedFingers.LOST_INDEX, "followed within 0.3 s")
		await glide(NEAR, A)
		await expect_ship(A, "after 0.3 s")
		lift(0, A)
