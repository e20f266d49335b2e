extends Node
## The browser tests' way into the game: `window.askGodot(expression)` evaluates an expression on
## this node, and leaves its value in `window.answer` as JSON.

var scene: Node:
	get:
		return get_tree().current_scene
var frame: int:
	get:
		return Engine.get_process_frames()

var _window := JavaScriptBridge.get_interface("window")
var _callback := JavaScriptBridge.create_callback(_answer)


func _ready() -> void:
	_window.askGodot = _callback


func part(node_name: String) -> Node:
	return scene.find_child(node_name, true, false)


## The point at a share of the viewport's width and height.
func spot(x: float, y: float) -> Vector2:
	return get_viewport().get_visible_rect().size * Vector2(x, y)


## The CSS pixel that shows a point of the viewport.
func on_page(point: Vector2) -> Vector2:
	return get_window().get_final_transform() * point / float(_window.devicePixelRatio)


func middle_of(control_name: String) -> Vector2:
	return on_page((part(control_name) as Control).get_global_rect().get_center())


func names_of(nodes: Array) -> Array:
	return nodes.map(func(node: Node) -> String: return node.name)


func has_touch_screen() -> bool:
	return DisplayServer.is_touchscreen_available()


## Software rendering is most of a frame's time.
func set_rendering(is_on: bool) -> void:
	RenderingServer.render_loop_enabled = is_on


func _answer(arguments: Array) -> void:
	var expression := Expression.new()
	var value: Variant = (
		expression.execute([], self) if expression.parse(arguments[0]) == OK else null
	)
	if expression.get_error_text():
		push_error("%s: %s" % [arguments[0], expression.get_error_text()])
	_window.answer = JSON.stringify(_plain(value))


func _plain(value: Variant) -> Variant:
	if value is Array:
		return value.map(_plain)
	return [value.x, value.y] if value is Vector2 else value
