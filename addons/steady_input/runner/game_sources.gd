extends RefCounted
## Searches the text of the game's scripts and scenes for habits that matter to a replay.

const ADDON := "res://addons/steady_input"

var _scripts := PackedStringArray()
var _scenes := PackedStringArray()
## For each pattern that has been asked for, its first line in each script that has it.
var _matches: Dictionary[String, Dictionary] = {}


func _init() -> void:
	_list("res://")


## Where a script matches the regular expression, as "file:line", or nothing. Only scripts that the
## game has loaded count, so an editor plugin or a tool does not.
func find(pattern: String) -> String:
	if pattern not in _matches:
		_matches[pattern] = _search(RegEx.create_from_string(pattern))
	for script: String in _matches[pattern]:
		if ResourceLoader.has_cached(script):
			return "%s:%d" % [script, _matches[pattern][script]]
	return ""


## Whether the project has a text scene whose root node has this name.
func has_scene_named(node_name: String) -> bool:
	for scene in _scenes:
		var root_line := FileAccess.get_file_as_string(scene).get_slice("[node name=", 1)
		if root_line.begins_with('"%s"' % node_name):
			return true
	return false


func _search(regex: RegEx) -> Dictionary[String, int]:
	var lines: Dictionary[String, int] = {}
	for script in _scripts:
		var text := FileAccess.get_file_as_string(script)
		for found in regex.search_all(text):
			var before := text.left(found.get_start())
			var line := before.substr(before.rfind("\n") + 1)
			if "#" not in line and not line.strip_edges().begins_with("//"):
				lines[script] = before.count("\n") + 1
				break
	return lines


func _list(path: String) -> void:
	var folder := DirAccess.open(path)
	if folder == null or path == ADDON or folder.file_exists(".gdignore"):
		return
	for file in folder.get_files():
		if file.get_extension() in ["gd", "cs"]:
			_scripts.append(path.path_join(file))
		elif file.get_extension() == "tscn":
			_scenes.append(path.path_join(file))
	for child in folder.get_directories():
		_list(path.path_join(child))
