extends RefCounted
## A temporary folder for one replay, with the game's copy of `user://` in it. It is deleted when
## this object is freed.

## A link that leads back to its own folder would make a copy endless.
const DEEPEST := 32

## The folder's place on the disk.
var path := ""
## Why the folder cannot be used, or nothing.
var problem := ""

var _folder := DirAccess.create_temp("steady_input_%d" % OS.get_process_id())


func _init(user_data: String) -> void:
	if _folder == null:
		problem = "no folder could be made in %s. Is that disk full?" % OS.get_temp_dir()
		return
	path = _folder.get_current_dir()
	var home := OS.get_environment("HOME") if OS.has_feature("macos") else OS.get_data_dir()
	var copy := path.path_join(OS.get_user_data_dir().trim_prefix(home))
	var failed := _copy(user_data, copy, 0)
	if failed:
		problem = "%s could not be copied to %s. Is that disk full?" % [failed, OS.get_temp_dir()]


## The environment variable that moves `user://` into this folder when it is set to `path`.
static func home_variable() -> String:
	if OS.has_feature("windows"):
		return "APPDATA"
	return "HOME" if OS.has_feature("macos") else "XDG_DATA_HOME"


# Returns the file or folder that could not be copied, or nothing. Links are followed, because the
# game would write through a copied link into the original.
func _copy(from: String, to: String, depth: int) -> String:
	if depth > DEEPEST or DirAccess.make_dir_recursive_absolute(to) != OK:
		return from
	var folder := DirAccess.open(from)
	if folder == null:
		return from if DirAccess.dir_exists_absolute(from) else ""
	folder.include_hidden = true
	for file in folder.get_files():
		var original := from.path_join(file)
		if FileAccess.file_exists(original) and not _copy_file(original, to.path_join(file)):
			return original
	for child in folder.get_directories():
		var failed := _copy(from.path_join(child), to.path_join(child), depth + 1)
		if failed:
			return failed
	return ""


# The engine's copy does not always report a full disk. A log may grow while it is copied.
func _copy_file(from: String, to: String) -> bool:
	var size := FileAccess.get_size(from)
	return DirAccess.copy_absolute(from, to) == OK and FileAccess.get_size(to) >= size
