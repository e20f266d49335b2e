extends Node
## Fits the room into the space that the HUD leaves, and says what the fighter has done. On an
## upright screen it zooms in on the fighter and the dummy, as a fighting game's camera does.

const FIREBALL := preload("res://demos/training_room/fireball.tscn")
## The whole room, with the floor at its foot.
const ROOM_SIZE := Vector2(620, 200)
const LARGEST_SCALE := 1.6
## On a low screen the room keeps this scale, and a high jump passes behind the move list.
const SMALLEST_SCALE := 0.6
## What stays in view beside the fighter and the dummy when the whole room would be too small.
const SIDE_ROOM := 60.0
const PAN_SPEED := 8.0
const MOVE_ACTIONS: Array[StringName] = [&"left", &"right", &"down", &"light", &"heavy", &"dodge"]
const FROZEN_NOTICE := "Red marks say why a move failed. Your next input lets the picture run."

## The part of the room that is in view: its middle, and its width.
var _view_x := 0.0
var _view_width := ROOM_SIZE.x

@onready var fighter: TrainingFighter = %Fighter
@onready var dummy: TrainingDummy = %Dummy
@onready var _room: Node2D = %Room
@onready var _space: Control = %Space
@onready var _move_list: Control = %MoveList
@onready var _timeline: InputTimeline = $Hud/Column/Stage/Content/InputTimeline
@onready var _last_move: Label = %LastMove
@onready var _hits: Label = %Hits
@onready var _hud: DemoHud = $Hud


func _input(event: InputEvent) -> void:
	if _timeline.frozen and MOVE_ACTIONS.any(event.is_action_pressed):
		_set_timeline_frozen(false)


func _process(delta: float) -> void:
	var space := _space.get_global_rect()
	var screen_width := get_viewport().get_visible_rect().size.x
	var largest := clampf(space.size.y / ROOM_SIZE.y, SMALLEST_SCALE, LARGEST_SCALE)
	var pair_width := absf(fighter.position.x - dummy.position.x) + 2 * SIDE_ROOM
	var width := maxf(pair_width, screen_width / largest)
	var slack := maxf(ROOM_SIZE.x - width, 0.0) / 2
	var middle := clampf((fighter.position.x + dummy.position.x) / 2, -slack, slack)
	var weight := 1.0 - exp(-PAN_SPEED * delta)
	_view_x = lerpf(_view_x, middle, weight)
	_view_width = lerpf(_view_width, width, weight)
	var zoom := screen_width / _view_width
	var spare := maxf(space.size.y - ROOM_SIZE.y * zoom, 0.0)
	_room.scale = Vector2.ONE * zoom
	_room.position = Vector2(screen_width / 2 - _view_x * zoom, space.end.y - spare / 3)
	_move_list.visible = not _timeline.visible


func _set_timeline_frozen(is_frozen: bool) -> void:
	_timeline.frozen = is_frozen
	_hud.show_notice(FROZEN_NOTICE if is_frozen else "")


# The timeline has been watching, and opens on the last input.
func _on_timeline_visibility_changed() -> void:
	if is_node_ready():
		var marks := _timeline.get_marks() + _timeline.get_combo_steps()
		_set_timeline_frozen(_timeline.visible and not marks.is_empty())


func _on_fighter_moved(move_name: StringName) -> void:
	_last_move.text = move_name.capitalize()


func _on_dummy_hit(count: int, damage: int) -> void:
	_hits.text = "%d %s, %d damage" % [count, "hit" if count == 1 else "hits", damage]


func _on_fireball_thrown() -> void:
	var fireball: Sprite2D = FIREBALL.instantiate()
	fireball.position = fighter.position + Vector2(fighter.facing * 36.0, -50.0)
	fireball.flip_h = fighter.facing < 0.0
	fireball.set(&"move", fighter.move())
	fireball.set(&"dummy", dummy)
	_room.add_child(fireball)
