extends RefCounted
## A replay's first difference, and what this run knows about it.

const LONGEST_VALUE := 160

## The difference, in one line.
var text: String

var _run: RefCounted
var _step: int
var _node: String


func _init(run: RefCounted, step: int, path: NodePath, recorded: Variant, got: Variant) -> void:
	_run = run
	_step = step
	_node = str(path).get_slice(":", 0)
	var values := _shortened(var_to_str(recorded), var_to_str(got))
	text = "step %d, %s: recorded %s, got %s" % ([step, path] + values)


## The input that led to it, and what the recording is known to lack.
func details() -> PackedStringArray:
	var inputs: PackedStringArray = _run.describe_inputs_before(_step)
	var lines := PackedStringArray()
	lines.append("Input before it: " + ("; ".join(inputs) if inputs else "none"))
	var shift: int = _run.get_difference().get("shift", 0)
	if shift:
		var steps := "1 step" if absi(shift) == 1 else "%d steps" % absi(shift)
		lines.append("The recorded values came %s %s." % [steps, "late" if shift > 0 else "early"])
	var facts: Dictionary = _run.get_facts()
	if not facts.exact:
		lines.append("The recording is not exact, so it repeats no keys and no timing of _process.")
	elif not facts.fixed_fps:
		lines.append("It was recorded without --fixed-fps, so the timing of _process differs.")
	if facts.secret_typing:
		lines.append("The tester typed into a secret field, and a recording leaves that out.")
	return lines


## The causes for which this run has evidence.
func causes() -> PackedStringArray:
	var found := PackedStringArray()
	var difference: Dictionary = _run.get_difference()
	if difference.get("draws"):
		var draws := "in step %d the recording drew %d random numbers, and the game now draws %d."
		found.append(draws % Array(difference.draws) + " Making a particle node draws too.")
	if difference.get("is_missing"):
		found.append("the node %s is missing, or lacks that property." % _node)
	elif difference.get("was_missing"):
		found.append("the node %s was missing in the recording, and now it is there." % _node)
	return found


# Long values are shown from just before the place where they differ.
static func _shortened(first: String, second: String) -> Array:
	var same := 0
	while same < mini(first.length(), second.length()) and first[same] == second[same]:
		same += 1
	var start := same - 20 if same > LONGEST_VALUE - 20 else 0
	var shorten := func(value: String) -> String:
		var part := value.substr(start, LONGEST_VALUE).replace("\n", " ")
		var is_cut := value.length() > start + LONGEST_VALUE
		return ("..." if start else "") + part + ("..." if is_cut else "")
	return [shorten.call(first), shorten.call(second)]
