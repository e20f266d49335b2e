//! Reading the engine's generator, and repeating what was drawn from it.

use super::*;

fn place(steps_begun: i32, point: SeedPoint) -> SeedPlace {
    (Count::nearest(steps_begun), point)
}

/// Plays a game whose steps each draw some numbers, and may then randomize. Returns each step's numbers.
fn play(track: &mut RandomTrack, first: Seed, steps: &[(usize, Option<i64>)]) -> Vec<Vec<u32>> {
    let mut state = track.reach(place(0, SeedPoint::Start), first);
    let mut drawn = Vec::new();
    for (step, (draws, new_seed)) in (1..).zip(steps) {
        state = track.reach(place(step, SeedPoint::Physics), state);
        drawn.push(state.numbers().take(*draws).collect());
        state = new_seed.map_or(state.after(*draws as i32), Seed);
        state = track.reach(place(step, SeedPoint::Process(Count::default())), state);
    }
    drawn
}

/// A replay of the file that has the entries of `track`.
fn replaying(track: RandomTrack, seed: Seed) -> RandomTrack {
    let mut tape = Tape::exact(60, Some(60));
    tape.note(TapeChange::Start(String::new(), Some(seed)));
    for entry in track.entries {
        tape.note(TapeChange::Random(entry));
    }
    RandomTrack::replaying(&load(&tape.recording().text()).unwrap()).unwrap()
}

fn any_steps() -> impl Strategy<Value = Vec<(usize, Option<i64>)>> {
    prop::collection::vec(
        (0..4_usize, prop::option::weighted(0.3, any::<i64>())),
        1..12,
    )
}

#[test]
fn the_numbers_of_another_generator_are_refused() {
    assert_eq!(Seed::of_numbers([1, 2, 3, 4]), None);
}

#[test]
fn the_seeds_of_format_3_stay_as_released() {
    let mut track = replaying(RandomTrack::default(), Seed(7));
    let places = [
        place(4, SeedPoint::Physics),
        place(3, SeedPoint::Process(Count::default())),
        place(3, SeedPoint::FrameEnd(Count::default())),
        place(9, SeedPoint::Ready(Count::nearest(1), "Player".into())),
        place(0, SeedPoint::Autoload("Game".into())),
    ];
    assert_eq!(
        places.map(|place| track.reach(place, Seed(0)).0),
        [
            -3153903836225765096,
            -1317854988579354793,
            4765983478234843229,
            -6333943755889819046,
            7
        ]
    );
}

#[test]
fn a_mismatch_is_named_only_if_it_can_explain_the_difference() {
    let mut track = RandomTrack::default();
    play(
        &mut track,
        Seed(1),
        &[0, 0, 2, 2].map(|draws| (draws, None)),
    );
    let mut replay = replaying(track, Seed(1));
    play(
        &mut replay,
        Seed(2),
        &[5, 0, 1, 9].map(|draws| (draws, None)),
    );
    let named = [0, 1, 2, 3].map(|step| {
        replay
            .mismatch_by(step)
            .map(|found| (found.step, found.recorded, found.got))
    });
    assert_eq!(
        named,
        [Some((0, 0, 5)), None, Some((2, 2, 1)), Some((2, 2, 1))]
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn four_numbers_give_any_state_away(seed in any::<i64>().prop_map(Seed)) {
        let mut numbers = seed.numbers();
        prop_assert_eq!(Seed::of_numbers(std::array::from_fn(|_| numbers.next().unwrap())), Some(seed));
    }

    #[test]
    fn draws_are_counted(seed in any::<i64>().prop_map(Seed), few in 0..50, many in 0..=i32::MAX) {
        prop_assert_eq!(seed.after(few).numbers().next(), seed.numbers().nth(few as usize));
        prop_assert_eq!(seed.draws_to(seed.after(many)), Some(many));
        prop_assert_eq!(seed.after(1).draws_to(seed), None);
    }

    #[test]
    fn a_replay_gets_the_recorded_numbers_whatever_else_it_draws(steps in any_steps(), others in any_steps()) {
        let mut track = RandomTrack::default();
        let live = play(&mut track, Seed(1), &steps);
        prop_assert_eq!(live[0].clone(), Seed(1).numbers().take(steps[0].0).collect::<Vec<_>>());
        let changed = steps.iter().zip(others.iter().cycle());
        let changed: Vec<_> = changed.map(|(step, other)| (step.0 + other.0, other.1)).collect();
        let mut replay = replaying(track, Seed(1));
        let replayed = play(&mut replay, Seed(2), &changed);
        for (live, replayed) in live.iter().zip(&replayed) {
            prop_assert!(replayed.starts_with(live));
        }
        // What `--accept` writes.
        let mut accepted = replaying(replay, Seed(1));
        prop_assert_eq!(play(&mut accepted, Seed(3), &changed), replayed);
        prop_assert_eq!((0..12).find_map(|step| accepted.mismatch_by(step)), None);
    }
}
