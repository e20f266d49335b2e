extends "res://tests/docs/pages.gd"
## Plays docs/couch_coop.md.

const KEYBOARD := InputBuffer.DEVICE_KEYBOARD_MOUSE


func test_each_device_joins_once_and_then_moves_its_own_player():
	var level = _level()
	for is_down in [true, false]:
		pad_button(0, is_down)
		key(KEY_SPACE, is_down)
		trigger(float(is_down), 3)
		await steps(2)
	expect(level.players.keys(), [0, KEYBOARD, 3], "the devices that have joined")
	expect(_jumps(level), [false, false, false], "jumps by the presses that joined")
	pad_button(3, true)
	await steps(1)
	expect(_jumps(level), [false, false, true], "jumps by pad 3")
	tap()
	await steps(1)
	expect(_jumps(level), [false, true, false], "jumps by the keyboard")
	expect(level.get_child_count(), 3, "players")


func test_an_unplugged_pad_holds_nothing_and_fires_no_bow():
	var level = _level()
	var lost := watch(level, "pad_lost")
	for is_down in [true, false, true]:
		pad_button(1, is_down)
		await steps(2)
	var player: Node = level.players[1]
	var jump = player.get_node("Jump")
	var input = player.get_node("Input")
	var bow = player.get_node("Bow")
	bow.consume()
	expect([jump.is_held(), input.is_action_pressed(&"jump")], [true, true], "plugged in")
	_unplug(1)
	await steps(1)
	expect([jump.is_held(), input.is_action_just_released(&"jump")], [false, true], "unplugged")
	expect([bow.is_buffered(), jump.is_buffered()], [false, true], "the bow, the waiting press")
	expect(lost, [[player]], "pad_lost")
	pad_button(1, true)
	await steps(1)
	expect(input.is_action_just_pressed(&"jump"), true, "plugged in again")


## As with a driver that sends no releases: Input only forgets the button. See also tests/pads.
func _unplug(device: int) -> void:
	var window := get_window()
	window.set_block_signals(true)
	window.gui_disable_input = true
	pad_button(device, false)
	Input.flush_buffered_events()
	window.gui_disable_input = false
	window.set_block_signals(false)
	Input.joy_connection_changed.emit(device, false)


func _level():
	var player := Node2D.new()
	add(InputBuffer.new(), {"name": "Jump"}, player)
	add(InputBuffer.new(), {"name": "Bow", "trigger": InputBuffer.TRIGGER_RELEASE}, player)
	add(TickInput.new(), {"name": "Input"}, player)
	for child in player.get_children():
		child.owner = player
	var level = add_snippet("docs/couch_coop.md", "player_scene")
	level.player_scene = PackedScene.new()
	level.player_scene.pack(player)
	player.free()
	return level


func _jumps(level) -> Array:
	return level.players.values().map(func(player): return player.get_node("Jump").consume())
