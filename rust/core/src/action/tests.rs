use super::*;
use crate::testing::seeded;
use proptest::prelude::*;

const DOWN: Reading = Reading::Down(1.0);
const UP: Reading = Reading::Up;
const WHEEL: Source = on(-2, Control::MouseButton(5));
const SENT: Source = on(0, Control::Action(-1));

const fn on(device: i32, control: Control) -> Source {
    Source { device, control }
}

fn key(code: i32) -> Source {
    on(-2, Control::Key(code, 0))
}

fn button(pad: i32) -> Source {
    on(pad, Control::PadButton(22))
}

fn trigger(pad: i32) -> Source {
    on(pad, Control::Axis(5))
}

fn pulled(value: f32) -> Reading {
    Reading::Axis {
        value,
        direction: 1.0,
        deadzone: 0.2,
    }
}

/// A tracker and one node, at a step a frame.
#[derive(Default)]
struct Game {
    tracker: ActionTracker,
    view: SeenEdges,
    when: EventStamp,
    presses: usize,
    releases: usize,
}

impl Game {
    fn send(&mut self, source: Source, reading: Reading) -> &mut Self {
        self.when.serial += SERIALS_PER_EVENT;
        let stroke = Stroke {
            is_checkable: true,
            ..Stroke::new(source, reading)
        };
        self.tracker
            .update(stroke, self.when, |edge| match self.view.take(edge) {
                Edge::Press(_) => self.presses += 1,
                Edge::Release => self.releases += 1,
                _ => {}
            });
        self
    }

    fn poll(&mut self, just_pressed: bool, strength: Option<f32>) -> &mut Self {
        self.when.serial += SERIALS_PER_EVENT;
        let EventStamp {
            frame,
            step,
            serial,
        } = self.when;
        self.tracker.poll(
            EngineTime {
                frame,
                step,
                in_step: false,
            },
            || serial,
            just_pressed,
            strength.map(|raw| Level { strength: raw, raw }),
            0.2,
        );
        self.presses += usize::from(self.view.missed_press(&self.tracker).is_some());
        self.view.skip_presses(&self.tracker);
        self
    }

    fn wait(&mut self, frames: u64) -> &mut Self {
        self.when.frame += frames;
        self.when.step += frames;
        self
    }
}

/// Each entry is the frames since the one before, a source and its reading.
fn presses(play: impl IntoIterator<Item = (u64, Source, Reading)>) -> usize {
    let mut game = Game::default();
    for (frames, source, reading) in play {
        game.wait(frames).send(source, reading);
    }
    game.presses
}

fn pulls<const N: usize>(values: [f32; N]) -> usize {
    presses(values.map(|value| (0, trigger(0), pulled(value))))
}

#[test]
fn a_wobble_at_the_deadzone_is_one_pull() {
    assert_eq!(pulls([0.21, 0.19, 0.21, 0.16, 0.9]), 1);
    assert_eq!(pulls([0.21, 0.14, 0.21]), 2);
}

#[test]
fn the_other_way_and_nan_are_rest() {
    assert_eq!(pulls([1.0, -1.0, 1.0, f32::NAN, 1.0]), 3);
}

#[test]
fn an_axis_without_a_deadzone_rearms_at_rest() {
    let reading = |value| {
        (
            0,
            trigger(0),
            Reading::Axis {
                value,
                direction: -1.0,
                deadzone: 0.0,
            },
        )
    };
    assert_eq!(presses([0.0, -0.1, -0.5, 0.0, -0.1].map(reading)), 2);
}

#[test]
fn downs_in_one_frame_are_one_press_unless_they_are_two_keys() {
    assert_eq!(
        presses([(0, key(1), DOWN), (0, SENT, DOWN), (0, button(0), DOWN)]),
        1
    );
    assert_eq!(presses([(0, key(1), DOWN), (0, key(1), DOWN)]), 1);
    assert_eq!(presses([(0, key(1), DOWN), (1, key(1), DOWN)]), 2);
    assert_eq!(
        presses([(0, key(1), DOWN), (0, SENT, DOWN), (0, key(2), DOWN)]),
        2
    );
    assert_eq!(
        presses([
            (0, button(0), DOWN),
            (0, button(0), UP),
            (0, button(1), DOWN)
        ]),
        2
    );
}

#[test]
fn only_the_same_control_of_another_pad_is_a_twin_a_frame_later() {
    assert_eq!(presses([(0, button(0), DOWN), (1, button(1), DOWN)]), 1);
    assert_eq!(presses([(0, button(0), DOWN), (2, button(1), DOWN)]), 2);
    assert_eq!(presses([(0, button(0), DOWN), (1, button(0), DOWN)]), 2);
    assert_eq!(
        presses([(0, button(0), DOWN), (1, trigger(1), pulled(1.0))]),
        2
    );
}

#[test]
fn a_node_that_missed_the_first_down_of_a_press_takes_the_second() {
    let game = &mut Game::default();
    game.send(button(0), DOWN).view = SeenEdges::default();
    assert_eq!(game.send(button(1), DOWN).presses, 2);
}

#[test]
fn a_sent_action_continues_unless_it_comes_whole_after_a_gap() {
    assert_eq!(presses([1; 12].map(|frames| (frames, SENT, DOWN))), 1);
    assert_eq!(presses([2; 3].map(|frames| (frames, SENT, DOWN))), 3);
    let strengths = [0.3, 0.3, 0.8, 1.0, 1.0, 0.4];
    assert_eq!(
        presses(strengths.map(|strength| (9, SENT, Reading::Down(strength)))),
        1
    );
}

#[test]
fn an_action_that_is_polled_and_sent_is_one_press() {
    for strength in [Some(1.0), None] {
        let game = &mut Game::default();
        game.poll(true, strength)
            .wait(1)
            .send(SENT, DOWN)
            .send(SENT, UP);
        assert_eq!((game.presses, game.tracker.is_held()), (1, false));
        assert_eq!(game.wait(1).send(SENT, DOWN).presses, 2);
    }
}

#[test]
fn a_polled_strength_has_the_deadzone_of_an_axis() {
    let presses = |strengths: &[f32]| {
        let mut game = Game::default();
        let mut was_pressed = false;
        for &strength in strengths {
            let is_pressed = strength > 0.0;
            game.wait(1)
                .poll(is_pressed && !was_pressed, is_pressed.then_some(strength));
            was_pressed = is_pressed;
        }
        (game.presses, game.tracker.is_held())
    };
    assert_eq!(presses(&[0.03, 0.0, 0.02, 0.0, 0.19]), (0, false));
    assert_eq!(presses(&[0.03, 0.21, 0.16, 0.21, 1.0]), (1, true));
    assert_eq!(presses(&[1.0, 0.1, 1.0, 0.1]), (2, false));
}

#[test]
fn a_cancelled_source_is_held_until_it_is_given_up() {
    let game = &mut Game::default();
    game.send(SENT, DOWN).tracker.cancel(SENT);
    game.tracker.check(|_| None);
    assert_eq!(game.view.follow(&game.tracker), Edge::Move);
    game.tracker.lose_cancelled();
    assert_eq!(game.view.follow(&game.tracker), Edge::Lost);
}

#[test]
fn one_turn_of_a_wheel_can_be_several_presses() {
    let turn = |count| presses([(0, WHEEL, Reading::Turn(count)), (0, WHEEL, UP)]);
    assert_eq!([0.0, 1.0, 3.0].map(turn), [0, 1, 3]);
}

#[test]
fn an_action_is_held_until_its_last_key_is_up_whatever_input_says_of_shift() {
    let [left, right] = [1, 2].map(|side| on(-2, Control::Key(7, side)));
    let game = &mut Game::default();
    game.send(left, DOWN)
        .send(right, DOWN)
        .tracker
        .trust_other_side(left);
    game.send(left, UP).tracker.check(|_| None);
    assert_eq!(
        (game.presses, game.releases, game.tracker.is_held()),
        (2, 0, true)
    );
    assert_eq!(game.send(right, UP).releases, 1);
}

#[test]
fn a_key_that_is_found_up_is_lost_and_a_sent_action_is_released() {
    for (source, edge) in [(key(1), Edge::Lost), (SENT, Edge::Release)] {
        let game = &mut Game::default();
        game.send(source, DOWN).tracker.check(|_| None);
        assert_eq!(game.view.follow(&game.tracker), edge);
    }
}

#[test]
fn a_check_does_not_use_up_a_pull() {
    let game = &mut Game::default();
    game.send(trigger(0), pulled(0.17))
        .tracker
        .check(|_| Some(0.6));
    assert!((game.tracker.level().strength - 0.5).abs() < 1e-6);
    assert_eq!(game.send(trigger(0), pulled(0.6)).presses, 1);
}

#[test]
fn each_choice_of_devices_has_its_own() {
    let heard =
        |devices: Devices| [key(1), SENT, button(0), button(1)].map(|source| devices.has(source));
    assert_eq!(heard(Devices::default()), [true; 4]);
    for keyboard in [Devices::KEYBOARD_MOUSE, 16, 32] {
        assert_eq!(heard(Devices::only(keyboard)), [true, true, false, false]);
    }
    assert_eq!(heard(Devices::only(0)), [false, true, true, false]);
    assert_eq!(
        heard(Devices {
            device: 1,
            with_keyboard: true
        }),
        [true, true, false, true]
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_key_down_is_one_press(events in prop::collection::vec((0..3, any::<bool>()), 0..60)) {
        let downs = events.iter().filter(|(_, down)| *down).count();
        let play = events.into_iter().map(|(code, down)| (1, key(code), if down { DOWN } else { UP }));
        prop_assert_eq!(presses(play), downs);
    }

    #[test]
    fn each_pull_of_a_pad_that_is_seen_twice_is_one_press(
        pulls in prop::collection::vec((0.2..=1.0_f32, prop::collection::vec(0.151..=1.0_f32, 0..6), -1.0..0.149_f32), 0..12),
        lag in 0..2_usize,
    ) {
        let values = pulls.iter().flat_map(|(start, wobble, rest)| [start].into_iter().chain(wobble).chain([rest]));
        let values: Vec<_> = [&0.0].into_iter().chain(values).chain([&0.0]).collect();
        let game = &mut Game::default();
        for pair in values.windows(2) {
            game.wait(1).send(trigger(0), pulled(*pair[1])).send(trigger(1), pulled(*pair[1 - lag]));
        }
        prop_assert_eq!(game.presses, pulls.len());
        prop_assert!(!game.tracker.is_held());
    }
}
