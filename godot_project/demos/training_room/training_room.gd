extends Node
## Fits the room into the space that the HUD leaves, and says what the fighter has done.

const FIREBALL := preload("res://demos/training_room/fireball.tscn")
## What must be in view, with the floor at its foot.
const ROOM_SIZE := Vector2(620, 210)
const LARGEST_SCALE := 1.6

@onready var fighter: TrainingFighter = %Fighter
@onready var dummy: TrainingDummy = %Dummy
@onready var _room: Node2D = %Room
@onready var _space: Control = %Space
@onready var _move_list: Control = %MoveList
@onready var _timeline: InputTimeline = $Hud/Column/Stage/Content/InputTimeline
@onready var _last_move: Label = %LastMove
@onready var _hits: Label = %Hits


func _process(_delta: float) -> void:
	var space := _space.get_global_rect()
	var fit := Vector2(space.size.x + 2 * space.position.x, space.size.y) / ROOM_SIZE
	_room.scale = Vector2.ONE * minf(minf(fit.x, fit.y), LARGEST_SCALE)
	var spare := space.size.y - ROOM_SIZE.y * _room.scale.y
	_room.position = Vector2(space.get_center().x, space.end.y - spare / 3)
	_move_list.visible = not _timeline.visible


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
