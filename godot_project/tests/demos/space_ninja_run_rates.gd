extends "demo_stage.gd"
## Replays a run that Space Ninja's Record button saved, from the demo's default settings. It has
## mouse swipes, arrow keys, a change of rule, the second finger and a dropped release.

const RUN := "res://tests/demos/space_ninja_run.json"
const RECORDED_VIEWPORT := Vector2i(1152, 648)
## What the game showed when the recording was stopped.
const RECORDED_SCORE := 270


func replayed_score() -> int:
	var controls: ReplayControls = part("ReplayControls")
	controls.replay(InputRecording.load_json(RUN), RECORDED_VIEWPORT)
	await controls.stopped
	return demo.game.score


func test_the_same_seed_gives_the_same_score():
	for window in [WINDOWS[0], WINDOWS[3]]:
		await open("space_ninja", window)
		expect(await replayed_score(), RECORDED_SCORE, "score in %s" % window)


func test_another_seed_gives_another_score():
	await open("space_ninja")
	demo.child_entered_tree.connect(func(game): game.random_seed += 1)
	expect(await replayed_score() == RECORDED_SCORE, false, "the same score")
