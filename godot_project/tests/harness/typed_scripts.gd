extends "res://tests/harness/stage.gd"
## Compiles every script outside tests/ with Godot's untyped-declaration warning as an error.

const WARNING := "debug/gdscript/warnings/untyped_declaration"
const AS_ERROR := 2


func test_an_untyped_declaration_is_caught() -> void:
	await _forbid_untyped_declarations()
	Engine.print_error_messages = false
	var untyped := _compiles("var speed = 1")
	Engine.print_error_messages = true
	expect(untyped, false, "an untyped variable compiles")
	expect(_compiles("var speed := 1"), true, "a typed variable compiles")


func test_every_script_is_typed() -> void:
	await _forbid_untyped_declarations()
	for path in _scripts_in("res://"):
		var script: GDScript = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		expect(script != null and script.can_instantiate(), true, path + " compiles")


func _forbid_untyped_declarations() -> void:
	ProjectSettings.set_setting(WARNING, AS_ERROR)
	# The compiler learns of the change by a deferred signal.
	await frames()


func _compiles(source: String) -> bool:
	var script := GDScript.new()
	script.source_code = source
	return script.reload() == OK


func _scripts_in(folder: String) -> Array[String]:
	var paths: Array[String] = []
	var is_ignored := FileAccess.file_exists(folder.path_join(".gdignore"))
	if is_ignored or folder in ["res://tests", "res://.godot"]:
		return paths
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		paths.append_array(_scripts_in(folder.path_join(child)))
	return paths
