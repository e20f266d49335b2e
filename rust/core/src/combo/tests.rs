use super::*;
use crate::buffer::ArmedBy;
use crate::direction::{Digit, SideLevels, Socd};
use crate::moves::{EventInput, Listening, MoveReport};
use crate::testing::fighter::{Fighter, Way, combo, directions};
use crate::testing::player::{KeyPlayer, key_of};
use crate::timeline::Lane;

const FIREBALL: &str = "2 3 6 a";
const DRAGON: &str = "6 2 3 a";
const SUPER: &str = "2 3 6 2 3 6 a";
const WAYS: [Way; 2] = [Way::Events, Way::Ticks];

fn fighter_of(combo: &Combo, way: Way) -> Fighter {
    let mut fighter = Fighter::new(&[], combo.timing, way);
    fighter.add("", combo.clone());
    fighter
}

/// Each play is a [`KeyPlayer`]'s keys, and how often they perform the combo.
#[track_caller]
fn expect_of(combo: &Combo, plays: &[(&str, usize)]) {
    for (way, (keys, wanted)) in WAYS
        .into_iter()
        .flat_map(|way| plays.iter().map(move |play| (way, play)))
    {
        let mut fighter = fighter_of(combo, way);
        fighter.play_all(&KeyPlayer::default().play(keys));
        assert_eq!(
            fighter.armed().len(),
            *wanted,
            "{:?} from {keys}, {way:?}",
            combo.texts
        );
    }
}

#[track_caller]
fn expect_with(steps: &str, timing: ComboTiming, plays: &[(&str, usize)]) {
    expect_of(&combo(steps, timing, directions()), plays);
}

#[track_caller]
fn expect(steps: &str, plays: &[(&str, usize)]) {
    expect_with(steps, ComboTiming::default(), plays);
}

/// How often the frames perform the steps. A frame is the actions that change, in order: `"down right a"`.
fn count_in_frames(steps: &str, frames: &[&str], way: Way) -> usize {
    let (mut fighter, mut player) = (
        Fighter::new(&[steps], ComboTiming::default(), way),
        KeyPlayer::default(),
    );
    for keys in frames {
        fighter.play(&player.frame(keys.split(' ').map(key_of)));
    }
    fighter.armed().len()
}

fn chords() -> ComboTiming {
    ComboTiming {
        chord_time: Flicks::from_seconds(0.05),
        ..ComboTiming::default()
    }
}

#[test]
fn a_fireball_comes_from_a_crouch_and_never_from_a_jab() {
    let hits = ["2 3 6 6a", "2:1 3:1 6a:1", "2:40 3 6 6a", "1:40 2 3 6 5 5a"];
    let misses = ["2 3 3a 3", "2 3 5a", "2 3 6:40 6a", "5a:30 2a 3a 6a 6"];
    expect(FIREBALL, &hits.map(|keys| (keys, 1)));
    expect(FIREBALL, &misses.map(|keys| (keys, 0)));
    expect("down down+right right+a", &[("2:40 3 6 6a", 1)]);
    expect(DRAGON, &[("6:60 2 3a", 1), ("6 5 2 3 3a", 1)]);
}

#[test]
fn a_direction_that_is_held_serves_again_but_a_press_does_not() {
    expect("2 a", &[("2:40 2a 2:40 2a", 2)]);
    expect("5 a", &[("5:40 5a", 1), ("6 6a", 0)]);
    expect("a a", &[("5a 5 5a 5 5a", 1), ("5a 5 5a 5 5a 5 5a", 2)]);
    expect("6 5 6", &[("6 5 6 5 6", 1)]);
}

#[test]
fn a_dash_has_nothing_but_neutral_in_between() {
    let misses = ["6 4 6", "6 2 3", "6:40 5 6", "3:30 5 6", "6 3 5 6"];
    expect("6 5 6", &[("6 5 6", 1), ("4 6 5 6", 1)]);
    expect("6 5 6", &misses.map(|keys| (keys, 0)));
}

#[test]
fn a_charge_takes_exactly_its_time() {
    let hits = ["4:48 6a", "4:200 6 6a", "4:2 1:28 7:25 6a", "1:50 5:9 6a"];
    let misses = ["4:47 6a", "4:50 5:10 6a", "4:30 5:1 4:30 6a", "2:60 6a"];
    expect("[4] 6 a", &hits.map(|keys| (keys, 1)));
    expect("[4] 6 a", &misses.map(|keys| (keys, 0)));
    expect("[a] ]a[", &[("5a:48 5", 1), ("5a:47 5", 0), ("5a:200", 0)]);
    expect("[a]", &[("5a:200", 1)]);
    expect("[4]", &[("4:100 1:100", 1)]);
    expect("[2]+a", &[("1:50 2a", 1), ("2 2a 2:60", 0)]);
}

#[test]
fn a_later_charge_begins_within_step_time_and_needs_its_own_press() {
    expect(
        "a [a]",
        &[("5a 5 5a:50", 1), ("5a:99", 0), ("5a 5:20 5a:50", 0)],
    );
    expect("a [4] 6", &[("5a 4:99 6", 1)]);
}

#[test]
fn a_release_is_a_step() {
    expect("2 3 6 ]a[", &[("5a:20 2a 3a 6a 6", 1), ("2 3 6 6a:40", 0)]);
    expect("]a[+]b[", &[("5ab 5b 5", 1), ("5a 5 5b 5", 0)]);
    expect("6+]a[", &[("6a 6", 1), ("5a 5 6", 0)]);
}

#[test]
fn chord_time_ignores_digits_and_what_the_step_before_holds() {
    expect("a+b", &[("5a:30 5ab", 1), ("5a 5 5b", 0)]);
    expect_with("a+b", chords(), &[("5a:2 5ab", 1), ("5b:3 5ab", 0)]);
    expect_with("6+a+b", chords(), &[("6:30 6ab", 1), ("5ab:30 6ab", 0)]);
    expect_with("a a+b", chords(), &[("5a:30 5ab", 1)]);
    expect_with(
        "a+b a+b",
        chords(),
        &[("5ab 5 5ab", 1), ("5ab 5 5a:5 5ab", 0)],
    );
}

#[test]
fn opposite_directions_cancel_or_the_later_wins() {
    let last = DirectionSetup {
        socd: Socd::Last,
        ..directions()
    };
    expect("6 a", &[("4 46 46a 46", 0)]);
    expect_of(
        &combo("6 a", ComboTiming::default(), last),
        &[("4 46 46a", 1), ("6 46:20 46a", 0)],
    );
}

#[test]
fn mirroring_flips_digits_and_swaps_names() {
    for steps in [FIREBALL, "down down+right right a"] {
        let mut mirrored = combo(steps, ComboTiming::default(), directions());
        mirrored.is_mirrored = true;
        expect_of(&mirrored, &[("2 1 4 4a", 1), ("2 3 6 6a", 0)]);
    }
}

#[test]
fn a_charge_is_read_by_the_side_at_the_last_step() {
    for (keys, wanted) in [("6:50", 1), ("6:30", 0)] {
        let mut fighter = Fighter::new(&["[4] 6 a"], ComboTiming::default(), Way::Events);
        let mut player = KeyPlayer::default();
        fighter.play_all(&player.play(keys));
        fighter
            .list
            .configure_move(0, Listening::default(), |combo: &mut Combo| {
                combo.is_mirrored = true;
                false
            });
        fighter.play_all(&player.play("4 4a"));
        assert_eq!(fighter.armed().len(), wanted, "{keys}");
    }
}

#[test]
fn only_a_double_tap_needs_a_short_first_step() {
    expect(SUPER, &[("2:90 3 6 2 3 6 6a", 1), ("2:90 3 6 6a", 0)]);
    expect("6 3 2 1 4 6 a", &[("6:90 3 2 1 4 6 6a", 1)]);
    expect("2 5 2 a", &[("2 5 2 2a", 1), ("2:90 5 2 2a", 0)]);
    expect("3 5 3", &[("3 5 3", 1), ("3 5 1 5 3", 0)]);
}

#[test]
fn a_button_counts_with_the_directions_of_its_frame() {
    for way in WAYS {
        for last in ["a down", "down a"] {
            for steps in [FIREBALL, "2 3 6+a", "down down+right right a", "2 3+a"] {
                assert_eq!(
                    count_in_frames(steps, &["down", "right", last], way),
                    1,
                    "{steps}: {last}"
                );
            }
            for (steps, wanted) in [("2+a", 1), ("5+a", 0), ("5 a", 0), ("a 2", 1), ("2 a", 1)] {
                assert_eq!(
                    count_in_frames(steps, &[last], way),
                    wanted,
                    "{steps}: {last}"
                );
            }
            assert_eq!(count_in_frames("2+a", &["down", last], way), 0);
        }
        for frame in ["a down right", "down right a"] {
            assert_eq!(
                ["2+a", "3+a"].map(|steps| count_in_frames(steps, &[frame], way)),
                [0, 1]
            );
        }
        assert_eq!(count_in_frames("6+a", &["right a right"], way), 1);
        assert_eq!(count_in_frames("6 a 6", &["right a"], way), 0);
    }
}

#[test]
fn directions_within_one_frame_are_steps() {
    let rows: [(&str, &[&str], usize); 10] = [
        (FIREBALL, &["down right", "down a"], 1),
        (FIREBALL, &["down right down a"], 1),
        ("down down+right right a", &["down right down a"], 1),
        (DRAGON, &["right", "right down right", "a"], 1),
        ("6 3 2 1 4 a", &["right down", "right left", "down a"], 1),
        // Letting go of both keys passes a direction that may only be a middle step.
        (
            SUPER,
            &["down", "right", "down right", "down", "right", "down", "a"],
            1,
        ),
        (FIREBALL, &["down", "right", "down right", "a"], 0),
        ("6 5 6", &["down", "right", "down right", "right"], 0),
        ("6 5 6", &["right", "right", "down right"], 0),
        (FIREBALL, &["left", "down", "left down right", "a"], 0),
    ];
    for (steps, frames, wanted) in rows {
        assert_eq!(
            WAYS.map(|way| count_in_frames(steps, frames, way)),
            [wanted; 2],
            "{steps}: {frames:?}"
        );
    }
}

#[test]
fn two_buttons_of_one_tick_count_in_either_order() {
    for steps in ["a b", "b a", "a+b", "a a+b", "b a+b"] {
        assert_eq!(count_in_frames(steps, &["a b"], Way::Ticks), 1, "{steps}");
    }
    assert_eq!(count_in_frames("b a", &["a b"], Way::Events), 0);
}

#[test]
fn the_last_button_may_be_early() {
    let strict = ComboTiming {
        early_time: Flicks::ZERO,
        ..ComboTiming::default()
    };
    for steps in [FIREBALL, "2 3 6+a"] {
        expect(
            steps,
            &[
                ("2 3 3a:3 6", 1),
                ("2 3 3a:1 3:2 6", 1),
                ("2 3 3a:1 3:3 6", 0),
            ],
        );
        expect_with(steps, strict, &[("2 3 3a:1 3:1 6", 0)]);
    }
    expect("down down+right right a", &[("2 3 3a:3 6", 1)]);
    expect("6 a", &[("5a:1 5:1 6", 0)]);
}

#[test]
fn a_last_step_with_a_button_needs_a_fresh_press() {
    for steps in ["2+a", "down+a", "1|2|3+a"] {
        let plays = [
            ("2:99 2a", 1),
            ("5a:3 2a", 1),
            ("5a:4 2a", 0),
            ("5a:99 2a", 0),
            ("2a:1 5a:1 2a", 1),
        ];
        expect(steps, &plays);
    }
    expect("a+b", &[("5a:99 5ab 5a 5ab", 2)]);
    expect("a 6+a", &[("5a:99 6a", 1)]);
    expect("[a]+6", &[("5a:99 6a", 1)]);
}

#[test]
fn a_long_rest_in_neutral_ends_a_motion() {
    for steps in [DRAGON, "6 2 3+a", "right down down+right a"] {
        expect(steps, &[("6 5:9 2 3 3a", 1), ("6 5:10 2 3 3a", 0)]);
    }
    expect(FIREBALL, &[("2 3 6:1 5:12 5a", 1)]);
    expect("6 5 6", &[("6 5:14 6", 1)]);
    expect("right right", &[("6:1 5:12 6", 1)]);
}

#[test]
fn another_of_its_buttons_breaks_a_string() {
    expect(
        "a a b",
        &[
            ("5a 5 5b 5 5a 5 5b", 0),
            ("5a 6 5a 5c 5b", 1),
            ("5a 5 5a 5 5a 5b", 1),
        ],
    );
    expect(
        "2 a b c",
        &[
            ("2 5a 5c 5b 5 5c", 0),
            ("2 5a 5b 5 5b 5c", 0),
            ("2 5a 5b 5c", 1),
        ],
    );
    expect("c a+b", &[("5c 5a 5ab", 1)]);
    expect("c ]a[", &[("5c 5a 5", 1)]);
    expect("a 6 a b", &[("5a 5b 6 5a 5b", 1)]);
}

#[test]
fn straight_neighbours_in_one_frame_pass_their_diagonal() {
    expect(FIREBALL, &[("2 6 6a", 1), ("2 6a", 1), ("2 5:1 6 6a", 0)]);
    expect("6 3 2 1 4 a", &[("6 2 4 4a", 1)]);
    expect(
        "down down+right right a",
        &[("2 6 6a", 1), ("2 6a", 1), ("2 5:1 6 6a", 0)],
    );
}

#[test]
fn several_directions_in_one_step_are_those_steps() {
    let choices = |steps: &[&str]| {
        let sequence = parse(steps, directions()).unwrap();
        sequence.facings.map(|steps| {
            steps
                .into_iter()
                .map(|step| step.choices)
                .collect::<Vec<_>>()
        })
    };
    assert_eq!(choices(&["236", "a"]), choices(&["2", "3", "6", "a"]));
    assert_eq!(choices(&["[4]6", "a"]), choices(&["[4]", "6", "a"]));
    assert_eq!(choices(&["a|b + 2 3 6"]), choices(&["2", "3", "6+a|b"]));
    assert_eq!(choices(&["360+a"]), choices(&["360", "a"]));
    assert_eq!(
        parse(&[&"23".repeat(9999)], directions()),
        Err(StepError::TooLong)
    );
    assert_eq!(parse(&["10"], directions()).unwrap().actions, ["10".into()]);
}

#[test]
fn a_circle_is_three_quarters_from_anywhere_and_either_way() {
    let clockwise = ["6", "3", "2", "1", "4", "7", "8", "9"];
    for (start, way) in (0..8).flat_map(|start| [(start, 1), (start, 7)]) {
        let arc = |eighths: usize, stride: usize| {
            let turns = (0..=eighths)
                .step_by(stride)
                .map(|turn| clockwise[(start + turn * way) % 8]);
            turns.collect::<Vec<_>>().join(" ") + " 5a"
        };
        expect(
            "360 a",
            &[(&arc(6, 1), 1), (&arc(6, 2), 1), (&arc(8, 1), 1)],
        );
        // Two keys reach a diagonal through one of its sides, which would count.
        if start % 2 == 0 {
            expect("360 a", &[(&arc(5, 1), 0)]);
        }
    }
    let hits = [
        "6:99 2 4 8a",
        "6 5 2 5 4 5 8 8a",
        "6 2 1 2 4 8 8a",
        "6:12 2:12 4:12 8:12 8a",
        "6 2 4 4a:2 8",
    ];
    let misses = [
        "6 2:20 4 8a",
        "6 2 5:10 4 8a",
        "6 4 8 8a",
        "2 3 6 2 3 6 2 3 6 6a",
        "6 2 4 8:20 8a",
    ];
    expect("360 a", &hits.map(|keys| (keys, 1)));
    expect("360 a", &misses.map(|keys| (keys, 0)));
    expect("360", &[("6 2 4 8 6 2", 1), ("6 2 4 8 6 2 4", 2)]);
    expect("b 360", &[("5b 6 2 4 8", 1), ("6 2 2b 4 8", 0)]);
}

#[test]
fn a_step_may_have_alternatives() {
    expect(
        "[2] 7|8|9 a|b",
        &[
            ("2:50 9 9b", 1),
            ("1:50 7a", 1),
            ("2:50 6a", 0),
            ("2:50 8c", 0),
        ],
    );
    expect("7|8|9", &[("8 9 8 7", 1), ("8 5 9", 2)]);
    expect("a|b", &[("5a 5ab 5a 5", 2)]);
    expect("a|b+a|b|c", &[("5a", 0), ("5ab", 1), ("5b 5bc", 1)]);
    expect("2 a|]a[", &[("2 2a", 1), ("5a:30 2a 2", 1)]);
    for steps in ["[4|2] 6", "[4]|[2] 6"] {
        expect(steps, &[("4:25 1 2:25 6", 1), ("2:40 6", 0)]);
    }
}

#[test]
fn the_last_actions_are_those_of_the_last_step() {
    let rows = [
        ("c a|b", "5c 5b", &["b"][..]),
        ("a|b+c", "5ac", &["a", "c"]),
        ("a 6", "5a 6", &[]),
    ];
    for (steps, keys, wanted) in rows {
        let mut fighter = Fighter::new(&[steps], ComboTiming::default(), Way::Events);
        fighter.play_all(&KeyPlayer::default().play(keys));
        let found = fighter
            .list
            .get(0)
            .recognizer::<Combo>()
            .unwrap()
            .last_actions();
        assert!(
            found.iter().map(|name| &**name).eq(wanted.iter().copied()),
            "{steps}"
        );
    }
}

#[test]
fn a_long_combo_fits_the_history_and_a_miss_is_found_quickly() {
    let presses = "5a:1 5:1 ".repeat(60) + "5";
    expect(&["a"; 32].join(" "), &[(&presses, 1)]);
    expect(&format!("b{}", " a".repeat(31)), &[(&presses, 0)]);
}

#[test]
fn a_miss_names_its_step_and_its_reason() {
    let left = Digit::new(4).unwrap();
    let rows = [
        (DRAGON, "6 2 2a 5:30", 2, ComboMiss::Skipped),
        (FIREBALL, "2 5 6 6a 5:30", 1, ComboMiss::Skipped),
        (DRAGON, "6 2:20 5", 2, ComboMiss::Late),
        ("6 5 6", "6 5 4:30", 2, ComboMiss::Direction(left)),
        ("2 6+a", "2 4 4a", 1, ComboMiss::Direction(left)),
        ("[4] 6", "4:30 6", 0, ComboMiss::ShortCharge(0.5)),
        ("a+b", "5a:5 5ab", 0, ComboMiss::LooseChord),
        ("a b b c", "5a 5b 5 5a", 2, ComboMiss::OtherButton),
    ];
    for (steps, keys, step, miss) in rows {
        let mut fighter = Fighter::new(&[steps], chords(), Way::Events);
        fighter.list.draw(0, &mut Lane::default());
        fighter.play_all(&KeyPlayer::default().play(keys));
        let misses = fighter
            .reports()
            .into_iter()
            .filter_map(|(_, report)| match report {
                MoveReport::Step(step) => Some((step.index, step.miss?)),
                _ => None,
            });
        assert_eq!(misses.collect::<Vec<_>>(), [(step, miss)], "{keys}");
    }
}

#[test]
fn a_sticks_two_axes_are_one_change_and_each_of_its_reports_is_one() {
    let performs = |steps: &str, reports: &[[f32; 2]]| {
        let mut fighter = Fighter::new(&[steps], ComboTiming::default(), Way::Events);
        let mut raw = [0.0; 4];
        for (side, level) in reports
            .iter()
            .flat_map(|report| [1, 3].into_iter().zip(report))
        {
            raw[side] = *level;
            let event = EventInput {
                edges: Vec::new(),
                levels: SideLevels::new(raw, |_| 0.2),
                moved_sides: 1 << side,
                is_stick: true,
                begins_report: side < 2,
                frame: 0,
                serial: 0,
            };
            fighter.list.take_event(&event, ArmedBy::AT_ONCE);
        }
        fighter.list.settle();
        fighter.armed().len() == 1
    };
    assert!(performs("2 3 6", &[[0.1, 1.0], [0.7, 0.7], [1.0, 0.1]]));
    assert!(performs("2 3 6", &[[0.1, 1.0], [1.0, 0.1]]));
    assert!(!performs("2", &[[0.7, 0.7], [0.0, 0.0]]));
}

#[test]
fn what_is_found_held_or_lost_is_no_step() {
    use crate::action::Edge;
    let (mut fighter, mut player) = (
        Fighter::new(&["]a["], chords(), Way::Events),
        KeyPlayer::default(),
    );
    player.play("5a:1");
    fighter
        .list
        .take_found(&[("a".into(), Edge::Restore)], SideLevels::default());
    fighter.play_all(&player.play("5 5a"));
    fighter
        .list
        .take_found(&[("a".into(), Edge::Release)], SideLevels::default());
    fighter.play_all(&player.play("5"));
    assert!(fighter.armed().is_empty());
}

#[test]
fn resting_takes_no_callback() {
    for (steps, keys) in [(FIREBALL, "2:20"), ("[4] 6", "4:50"), ("5 a", "5")] {
        let mut fighter = Fighter::new(&[steps], ComboTiming::default(), Way::Events);
        fighter.play_all(&KeyPlayer::default().play(keys));
        assert!(!fighter.list.needs().steps, "{steps}");
    }
}

fn parse(steps: &[&str], directions: DirectionSetup) -> Result<Sequence, StepError> {
    let texts: Vec<_> = steps.iter().map(|text| text.to_string()).collect();
    Sequence::parse(&texts, &directions.sides)
}

#[test]
fn a_step_needs_only_the_directions_that_it_names() {
    let mut combo = combo("5 3+a", chords(), directions());
    for (is_mirrored, wanted) in [
        (false, ["a", "right", "down"]),
        (true, ["a", "left", "down"]),
    ] {
        combo.is_mirrored = is_mirrored;
        let needed = combo.needed_actions();
        assert!(
            needed
                .iter()
                .map(|needed| (needed.step, &*needed.action))
                .eq(wanted.map(|name| (1, name)))
        );
    }
}

#[test]
fn bad_steps_are_named() {
    let too_many = ["a|b|c|d|e|f|g|h"; 9].join("+");
    for text in [
        "",
        " ",
        "a+",
        "a++b",
        "[]",
        "2+3",
        "236|214",
        "[236]",
        "360|a",
        "23+14",
        "]4[",
        "a+]a[",
        "a|",
        "a|b+a|b+a|b",
        &too_many,
    ] {
        let error = parse(&["a", text], directions()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("steps[1] (\"{text}\")")));
        assert!(error.ends_with(FORMS));
    }
    for (text, property) in [("6", "mirror_actions"), ("2", "vertical_actions")] {
        let error = parse(&[text], DirectionSetup::default()).unwrap_err();
        assert!(error.to_string().contains(property));
    }
    let names: Vec<_> = (0..33).map(|index| format!("a{index}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    assert!(parse(&names[..32], directions()).is_ok());
    for steps in [&names[..], &[&names.join("+")], &[&names.join("|")]] {
        assert_eq!(parse(steps, directions()), Err(StepError::TooLong));
    }
}
