extends "res://tests/harness/stage.gd"
## The harness's own promises. Tests run in the order of the file.

const ErrorLog := preload("error_log.gd")


func test_an_expected_warning_passes() -> void:
	expect_logged("on purpose")
	push_warning("logged on purpose")


func test_the_log_must_match_the_expected_lines() -> void:
	expect(_problems(["a b"], ["a"]), 0, "one line")
	expect(_problems([], ["a"]), 1, "a missing line")
	expect(_problems(["a b", "a c"], ["a"]), 1, "a repeated line")
	expect(_problems(["a", "b"], ["a"]), 1, "another line")
	expect(_problems(["a panic"], ["a panic"]) > 0, true, "a panic cannot be expected")


func test_a_stage_can_use_the_project_settings() -> void:
	use_project_settings()
	var window := get_window()
	expect(window.content_scale_mode, Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, "stretch mode")
	expect(window.size, window.content_scale_size, "window size")
	# Left for the next test to look for.
	InputMap.add_action(&"left_over")
	Engine.physics_ticks_per_second = 30
	Input.use_accumulated_input = false
	window.content_scale_factor = 2.0
	add(Node.new(), {"name": "LeftOver"}, window)


func test_nothing_is_left_of_the_test_before() -> void:
	expect(InputMap.has_action(&"left_over"), false, "action")
	expect(Engine.physics_ticks_per_second, 60, "physics rate")
	expect(Input.use_accumulated_input, true, "accumulation")
	expect(get_viewport().get_visible_rect().size, Vector2(1000, 800), "viewport")
	expect(get_window().has_node("LeftOver"), false, "node")
	tap()
	await frames()
	expect(Input.is_action_just_pressed(&"jump"), true, "the stage's jump")


func _problems(lines: Array[String], fragments: Array[String]) -> int:
	var errors := ErrorLog.new()
	for line in lines:
		errors._log_error("", "", 0, line, "", false, Logger.ERROR_TYPE_WARNING, [])
	return errors.take_problems(fragments).size()
