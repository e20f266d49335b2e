extends Node
## One piece of work, which the addon's nodes or one kind of script do as its children.

## The usual scripts are in ../plain, and the careful ones in ../careful.
enum Version { USUAL, NODE, CAREFUL }

const Events := preload("../events.gd")

var title := ""
## The versions that do the work.
var versions: Array[Version] = [Version.USUAL, Version.NODE, Version.CAREFUL]
## Whether its cost is also measured from 100 to 10,000 nodes.
var is_scaled := false
## How many nodes do the work at once. Many, so that the engine's own share is small.
var node_count := 1000
## Whose turn it is.
var version := Version.NODE


func make_node() -> Node:
	return null


## Runs once the nodes are there, before the clock starts.
func prepare() -> void:
	pass


## What is timed. Unless overridden, one whole frame with one physics step.
func work() -> void:
	await get_tree().process_frame


## Whether the work left this node as it should have. It keeps a version from winning by idling.
func is_done(_node: Node) -> bool:
	return false


## Undoes prepare().
func finish() -> void:
	pass


## Makes a node of the class that belongs to the version whose turn it is.
func make(usual: GDScript, native: Variant, careful: GDScript) -> Node:
	return [usual, native, careful][version].new()
