use super::*;
use crate::testing::{STEP, seeded};
use crate::tick::ActionState;
use crate::window::Window;
use proptest::prelude::*;

const STEP_TIME: f64 = 0.1;
const STEPS_IN_TIME: u32 = 6;
const QUARTER_CIRCLE: [&str; 4] = ["down", "down+right", "right", "fire"];

/// Counts performances in a play such as `"+down +right -down"`.
fn performances(steps: &[&str], play: &str) -> usize {
    let sequence = Sequence::parse(steps, None).unwrap();
    let mut matcher = Matcher::new(steps.len());
    let performs = |word: &&str| {
        let index = sequence
            .actions()
            .iter()
            .position(|name| *name == word[1..]);
        let action = 1 << index.unwrap();
        let (pressed, released) = if word.starts_with('+') {
            (action, 0)
        } else {
            (0, action)
        };
        matcher.change(sequence.steps(false), STEP_TIME, pressed, released)
    };
    play.split(' ').filter(performs).count()
}

#[test]
fn a_roll_uncovers_a_step() {
    assert_eq!(performances(&QUARTER_CIRCLE, "+down +right -down +fire"), 1);
    assert_eq!(
        performances(&QUARTER_CIRCLE, "+down +right +fire -fire +fire"),
        0
    );
    assert_eq!(performances(&QUARTER_CIRCLE, "+down -down +right +fire"), 0);
}

#[test]
fn a_chord_comes_in_any_order() {
    assert_eq!(performances(&["a+b"], "+a +b -a -b +b +a"), 2);
    assert_eq!(performances(&["a+b"], "+a -a +b"), 0);
}

#[test]
fn a_press_serves_one_performance() {
    assert_eq!(performances(&["a", "a"], "+a -a +a -a +a"), 1);
    assert_eq!(performances(&["a", "a"], "+a -a +a -a +a -a +a"), 2);
}

#[test]
fn spaces_do_not_matter_and_mirroring_swaps() {
    let sequence = Sequence::parse(&[" down +right", "left"], Some(["left", "right"])).unwrap();
    assert_eq!(sequence.actions(), ["down", "right", "left"]);
    assert_eq!(sequence.steps(false), [0b011, 0b100]);
    assert_eq!(sequence.steps(true), [0b101, 0b010]);
}

#[test]
fn bad_steps_are_named() {
    for text in ["", " ", "a+", "a++b"] {
        let error = Sequence::parse(&["a", text], None).unwrap_err();
        assert!(
            error
                .to_string()
                .starts_with(&format!("steps[1] (\"{text}\")"))
        );
    }
    let names: Vec<_> = (0..33).map(|index| format!("a{index}")).collect();
    assert!(Sequence::parse(&names[..32], None).is_ok());
    assert_eq!(Sequence::parse(&names, None), Err(StepError::TooLong));
    assert_eq!(
        Sequence::parse(&[names.join("+")], None),
        Err(StepError::TooLong)
    );
}

#[test]
fn a_whole_motion_may_fall_into_one_tick() {
    let sequence = Sequence::parse(&QUARTER_CIRCLE, None).unwrap();
    let pressed = |just_released: bool| ActionState {
        held: !just_released,
        just_pressed: true,
        just_released,
        ..ActionState::default()
    };
    let tick = [pressed(true), pressed(false), pressed(false)];
    assert!(Matcher::new(4).tick(sequence.steps(false), STEP_TIME, tick.into_iter()));
}

#[derive(Clone, Copy, Debug)]
struct Change {
    at: u32,
    action: ActionSet,
    held: ActionSet,
}

/// Whether the last of `history` ends `steps`, by trying every choice of earlier changes.
fn brute_force(all: ActionSet, steps: &[ActionSet], history: &[Change]) -> bool {
    let ((step, earlier_steps), (last, earlier)) =
        (steps.split_last().unwrap(), history.split_last().unwrap());
    let is_press = last.held & last.action != 0;
    let cause = if is_press {
        *step
    } else {
        *earlier_steps.last().unwrap_or(&all)
    };
    let follows = |index: usize| {
        last.at - earlier[index].at < STEPS_IN_TIME
            && brute_force(all, earlier_steps, &earlier[..=index])
    };
    last.held & step == *step
        && last.action & cause != 0
        && (earlier_steps.is_empty() || (0..earlier.len()).any(follows))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..seeded() })]

    #[test]
    fn it_agrees_with_brute_force_also_by_ticks_and_across_rollbacks(
        steps in prop::collection::vec(1..8_u32, 1..5),
        play in prop::collection::vec((0..3_u32, 0..5_u32), 0..60),
    ) {
        let all = steps.iter().fold(0, |all, step| all | step);
        let (mut matcher, mut saved) = (Matcher::new(steps.len()), None::<Vec<u8>>);
        let (mut history, mut held, mut at) = (Vec::new(), 0, 0);
        for (index, steps_after) in play {
            let action = 1 << index;
            held ^= action;
            history.push(Change { at, action, held });
            let performed = matcher.change(&steps, STEP_TIME, action & held, action & !held);
            prop_assert_eq!(performed, brute_force(all, &steps, &history));
            if performed {
                history.clear();
            }

            let mut restored = Matcher::new(steps.len());
            saved.iter().for_each(|bytes| _ = restored.load(bytes).unwrap());
            let tick = (0..3).map(|other| ActionState {
                held: held >> other & 1 == 1,
                just_pressed: other == index && held & action != 0,
                just_released: other == index && held & action == 0,
                ..ActionState::default()
            });
            prop_assert_eq!(restored.tick(&steps, STEP_TIME, tick), performed);
            prop_assert_eq!(&restored, &matcher);

            (0..steps_after).for_each(|_| matcher.advance(STEP));
            at += steps_after;
            saved = Some(matcher.save(Window::default()));
        }
    }
}
