extends "res://tests/replays/scratch_project.gd"
## Follows docs/recording.md from a bug report to a regression test, in a project of its own.

const PAGE := "docs/recording.md"
const PROJECT := """config_version=5
[application]
run/main_scene="res://level.tscn"
[autoload]
Tester="*res://tester.gd"
[input]
jump={"events": [Object(InputEventKey,"physical_keycode":32)], "deadzone": 0.2}
report_bug={"events": [Object(InputEventKey,"physical_keycode":66)], "deadzone": 0.2}
"""
## The bug is a `buffer_time` too short for the tester's press.
const LEVEL := """[gd_scene format=3]
[ext_resource type="Script" path="player.gd" id="1"]
[node name="Level" type="Node"]
[node name="Player" type="Node2D" parent="."]
script = ExtResource("1")
[node name="InputBuffer" type="InputBuffer" parent="Player"]
buffer_time = %s
[node name="TouchFollow" type="TouchFollow" parent="Player"]
[node name="InputRecorder" type="InputRecorder" parent="."]
%s
"""
## Lands in step 14. It can jump only where a finger has put it.
const PLAYER := """extends Node2D
var jumps := 0
var steps := 0
func _physics_process(_delta):
	steps += 1
	if steps >= 15 and position == Vector2(300, 400) and $InputBuffer.consume():
		jumps += 1
"""
const TESTER := """extends Node
func _process(_delta):
	if "play" not in OS.get_cmdline_user_args():
		return
	get_window().size = Vector2i(1000, 800)
	var frame := Engine.get_process_frames()
	var event: InputEvent = InputEventScreenTouch.new() if frame == 2 else InputEventKey.new()
	event.set("position", Vector2(300, 400))
	event.set("physical_keycode", {10: KEY_SPACE, 30: KEY_B}.get(frame, KEY_Q))
	event.pressed = true
	Input.parse_input_event(event)
"""


func test_a_report_becomes_a_test_of_its_fix_with_no_script():
	var files := {"project.godot": PROJECT, "player.gd": PLAYER, "tester.gd": TESTER}
	for file: String in files:
		write(file, files[file])
	var settings := snippet(PAGE, "autostart", "ini")
	var command := Array(snippet(PAGE, "godot", "sh").strip_edges().split(" ").slice(1))
	write("level.tscn", LEVEL % [0.0, settings])
	var played := godot(["--headless", "--fixed-fps", "60", "--quit-after", "40", "--", "play"])
	var report: String = played.output.get_slice("InputRecorder saved ", 1).get_slice("\n", 0)
	write("replays/ledge.json", FileAccess.get_file_as_string(report))
	DirAccess.remove_absolute(report)
	expect_result(godot(command), 1, 0)

	write("level.tscn", LEVEL % [0.15, settings])
	expect_in(godot(command), snippet(PAGE, "FAIL", "text").get_slice("\n", 1))
	expect_result(godot(command + ["--accept"]), 1, 0)
	expect_result(godot(command), 1, 0)

	write("level.tscn", LEVEL % [0.0, settings])
	expect_result(godot(command), 0, 1)


func test_a_script_records_and_checks_a_replay():
	var player := Node2D.new()
	var children := {
		"InputRecorder": [InputRecorder.new(), {}],
		"InputReplayer": [InputReplayer.new(), {}],
		"Player": [player, {}],
	}
	var game = add_snippet(PAGE, "is_true_replay", children)
	game.record()
	await steps(3)
	game.save(7)
	expect(await game.is_true_replay(), true, "in sync")
	player.position.x = 1
	expect(await game.is_true_replay(), false, "in sync after a change")
	expect(InputRecording.load_json("user://run.json").metadata, {"level": 7}, "metadata")
	DirAccess.remove_absolute("user://run.json")


func test_the_format_s_sample_loads():
	var recording := InputRecording.new()
	recording.json = snippet("docs/recording_format.md", "format", "json")
	expect([recording.step_count, recording.random_seed], [40, 182940336], "steps, seed")
