extends "small_game.gd"
## How a game gets one step a frame, and how its recording outlives it.

## `n` lists each different pair of a frame's steps and its delta. Some frames are slow.
const MEASURES_FRAMES := """
var steps := 0
func _ready():
	n = []
	print("ready with ", OS.get_cmdline_user_args())
func _physics_process(_delta):
	steps += 1
func _process(delta):
	if [steps, 1 / delta] not in n: n.append([steps, 1 / delta])
	steps = 0
	OS.delay_msec(50 if Engine.get_process_frames() % 10 == 5 else 0)
"""
## An editor plugin that presses Play, and quits the editor when the game has ended.
const PRESSES_PLAY := """@tool
extends EditorPlugin
func _ready():
	await get_tree().create_timer(1).timeout
	EditorInterface.play_main_scene()
	while EditorInterface.is_playing_scene():
		await get_tree().create_timer(0.1).timeout
	print("run arguments: ", ProjectSettings.get_setting("editor/run/main_run_args"), ".")
	get_tree().quit()
"""


func test_the_editor_s_play_button_gives_one_step_a_frame_and_leaves_its_settings() -> void:
	write_game(MEASURES_FRAMES)
	write("addons/play/play.gd", PRESSES_PLAY)
	var about := 'name="play"\ndescription=""\nauthor=""\nversion=""\nscript="play.gd"\n'
	write("addons/play/plugin.cfg", "[plugin]\n" + about)
	# The editor forgets an extension that is outside its project.
	var library := ProjectSettings.globalize_path("res://" + ADDON)
	var extension := FileAccess.get_file_as_string(library + "steady_input.gdextension")
	write(ADDON + "steady_input.gdextension", extension.get_slice("[icons]", 0))
	write(".godot/extension_list.cfg", "res://" + ADDON + "steady_input.gdextension")
	DirAccess.open(in_project(ADDON)).create_link(library + "bin", "bin")
	var settings := '[editor]\nrun/main_run_args="--headless -- play"\n[editor_plugins]\n'
	settings += 'enabled=PackedStringArray("res://addons/play/plugin.cfg")\n'
	write("project.godot", PROJECT + settings)
	expect_in(godot(["--headless", "--editor"]), "run arguments: --headless -- play.")
	expect("fixed-fps" in read("project.godot"), false, "the option in project.godot")
	keep_recording("_quit.json")
	expect([values()[-1], recordings()], [[[1.0, 60.0]], []], "frames, and other files")


func test_a_script_that_the_engine_runs_is_not_restarted_and_keeps_its_exit_code() -> void:
	write_game(COUNTS_STEPS)
	write("project.godot", PROJECT.replace("[input]", 'Main="*res://main.tscn"\n[input]'))
	var code := 'extends SceneTree\nfunc _init():\n\tprint("testing")\nfunc _process(_delta):\n'
	write("tests.gd", code + "\tif Engine.get_physics_frames() > 2: quit(7)\n")
	var run := godot(["--headless", "-s", "tests.gd"])
	expect([run.code, run.output.count("testing")], [7, 1], "the code and starts of " + run.output)
	expect_in(run, "runs with `-s` or a remote debugger is not restarted")


func test_a_restart_that_the_editor_s_own_arguments_undo_names_that_setting() -> void:
	write_game(COUNTS_STEPS, {}, 5)
	OS.set_environment("STEADY_INPUT_RESTARTED", "1")
	var run := godot(["--editor-pid", str(OS.get_process_id())] + PLAY)
	OS.unset_environment("STEADY_INPUT_RESTARTED")
	expect_in(run, "turn off Override Main Run Args, or add `--fixed-fps 60`")


func test_a_game_that_is_started_plainly_gets_one_step_a_frame_and_is_ready_once() -> void:
	write_game(MEASURES_FRAMES)
	var run := godot(PLAY + ["é b"])
	expect(run.output.count('ready with ["play", "é b"]'), 1, "starts in " + run.output)
	expect("WARNING" in run.output, false, "a warning in " + run.output)
	keep_recording("_quit.json")
	expect(values()[-1], [[1.0, 60.0]], "steps and frames a second")
	expect_in_sync()


func test_the_game_never_runs_ahead_of_real_time_even_after_the_recording_has_stopped() -> void:
	var code := """
@onready var start := Time.get_ticks_msec()
func _exit_tree():
	print("is paced: ", Time.get_ticks_msec() - start > 400)
"""
	write_game(code, {2: 'get_node("/root/Main/InputRecorder").stop()'})
	expect_in(godot(PLAY), "is paced: true")
	expect(recordings(), [], "files of a recording that a script took")


func test_a_recorder_that_comes_too_late_for_a_restart_gives_one_warning() -> void:
	write("menu.tscn", '[gd_scene format=3]\n[node name="Menu" type="Node"]\n')
	write("project.godot", PROJECT.replace("main.tscn", "menu.tscn"))
	var code := "func _physics_process(_delta):\n\tn = [randi(), Input.is_key_pressed(KEY_A)]\n"
	var moves := {2: 'get_tree().change_scene_to_file("main.tscn")', 30: "key(KEY_A, true)"}
	write_game(code, moves, 60)
	var run := godot(PLAY)
	expect(run.output.count("WARNING"), 1, "warnings in " + run.output)
	expect_in(run, "main scene or in an autoload, or start the game with `--fixed-fps 60`")
	keep_recording("_quit.json")
	expect(values()[-1][1], true, "the key")
	expect_in_sync()


func test_a_recording_that_starts_in_a_later_scene_has_the_same_random_numbers() -> void:
	write("menu.tscn", '[gd_scene format=3]\n[node name="Menu" type="Node"]\n')
	write("project.godot", PROJECT.replace("main.tscn", "menu.tscn"))
	var moves := {2: 'get_tree().change_scene_to_file("main.tscn")'}
	record("func _ready():\n\tn = randi()\n", moves, 6)
	expect_in_sync()


func test_another_fixed_frame_rate_gives_one_warning_and_still_replays() -> void:
	write_game("func _process(delta):\n\tn += delta\n", {}, 8)
	expect(godot(["--fixed-fps", "30"] + PLAY).output.count("`--fixed-fps 60`"), 1, "warnings")
	keep_recording("_quit.json")
	expect_in_sync()
