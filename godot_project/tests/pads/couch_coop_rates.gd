extends "pad_support.gd"
## Plays docs/couch_coop.md with two pads.

var _level: Node
## By player: the presses that a buffer and a tick have had.
var _presses := {}


func _ready() -> void:
	super()
	var player := Node2D.new()
	add(InputBuffer.new(), {"name": "Jump"}, player).owner = player
	add(TickInput.new(), {"name": "Input"}, player).owner = player
	_level = add_snippet("docs/couch_coop.md", "player_scene")
	_level.player_scene = PackedScene.new()
	_level.player_scene.pack(player)
	player.free()
	reader(_count_presses)


func test_two_pads_join_by_a_button_and_then_jump_apart() -> void:
	await pads("plug 0; plug 1 xbox")
	await pads("button 0 0 1; button 1 0 1", 9)
	await pads("button 0 0 0; button 1 0 0")
	expect(_presses, {0: [0, 0], 1: [0, 0]}, "after joining")
	for orders in ["button 0 0 1; button 1 0 1", "button 1 0 0", "button 1 0 1"]:
		await pads(orders, 9)
	expect(_presses, {0: [1, 1], 1: [2, 2]}, "presses")


func test_two_pads_join_without_accumulated_input() -> void:
	Input.use_accumulated_input = false
	await test_two_pads_join_by_a_button_and_then_jump_apart()


func test_the_trigger_pull_that_joins_is_no_jump() -> void:
	await pads("plug 0; plug 1")
	for pull in [0.1, 0.3, 0.6, 0.9, 1.0]:
		await pads("axis 0 5 %f" % (pull * 2 - 1), 1)
	await pads("axis 1 5 -0.4; sync; axis 1 5 0.2; sync; axis 1 5 1", 12)
	expect(_presses, {0: [0, 0], 1: [0, 0]}, "after joining slowly, and within a frame")


func test_a_pad_comes_back_during_the_pause_that_the_page_advises() -> void:
	var lost := watch(_level, "pad_lost")
	_level.pad_lost.connect(func(_player): get_tree().paused = true)
	for order in ["plug 0", "button 0 0 1", "unplug 0", "plug 0"]:
		await pads(order, 9)
	get_tree().paused = false
	await steps(6)
	var player: Node = _level.players[0]
	var held := [
		player.get_node("Jump").is_held(), player.get_node("Input").is_action_pressed(&"jump")
	]
	expect([lost, held], [[[player]], [false, false]], "pad_lost, held")
	await pads("button 0 0 1", 9)
	expect(_presses, {0: [1, 1]}, "presses")
	_level.free()


func test_a_pad_that_comes_back_under_another_number_can_be_given_back() -> void:
	for orders in ["plug 0; plug 1", "button 0 0 1; button 1 0 1", "unplug 0; unplug 1", "plug 1"]:
		await pads(orders, 9)
	await pads("button 1 0 1")
	await pads("button 1 0 0")
	expect(_presses, {0: [1, 1], 1: [0, 0]}, "the second pad, which now has number 0")
	_level.players[0].propagate_call(&"set_device", [1])
	_level.players[1].propagate_call(&"set_device", [0])
	await pads("button 1 0 1", 9)
	expect(_presses, {0: [1, 1], 1: [1, 1]}, "after set_device")


func _count_presses() -> void:
	if not is_instance_valid(_level):
		return
	for device: int in _level.players:
		var counts: Array = _presses.get_or_add(device, [0, 0])
		var player: Node = _level.players[device]
		counts[0] += int(player.get_node("Jump").consume())
		counts[1] += int(player.get_node("Input").is_action_just_pressed(&"jump"))
