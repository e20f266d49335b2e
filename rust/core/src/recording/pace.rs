//! Making the engine run a chosen number of physics steps in its next frame.
//!
//! Under `--fixed-fps`, and with no jitter fix, each frame adds the same time to what the frames
//! before left over, and runs the whole steps that fit. The physics rate and the time scale are read
//! once, as the frame begins. So another rate gives another number of steps, and a time scale that
//! makes up for it gives them the game's own delta, to the last bit.

/// The part of a step by which a frame stays clear of one step more or less, whatever the rounding.
const MARGIN: f64 = 1e-6;

/// The two settings that the engine reads as a frame begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EngineClock {
    /// Physics ticks per second.
    pub rate: i32,
    /// The time scale.
    pub scale: f64,
}

impl EngineClock {
    /// A step's delta, as the engine works it out.
    pub fn delta(self) -> f64 {
        1.0 / f64::from(self.rate) * self.scale
    }

    /// The clock of a step that has this `delta`. A callback may have changed the scale since it was read.
    pub fn as_read(self, delta: f64) -> Self {
        let scale = delta * f64::from(self.rate);
        let exact = Some(self).filter(|clock| clock.delta() == delta);
        exact
            .or_else(|| Self::with_delta(self.rate, delta))
            .unwrap_or(Self { scale, ..self })
    }

    /// The clock with this `rate` and exactly this `delta`, if there is one.
    fn with_delta(rate: i32, delta: f64) -> Option<Self> {
        let near = delta * f64::from(rate);
        let clocks = [near, near.next_up(), near.next_down()].map(|scale| Self { rate, scale });
        clocks.into_iter().find(|clock| clock.delta() == delta)
    }
}

/// Chooses the clock of each frame.
#[derive(Debug)]
pub struct Pacer {
    fps: f64,
    last_rate: f64,
    /// By how many steps `_process` time leads physics time. Left alone, that is from 0 to 1.
    lead: f64,
}

impl Pacer {
    /// For an engine that was started with `--fixed-fps fps`, and has yet to run a frame.
    pub fn new(fps: i32) -> Self {
        Self {
            fps: fps.into(),
            last_rate: 1.0,
            lead: 0.0,
        }
    }

    /// The clock that gives the next frame `steps` steps of `game`'s delta. `left_over` is the part
    /// of a step that the last frame left: the engine's interpolation fraction.
    pub fn next(&mut self, steps: u8, game: EngineClock, left_over: f64) -> EngineClock {
        let (steps, game_rate) = (f64::from(steps), f64::from(game.rate));
        let clock = if left_over == 0.0
            && steps == 1.0
            && self.fps == game_rate
            && 1.0 / game_rate * game_rate == 1.0
        {
            game
        } else {
            let seconds = left_over / self.last_rate + 1.0 / self.fps;
            let least = ((steps + MARGIN) / seconds).ceil();
            let most = ((steps + 1.0 - MARGIN) / seconds).floor().max(least);
            // A frame with steps leaves as little over as it can, and those with none make up the time.
            let in_time = -self.lead * self.fps;
            let best = if steps == 0.0 {
                game_rate
                    .clamp(in_time, in_time + self.fps)
                    .round()
                    .clamp(least, most)
            } else {
                least
            };
            let exact = |rate: f64| {
                if rate == game_rate {
                    Some(game)
                } else {
                    EngineClock::with_delta(rate as i32, game.delta())
                }
            };
            let mut fitting = (best as i32..=most as i32).map(f64::from);
            let nearest = EngineClock {
                rate: best as i32,
                scale: game.delta() * best,
            };
            fitting.find_map(exact).unwrap_or(nearest)
        };
        self.last_rate = clock.rate.into();
        self.lead += self.last_rate / self.fps - steps;
        clock
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    /// The engine's way of cutting time into steps.
    #[derive(Default)]
    struct StepCounter {
        seconds: f64,
        fraction: f64,
    }

    impl StepCounter {
        fn frame(&mut self, seconds: f64, rate: i32) -> u8 {
            let rate = f64::from(rate);
            self.seconds += seconds;
            let steps = (self.seconds * rate).floor();
            self.seconds -= steps * (1.0 / rate);
            self.fraction = self.seconds * rate;
            steps as u8
        }
    }

    /// Plays `frames`, and returns the clocks.
    fn paced(frames: &[u8], fps: i32, game: EngineClock) -> Vec<EngineClock> {
        let (mut engine, mut pacer) = (StepCounter::default(), Pacer::new(fps));
        let frame = |steps: &u8| {
            let clock = pacer.next(*steps, game, engine.fraction);
            assert_eq!(engine.frame(1.0 / f64::from(fps), clock.rate), *steps);
            assert!(*steps == 0 || clock.delta() == game.delta());
            clock
        };
        frames.iter().map(frame).collect()
    }

    #[test]
    fn one_step_a_frame_leaves_the_clock_alone() {
        let game = EngineClock {
            rate: 60,
            scale: 0.3,
        };
        assert_eq!(paced(&[1; 100], 60, game), [game; 100]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_frames_get_their_steps_and_the_game_s_delta(
            frames in prop::collection::vec(prop_oneof![0..2_u8, 0..9_u8], 1..200),
            fps in 30..300,
            rate in prop::sample::select(&[30, 50, 60, 120][..]),
            scale in prop_oneof![Just(1.0), Just(0.0), 0.01..3.0],
        ) {
            paced(&frames, fps, EngineClock { rate, scale });
        }

        #[test]
        fn process_time_keeps_up_with_physics_time(
            fps in 15..250,
            jitter in prop::collection::vec(0.7..1.3_f64, 600),
        ) {
            let mut live = StepCounter::default();
            let frames: Vec<_> = jitter.iter().map(|by| live.frame(by / f64::from(fps), 60)).collect();
            let clocks = paced(&frames, fps, EngineClock { rate: 60, scale: 1.0 });
            let mut lead = 0.0;
            for (clock, steps) in clocks.iter().zip(frames) {
                lead += clock.scale / f64::from(fps) * 60.0 - f64::from(steps);
                prop_assert!((-2.0..3.0).contains(&lead), "{} steps", lead);
            }
        }
    }
}
