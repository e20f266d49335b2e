extends "res://tests/harness/stage.gd"
## Checks the demos' recordings with the addon's runner. After an intended change, add `--accept`.

const COMMAND := "--headless -s addons/steady_input/replay.gd -- tests/demos/recordings"


func test_each_demo_does_what_it_did() -> void:
	var arguments := (
		["--path", ProjectSettings.globalize_path("res://")] + Array(COMMAND.split(" "))
	)
	var output := []
	var code := OS.execute(OS.get_executable_path(), arguments, output, true)
	var text: String = output[0].strip_edges()
	expect([code, text.ends_with("4 passed, 0 failed")], [0, true], "the result of " + text)
	expect("ERROR" in text or "WARNING" in text, false, "a fault in " + text)
