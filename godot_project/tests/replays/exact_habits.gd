extends "small_game.gd"
## An exact recording replays the habits of ordinary games.

const FIXTURE := "res://tests/nodes/fixtures/format_%d.json"
## The game of the fixtures. It adds up all that an exact recording must repeat.
const ALL_HABITS := """
var field := LineEdit.new()
var sum := 0.0
func _ready():
	n = [randi()]
	add_child(field)
	field.grab_focus()
	field.edit()
func _physics_process(_delta):
	sum += randf() + int(Input.is_joy_button_pressed(1, 3)) + get_global_mouse_position().x
func _process(delta):
	n = [sum + delta, randi(), field.text]
func _notification(what):
	sum += 100 * int(what == NOTIFICATION_APPLICATION_FOCUS_OUT)
func _unhandled_key_input(event):
	sum += randf()
	if event.keycode == KEY_F2 and event.pressed:
		get_tree().reload_current_scene()
"""
## What the game of format 4 does besides.
const MORE_HABITS := """
func _input(event):
	if event is InputEventJoypadButton:
		randomize()
		get_node_or_null("Missing").jump()
"""
## Does what the engine does when the player switches to another program.
const LOSES_FOCUS := """extends Node
func _ready():
	await get_tree().create_timer(0).timeout
	get_window().set_block_signals(true)
	get_window().gui_disable_input = true
	get_parent().key(KEY_SPACE, false)
	Input.flush_buffered_events()
	get_window().gui_disable_input = false
	get_window().set_block_signals(false)
	get_window().propagate_notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
"""


func test_format_3_replays_as_it_did_and_so_does_its_saved_copy() -> void:
	write_game(ALL_HABITS)
	write("run.json", FileAccess.get_file_as_string(FIXTURE % 3))
	expect_in(expect_in_sync(), "in sync for 20 steps")
	write("run.json", InputRecording.load_json(FIXTURE % 3).json)
	expect(JSON.parse_string(read("run.json")).format, 4.0, "the format")
	expect_in_sync()
	change_game(ALL_HABITS.replace("+ delta", "- delta"))
	expect_in(expect_in_sync(["--accept"]), "accepted new values")
	change_game(ALL_HABITS)
	expect_in_sync(["--accept"])
	expect(read("run.json"), InputRecording.load_json(FIXTURE % 3).json, "the file at the end")


func test_format_4_replays_as_it_did_and_saves_as_it_is() -> void:
	write_game(ALL_HABITS + MORE_HABITS)
	write("run.json", FileAccess.get_file_as_string(FIXTURE % 4))
	expect_in(replay(["run.json"]), "ok run.json: in sync for 20 steps")
	expect(InputRecording.load_json(FIXTURE % 4).json, read("run.json"), "saved again")


func test_timers_tweens_and_time_scales_outside_the_physics_step() -> void:
	var code := """
func _ready():
	create_tween().tween_property(self, "rotation", 1.0, 0.3).set_trans(Tween.TRANS_SINE)
	await get_tree().create_timer(0.1).timeout
	n += 10
func _process(delta):
	n += delta * (1 + rotation) + int(Input.is_action_just_pressed("jump"))
func _input(event):
	Engine.time_scale = 0.3 if event.is_pressed() else 1.0
"""
	record(code, {5: "key(KEY_SPACE, true)", 12: "key(KEY_SPACE, false)"})
	expect(values()[-1] > 11, true, "the timer and the press in %s" % values()[-1])
	expect_in_sync()


func test_keys_and_pad_buttons_come_back_as_they_were() -> void:
	var code := """
func _ready():
	n = []
func _physics_process(_delta):
	var held = [Input.is_key_pressed(KEY_Q), Input.is_joy_button_pressed(2, 40)]
	if true in held: n.append(held)
func _input(event):
	n.append([str(event), event.get("unicode"), event.get("key_label"), event.device])
"""
	var moves := {
		3: "key(KEY_Q, true, {unicode = 0x416, key_label = 0x416, shift_pressed = true})",
		5: "key(KEY_Q, true, {echo = true})",
		7: "key(KEY_Q, false)",
		9: "tap(KEY_SHIFT, {location = KEY_LOCATION_RIGHT})",
		11: "send(InputEventJoypadButton.new(), {device = 2, button_index = 40, pressed = true})",
		13: "send(InputEventJoypadButton.new(), {device = 2, button_index = 40})",
	}
	record(code, moves, 16)
	expect(values()[-1].size(), 7 + 4 + 2, "events, and steps with something held")
	expect_in_sync()


func test_typed_text_replays_but_a_secret_is_not_in_the_file() -> void:
	var code := """
var fields := [LineEdit.new(), LineEdit.new()]
func _ready():
	fields[1].name = "Password"
	fields[1].secret = true
	fields.map(add_child)
	fields[0].grab_focus()
	fields[0].edit()
	fields[0].text_submitted.connect(func(text): n = text; fields[1].grab_focus(); fields[1].edit())
	fields[1].text_submitted.connect(func(_text): n = "in"; fields[1].release_focus())
"""
	watch_paths(["..:n"])
	var moves := {
		3: 'type("ann")',
		5: "tap(KEY_ENTER)",
		8: 'type("xq"); key(KEY_W, true, {unicode = 119})',
		10: "tap(KEY_ENTER)",
		12: "key(KEY_W, true, {unicode = 119, echo = true}); key(KEY_W, false)",
	}
	record(code, moves, 16)
	expect(values(), [0.0, "ann", "in"], "n")
	var codes := []
	for step in JSON.parse_string(read("run.json")).steps:
		for event in step.events.filter(func(found): return "key" in found):
			codes.append(int(event.key.code))
	expect(codes.filter(func(found): return found not in [KEY_A, KEY_N, KEY_ENTER]), [], "keys")
	expect_in_sync()
	watch_paths(["../Password:text"])
	expect_in(record(code, moves, 16), "never holds the text of a secret field")
	expect("xq" in read("run.json"), false, "the watched secret")


func test_keys_are_recorded_while_a_secret_field_has_the_focus_and_takes_none() -> void:
	var code := """
var field := LineEdit.new()
func _ready():
	field.secret = true
	add_child(field)
	field.grab_focus()
	field.edit()
func _unhandled_key_input(event):
	n += int(event.keycode == KEY_W)
"""
	record(code, {3: 'type("x")', 5: "tap(KEY_ESCAPE)", 7: 'type("w")'}, 10)
	expect([values(), '"x"' in read("run.json")], [[0.0, 2.0], false], "n, and the secret")
	expect_in_sync()


func test_random_numbers_repeat_wherever_the_game_randomizes() -> void:
	write("child.gd", "extends Node\nfunc _ready():\n\trandomize()\n")
	var child := '[node name="Child" type="Node" parent="."]\nscript = ExtResource("2")\n'
	var resource := '[ext_resource type="Script" path="res://child.gd" id="2"]\n[node'
	write("main.tscn", SCENE.replace('[node name="Main"', resource + ' name="Main"') + child)
	var code := """
func _ready():
	n = randi()
	randomize()
func _physics_process(_delta):
	n ^= randi()
	randomize()
func _process(_delta):
	n ^= randi()
	randomize()
func _input(event):
	if event.is_pressed():
		n ^= randi()
		if event.keycode == KEY_R: get_tree().reload_current_scene()
"""
	var moves := {4: "tap(KEY_A)", 8: "tap(KEY_R)"}
	record(code, moves, 12)
	expect_in_sync()
	var first := values()
	record(code, moves, 12)
	expect(values().filter(func(value): return value is float and value in first), [], "the same")


func test_the_mouse_is_where_it_was_in_a_stretched_window() -> void:
	write("project.godot", PROJECT + '[display]\nwindow/stretch/mode="canvas_items"\n')
	var moves := {}
	for frame in range(2, 20):
		var at := "Vector2(%d, %d)" % [frame * 37, frame * 23 + 70]
		moves[frame] = "send(InputEventMouseMotion.new(), {position = %s, global_position = %s})"
		moves[frame] %= [at, at]
	record("func _process(_delta):\n\tn = get_global_mouse_position()\n", moves, 22)
	expect(values().size() > 18, true, "it moved")
	expect_in_sync()


func test_a_drag_moves_by_what_it_did_in_a_stretched_window() -> void:
	write("project.godot", PROJECT + '[display]\nwindow/stretch/mode="canvas_items"\n')
	var moves := {}
	for frame in range(2, 12):
		var properties := "position = Vector2(%d, 99), relative = Vector2(37, 0)" % (frame * 37)
		moves[frame] = "send(InputEventScreenDrag.new(), {%s})" % properties
	record("func _input(event):\n\tn = [event.position, event.relative]\n", moves, 14)
	expect(values().size(), 11, "values")
	expect_in_sync()


func test_a_lost_focus_releases_keys_without_an_event_and_tells_the_game() -> void:
	var code := """
func _physics_process(_delta):
	n += int(Input.is_action_pressed("jump"))
func _input(event):
	n += 100
func _notification(what):
	if what == NOTIFICATION_APPLICATION_FOCUS_OUT: n += 1000
"""
	write("lose.gd", LOSES_FOCUS)
	record(code, {3: "key(KEY_SPACE, true)", 8: 'add_child(load("res://lose.gd").new())'}, 14)
	expect(values()[-1], 1105.0, "one event, five steps and one notification")
	expect_in_sync()


func test_a_dialog_gets_its_keys_and_a_game_may_quit_by_one() -> void:
	var code := """
var dialog := AcceptDialog.new()
func _ready():
	add_child(dialog)
	dialog.confirmed.connect(func(): n += 1)
	dialog.popup_centered()
func _unhandled_input(event):
	if event.is_action_pressed("ui_cancel"): get_tree().quit()
"""
	record(code, {4: "tap(KEY_ENTER)", 9: "tap(KEY_ESCAPE)"})
	expect(values(), [0.0, 1.0], "n")
	expect_in(expect_in_sync(), "in sync for 10 steps")
