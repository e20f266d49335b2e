extends Node
## Times each job for the addon's nodes and for both kinds of script, in rounds that take turns.

const Job := preload("jobs/job.gd")
const Buffer := preload("jobs/input_buffer.gd")
const Combo := preload("jobs/input_combo.gd")
const Coyote := preload("jobs/coyote_timer.gd")
const Game := preload("jobs/game.gd")
const Queue := preload("jobs/input_queue.gd")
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
## The addon stays on the window for a few frames after its last node, in case a new scene follows.
const COOL_DOWN := 5
const COLUMNS: Dictionary[Job.Version, String] = {
	Job.Version.USUAL: "Usual", Job.Version.CAREFUL: "Careful", Job.Version.NODE: "Node"
}

var jobs: Array[GDScript] = [
	Game.Bare,
	Game.Handful,
	Buffer.Idle,
	Buffer.PressFrame,
	Touch.Drag,
	Tick.Frame,
	Coyote.Frame,
	Combo.Idle,
	Combo.DoubleTap,
	Queue.Frame,
	Recording.Record,
	Recording.Replay,
]
var _filter: String


func _init(filter := "") -> void:
	_filter = filter


func print_ratios() -> void:
	await for_each_job(_print_ratios_of)


func print_scaling() -> void:
	await for_each_job(_print_scaling_of)


func for_each_job(measure: Callable) -> void:
	for script in jobs:
		var job: Job = script.new()
		if _filter and not job.title.containsn(_filter):
			job.free()
			continue
		add_child(job)
		await measure.call(job)
		job.queue_free()
		await job.tree_exited


## One round on fresh nodes. Returns nanoseconds for each node and piece of work.
func time_round(job: Job, version: Job.Version, node_count: int, repeats: int) -> float:
	job.version = version
	for i in node_count:
		job.add_child(job.make_node())
	await get_tree().process_frame
	await job.prepare()
	await get_tree().process_frame
	for i in WARM_UP:
		await job.work()

	var start := Time.get_ticks_usec()
	for i in repeats:
		await job.work()
	var elapsed := Time.get_ticks_usec() - start

	var nodes := job.get_children()
	if not nodes.all(job.is_done):
		push_error("%s: the version %s did not do it" % [job.title, COLUMNS[version]])
	job.finish()
	nodes.reverse()
	for node in nodes:
		node.free()
	await _cool_down()
	return elapsed * 1000.0 / (repeats * node_count)


func _print_ratios_of(job: Job) -> void:
	var costs: Dictionary[Job.Version, Array] = {}
	var order := job.versions.duplicate()
	for i in ROUNDS:
		for version: Job.Version in order:
			costs.get_or_add(version, []).append(await _time(job, version, job.node_count))
		order.reverse()
	for version in COLUMNS:
		var cost := "%.0f ns" % _quantile(costs[version], 0.5) if version in costs else ""
		Table.cell(job.title, COLUMNS[version], cost)
	for version: Job.Version in [Job.Version.USUAL, Job.Version.CAREFUL]:
		var ratios := _ratios(costs, version) if version in costs else []
		Table.cell(job.title, "Node / " + COLUMNS[version].to_lower(), _with_quartiles(ratios))


func _print_scaling_of(job: Job) -> void:
	if not job.is_scaled:
		return
	for version: Job.Version in [Job.Version.NODE, Job.Version.USUAL]:
		var costs: Dictionary[int, Array] = {}
		var growths: Array[float] = []
		for i in SCALING_ROUNDS:
			for count in NODE_COUNTS:
				costs.get_or_add(count, []).append(await _time(job, version, count))
			growths.append(costs[NODE_COUNTS[-1]][i] / costs[NODE_COUNTS[0]][i])
		var growth := "%.2f×" % _quantile(growths, 0.5)
		if version == Job.Version.NODE:
			for count in NODE_COUNTS:
				Table.cell(job.title, "%d nodes" % count, "%.0f ns" % _quantile(costs[count], 0.5))
		Table.cell(job.title, "Growth" if version == Job.Version.NODE else "Usual script's", growth)


func _time(job: Job, version: Job.Version, node_count: int) -> float:
	var repeats := mini(ceili(float(WORK_PER_ROUND) / node_count), MOST_REPEATS)
	return await time_round(job, version, node_count, repeats)


func _cool_down() -> void:
	for i in COOL_DOWN:
		await get_tree().process_frame
	if get_window().window_input.has_connections():
		push_error("The addon still hears events, and the next script would pay for that.")


func _quantile(values: Array, share: float) -> float:
	var sorted := values.duplicate()
	sorted.sort()
	return sorted[roundi((sorted.size() - 1) * share)]


## The node's cost over that version's, round by round.
func _ratios(costs: Dictionary[Job.Version, Array], version: Job.Version) -> Array:
	return range(ROUNDS).map(
		func(i: int) -> float: return costs[Job.Version.NODE][i] / costs[version][i]
	)


func _with_quartiles(ratios: Array) -> String:
	if ratios.is_empty():
		return ""
	var quantiles := [_quantile(ratios, 0.5), _quantile(ratios, 0.25), _quantile(ratios, 0.75)]
	return "%.2f× (%.2f to %.2f)" % quantiles
