use super::*;
use crate::testing::seeded;
use crate::tick::ActionState;
use glam::DVec2;
use proptest::prelude::*;

const RATE: usize = 60;

/// A server that plays all that it may in each step.
#[derive(Default)]
struct Server {
    backlog: Backlog,
    step: u64,
    overflows: usize,
    played: Vec<TickState>,
}

impl Server {
    fn receive(&mut self, tick: &TickState) {
        self.overflows += usize::from(self.backlog.push(tick, RATE).is_err());
    }

    /// Returns how many ticks the step played.
    fn run_step(&mut self) -> usize {
        self.step += 1;
        let before = self.played.len();
        while let Some(state) = self.backlog.pop(self.step, RATE) {
            let mut tick = neutral();
            tick.load(&state).unwrap();
            self.played.push(tick);
        }
        self.played.len() - before
    }

    fn presses(&self) -> usize {
        let has_press = |tick: &&TickState| tick.action(0).just_pressed;
        self.played.iter().filter(has_press).count()
    }
}

fn neutral() -> TickState {
    TickState::new(&["jump"])
}

fn tap() -> TickState {
    let mut tick = neutral();
    let action = ActionState {
        just_pressed: true,
        just_released: true,
        ..ActionState::default()
    };
    tick.set_action(0, action);
    tick
}

fn numbered(number: usize) -> TickState {
    let mut tick = neutral();
    tick.set_motion(DVec2::X * number as f64);
    tick
}

#[test]
fn a_client_that_ticks_ten_times_too_often_gains_two_seconds_and_five_percent() {
    let mut server = Server::default();
    for _ in 0..6000 {
        for _ in 0..10 {
            server.receive(&neutral());
        }
        server.run_step();
        assert!(server.backlog.waiting.len() <= 120);
    }
    assert!((6400..=6420).contains(&server.played.len()));
    assert!(server.overflows > 0);
}

#[test]
fn a_clock_that_is_four_percent_off_never_waits_in_an_hour() {
    for percent in [96, 104] {
        let mut server = Server::default();
        let mut sent = 0;
        for step in 1..=60 * 60 * RATE {
            while sent < step * percent / 100 {
                server.receive(&neutral());
                sent += 1;
            }
            server.run_step();
            assert_eq!(server.played.len(), sent);
        }
    }
}

#[test]
fn after_a_long_silence_only_the_last_two_seconds_are_played() {
    let mut server = Server::default();
    for _ in 0..600 {
        server.run_step();
    }
    for number in 0..600 {
        server.receive(&numbered(number));
    }
    assert_eq!([server.run_step(), server.run_step()], [120, 0]);
    assert_eq!(server.played, (480..600).map(numbered).collect::<Vec<_>>());
}

#[test]
fn a_server_that_loses_a_second_in_every_five_keeps_each_press_and_no_delay() {
    let mut server = Server::default();
    for _ in 0..20 {
        for index in 0..300 {
            // The taps come in pairs, whose ticks are equal.
            server.receive(&if index % 10 < 2 { tap() } else { neutral() });
            if index >= 60 {
                server.run_step();
            }
        }
        assert!(server.backlog.is_empty());
    }
    assert_eq!((server.presses(), server.overflows), (20 * 60, 0));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_stretch_of_steps_plays_more_than_its_share(
        bursts in prop::collection::vec((0..300_usize, 1..40_usize), 1..12),
    ) {
        let mut server = Server::default();
        let mut counts = Vec::new();
        let mut sent = 0;
        for (ticks, steps) in bursts {
            for _ in 0..ticks {
                sent += 1;
                server.receive(&numbered(sent));
            }
            counts.extend((0..steps).map(|_| server.run_step()));
        }
        for first in 0..counts.len() {
            let mut played = 0;
            for (later_steps, count) in counts[first..].iter().enumerate() {
                played += count;
                prop_assert!(played <= 120 + later_steps * 105 / 100);
            }
        }
        prop_assert!(server.played.is_sorted_by(|a, b| a.motion().x < b.motion().x));
        prop_assert_eq!(server.played.len() + server.backlog.waiting.len() + server.overflows, sent);
    }

    #[test]
    fn an_honest_clients_late_ticks_are_all_played_as_they_arrive(
        stalls in prop::collection::vec(1..=110_usize, 1..20),
    ) {
        let mut server = Server::default();
        for stall in stalls {
            for _ in 1..stall {
                server.run_step();
            }
            for _ in 0..stall {
                server.receive(&neutral());
            }
            prop_assert_eq!(server.run_step(), stall);
        }
    }
}
