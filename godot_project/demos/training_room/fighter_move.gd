class_name FighterMove
extends Resource
## What a move does once the queue has chosen it. Times are in physics steps.

## Steps before it can hit.
@export var startup := 0
## Steps in which it can hit, and in which it travels.
@export var active := 0
## Steps after that, until the fighter is free.
@export var recovery := 0
## How far ahead it hits.
@export var reach := 0.0
@export var damage := 0
## Steps for which a hit stops the fighter.
@export var hit_stop := 0
## Forward speed.
@export var speed := 0.0
## How high it carries the fighter, and throws the dummy.
@export var height := 0.0
## The moves that may cut it short once it has hit.
@export var cancels: Array[StringName] = []


func length() -> int:
	return startup + active + recovery


func is_active(step: int) -> bool:
	return step >= startup and step < startup + active
