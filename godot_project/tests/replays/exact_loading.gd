extends "small_game.gd"
## A replay keeps in step with a game that loads in the background, however long that takes.

## Loading this script takes as long as the file `delay` says.
const LEVEL_SCRIPT := """extends Node
var n = 0
static func _static_init():
	OS.delay_msec(int(FileAccess.get_file_as_string("res://delay")))
func _ready():
	n = randi()
func _physics_process(_delta):
	n += 1 + int(Input.is_key_pressed(KEY_A))
"""
const LEVEL := """[gd_scene format=3]
[ext_resource type="Script" path="res://level.gd" id="1"]
[node name="Level" type="Node"]
script = ExtResource("1")
"""
## It changes scene a number of frames after the load has ended.
const USES_LOADER := """
var wait := %d
func _ready():
	ResourceLoader.load_threaded_request("res://level.tscn")
func _process(_delta):
	n += 1
	var status := ResourceLoader.load_threaded_get_status("res://level.tscn")
	if status == ResourceLoader.THREAD_LOAD_LOADED:
		wait -= 1
	if wait < 0:
		get_tree().change_scene_to_packed(ResourceLoader.load_threaded_get("res://level.tscn"))
"""
const USES_THREAD := """
var thread := Thread.new()
func _ready():
	thread.start(func(): OS.delay_msec(int(FileAccess.get_file_as_string("res://delay"))))
func _process(_delta):
	if thread.is_started() and not thread.is_alive():
		thread.wait_to_finish()
		var level = Node2D.new()
		level.name = "Level"
		add_child(level)
	if has_node("Level"): $Level.position.x += 1 + int(Input.is_key_pressed(KEY_A))
"""
const HOLDS_A := {5: "key(KEY_A, true)", 80: "key(KEY_A, false)"}


func _ready() -> void:
	super()
	write("level.gd", LEVEL_SCRIPT)
	write("level.tscn", LEVEL)
	write("delay", "300")


func test_a_slow_load_comes_in_its_recorded_step() -> void:
	watch_paths(["/root/Level:n", "..:n"])
	record(USES_LOADER % 0, HOLDS_A, 90)
	write("delay", "1500")
	expect("waited" in expect_in_sync().output, false, "repeated steps")


func test_a_scene_that_follows_its_load_by_a_fade_is_waited_for_or_skipped_to() -> void:
	watch_paths(["/root/Level:n"])
	record(USES_LOADER % 5, HOLDS_A, 90)
	write("delay", "1500")
	expect_in(expect_in_sync(), "The replay waited 5 frames for")
	write("delay", "0")
	change_game(USES_LOADER % 0 + "func _enter_tree():\n\tOS.delay_msec.call_deferred(500)\n")
	expect_in(expect_in_sync(), "early, so the replay skipped ahead")


func test_a_watched_node_from_a_thread_is_waited_for_without_a_warning() -> void:
	watch_paths(["../Level"])
	expect("WARNING" in record(USES_THREAD, HOLDS_A, 90).output, false, "a warning")
	write("delay", "1500")
	expect_in(expect_in_sync(), "The replay waited")


func test_a_node_that_never_comes_fails_in_its_own_step() -> void:
	watch_paths(["../Level"])
	record(USES_THREAD, HOLDS_A, 90)
	change_game(USES_THREAD.replace('= "Level"', '= "Other"'))
	expect_failure("/root/Main/Level:position: recorded Vector2(2, 0), got null")


func test_without_threads_a_late_or_early_scene_is_a_difference() -> void:
	watch_paths(["/root/Level:n"])
	write("delay", "0")
	var code := COUNTS_STEPS + '\tif n == %d: get_tree().change_scene_to_file("res://level.tscn")\n'
	record(code % 5)
	expect_in_sync()
	change_game(code % 7)
	expect_failure("step 5, /root/Level:n")
	change_game(code % 3)
	expect_failure("step 3, /root/Level:n")
