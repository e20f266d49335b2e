extends "res://tests/harness/stage.gd"
## Base of the demos' tests: opens a demo as the menu does, and works its controls as a user does.

## The window that the demos open in, and a small, a wide, a portrait and a square one.
const WINDOWS := [
	Vector2i(1152, 648),
	Vector2i(640, 360),
	Vector2i(1900, 700),
	Vector2i(450, 900),
	Vector2i(500, 500)
]

var demo:
	get:
		return get_tree().current_scene


func open(demo_name: String, window := WINDOWS[0]) -> void:
	use_project_settings()
	get_window().size = window
	get_tree().change_scene_to_file("res://demos/%s/%s.tscn" % [demo_name, demo_name])
	await get_tree().scene_changed
	var replay_controls = part("ReplayControls")
	if replay_controls:
		# Not over the file that someone recorded in the demo itself.
		var path := "user://test_%s_%d.json" % [demo_name, OS.get_process_id()]
		replay_controls.save_path = path
		tree_exiting.connect(func(): DirAccess.remove_absolute(path))
	await frames(2)
	await steps(2)


func part(node_name: String) -> Variant:
	return demo.find_child(node_name, true, false)


## The point at a share of the viewport's width and height.
func spot(x: float, y: float) -> Vector2:
	return (get_viewport().get_visible_rect().size * Vector2(x, y)).round()


func pixel_of(control_name: String) -> Vector2:
	return on_screen(part(control_name).get_global_rect().get_center())


func click(at: Vector2) -> void:
	mouse_move(at)
	mouse_button(at, true)
	await frames(2)
	mouse_button(at, false)
	await frames(2)


func finger_tap(at: Vector2) -> void:
	touch(0, at)
	await frames(2)
	lift(0, at)
	await frames(2)


func hit(code: Key) -> void:
	tap(code)
	await frames(2)


## Clicks a slider's left end (0), its right end (1) or between.
func slide(slider_name: String, ratio: float) -> void:
	var rect: Rect2 = part(slider_name).get_global_rect().grow(-1)
	await click(on_screen(rect.position + rect.size * Vector2(ratio, 0.5)))


## Waits for a condition, and fails the test when it does not come within the limit.
func until(condition: Callable, what: String, step_limit := 600) -> void:
	var last := Engine.get_physics_frames() + step_limit
	while not condition.call() and Engine.get_physics_frames() < last:
		await frames()
	expect(condition.call(), true, what)


func until_replay_ends() -> void:
	await until(func(): return not part("Record").disabled, "the replay ends", 3000)


## Returns an array with one array for each later recording or replay: a sample of every step.
func trace_runs(sample: Callable) -> Array:
	var runs := []
	var controls = part("ReplayControls")
	var tracer := reader(func(): runs[-1].append(sample.call()))
	tracer.process_physics_priority = 100
	tracer.set_physics_process(false)
	controls.started.connect(func(): runs.append([]))
	controls.started.connect(tracer.set_physics_process.bind(true))
	controls.stopped.connect(tracer.set_physics_process.bind(false))
	return runs


func expect_same_run(replayed: Array, recorded: Array) -> void:
	expect(replayed.size() >= recorded.size(), true, "the replay is as long as the recording")
	expect_same_steps(replayed, recorded, "the replay")
