extends Node
## A game with an exact recorder. It draws a random number in the step after each press of Q.

var drawn := []

var _has_press := false

@onready var recorder: InputRecorder = $InputRecorder
@onready var replayer: InputReplayer = $InputReplayer


func _unhandled_key_input(event: InputEvent) -> void:
	_has_press = _has_press or (event.is_pressed() and event.as_text() == "Q")


func _physics_process(_delta: float) -> void:
	if _has_press:
		drawn.append(randi())
	_has_press = false


## What follows the time in the name of each of the recorder's files.
func endings() -> Array:
	var files := Array(DirAccess.get_files_at(recorder.save_folder))
	var found := files.map(func(file: String) -> String: return file.substr(20))
	found.sort()
	return found


func replay_recovered() -> void:
	var path := recorder.save_folder.path_join(DirAccess.get_files_at(recorder.save_folder)[0])
	replayer.play(InputRecording.load_json(path))
	DirAccess.remove_absolute(path)
