extends "res://tests/docs/pages.gd"
## Follows docs/recording.md from a bug report to a regression test, in a project of its own.

const PAGE := "docs/recording.md"
const EXTENSION := "res://addons/steady_input/steady_input.gdextension"
const PROJECT := """config_version=5
[input]
jump={"events": [Object(InputEventKey,"physical_keycode":32)], "deadzone": 0.2}
report_bug={"events": [Object(InputEventKey,"physical_keycode":66)], "deadzone": 0.2}
"""
## The bug is a `buffer_time` too short for the tester's press.
const LEVEL := """[gd_scene format=3]
[ext_resource type="Script" path="player.gd" id="1"]
[ext_resource type="Script" path="%s" id="2"]
[node name="Level" type="Node"]
[node name="Player" type="Node2D" parent="."]
script = ExtResource("1")
[node name="InputBuffer" type="InputBuffer" parent="Player"]
buffer_time = %s
[node name="TouchFollow" type="TouchFollow" parent="Player"]
[node name="InputTimeline" type="InputTimeline" parent="."]
[node name="Guide" type="%s" parent="."]
script = ExtResource("2")
"""
## Lands in step 15. It can jump only where a finger has put it.
const PLAYER := """extends Node2D
var jumps := 0
var steps := 0
func _physics_process(_delta):
	steps += 1
	if steps >= 15 and position == Vector2(300, 400) and $InputBuffer.consume():
		jumps += 1
	if steps == 25:
		print($"../InputTimeline".get_marks().map(func(mark): return mark.label))
"""

var _project := DirAccess.create_temp("steady_input")


func test_a_report_shows_the_bug_and_becomes_a_test_of_its_fix():
	_write("project.godot", PROJECT)
	_project.make_dir(".godot")
	_write(".godot/extension_list.cfg", ProjectSettings.globalize_path(EXTENSION))
	_write("player.gd", PLAYER)
	_write("recorder.gd", snippet(PAGE, "extends InputRecorder"))
	_write("replayer.gd", snippet(PAGE, "extends InputReplayer"))
	_write("bug_test.gd", snippet(PAGE, "extends SceneTree"))
	var command := snippet(PAGE, "godot", "sh").strip_edges().split(" ").slice(1)
	_write("bug.json", await _report())

	_write("level.tscn", LEVEL % ["replayer.gd", 0.0, "InputReplayer"])
	var watched := _godot(["--headless", "--fixed-fps", "60", "level.tscn"])
	expect("expired" in watched.output, true, "the timeline shows it in " + watched.output)

	for row in [[0.0, 1], [0.15, 0]]:
		_write("level.tscn", LEVEL % ["recorder.gd", row[0], "InputRecorder"])
		var run := _godot(command)
		expect(run.code, row[1], "the exit code with a buffer_time of %s" % row[0])
		expect("ERROR" in run.output, false, "an error in " + run.output)


## Plays as the tester, and returns the file that the recorder saves.
func _report() -> String:
	InputMap.add_action(&"report_bug")
	InputMap.action_add_event(&"report_bug", key_event(KEY_B))
	add_snippet(PAGE, "extends InputRecorder")
	touch(0, A)
	await steps(10)
	tap()
	await steps(20)
	tap(KEY_B)
	await frames()
	var report := FileAccess.get_file_as_string("user://bug.json")
	DirAccess.remove_absolute("user://bug.json")
	return report


func _write(file: String, text: String) -> void:
	FileAccess.open(_project.get_current_dir().path_join(file), FileAccess.WRITE).store_string(text)


func _godot(arguments: Array) -> Dictionary:
	var output := []
	var common := ["--path", _project.get_current_dir(), "--quit-after", "100"]
	var code := OS.execute(OS.get_executable_path(), common + arguments, output, true)
	return {"code": code, "output": output[0]}
