extends "res://tests/nodes/device_support.gd"
## Nothing is sent into the tree while it is busy, and a replay goes on when the tree changes.


## Adds a shot to the level when the action is let go.
class ChargeGun:
	extends Node
	var level: Node
	var shots := 0

	func _unhandled_input(event: InputEvent) -> void:
		if event.is_action_released(&"fire"):
			var shot := Node2D.new()
			level.add_child(shot)
			shots += int(shot.is_inside_tree())


## Counts jumps, and gives way to another of its kind in its tenth step.
class Room:
	extends Node
	static var seen: Dictionary
	var buffer: InputBuffer

	static func packed() -> PackedScene:
		var room := Room.new()
		var scene := PackedScene.new()
		scene.pack(room)
		room.free()
		return scene

	func _ready() -> void:
		buffer = InputBuffer.new()
		add_child(buffer)

	func _physics_process(_delta: float) -> void:
		seen.step += 1
		if buffer.consume():
			seen.jumps.append(seen.step)
		if seen.step == 10:
			get_tree().change_scene_to_packed(Room.packed())


func test_a_ship_that_leaves_while_it_fires() -> void:
	var start := func(holder: Node):
		add(TouchFollow.new(), {"action_name": &"fire"}, holder)
		touch(0, A)
	await _expect_a_shot_however_it_leaves(start)


func test_a_replayer_that_leaves_while_it_holds_a_key() -> void:
	var start := func(holder: Node):
		add(InputReplayer.new(), {}, holder).play(recording_of(600, [[0, &"fire", "down"]]))
	await _expect_a_shot_however_it_leaves(start)


func test_a_replay_that_starts_while_its_level_enters_the_tree() -> void:
	var room := Node.new()
	var gun = add(ChargeGun.new(), {"level": room})
	var replayer = add(InputReplayer.new(), {}, room)
	var entries := [[0, &"fire", "down"], [1, &"fire", "up"]]
	replayer.ready.connect(replayer.play.bind(recording_of(4, entries)))
	add(room)
	await steps(6)
	expect(gun.shots, 1, "shots")


func test_a_press_around_a_change_of_scene_is_replayed_in_its_step() -> void:
	for step in [9, 10, 11]:
		var live := await _enter_room()
		var recorder = add(InputRecorder.new())
		recorder.start()
		while live.step < step:
			await frames()
		tap()
		await steps(8)
		var recording: InputRecording = recorder.stop()
		var replayed := await _enter_room()
		var replayer = add(InputReplayer.new())
		replayer.play(recording)
		await replayer.finished
		await frames()
		expect(live.jumps.size(), 1, "live jumps after step %d" % step)
		expect(replayed.jumps, live.jumps, "the steps of the replayed jumps")
	get_tree().unload_current_scene()


func test_a_replay_takes_at_least_one_step() -> void:
	for step_count in 2:
		var replayer = add(InputReplayer.new())
		var ends := []
		var loop := func():
			ends.append(Engine.get_physics_frames())
			if ends.size() < 4:
				replayer.play(recording_of(step_count))
		replayer.finished.connect(loop)
		replayer.play(recording_of(step_count))
		expect(ends, [], "ends within play()")
		await steps(12)
		expect(ends.size(), 4, "loops of %d steps" % step_count)
		expect(ends.map(ends.count), [1, 1, 1, 1], "ends in the same step")


func test_a_combo_expires_while_its_keys_are_fed() -> void:
	var combo = add(InputCombo.new(), {"steps": ["fire", "jump"]})
	tap(KEY_X)
	tap()
	reader(func(): combo.feed(key_event(KEY_X, Engine.get_physics_frames() % 2 == 0)))
	await steps(3)
	expect(combo.is_buffered(), true, "after 3 steps")
	await steps(12)
	expect(combo.is_buffered(), false, "after 15 steps")


func _expect_a_shot_however_it_leaves(start_firing: Callable) -> void:
	var exits := {
		"queue_free": func(holder): holder.queue_free(),
		"free": func(holder): holder.free(),
		"remove_child": func(holder): holder.get_parent().remove_child(holder),
		"reparent": func(holder): holder.reparent(self),
	}
	for beat: Signal in [get_tree().physics_frame, get_tree().process_frame]:
		for exit: String in exits:
			var room: Node = add(Node.new())
			var holder: Node = add(Node2D.new(), {}, room)
			var gun = add(ChargeGun.new(), {"level": room})
			start_firing.call(holder)
			await steps(3)
			await beat
			exits[exit].call(holder)
			await steps(3)
			var what := "shots and firing after %s in %s" % [exit, beat.get_name()]
			expect([gun.shots, Input.is_action_pressed(&"fire")], [1, false], what)
			gun.free()
			if is_instance_valid(holder):
				holder.free()
			let_go()
			await steps(2)


func _enter_room() -> Dictionary:
	Room.seen = {"step": 100, "jumps": []}
	get_tree().change_scene_to_packed(Room.packed())
	await get_tree().scene_changed
	await frames()
	Room.seen.step = 0
	return Room.seen
