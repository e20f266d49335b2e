extends "res://tests/nodes/device_support.gd"
## The ways in which a game keeps events from its nodes.

## The gaps in which the nodes run, and something else takes the events.
const COVERS := ["dialogue", "cutscene", "window"]

## For each, the cue that starts it and the cue that ends it.
var gaps := {
	"dialogue": [_open.bind(Dialogue), _close],
	"cutscene": [_open.bind(Cutscene), _close],
	"window": [_open.bind(Window), _close],
	"pause": [set_paused.bind(true), set_paused.bind(false)],
	"halt": [_set_mode.bind(PROCESS_MODE_DISABLED), _set_mode.bind(PROCESS_MODE_INHERIT)],
	"disabling": [_enable.bind(false), _enable.bind(true)],
	"absence": [_take_out, _put_back],
	"loading": [_take_out, change_scene],
}

var _cover: Node


## Handles every event in _input, as a dialogue box does.
class Dialogue:
	extends Node

	func _input(_event: InputEvent) -> void:
		get_viewport().set_input_as_handled()


## Handles every event that the UI leaves.
class Cutscene:
	extends Node

	func _unhandled_input(_event: InputEvent) -> void:
		get_viewport().set_input_as_handled()


## Calls `check` with the name of each gap, and puts that name before its failures.
func for_each_gap(check: Callable) -> void:
	for gap: String in gaps:
		var earlier := failures.size()
		await check.call(gap)
		for i in range(earlier, failures.size()):
			failures[i] = "%s: %s" % [gap, failures[i]]


func _open(kind: Variant) -> void:
	_cover = add(kind.new(), {}, _game)
	if _cover is Window:
		_cover.hide()
		_cover.exclusive = true
		_cover.popup(Rect2i(Vector2i.ZERO, Settings.STAGE_SIZE))


func _close() -> void:
	_cover.free()


func _set_mode(mode: ProcessMode) -> void:
	level.process_mode = mode


func _enable(is_enabled: bool) -> void:
	level.propagate_call("set", ["enabled", is_enabled])


func _take_out() -> void:
	_game.remove_child(level)


func _put_back() -> void:
	_game.add_child(level)
