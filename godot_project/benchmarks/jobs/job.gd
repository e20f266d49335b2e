extends Node
## One piece of work, which either the addon's nodes or the plain scripts do as its children.

const Events := preload("../events.gd")

var title := ""
## The highest ratio of native to plain cost that the project accepts; 0 if there is none.
var target := 0.0
## Whether its cost is also measured from 100 to 10,000 nodes.
var is_scaled := false
## How many nodes do the work at once. Many, so that the engine's own share is small.
var node_count := 1000
## Whether the addon's nodes have their turn.
var is_native := false


func make_node() -> Node:
	return null


## Runs once the nodes are there, before the clock starts.
func prepare() -> void:
	pass


## What is timed. Unless overridden, one whole frame with one physics step.
func work() -> void:
	await get_tree().process_frame


## Whether the work left this node as it should have. It keeps a side from winning by doing nothing.
func is_done(_node: Node) -> bool:
	return false


## Undoes prepare().
func finish() -> void:
	pass
