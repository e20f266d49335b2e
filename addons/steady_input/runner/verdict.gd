extends RefCounted
## The result of one replay. The game's process writes it to a file, and the runner reads it.

const Verdict := preload("verdict.gd")
const FIELDS: PackedStringArray = [
	"passed", "text", "details", "differs", "causes", "has_new_values", "waited_in_vain", "guesses"
]

var passed := false
## What happened, in one line.
var text := ""
## More lines about it.
var details := PackedStringArray()
## Whether a watched value was another than the recorded one.
var differs := false
## The causes of that difference for which there is evidence.
var causes := PackedStringArray()
## Under --accept: whether the recording has been written to the scratch folder with new values.
var has_new_values := false
## Whether the replay ended because something that it waited for never came.
var waited_in_vain := false
## The waits and skips for which no thread is known to be the cause.
var guesses := PackedStringArray()


static func success(line: String) -> Verdict:
	var verdict := failure(line)
	verdict.passed = true
	return verdict


static func failure(line: String) -> Verdict:
	var verdict := Verdict.new()
	verdict.text = line
	return verdict


## Returns `null` if the file is missing or incomplete.
static func read(path: String) -> Verdict:
	var json := JSON.new()
	if not FileAccess.file_exists(path) or json.parse(FileAccess.get_file_as_string(path)) != OK:
		return null
	var verdict := Verdict.new()
	for field in FIELDS:
		verdict.set(field, json.data[field])
	return verdict


func write(path: String) -> void:
	var fields := {}
	for field in FIELDS:
		fields[field] = get(field)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file:
		file.store_string(JSON.stringify(fields))
