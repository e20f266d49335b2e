extends "res://tests/nodes/recording_support.gd"
## What saving an InputRecording does to the disk, which is where systems differ.

var _text := FileAccess.get_file_as_string(FIXTURE)


func _ready() -> void:
	bind_pad()


func test_a_save_replaces_an_earlier_recording() -> void:
	var long := InputRecording.load_json(FIXTURE)
	for path in ["user://saved over é 名.json", scratch()]:
		for recording in [long, InputRecording.new(), long]:
			expect(recording.save_json(path), OK, "save to " + path)
			expect(FileAccess.get_file_as_string(path), recording.json, "the text of " + path)
			expect(InputRecording.load_json(path).step_count, recording.step_count, "steps")
	expect(DirAccess.get_files_at(scratch("")), PackedStringArray(["run.json"]), "files")
	DirAccess.remove_absolute("user://saved over é 名.json")


func test_a_save_never_writes_into_the_earlier_file() -> void:
	_write_earlier("run.json")
	var earlier := FileAccess.open(scratch(), FileAccess.READ)
	var error := InputRecording.new().save_json(scratch())
	expect(earlier.get_as_text(), _text, "the earlier file")
	# Windows does not replace a file that is open.
	if error != OK:
		expect_logged("run.json")
	expect(InputRecording.load_json(scratch()).get_step_count() == 0, error == OK, "replaced")
	expect(DirAccess.get_files_at(scratch("")), PackedStringArray(["run.json"]), "files")


func test_a_failed_save_leaves_the_earlier_file_whole() -> void:
	# As long as a name can be, so that no temporary file can be named after it.
	var file := culprit().rpad(255, "x")
	_write_earlier(file)
	expect(InputRecording.new().save_json(scratch(file)) != OK, true, "failed")
	expect(FileAccess.get_file_as_string(scratch(file)), _text, "the earlier file")


func test_a_failed_save_says_so_and_leaves_nothing_behind() -> void:
	var folder := scratch(culprit())
	DirAccess.make_dir_recursive_absolute(folder.path_join("child"))
	for path in [folder, scratch("missing").path_join(culprit())]:
		expect(InputRecording.load_json(FIXTURE).save_json(path) != OK, true, "failed: " + path)
	expect(DirAccess.get_files_at(scratch("")), PackedStringArray(), "files")


func test_a_save_deletes_the_draft_that_a_killed_save_of_that_file_has_left() -> void:
	["run.json.1.tmp", "other.json.1.tmp"].map(_write_earlier)
	expect(InputRecording.new().save_json(scratch()), OK, "the save")
	expect(Array(DirAccess.get_files_at(scratch(""))), ["other.json.1.tmp", "run.json"], "files")


func _write_earlier(file: String) -> void:
	FileAccess.open(scratch(file), FileAccess.WRITE).store_string(_text)
