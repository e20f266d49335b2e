class_name TallyView
extends HBoxContainer
## Shows one PressTally: its counters, and a mark on a lane for each verdict.

const COLORS: Dictionary[PressTally.Verdict, Color] = {
	PressTally.Verdict.COUNTED: Palette.GOOD,
	PressTally.Verdict.LOST: Palette.BAD,
	PressTally.Verdict.DOUBLED: Palette.WARNING,
}

@export var title := ""
@export var lane: TickLane

var tally := PressTally.new()

@onready var _counted: Label = $Counted
@onready var _lost: Label = $Lost
@onready var _doubled: Label = $Doubled


func _ready() -> void:
	($Title as Label).text = title
	tally.judged.connect(_on_judged)


func _process(_delta: float) -> void:
	_counted.text = "%d counted" % tally.counted
	_lost.text = "%d lost" % tally.lost
	_doubled.text = "%d doubled" % tally.doubled


func _on_judged(verdict: PressTally.Verdict, time: float) -> void:
	lane.add_mark(time, COLORS[verdict])
