extends "small_game.gd"
## A recorder leaves the game's random numbers as they are, and a replay gets the same.

## It draws in each place where the recorder reads the generator.
const SEEDED := """
func _enter_tree():
	seed(42)
func _ready():
	print("drew ", randi())
func _physics_process(_delta):
	n = randi()
	print("drew ", n)
	if Engine.get_physics_frames() == 6: get_tree().reload_current_scene()
func _process(_delta):
	print("drew ", randf())
func _input(_event):
	print("drew ", randi_range(1, 1000))
"""
const DRAWS := """
func _physics_process(_delta):
%s	n = randi() * 100 + Engine.get_physics_frames()
"""
const PARTICLES := "\tif Engine.get_physics_frames() == 4: add_child(CPUParticles2D.new())\n"


func test_a_seeded_game_draws_what_it_draws_without_a_recorder() -> void:
	write_game(SEEDED, {3: "tap(KEY_A)"}, 10)
	var drawn := []
	var without_exact := SCENE.replace("exact = true", "")
	for scene in [SCENE.get_slice('[node name="InputRecorder"', 0), without_exact, SCENE]:
		write("main.tscn", scene)
		var lines: Array = godot(["--fixed-fps", "60"] + PLAY).lines
		drawn.append(lines.filter(func(line): return line.begins_with("drew")))
	expect(drawn[0].size() > 20, true, "draws in %s" % [drawn[0]])
	expect(drawn.slice(1), [drawn[0], drawn[0]], "the numbers with a recorder")
	keep_recording("_quit.json")
	expect_in_sync()


func test_an_extra_draw_does_not_spoil_what_follows() -> void:
	record(DRAWS % "", {}, 8)
	change_game(DRAWS % "" + "\trandi()\nfunc _process(_delta):\n\trandomize()\n")
	expect_in_sync()


func test_a_new_particle_node_is_named_and_only_its_step_changes() -> void:
	record(DRAWS % "", {}, 8)
	var before := values()
	change_game(DRAWS % PARTICLES)
	expect_failure("Likely cause: in step 3 the recording drew 1 random numbers, and the game now")
	expect_in_sync(["--accept"])
	var changed := range(8).filter(func(step): return values()[step] != before[step])
	expect(changed, [3], "steps with another number")
	change_game(DRAWS % PARTICLES + "\tn += int(Engine.get_physics_frames() > 5)\n")
	expect("cause" in expect_failure("step 5").output, false, "a cause after the accept")


func test_a_game_that_begins_to_draw_gets_different_numbers_and_can_be_accepted() -> void:
	record(COUNTS_STEPS, {}, 8)
	change_game(DRAWS % "")
	expect_in_sync(["--accept"])
	var numbers := values().map(func(value): return int(value / 100))
	expect(numbers.map(numbers.count), [1, 1, 1, 1, 1, 1, 1, 1], "how often each number came")
	expect_in_sync()


func test_what_an_autoload_draws_repeats_too() -> void:
	write("luck.gd", "extends Node\nvar n = 0\nfunc _ready():\n\tn = randi()\n\trandomize()\n")
	write("project.godot", PROJECT.replace("[input]", 'Luck="*res://luck.gd"\n[input]'))
	record("func _ready():\n\tn = [Luck.n, randi()]\n", {}, 3)
	expect_in_sync()
