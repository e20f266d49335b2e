extends "small_game.gd"
## What the runner says beside the first difference.

## `n` rises a number of steps after a jump.
const JUMPS := """
func _input(event):
	if event.is_action_pressed("jump"):
		for step in %d: await get_tree().physics_frame
		n += 1
"""


func test_it_names_the_input_before_and_a_value_that_is_early_or_late() -> void:
	record(JUMPS % 4, {3: "tap(KEY_A)", 5: "key(KEY_SPACE, true)", 25: "tap(KEY_B)"})
	change_game(JUMPS % 7)
	var run := expect_failure("step 8, /root/Main:n: recorded 1, got 0")
	expect_in(run, "key A released in step 3; key Space pressed in step 5\n")
	expect_in(run, "The recorded values came 3 steps late.")
	expect("Likely cause" in run.output, false, "a cause in " + run.output)
	change_game(JUMPS % 3)
	expect_failure("The recorded values came 1 step early.")


func test_it_names_a_habit_that_no_replay_repeats() -> void:
	var habits := {
		"res://main.gd:4 calls randomize()": "func _ready():\n\trandomize()\n\tn = randi()\n",
		"makes a RandomNumberGenerator":
		"func _ready():\n\tn = RandomNumberGenerator.new().randi()\n",
		"Make that variable @onready": "var luck = randi()\nfunc _ready():\n\tn = luck\n",
	}
	for cause in habits:
		record(habits[cause], {}, 3)
		expect_failure(cause)


func test_it_says_when_a_window_is_needed() -> void:
	record(COUNTS_STEPS, {}, 3)
	change_game("func _ready():\n\tawait RenderingServer.frame_post_draw\n\tn = 1\n")
	expect_failure("res://main.gd:4 waits for a drawn frame, which needs a window. Try --window.")


func test_a_path_that_never_resolves_warns_at_the_save_and_fails() -> void:
	watch_paths(["..:n", "../Plaeyr"])
	var run := record(COUNTS_STEPS, {5: "tap(KEY_F9)"}, 8)
	expect(run.output.count("WARNING"), 1, "warnings in " + run.output)
	expect_failure("/root/Main/Plaeyr:position never had a value")
	expect_failure("never had a value", ["--accept", "--force"])


func test_a_path_in_a_scene_that_the_play_never_reached_is_only_noted() -> void:
	write("cave.tscn", '[gd_scene format=3]\n[node name="Cave" type="Node"]\n')
	watch_paths(["..:n", "/root/Cave/Player"])
	record(COUNTS_STEPS, {}, 3)
	expect_in(expect_in_sync(), "/root/Cave/Player:position was not checked")
	write("run.json", read("run.json").replace("Cave", "Caev"))
	expect_failure("/root/Caev/Player:position never had a value")
