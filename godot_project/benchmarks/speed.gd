extends Node
## Times each job for the addon's nodes and for the plain scripts, in rounds that take turns.

const Job := preload("jobs/job.gd")
const Buffer := preload("jobs/input_buffer.gd")
const Combo := preload("jobs/input_combo.gd")
const Coyote := preload("jobs/coyote_timer.gd")
const Recording := preload("jobs/recording.gd")
const Tick := preload("jobs/tick_input.gd")
const Touch := preload("jobs/touch_follow.gd")
const Table := preload("table.gd")

const ROUNDS := 41
const SCALING_ROUNDS := 9
const NODE_COUNTS: Array[int] = [100, 1000, 10000]
## A round repeats the work about this often over all its nodes, which takes a few milliseconds.
const WORK_PER_ROUND := 20_000
const MOST_REPEATS := 500
const WARM_UP := 3

var _jobs: Array[GDScript] = [
	Buffer.Idle,
	Buffer.Query,
	Buffer.MouseMove,
	Buffer.Press,
	Buffer.Waiting,
	Touch.Drag,
	Touch.Frame,
	Tick.Frame,
	Tick.Tap,
	Coyote.Frame,
	Combo.Idle,
	Combo.DoubleTap,
	Recording.Record,
	Recording.Replay,
]


func print_ratios() -> void:
	for script in _jobs:
		var job: Job = script.new()
		add_child(job)
		var costs: Dictionary[bool, Array] = {true: [], false: []}
		var ratios: Array[float] = []
		for i in ROUNDS:
			for is_native: bool in [i % 2 == 0, i % 2 != 0]:
				costs[is_native].append(await _time(job, is_native, job.node_count))
			ratios.append(costs[true][i] / costs[false][i])
		var ratio := _quantile(ratios, 0.5)
		var spread := "%.2f to %.2f" % [_quantile(ratios, 0.25), _quantile(ratios, 0.75)]
		var verdict := "%s× %s" % [job.target, "met" if ratio <= job.target else "MISSED"]
		Table.cell(job.title, "GDScript", "%.0f ns" % _quantile(costs[false], 0.5))
		Table.cell(job.title, "Node", "%.0f ns" % _quantile(costs[true], 0.5))
		Table.cell(job.title, "Ratio", "%.2f×" % ratio)
		Table.cell(job.title, "Quartiles", spread)
		Table.cell(job.title, "Target", verdict if job.target > 0.0 else "")
		job.queue_free()
		await job.tree_exited


func print_scaling() -> void:
	for script in _jobs:
		var job: Job = script.new()
		add_child(job)
		if job.is_scaled:
			await _print_scaling_of(job)
		job.queue_free()
		await job.tree_exited


func _print_scaling_of(job: Job) -> void:
	for is_native: bool in [true, false]:
		var costs: Dictionary[int, Array] = {}
		var growths: Array[float] = []
		for i in SCALING_ROUNDS:
			for count in NODE_COUNTS:
				costs.get_or_add(count, []).append(await _time(job, is_native, count))
			growths.append(costs[NODE_COUNTS[-1]][i] / costs[NODE_COUNTS[0]][i])
		var growth := "%.2f×" % _quantile(growths, 0.5)
		if is_native:
			for count in NODE_COUNTS:
				Table.cell(job.title, "%d nodes" % count, "%.0f ns" % _quantile(costs[count], 0.5))
		Table.cell(job.title, "Growth" if is_native else "GDScript's growth", growth)


## One round on fresh nodes. Returns nanoseconds for each node and piece of work.
func _time(job: Job, is_native: bool, node_count: int) -> float:
	job.is_native = is_native
	for i in node_count:
		job.add_child(job.make_node())
	await get_tree().process_frame
	await job.prepare()
	await get_tree().process_frame
	for i in WARM_UP:
		await job.work()

	var repeats := mini(ceili(float(WORK_PER_ROUND) / node_count), MOST_REPEATS)
	var start := Time.get_ticks_usec()
	for i in repeats:
		await job.work()
	var elapsed := Time.get_ticks_usec() - start

	var nodes := job.get_children()
	if not nodes.all(job.is_done):
		push_error("%s: the %s did not do it" % [job.title, "node" if is_native else "script"])
	job.finish()
	nodes.reverse()
	for node in nodes:
		node.free()
	return elapsed * 1000.0 / (repeats * node_count)


func _quantile(values: Array, share: float) -> float:
	var sorted := values.duplicate()
	sorted.sort()
	return sorted[roundi((sorted.size() - 1) * share)]
