extends "res://tests/nodes/support.gd"
## InputTimeline's watch_while_hidden.


func test_it_opens_on_what_happened_long_before() -> void:
	add(InputBuffer.new())
	var timeline: InputTimeline = add(InputTimeline.new(), {"visible": false})
	timeline.watch_while_hidden = true
	tap()
	await steps(600)
	var layer: CanvasLayer = timeline.get_child(0, true)
	expect([layer.visible, _labels(timeline)], [false, ["expired"]], "hidden: drawn, marks")
	timeline.show()
	expect([layer.visible, _labels(timeline)], [true, ["expired"]], "opened: drawn, marks")
	await steps(240)
	expect(_labels(timeline), [], "marks after `seconds`")


func test_hidden_it_is_never_frozen() -> void:
	var timeline: InputTimeline = add(InputTimeline.new(), {"watch_while_hidden": true})
	timeline.frozen = true
	timeline.hide()
	expect(timeline.frozen, false, "after hiding")
	tap(KEY_F4)
	await frames(2)
	expect(timeline.frozen, false, "after its key")
	timeline.watch_while_hidden = false
	await frames(2)
	expect(timeline.get_child_count(true), 0, "children, once it no longer watches")


func _labels(timeline: InputTimeline) -> Array:
	return timeline.get_marks().map(func(mark): return mark.label)
