extends "res://tests/nodes/support.gd"
## The nodes in a real editor, in a new project whose only action is "jump". Their parent is a Node.

const ADDON := "res://addons/steady_input"
const FILES := {
	"project.godot": 'config_version=5\n[input]\njump={"deadzone": 0.2, "events": []}\n',
	"scene.tscn": '[gd_scene format=3]\n[node name="Scene" type="Node"]\n',
	".godot/extension_list.cfg": ADDON + "/steady_input.gdextension\n",
}
## Class, settings, what the configuration warning says ("" for none), and whether the settings
## change which fields the inspector shows.
const NODES := [
	["InputBuffer", {}, "", false],
	["InputBuffer", {"action_name": &"ui_accept"}, "", false],
	["InputBuffer", {"action_name": &"jmup"}, "jmup", false],
	["InputBuffer", {"poll_input": true, "device": 0}, "poll_input", false],
	["InputBuffer", {"clock": InputBuffer.CLOCK_MANUAL}, "", true],
	["InputBuffer", {"trigger": InputBuffer.TRIGGER_TAP}, "", true],
	["InputCombo", {"steps": ["ui_accept"]}, "", false],
	["InputCombo", {"steps": ["jump", "jump + frie"]}, "steps[1]", false],
	["InputCombo", {"steps": ["jump", "jump", ""]}, "steps[2]", false],
	["InputCombo", {"steps": ["236P"]}, "numpad directions", false],
	["InputCombo", {"steps": ["[jump]", "5+]jump["]}, "", false],
	["InputQueue", {}, "no moves", false],
	["InputQueue", {"policy": InputQueue.POLICY_ORDER}, "no moves", true],
	["InputDirection", {"repeat": true}, "left_action", true],
	["CoyoteTimer", {}, "CharacterBody2D", false],
	["CoyoteTimer", {"contact": CoyoteTimer.CONTACT_MANUAL}, "", false],
	["TickInput", {}, "", false],
	["TickInput", {"actions": ["jump", "frie"]}, "frie", false],
	["TickInput", {"tick_source": TickInput.TICK_NETFOX}, "Install netfox", false],
	["TouchFollow", {}, "Node2D", false],
	["TouchFollow", {"moves_target": false}, "", true],
	["TouchFollow", {"moves_target": false, "action_name": &"frie"}, "frie", true],
	["InputRecorder", {}, "", false],
	["InputRecorder", {"autostart": true, "watched": ["..:name", "/root/Game:lives"]}, "", false],
	["InputRecorder", {"save_action": &"svae"}, "svae", true],
	["InputRecorder", {"watched": ["../Hero"]}, "leads to no node", false],
	["InputRecorder", {"watched": [".."]}, "has no position", false],
	["InputReplayer", {}, "", false],
	["InputTimeline", {}, "", false],
]

var _project := DirAccess.create_temp("steady_input")


func test_nodes_warn_of_bad_settings_refresh_the_inspector_and_run_no_game_logic() -> void:
	var nodes := {}
	for i in NODES.size():
		nodes["Case%d" % i] = {"type": NODES[i][0], "settings": NODES[i][1]}
	var seen := _run_editor(nodes)
	expect(seen.TouchFollow.warning, "", "the warning once play_area lets touches through")
	expect(seen.InputQueue.warning, "", "the warning once a queue has a move")
	expect(seen.Special.warning.contains("can never win"), true, "a move below its own button")
	expect(seen.Plain.warning + seen.Winner.warning, "", "the warnings of moves that can win")
	expect(seen.Stray.warning.contains("direct"), true, "a move that is no child of its queue")
	expect("no body" in seen.CoyoteTimer.warning, true, "a warning once the body is deleted")
	for i in NODES.size():
		var row: Array = NODES[i]
		var warning: String = seen["Case%d" % i].warning
		var signals: Array = seen["Case%d" % i].signals
		var is_right: bool = row[2] in warning if row[2] else warning.is_empty()
		expect(is_right, true, '"%s" is the warning of %s' % [warning, row])
		expect(signals.size(), signals.count("property_list_changed"), "signals of %s" % [row])
		var live: Node = add(ClassDB.instantiate(row[0]), {"process_mode": PROCESS_MODE_DISABLED})
		var values := [
			live.process_priority, live.process_physics_priority, live.get("mouse_filter")
		]
		expect(seen["Case%d" % i].values, values, "the values of a new %s" % row[0])
		live.free()
		if row[3]:
			expect(signals.is_empty(), false, "no refresh of %s" % [row])


func _run_editor(nodes: Dictionary) -> Dictionary:
	var folder := _project.get_current_dir()
	_copy(ADDON, folder.path_join(ADDON.trim_prefix("res://")))
	_project.make_dir(".godot")
	var files := FILES.merged({"nodes.txt": var_to_str(nodes)})
	for file: String in files:
		FileAccess.open(folder.path_join(file), FileAccess.WRITE).store_string(files[file])
	var probe := ProjectSettings.globalize_path("res://tests/nodes/editor_probe.gd")
	var arguments := ["--headless", "--editor", "--language", "en", "--quit-after", "3000"]
	# The scene dock redraws warnings on a timer, which long frames run down at once.
	arguments += ["--fixed-fps", "10"]
	var output := []
	OS.execute(OS.get_executable_path(), arguments + ["--path", folder, "-s", probe], output, true)
	for fault in ["SCRIPT ERROR", "panic"]:
		expect(fault in output[0], false, "%s in %s" % [fault, output[0]])
	return str_to_var(FileAccess.get_file_as_string(folder.path_join("seen.txt")))


func _copy(from: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute(to)
	for file in DirAccess.get_files_at(from):
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for folder in DirAccess.get_directories_at(from):
		_copy(from.path_join(folder), to.path_join(folder))
