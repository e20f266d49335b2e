extends "res://tests/nodes/recording_support.gd"
## Saving and loading an InputRecording.

const MOST_BYTES := 1 << 30

var _text := saved_fixture()


func _ready() -> void:
	bind_pad()


func test_a_loaded_file_saves_as_the_same_text_in_the_newest_format() -> void:
	expect(text_of(InputRecording.load_json(FIXTURE)), _text, "text")


func test_it_survives_as_a_resource() -> void:
	var recording := InputRecording.load_json(FIXTURE)
	expect(ResourceSaver.save(recording, scratch("run.tres")), OK, "save")
	expect(text_of(load(scratch("run.tres"))), _text, "loaded")
	expect(text_of(recording.duplicate()), _text, "duplicated")


func test_user_and_res_paths_work() -> void:
	for path in ["user://saved by a test é.json", "res://.godot/saved by a test.json"]:
		expect(InputRecording.load_json(FIXTURE).save_json(path), OK, "save to " + path)
		expect(text_of(InputRecording.load_json(path)), _text, "loaded from " + path)
		DirAccess.remove_absolute(path)


func test_a_file_that_was_resaved_in_an_editor_loads_the_same() -> void:
	var data: Variant = JSON.parse_string(_text)
	var whole_numbers := RegEx.create_from_string(r"\.0\b")
	var edits := {
		"BOM": char(0xFEFF) + _text,
		"CRLF": _text.replace("\n", "\r\n"),
		"one line": _text.replace("\n", ""),
		"indented, keys sorted":
		whole_numbers.sub(JSON.stringify(data, "\t", true, true), "", true),
		"keys reversed":
		whole_numbers.sub(JSON.stringify(_reversed(data), "", false, true), "", true),
	}
	for edit: String in edits:
		var recording := _load(edits[edit].to_utf8_buffer())
		expect(recording != null and text_of(recording) == _text, true, "the same after " + edit)


func test_a_refused_file_gives_one_message_that_names_the_cause() -> void:
	var first_lines := "\n".join(_text.split("\n").slice(0, 9))
	var faults := {
		"line 9": first_lines,
		"format 77": _with_field("format", 77),
		"144": _with_field("physics_ticks_per_second", 144),
		"frie": _text.replace('"fire"', '"frie"'),
	}
	for cause: String in faults:
		expect_logged(cause)
		expect(
			_load(faults[cause].to_utf8_buffer(), "run.json") == null, true, "refused with " + cause
		)


func test_a_newer_format_is_named_even_if_the_rest_is_unknown() -> void:
	expect_logged("format 5")
	expect(_load('{"steps": {"new": 1}, "format": 5}'.to_utf8_buffer()) == null, true, "refused")


func test_what_is_no_recording_gives_one_message_that_names_the_file() -> void:
	var texts := ["", "null", "[]", "{}", '{"format": 1}', "[".repeat(100000), _text + _text]
	var files := texts.map(func(text): return text.to_utf8_buffer()) + [_text.to_utf16_buffer()]
	for bytes: PackedByteArray in files:
		expect(_load(bytes, culprit()) == null, true, "refused from %d bytes" % bytes.size())
	expect(
		InputRecording.load_json(scratch(culprit())) == null, true, "refused from a missing file"
	)


func test_a_file_cut_anywhere_is_refused() -> void:
	var bytes := _text.strip_edges().to_utf8_buffer()
	for length in range(1, bytes.size(), 1 + bytes.size() / 20) + [bytes.size() - 1]:
		expect(_load(bytes.slice(0, length), culprit()) == null, true, "refused cut at %d" % length)


func test_a_file_with_wild_numbers_is_refused_or_plays_without_an_error() -> void:
	var numbers := RegEx.create_from_string(r"(?<=[ \[:,])-?\d[\d.]*").search_all(_text)
	var random := seeded(6)
	var replayer = add(InputReplayer.new())
	add(TouchFollow.new(), {}, add(Node2D.new(), {"name": "Ship"}))
	for i in 40:
		var number := numbers[random.randi() % numbers.size()]
		var wild: String = ["-1", "0", "255", "2147483647", "1e39"][i % 5]
		var text := _text.left(number.get_start()) + wild + _text.substr(number.get_end())
		var file := "wild%02d.json" % i
		var recording := _load(text.to_utf8_buffer(), file)
		if recording == null:
			expect_logged(file)
			continue
		replayer.play(recording)
		await steps(100)
		replayer.stop()
		await steps(1)
		expect([Input.is_anything_pressed(), $Ship.position.is_finite()], [false, true], file)


func test_a_file_over_1_gib_is_refused_by_its_size() -> void:
	var file := FileAccess.open(scratch(), FileAccess.WRITE)
	file.store_string(_text)
	file.resize(MOST_BYTES + 1)
	file.close()
	expect_logged("1 GiB")
	expect(InputRecording.load_json(scratch()) == null, true, "refused")


func test_a_watched_array_that_no_recorder_writes_is_refused() -> void:
	var watched := '{"watched": [{"path": "/root/A:b", "end": 1, "values": [[0, %s]]}],'
	expect(
		_load((watched % [range(1000)] + _text.substr(1)).to_utf8_buffer()) != null, true, "read"
	)
	expect_logged("over 1000 items")
	expect(
		_load((watched % [range(1001)] + _text.substr(1)).to_utf8_buffer()) == null, true, "refused"
	)


func _load(bytes: PackedByteArray, file := "run.json") -> InputRecording:
	FileAccess.open(scratch(file), FileAccess.WRITE).store_buffer(bytes)
	return InputRecording.load_json(scratch(file))


func _with_field(field: String, value: int) -> String:
	return RegEx.create_from_string('("%s": *)\\d+' % field).sub(_text, "${1}%d" % value)


func _reversed(data: Variant) -> Variant:
	if data is Array:
		return data.map(_reversed)
	if data is not Dictionary:
		return data
	var copy := {}
	for i in data.size():
		var field: String = data.keys()[-1 - i]
		copy[field] = _reversed(data[field])
	return copy
