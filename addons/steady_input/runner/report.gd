extends RefCounted
## What the runner prints, and its JUnit file. The text may come from a stranger's recording.

const Verdict := preload("verdict.gd")

const LONGEST_LINE := 1000

var passed := 0
var failed := 0

var _cases := PackedStringArray()


## `line` without control characters, which could drive the terminal, and not too long to read.
static func printable(line: String) -> String:
	var text := ""
	for letter in line.left(LONGEST_LINE):
		var code := letter.unicode_at(0)
		var is_control := (code < 0x20 and letter != "\t") or (code >= 0x7F and code < 0xA0)
		# XML does not allow these two.
		text += "\\u%04x" % code if is_control or code in [0xFFFE, 0xFFFF] else letter
	return text + "..." if line.length() > LONGEST_LINE else text


func add(file: String, verdict: Verdict, seconds: float) -> void:
	passed += int(verdict.passed)
	failed += int(not verdict.passed)
	print(printable("%s %s: %s" % ["ok" if verdict.passed else "FAIL", file, verdict.text]))
	var details := ""
	for line in verdict.details:
		print("    ", printable(line))
		details += _xml(line) + "\n"
	var result := "<system-out>%s\n%s</system-out>"
	if not verdict.passed:
		result = '<failure message="%s">%s</failure>'
	var values := [_xml(file), seconds, result % [_xml(verdict.text), details]]
	_cases.append('<testcase classname="replays" name="%s" time="%.3f">%s</testcase>' % values)


## Returns whether the file was written.
func write_junit(path: String) -> bool:
	var text := (
		"""<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="replays" tests="%d" failures="%d" errors="0">
%s
</testsuite>
</testsuites>
"""
		% [passed + failed, failed, "\n".join(_cases)]
	)
	DirAccess.make_dir_recursive_absolute(ProjectSettings.globalize_path(path).get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	return file != null and file.store_string(text)


func _xml(line: String) -> String:
	return printable(line).xml_escape(true)
