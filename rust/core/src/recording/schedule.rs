//! How a recording's steps fell into frames. The engine changes scenes and reads the time scale
//! between frames, so a game that does either in its steps depends on this.

use super::{Count, EngineClock, Whole};
use serde::{Deserialize, Serialize};

/// A frame is written as one digit in this base. The engine's own limit is 8 steps, unless it is raised.
const BASE: u32 = 36;
const FRAMES_A_LINE: usize = 100;
/// By how many seconds a timer of the game's may be early or late.
const SLACK: f64 = 0.25;

type Pixels = Whole<1, 32768>;

/// The number of steps in each frame.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(super) struct StepCounts(pub(super) Vec<u8>);

impl StepCounts {
    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        let digit = |steps: &u8| char::from_digit((*steps).into(), BASE);
        self.0
            .chunks(FRAMES_A_LINE)
            .map(move |line| line.iter().filter_map(digit).collect())
    }
}

impl TryFrom<Vec<String>> for StepCounts {
    type Error = String;

    fn try_from(lines: Vec<String>) -> Result<Self, String> {
        let count = |digit: char| match digit.to_digit(BASE) {
            Some(steps) => Ok(steps as u8),
            None => Err(format!("{digit:?} is no frame's number of steps")),
        };
        let counts = lines.iter().flat_map(|line| line.chars()).map(count);
        counts.collect::<Result<_, _>>().map(Self)
    }
}

/// From this step on, the window had this width and height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WindowSize(Count, Pixels, Pixels);

/// From this step on, steps had this time scale. The flag says that no step's own logic set it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TimeScale(Count, f64, bool);

/// What it takes to run the game again from its start, frame for frame.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a schedule")]
pub struct Schedule {
    #[serde(rename = "frames")]
    pub(super) counts: StepCounts,
    pub(super) window_sizes: Vec<WindowSize>,
    pub(super) time_scales: Vec<TimeScale>,
}

impl Schedule {
    /// Adds a frame.
    pub(super) fn push(&mut self, mut steps: i32) {
        let most = BASE as i32 - 1;
        while steps > most {
            self.counts.0.push(most as u8);
            steps -= most;
        }
        self.counts.0.push(steps as u8);
    }

    /// Drops the frames after the last step.
    pub(super) fn drop_idle_end(&mut self) {
        while self.counts.0.pop_if(|steps| *steps == 0).is_some() {}
    }

    pub(super) fn has_one_step_a_frame(&self) -> bool {
        self.counts.0.iter().all(|steps| *steps == 1)
    }

    /// Drops what a replay under the same `--fixed-fps` brings about by itself.
    pub(super) fn keep_for_fixed_fps(&mut self) {
        self.time_scales.clear();
        if self.has_one_step_a_frame() {
            self.counts.0.clear();
        }
    }

    pub(super) fn note_window(&mut self, step: i32, size: [i32; 2]) {
        let [width, height] = size.map(Whole::nearest);
        if self
            .window_sizes
            .last()
            .is_none_or(|last| (last.1, last.2) != (width, height))
        {
            self.window_sizes
                .push(WindowSize(Count::nearest(step), width, height));
        }
    }

    /// Notes the clock of a frame that begins with `step`. The step before left the scale at `left_at`.
    pub(super) fn note_clock(&mut self, step: i32, clock: EngineClock, left_at: f64) {
        let differs = |scale| EngineClock { scale, ..clock }.delta() != clock.delta();
        let is_news =
            differs(self.time_scales.last().map_or(1.0, |last| last.1)) || differs(left_at);
        if is_news && clock.scale.is_finite() {
            self.time_scales.push(TimeScale(
                Count::nearest(step),
                clock.scale,
                differs(left_at),
            ));
        }
    }

    /// Whether these can be the frames of `step_count` steps.
    pub(super) fn fits(&self, step_count: i32) -> bool {
        let steps: i64 = self.counts.0.iter().copied().map(i64::from).sum();
        (self.counts.0.is_empty() || steps == i64::from(step_count))
            && self.window_sizes.is_sorted_by_key(|size| size.0)
            && self.time_scales.is_sorted_by_key(|scale| scale.0)
    }

    /// How many steps the frame with this index had. One, where that is not known.
    pub fn steps_in(&self, frame: usize) -> u8 {
        self.counts.0.get(frame).copied().unwrap_or(1)
    }

    /// How many frames with no step come next, from the one with this index on.
    pub fn idle_from(&self, frame: usize) -> usize {
        self.counts
            .0
            .iter()
            .skip(frame)
            .take_while(|steps| **steps == 0)
            .count()
    }

    /// The mean frame rate at `rate` steps a second, or more if a [`Pacer`](super::Pacer) needs it:
    /// that cannot go for a second without a step.
    pub fn per_second(&self, rate: i32) -> i32 {
        let counts = &self.counts.0;
        let steps: f64 = counts.iter().copied().map(f64::from).sum();
        if steps == 0.0 {
            return rate;
        }
        let mean = (counts.len() as f64 * f64::from(rate) / steps).round();
        let longest_wait = counts.split(|steps| *steps > 0).map(<[u8]>::len).max();
        mean.max(8.0 * (longest_wait.unwrap_or(0) + 1) as f64) as i32
    }

    /// The window's size in `step`.
    pub fn window_size(&self, step: i32) -> Option<[i32; 2]> {
        let later = self
            .window_sizes
            .partition_point(|size| size.0.get() <= step);
        let size = self.window_sizes[later.checked_sub(1)?];
        Some([size.1.get(), size.2.get()])
    }
}

/// Chooses the time scale of each frame of a replay. It is the game's own, unless timers or events set it
/// in the recording: a replay's frames are not of the recorded length, so those come early or late.
#[derive(Debug, Default)]
pub struct ScaleChoice {
    /// For how many steps the game's scale may be another than the recorded one.
    slack: Option<i32>,
    apart_since: Option<i32>,
    /// The scales that the steps of the last frame with any have set.
    seen: Vec<f64>,
}

impl ScaleChoice {
    /// For a recording of `rate` steps a second.
    pub fn new(schedule: &Schedule, rate: i32) -> Self {
        let is_timed = schedule.time_scales.iter().any(|scale| scale.2);
        let slack = is_timed.then_some((SLACK * f64::from(rate)) as i32);
        Self {
            slack,
            ..Self::default()
        }
    }

    /// Call it as a frame with steps begins.
    pub fn begin_steps(&mut self) {
        self.seen.clear();
    }

    /// Takes in the game's scale after a step's nodes have run, and before a timer can undo what they set.
    pub fn see(&mut self, scale: f64) {
        self.seen.push(scale);
    }

    /// The scale for the frame before or with `step`, in which the game itself asks for `game_scale`.
    pub fn next(&mut self, schedule: &Schedule, step: i32, game_scale: f64) -> f64 {
        let Some(slack) = self.slack else {
            return game_scale;
        };
        let later = schedule
            .time_scales
            .partition_point(|scale| scale.0.get() <= step);
        let change = schedule.time_scales[..later].last();
        let recorded = change.map_or(1.0, |change| change.1);
        self.apart_since = (game_scale != recorded).then_some(self.apart_since.unwrap_or(step));
        match change {
            // What a step has just set is the game's logic, which a replay is there to check.
            Some(TimeScale(from, _, false))
                if from.get() == step && !self.seen.contains(&recorded) =>
            {
                game_scale
            }
            _ if self.apart_since.is_some_and(|since| step - since >= slack) => game_scale,
            _ => recorded,
        }
    }
}
