extends "scratch_project.gd"
## A game of one script, whose variable `n` an exact recorder watches, and a tester that plays it.

const PROJECT := """config_version=5
[application]
config/name="small"
config/use_custom_user_dir=true
run/main_scene="res://main.tscn"
[autoload]
Tester="*res://tester.gd"
[input]
jump={"deadzone": 0.5, "events": [Object(InputEventKey,"physical_keycode":32)]}
report_bug={"deadzone": 0.5, "events": [Object(InputEventKey,"physical_keycode":4194340)]}
"""
const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Control"]
script = ExtResource("1")
[node name="InputRecorder" type="InputRecorder" parent="."]
autostart = true
exact = true
watched = Array[NodePath]([NodePath("..:n")])
save_action = &"report_bug"
"""
## It acts only when the game is started with `-- play`. Each `%s` is filled in by `write_game`.
const TESTER := """extends Node
var frame := 0
func _ready():
	process_mode = PROCESS_MODE_ALWAYS
	set_process("play" in OS.get_cmdline_user_args())
	if is_processing():
		get_window().size = Vector2i(777, 555)
func _process(_delta):
	frame += 1
	match frame:
		0: pass
%s
	if frame == %d: get_tree().quit()
func send(event, properties):
	for property in properties: event.set(property, properties[property])
	Input.parse_input_event(event)
func key(code, pressed, more := {}):
	var properties := {keycode = code, physical_keycode = code, pressed = pressed}
	send(InputEventKey.new(), more.merged(properties))
func tap(code, more := {}):
	key(code, true, more)
	key(code, false, more)
func type(text):
	for letter in text: tap(letter.to_upper().unicode_at(0), {unicode = letter.unicode_at(0)})
"""
const COUNTS_STEPS := "func _physics_process(_delta):\n\tn += 1\n"
const USER_DATA := ".data/small/"
const RECORDINGS := USER_DATA + "recordings"
const PLAY := ["--headless", "--", "play"]


func _ready() -> void:
	super()
	write("project.godot", PROJECT)
	write("main.tscn", SCENE)


## `moves` maps a frame to a line of code for the tester, who quits after `frames` frames.
func write_game(code: String, moves := {}, frames := 30) -> void:
	change_game(code)
	var cases := moves.keys().map(func(frame): return "\t\t%d: %s" % [frame, moves[frame]])
	write("tester.gd", TESTER % ["\n".join(cases), frames])


func change_game(code: String) -> void:
	write("main.gd", "extends Control\nvar n = 0\n" + code)


func watch_paths(paths: Array) -> void:
	var entries := paths.map(func(path): return 'NodePath("%s")' % path)
	write("main.tscn", SCENE.replace('NodePath("..:n")', ", ".join(entries)))


## Plays the game, and keeps the recording that its end has left as run.json.
func record(code: String, moves := {}, frames := 30) -> Dictionary:
	write_game(code, moves, frames)
	var run := godot(["--fixed-fps", "60"] + PLAY)
	keep_recording("_quit.json")
	return run


func recordings(ending := "") -> Array:
	var folder := DirAccess.open(in_project(RECORDINGS))
	var files := Array(folder.get_files()) if folder else []
	return files.filter(func(file): return file.ends_with(ending))


func keep_recording(ending: String) -> void:
	expect(recordings(ending).size(), 1, "files that end in %s, of %s" % [ending, recordings()])
	var file: String = RECORDINGS.path_join(recordings(ending)[0])
	write("run.json", read(file))
	DirAccess.remove_absolute(in_project(file))


## The values that `n` took in run.json.
func values() -> Array:
	return JSON.parse_string(read("run.json")).watched[0].values.map(func(pair): return pair[1])


func expect_in_sync(options := []) -> Dictionary:
	var run := replay(["run.json"] + options)
	expect_result(run, 1, 0)
	expect("ERROR" in run.output or "WARNING" in run.output, false, "a fault in " + run.output)
	return run


func expect_failure(fragment: String, options := []) -> Dictionary:
	var run := replay(["run.json"] + options)
	expect_result(run, 0, 1)
	expect_in(run, fragment)
	return run
