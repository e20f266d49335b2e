//! Keeps presses, releases, strengths and mouse motion until a tick takes them.

use super::{ActionState, TickState};
use crate::action::Level;
use glam::{DVec2, Vec2};
use std::collections::VecDeque;

/// What a tick's strengths are. The values are public: scripts see them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sampling {
    /// The mean since the last tick.
    #[default]
    Mean = 0,
    /// As they are at the tick. A press that is over by then has the strength that it began with.
    Latest = 1,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Press(Level),
    /// Found down without a press, as after a pause.
    Hold,
    Release,
    /// It ended without the player letting go.
    Cancel,
}

impl Change {
    fn leaves_held(self) -> bool {
        matches!(self, Self::Press(_) | Self::Hold)
    }
}

#[derive(Clone, Copy, Debug)]
struct WaitingEdge {
    change: Change,
    /// The end of the frame in which it arrived: the stall before a press is not time that it waited.
    since: Option<f64>,
}

#[derive(Clone, Debug, Default)]
struct GatheredAction {
    waiting: VecDeque<WaitingEdge>,
    /// Whether it is down, leaving out the edges that wait.
    held: bool,
    held_in_last_tick: bool,
    /// Whether the latest edge that was dropped for its age was a cancel.
    dropped_cancel: bool,
    /// Strength and raw strength, each times the length of its frame.
    sum: DVec2,
    /// The latest sample.
    latest: Level,
    /// The last tick's, which a catch-up tick has again.
    mean: Level,
}

impl GatheredAction {
    fn push(&mut self, change: Change) {
        self.waiting.push_back(WaitingEdge {
            change,
            since: None,
        });
    }

    /// Adds `change` if it makes a difference to whether the action is down.
    fn push_if_new(&mut self, change: Change) {
        let last = self.waiting.back();
        if change.leaves_held() != last.map_or(self.held, |edge| edge.change.leaves_held()) {
            self.push(change);
        }
    }

    /// Hands out edges in order, up to one press and one release.
    fn next_tick(&mut self, sampling: Sampling) -> ActionState {
        let mut press = None;
        // A release that waited too long is still owed to whoever saw the press.
        let mut just_released = self.held_in_last_tick && !self.held;
        let mut just_canceled = just_released && self.dropped_cancel;
        while let Some(edge) = self.waiting.front() {
            match edge.change {
                Change::Press(_) if press.is_some() => break,
                Change::Release | Change::Cancel if just_released => break,
                Change::Press(level) => press = Some(level),
                Change::Release => just_released = true,
                Change::Cancel => {
                    just_released = true;
                    just_canceled = true;
                }
                Change::Hold => {}
            }
            self.held = edge.change.leaves_held();
            self.waiting.pop_front();
        }
        self.held_in_last_tick = self.held;
        let is_press_over = !self.held || !self.waiting.is_empty() || self.latest.strength == 0.0;
        ActionState {
            level: match sampling {
                Sampling::Mean => self.mean,
                Sampling::Latest => press.filter(|_| is_press_over).unwrap_or(self.latest),
            },
            held: self.held,
            just_pressed: press.is_some(),
            just_released,
            just_canceled,
        }
    }
}

/// Collects the input of a list of actions between ticks.
#[derive(Clone, Debug, Default)]
pub struct Gatherer {
    actions: Vec<GatheredAction>,
    sampled_time: f64,
    /// Mouse motion of this frame, and of earlier ones with the time at which each ended.
    motion: DVec2,
    earlier_motion: VecDeque<(f64, DVec2)>,
    clock: f64,
}

impl Gatherer {
    /// Changes the list. Each entry is the action's former index, so that its input is kept.
    pub fn rearrange(&mut self, former: impl Iterator<Item = Option<usize>>) {
        let gathered = |index: Option<usize>| {
            index.map_or_else(GatheredAction::default, |i| self.actions[i].clone())
        };
        self.actions = former.map(gathered).collect();
    }

    /// Drops all that was gathered.
    pub fn clear(&mut self) {
        self.actions.fill(GatheredAction::default());
        self.sampled_time = 0.0;
        self.motion = DVec2::ZERO;
        self.earlier_motion.clear();
    }

    /// Adds a press, which began at `level`.
    pub fn press(&mut self, action: usize, level: Level) {
        self.actions[action].push(Change::Press(level));
    }

    /// Holds the action without a press, unless it is down already.
    pub fn hold(&mut self, action: usize) {
        self.actions[action].push_if_new(Change::Hold);
    }

    /// Adds the player's release, if the action is down.
    pub fn release(&mut self, action: usize) {
        self.actions[action].push_if_new(Change::Release);
    }

    /// Ends the action, if it is down, although the player did not let go.
    pub fn cancel(&mut self, action: usize) {
        self.actions[action].push_if_new(Change::Cancel);
    }

    /// Adds mouse motion.
    pub fn move_mouse(&mut self, pixels: Vec2) {
        if pixels.is_finite() {
            self.motion += pixels.as_dvec2();
        }
    }

    /// Adds a frame of `length` seconds to the means. Call it once a frame, before that frame's ticks.
    pub fn sample(&mut self, length: f64, levels: impl Iterator<Item = Level>) {
        let length = length.max(0.0);
        self.sampled_time += length;
        for (gathered, level) in self.actions.iter_mut().zip(levels) {
            gathered.sum += Vec2::new(level.strength, level.raw).as_dvec2() * length;
            gathered.latest = level;
            gathered.mean = level;
        }
    }

    /// Ends a frame, dropping presses and motion that have waited longer than `buffer_time` seconds (0: never).
    pub fn end_frame(&mut self, length: f64, buffer_time: f64) {
        self.clock += length.max(0.0);
        if buffer_time > 0.0 && self.motion != DVec2::ZERO {
            let motion = std::mem::take(&mut self.motion);
            match self.earlier_motion.back_mut() {
                Some((since, sum)) if *since == self.clock => *sum += motion,
                _ => self.earlier_motion.push_back((self.clock, motion)),
            }
        }
        let is_old =
            |(since, _): &mut (f64, _)| buffer_time > 0.0 && self.clock - *since >= buffer_time;
        while self.earlier_motion.pop_front_if(is_old).is_some() {}
        let is_stale = |edge: &mut WaitingEdge| {
            buffer_time > 0.0
                && edge
                    .since
                    .is_some_and(|since| self.clock - since > buffer_time)
        };
        for gathered in &mut self.actions {
            let newest_first = gathered.waiting.iter_mut().rev();
            for edge in newest_first.take_while(|edge| edge.since.is_none()) {
                edge.since = Some(self.clock);
            }
            while let Some(edge) = gathered.waiting.pop_front_if(is_stale) {
                gathered.held = edge.change.leaves_held();
                gathered.dropped_cancel = edge.change == Change::Cancel;
            }
        }
    }

    /// Writes the next tick into `state`.
    pub fn tick(&mut self, sampling: Sampling, state: &mut TickState) {
        let sampled_time = std::mem::take(&mut self.sampled_time);
        for (index, gathered) in self.actions.iter_mut().enumerate() {
            if sampled_time > 0.0 {
                let mean = (std::mem::take(&mut gathered.sum) / sampled_time).as_vec2();
                gathered.mean = Level {
                    strength: mean.x,
                    raw: mean.y,
                };
            }
            state.set_action(index, gathered.next_tick(sampling));
        }
        self.motion += self
            .earlier_motion
            .drain(..)
            .map(|(_, motion)| motion)
            .sum::<DVec2>();
        // What does not fit, or is finer than the format, waits for the next tick.
        state.set_motion(self.motion);
        self.motion -= state.motion().as_dvec2();
    }
}
