extends "res://tests/nodes/support.gd"
## A ship with a TouchFollow, and a record of what the latter emits.

var ship: Node2D
var follow: Node
## The names of touch_started and touch_ended, as they were emitted.
var touches: Array
## The position and reason of each touch_ignored.
var ignored: Array


func launch(properties := {}, body := Node2D.new(), parent: Node = self) -> void:
	ship = add(body, {}, parent)
	follow = add(TouchFollow.new(), properties, ship)
	touches = journal(follow, ["touch_started", "touch_ended"])
	ignored = watch(follow, "touch_ignored")


## Lets the events arrive, and checks the ship's place.
func expect_ship(at: Vector2, what: String) -> void:
	await frames()
	expect_near(ship.position, at, "ship " + what)


func expect_following(following: bool, what: String) -> void:
	await frames()
	expect(follow.is_following(), following, "following " + what)


## Adds a Control on the screen, whatever the camera does, that takes no touches.
func rectangle(rect: Rect2) -> Control:
	var control = with(Control.new(), {"position": rect.position, "size": rect.size})
	return add(control, {"mouse_filter": Control.MOUSE_FILTER_IGNORE}, add(CanvasLayer.new()))
