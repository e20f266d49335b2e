extends "small_game.gd"
## What the runner says beside the first difference.

## `n` rises a number of steps after a jump.
const JUMPS := """
func _input(event):
	if event.is_action_pressed("jump"):
		for step in %d: await get_tree().physics_frame
		n += 1
"""


func test_it_names_the_input_before_and_a_value_that_is_early_or_late() -> void:
	record(JUMPS % 4, {3: "tap(KEY_A)", 5: "key(KEY_SPACE, true)", 25: "tap(KEY_B)"})
	change_game(JUMPS % 7)
	var run := expect_failure("step 8, /root/Main:n: recorded 1, got 0")
	expect_in(run, "key A released in step 3; key Space pressed in step 5\n")
	expect_in(run, "The recorded values came 3 steps late.")
	expect("Likely cause" in run.output, false, "a cause in " + run.output)
	change_game(JUMPS % 3)
	expect_failure("The recorded values came 1 step early.")


func test_a_second_run_that_differs_is_named() -> void:
	for code in [
		"func _ready():\n\trandomize()\n\tn = randi()\n",
		"func _ready():\n\tn = RandomNumberGenerator.new().randi()\n",
		"var luck = randi()\nfunc _ready():\n\tn = luck\n",
	]:
		record(code, {}, 3)
		expect_failure("Likely cause: the game does not repeat itself. A second run: step 0")


func test_a_saved_file_is_named_only_if_it_changes_the_result() -> void:
	var code := 'func _ready():\n\tn = %d + int(FileAccess.file_exists("user://slots/save"))\n'
	record(code % 0, {}, 3)
	write(USER_DATA + "settings.cfg", "")
	change_game(code % 5)
	var run := expect_failure("it may need a window: try --window")
	expect("cause" in run.output, false, "a cause in " + run.output)
	change_game(code % 0)
	write(USER_DATA + "slots/save", "")
	run = expect_failure("Likely cause: the result is another without the files of user://")
	expect(["slots/save" in run.output, "logs" in run.output], [true, false], run.output)


func test_a_missing_node_is_named() -> void:
	watch_paths(["../Ship"])
	var code := 'func _ready():\n\tadd_child(Node2D.new())\n\tget_child(1).name = "%s"\n'
	record(code % "Ship", {}, 3)
	change_game(code % "Boat")
	expect_failure("Likely cause: the node /root/Main/Ship is missing")


func test_floats_may_differ_by_the_tolerance() -> void:
	var code := "func _physics_process(_delta):\n\tn = Vector2(0.5, 5000) * %s\n"
	record(code % "1.0", {}, 3)
	change_game(code % "1.00005")
	expect_in_sync()
	expect_failure("step 0", ["--tolerance", "0"])
	change_game(code % "1.0005")
	expect_failure("step 0")
	expect_in_sync(["--tolerance", "1e-3"])


func test_a_node_that_neither_run_reached_is_only_noted() -> void:
	watch_paths(["..:n", "../Battle", "/root/Cave/Player"])
	var run := record(COUNTS_STEPS, {5: "tap(KEY_F9)"}, 8)
	expect(run.output.count("WARNING"), 1, "warnings in " + run.output)
	run = expect_in_sync()
	expect_in(run, "/root/Main/Battle:position was not checked")
	expect_in(run, "/root/Cave/Player:position was not checked")


func test_a_property_that_does_not_exist_and_a_file_that_checks_nothing_fail() -> void:
	for paths in [["..:n", "..:nn"], ["../Battle"]]:
		watch_paths(paths)
		record(COUNTS_STEPS, {}, 3)
		expect_failure("never had a value", ["--accept", "--force"])


func test_what_is_printed_is_short_and_has_no_control_characters() -> void:
	var code := 'func _ready():\n\tn = "x".repeat(9999) + char(27) + "[2K%s"\n\tprinterr(n)\n'
	code += '\tprinterr(char(27), "[1A", char(0x9b), "\\r.")\n'
	record(code % "old", {}, 3)
	change_game(code % "new")
	write("a%s[0m.json" % char(27), read("run.json"))
	var run := replay(["a%s[0m.json" % char(27)])
	for fragment in [r"FAIL a\u001b[0m.json", r'xx\u001b[2Knew"', r"\u001b[1A\u009b\u000d."]:
		expect_in(run, fragment)
	expect([char(27) in run.output, run.output.length() < 2500], [false, true], run.output)


func test_show_draws_each_press() -> void:
	record(COUNTS_STEPS, {2: "tap(KEY_A)", 4: "key(KEY_SPACE, true)"}, 8)
	var code := """	if n == 7:
		var timeline = get_node("/root/SteadyInputOverlay/InputTimeline")
		printerr(timeline.get_marks().map(func(mark): return mark.label))
"""
	change_game(COUNTS_STEPS + code)
	var options := ["--show", "--display-driver", "headless", "--audio-driver", "Dummy"]
	expect_in(expect_in_sync(options), '["A", "Space"]')


func test_junit_has_a_case_for_each_file() -> void:
	record('func _ready():\n\tn = "<&é" + char(1)\n', {}, 3)
	write("other.json", read("run.json").replace("&é", "&e"))
	expect_result(replay(["run.json", "other.json", "--junit", "out/report.xml"]), 1, 1)
	var xml := XMLParser.new()
	xml.open(in_project("out/report.xml"))
	var found := []
	while xml.read() == OK:
		if xml.get_node_type() == XMLParser.NODE_ELEMENT:
			var attribute: String = {"testsuite": "failures", "failure": "message"}.get(
				xml.get_node_name(), "name"
			)
			found.append(xml.get_named_attribute_value_safe(attribute))
	var failure := r'step 0, /root/Main:n: recorded "<&e\u0001", got "<&é\u0001"'
	expect(found, ["", "1", "run.json", "", "other.json", failure], "the elements")
	var run := replay(["run.json", "--junit", "run.json/report.xml"])
	expect([run.code, "cannot be written" in run.output], [1, true], run.output)
