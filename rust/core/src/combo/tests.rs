use super::*;
use crate::cause::Cause;
use crate::testing::STEP;
use crate::testing::player::{ACTIONS, DIRECTIONS, Player, parse};
use crate::tick::ActionState;

const FIREBALL: &str = "2 3 6 a";
const DRAGON: &str = "6 2 3 a";

/// What comes of a [`Player`]'s `keys`, as events or as ticks.
fn progress(steps: &str, settings: Settings, keys: &str, by_ticks: bool) -> Vec<Progress> {
    let mut matcher = Matcher::new(parse(steps), settings);
    matcher.is_watched = true;
    for frame in Player::default().play(keys) {
        if by_ticks {
            let actions = matcher.sequence().actions().to_vec();
            matcher.tick(frame.number, actions.iter().map(|name| frame.state(name)));
        } else {
            for event in &frame.events {
                matcher.hear(&event.input(matcher.sequence(), event.serial));
            }
        }
        matcher.advance(STEP, frame.number);
    }
    matcher.progress().collect()
}

fn count(progress: &[Progress]) -> usize {
    let is_performed = |one: &&Progress| matches!(one, Progress::Performed(_));
    progress.iter().filter(is_performed).count()
}

#[track_caller]
fn expect_with(steps: &str, settings: Settings, plays: &[(&str, usize)]) {
    for (keys, wanted) in plays {
        for by_ticks in [false, true] {
            let found = count(&progress(steps, settings, keys, by_ticks));
            assert_eq!(found, *wanted, "{steps} from {keys}, by ticks: {by_ticks}");
        }
    }
}

#[track_caller]
fn expect(steps: &str, plays: &[(&str, usize)]) {
    expect_with(steps, Settings::default(), plays);
}

fn chords() -> Settings {
    Settings {
        chord_time: 0.05,
        ..Settings::default()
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
    let misses = ["6 4 6", "6 2 3", "6:40 5 6", "3:30 5 6", "6 5 3", "6 3 5 6"];
    expect("6 5 6", &[("6 5 6", 1), ("4 6 5 6", 1)]);
    expect("6 5 6", &misses.map(|keys| (keys, 0)));
}

#[test]
fn a_charge_takes_exactly_its_time() {
    let hits = ["4:48 6a", "4:200 6 6a", "4:2 1:28 7:25 6a", "1:50 5:14 6a"];
    let misses = ["4:47 6a", "4:50 5:15 6a", "4:30 5:1 4:30 6a", "2:60 6a"];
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
    expect_with("6+a+b", chords(), &[("6:30 6ab", 1), ("5ab:30 6ab", 1)]);
    expect_with("a a+b", chords(), &[("5a:30 5ab", 1)]);
    expect_with(
        "a+b a+b",
        chords(),
        &[("5ab 5 5ab", 1), ("5ab 5 5a:5 5ab", 0)],
    );
}

#[test]
fn opposite_directions_cancel_or_the_later_wins() {
    let last = Settings {
        socd: Socd::Last,
        ..Settings::default()
    };
    expect("6 a", &[("4 46 46a 46", 0)]);
    expect_with("6 a", last, &[("4 46 46a", 1), ("6 46:20 46a", 0)]);
}

#[test]
fn mirroring_flips_digits_and_swaps_names() {
    let mirrored = Settings {
        mirrored: true,
        ..Settings::default()
    };
    for steps in [FIREBALL, "down down+right right a"] {
        expect_with(steps, mirrored, &[("2 1 4 4a", 1), ("2 3 6 6a", 0)]);
    }
}

#[test]
fn a_failure_names_its_step_and_its_reason() {
    let left = Digit::new(4).unwrap();
    let rows = [
        (DRAGON, "6 2 2a 5:30", 2, Failure::Skipped),
        (DRAGON, "6 2:20 5", 2, Failure::Late),
        ("6 5 6", "6 5 4:30", 2, Failure::Direction(left)),
        ("2 6+a", "2 4 4a", 1, Failure::Direction(left)),
        ("[4] 6", "4:30 6", 0, Failure::ShortCharge(0.5)),
        ("a+b", "5a:5 5ab", 0, Failure::LooseChord),
    ];
    for (steps, keys, step, failure) in rows {
        let failures = progress(steps, chords(), keys, false).into_iter();
        let failures = failures.filter_map(|one| match one {
            Progress::Failed(step, Failure::ShortCharge(seconds)) => Some((
                step,
                Failure::ShortCharge((seconds * 100.0).round() / 100.0),
            )),
            Progress::Failed(step, failure) => Some((step, failure)),
            _ => None,
        });
        assert_eq!(failures.collect::<Vec<_>>(), [(step, failure)], "{keys}");
    }
}

#[test]
fn a_sticks_two_axes_are_one_change_and_each_of_its_reports_is_one() {
    let performs = |steps: &str, reports: &[[f32; 2]]| {
        let mut matcher = Matcher::new(parse(steps), Settings::default());
        let mut levels = Levels::default();
        for report in reports {
            for (side, level) in [1, 3].into_iter().zip(report) {
                levels[side] = *level;
                matcher.hear(&Input {
                    levels,
                    is_axis: true,
                    ..Input::default()
                });
            }
        }
        matcher.end_turn();
        count(&matcher.progress().collect::<Vec<_>>()) == 1
    };
    assert!(performs("2 3 6", &[[0.1, 1.0], [0.7, 0.7], [1.0, 0.1]]));
    assert!(!performs("3", &[[0.1, 1.0], [1.0, 0.1]]));
    assert!(!performs("2", &[[0.7, 0.7], [0.0, 0.0]]));
}

#[test]
fn what_is_found_held_or_lost_is_no_step() {
    let mut matcher = Matcher::new(parse("]a["), Settings::default());
    let event = |pressed, released| Input {
        pressed,
        released,
        cause: Cause::at(1),
        ..Input::default()
    };
    matcher.follow(1, Levels::default());
    matcher.hear(&event(0, 1));
    matcher.hear(&event(1, 0));
    matcher.follow(0, Levels::default());
    matcher.hear(&event(0, 1));
    assert_eq!(count(&matcher.progress().collect::<Vec<_>>()), 0);
}

#[test]
fn resting_takes_no_callback() {
    for (steps, keys) in [(FIREBALL, "2:20"), ("[4] 6", "4:50"), ("5 a", "5")] {
        let mut matcher = Matcher::new(parse(steps), Settings::default());
        for frame in Player::default().play(keys) {
            for event in &frame.events {
                matcher.hear(&event.input(matcher.sequence(), 0));
            }
            matcher.advance(STEP, 0);
        }
        assert!(!matcher.is_busy(), "{steps}");
    }
}

#[test]
fn a_whole_motion_may_fall_into_one_tick() {
    let mut matcher = Matcher::new(parse("down down+right right a"), Settings::default());
    let pressed = |just_released: bool| ActionState {
        held: !just_released,
        just_pressed: true,
        just_released,
        ..ActionState::default()
    };
    let names = matcher.sequence().actions().to_vec();
    let tick = names.iter().map(|name| match name.as_str() {
        "left" => ActionState::default(),
        name => pressed(name == "down"),
    });
    matcher.tick(1, tick);
    assert_eq!(count(&matcher.progress().collect::<Vec<_>>()), 1);
}

#[test]
fn an_action_keeps_its_name_however_it_is_spelled() {
    let names = |steps: &[&str]| {
        let is_action = |name: &str| ["2", "[a]"].contains(&name);
        let sequence = Sequence::parse(steps, DIRECTIONS, is_action).unwrap();
        sequence.actions().to_vec()
    };
    assert_eq!(names(&["2", " [a] + [2]", "] b ["]), ["2", "[a]", "b"]);
    assert_eq!(names(&["3"]), ACTIONS[..4]);
}

#[test]
fn a_step_needs_only_the_directions_that_it_names() {
    let sequence = parse("5 3+a");
    let [left, right, _, down] = sequence.sides();
    assert!(sequence.needs(false).eq([0, 1 | right | down]));
    assert!(sequence.needs(true).eq([0, 1 | left | down]));
}

#[test]
fn bad_steps_are_named() {
    let parse = |steps: &[&str], directions| Sequence::parse(steps, directions, |_| false);
    for text in ["", " ", "a+", "a++b", "[]", "2+3", "]4[", "a+]a["] {
        let error = parse(&["a", text], DIRECTIONS).unwrap_err().to_string();
        assert!(error.starts_with(&format!("steps[1] (\"{text}\")")));
        assert!(error.ends_with(FORMS));
    }
    for (text, property) in [("6", "mirror_actions"), ("2", "vertical_actions")] {
        let error = parse(&[text], Directions::default()).unwrap_err();
        assert!(error.to_string().contains(property));
    }
    let names: Vec<_> = (0..33).map(|index| format!("a{index}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    assert!(parse(&names[..32], DIRECTIONS).is_ok());
    assert_eq!(parse(&names, DIRECTIONS), Err(StepError::TooLong));
    assert_eq!(
        parse(&[&names.join("+")], DIRECTIONS),
        Err(StepError::TooLong)
    );
}
