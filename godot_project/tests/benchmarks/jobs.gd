extends "res://tests/harness/stage.gd"
## Every version of every speed row does its work. Nothing is timed.

const Speed = preload("res://benchmarks/speed.gd")


func test_each_version_does_each_job():
	Input.emulate_mouse_from_touch = false
	for action in [&"up", &"down", &"left", &"right"]:
		InputMap.erase_action(action)
	var speed = add(Speed.new())
	var titles := []
	var try_once := func(job):
		titles.append(job.title)
		for version in job.versions:
			# A version that leaves its work undone logs an error.
			await speed.time_round(job, version, mini(job.node_count, 2), 40)
	await speed.for_each_job(try_once)
	expect(titles.size(), speed.jobs.size(), "rows")


func test_a_filter_picks_rows_by_a_part_of_their_title():
	var titles := []
	await add(Speed.new("DOUBLE TAP")).for_each_job(func(job): titles.append(job.title))
	expect(titles, ["InputCombo: a whole frame with a double tap"], "rows")
