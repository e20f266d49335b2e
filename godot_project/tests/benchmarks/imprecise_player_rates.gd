extends "res://tests/harness/stage.gd"
## An imprecise player's motions come out at every frame rate, and plain play gives no special.

const MotionTrial = preload("res://benchmarks/fidelity/motion_trial.gd")
const Player = preload("res://benchmarks/fidelity/imprecise_player.gd")


func test_the_move_that_was_meant_comes_out():
	var trial = add(MotionTrial.new())
	for device in Player.DEVICES:
		for play in Player.PLAYS:
			var attempts := 2 if "." in Player.PLAYS[play] else 6
			var counts = await trial.count(play, device, attempts)
			expect(counts[0].right, attempts, "%s on %s" % [play, device])
