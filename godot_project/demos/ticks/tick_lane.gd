class_name TickLane
extends Control
## One row of the chart: marks that scroll to the left. Those of one frame stack up.

const UNITS_PER_SECOND := 320.0

@export var loop: TickLoop
## The size of one mark.
@export var mark_size := Vector2(8.0, 16.0)

var _times: Array[float] = []
var _colors: Array[Color] = []


func _process(_delta: float) -> void:
	while not _times.is_empty() and _x_of(_times[0]) < -mark_size.x:
		_times.pop_front()
		_colors.pop_front()
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(Palette.MUTED, 0.08))
	var first := 0
	while first < _times.size():
		var count := 1
		while first + count < _times.size() and _times[first + count] == _times[first]:
			count += 1
		_draw_stack(first, count)
		first += count


func add_mark(time: float, color: Color) -> void:
	_times.append(time)
	_colors.append(color)


func _x_of(time: float) -> float:
	return size.x - (loop.time - time) * UNITS_PER_SECOND


func _draw_stack(first: int, count: int) -> void:
	var x := _x_of(_times[first]) - mark_size.x / 2.0
	var pitch := minf(mark_size.y, (size.y - 4.0) / count)
	var bottom := (size.y + pitch * count) / 2.0
	for i in count:
		var mark := Rect2(x, bottom - pitch * (i + 1), mark_size.x, pitch * 0.8)
		draw_rect(mark, _colors[first + i])
