class_name SnakeBoard
extends Control
## The snake and its food, on a grid whose edges wrap round.

const CELLS := Vector2i(18, 12)
const START: Array[Vector2i] = [Vector2i(4, 6), Vector2i(3, 6), Vector2i(2, 6), Vector2i(1, 6)]

## The head is first.
var body: Array[Vector2i] = START.duplicate()
var food := Vector2i(12, 3)


func _draw() -> void:
	var side := floorf(minf(size.x / CELLS.x, size.y / CELLS.y))
	var corner := ((size - Vector2(CELLS) * side) / 2.0).floor()
	draw_set_transform(corner, 0.0, Vector2.ONE * side)
	draw_rect(Rect2(Vector2.ZERO, CELLS), Color(Palette.MUTED, 0.1))
	for x in CELLS.x:
		for y in range(x % 2, CELLS.y, 2):
			draw_rect(Rect2(x, y, 1, 1), Color(Palette.MUTED, 0.05))
	draw_circle(Vector2(food) + Vector2(0.5, 0.5), 0.36, Palette.BAD)
	for i in body.size():
		var color := Palette.GOOD.darkened(0.3) if i > 0 else Palette.GOOD
		draw_rect(Rect2(body[i], Vector2.ONE).grow(-0.06), color)


## Moves the snake by one cell. A snake that bites itself loses its tail from there on.
func move(heading: Vector2i) -> void:
	var head := (body[0] + heading + CELLS) % CELLS
	if head != food:
		body.pop_back()
	if head in body:
		body.resize(body.find(head))
	body.push_front(head)
	if head == food:
		_place_food()
	queue_redraw()


func _place_food() -> void:
	var free_cells: Array[Vector2i] = []
	for x in CELLS.x:
		for y in CELLS.y:
			if Vector2i(x, y) not in body:
				free_cells.append(Vector2i(x, y))
	if free_cells:
		food = free_cells.pick_random()
