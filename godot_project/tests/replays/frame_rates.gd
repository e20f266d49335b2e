extends "scratch_project.gd"
## The runner replays a game that reloads, changes scene, pauses and sets the time scale, whatever
## frames it was recorded in.


func test_it_is_in_sync_from_every_frame_rate() -> void:
	copy_game()
	for fps in ["20", "30", "45", "60", "144"]:
		_play(["--fixed-fps", fps, "--", "play"])
	_play(["--", "play", "stutter"])
	var run := replay(["reports"])
	expect_result(run, 12, 0)
	expect("ERROR" in run.output or "WARNING" in run.output, false, "a fault in " + run.output)
	expect(DirAccess.get_files_at(in_project("reports")).size(), 12, "files after the replays")


func test_a_hit_stop_that_a_timer_ends_in_a_step_may_end_late() -> void:
	copy_game()
	OS.set_environment("GAME_CHANGE", "physics_timer")
	_play(["--fixed-fps", "30", "--", "play"])
	write("player.gd", read("player.gd").replace("else 0.2", "else 0.3"))
	expect_result(replay(["reports"]), 2, 0)


func _play(arguments: Array) -> void:
	var run := godot(["--headless"] + arguments)
	for fragment in ['"restarts":2', '"resumes":1', '"jumps":3', "in Cave"]:
		expect_in(run, fragment)
	for fragment in ['"deaths":0', "WARNING", "ERROR"]:
		expect(fragment in run.output, false, "%s in %s" % [fragment, run.output])
