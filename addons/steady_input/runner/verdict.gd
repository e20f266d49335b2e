extends RefCounted
## The result of one replay. The game's process writes it to a file, and the runner reads it.

const Verdict := preload("verdict.gd")
const FIELDS: PackedStringArray = [
	"passed", "text", "details", "causes", "new_text", "waited_in_vain"
]

var passed := false
## What happened, in one line.
var text := ""
## More lines about it.
var details := PackedStringArray()
## Why this game may not repeat itself. They are printed only for a failure.
var causes := PackedStringArray()
## Under --accept: the recording with this run's values, if those are new.
var new_text := ""
## Whether the replay ended because something that it waited for never came.
var waited_in_vain := false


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


func print_for(path: String) -> void:
	print("%s %s: %s" % ["ok" if passed else "FAIL", path, text.replace("\n", " ")])
	for line in details if passed else details + causes:
		print("    ", line.replace("\n", " "))
