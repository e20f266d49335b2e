extends SceneTree
## Installs a zip with the editor's own dialog, set as for a download from the Asset Library:
##
##     godot --headless --editor -s install_asset.gd -- ZIP


func _initialize() -> void:
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	var library := _first("EditorAssetLibrary", root)
	_first("EditorFileDialog", library).emit_signal("file_selected", OS.get_cmdline_user_args()[0])
	var installer: ConfirmationDialog = _first("EditorAssetInstaller", library)
	var ignore_root: CheckBox = _first("CheckBox", installer)
	ignore_root.button_pressed = not ignore_root.disabled
	installer.get_ok_button().pressed.emit()
	quit()


func _first(type: String, under: Node) -> Node:
	return under.find_children("*", type, true, false)[0]
