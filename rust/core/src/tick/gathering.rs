//! Brings the edges and levels of a list of actions to the gatherer.

use super::{Gatherer, Sampling, TickState};
use crate::action::{Devices, Edge, Level};
use crate::input::{Engine, Listener, Mode};
use crate::timeline::{Lane, Outcome};

/// The input of a list of actions, on its way to a tick.
#[derive(Default)]
pub struct Gathering<E: Engine> {
    /// Gives the presses and releases.
    pub listener: Listener<E>,
    /// Keeps them until a tick takes them.
    pub gatherer: Gatherer,
    /// Whether a tick has the mean strengths or the latest.
    pub sampling: Sampling,
    sampled_frame: Option<u64>,
    /// Whether an action has changed since the last sample.
    has_changed: bool,
}

impl<E: Engine> Gathering<E> {
    /// Listens to `actions`. Those that stay keep their input, here and in `state`.
    pub fn configure(
        &mut self,
        actions: &[E::Action],
        devices: Devices,
        mode: Mode,
        state: &mut TickState,
    ) {
        if !self.listener.is_for(actions) {
            let former: Vec<_> = actions
                .iter()
                .map(|action| self.listener.index_of(action))
                .collect();
            let names: Vec<_> = actions.iter().map(ToString::to_string).collect();
            *state = state.rearranged(&names, &former);
            self.gatherer.rearrange(former.into_iter());
        }
        self.listener.configure(actions, devices, mode);
        for index in 0..actions.len() {
            self.listener.set_needed(index, true);
        }
        self.take_edges();
        self.take_holds();
    }

    /// Drops all that was gathered, but for what is still down.
    pub fn restart(&mut self) {
        self.gatherer.clear();
        self.listener.resume();
        self.listener.drop_edges();
        self.sampled_frame = None;
        self.take_holds();
    }

    /// Moves the listener's edges to the gatherer.
    pub fn take_edges(&mut self) {
        while let Some((action, edge)) = self.listener.next_edge() {
            self.has_changed = true;
            match edge {
                Edge::Press(_) => self.gatherer.press(action, self.press_level(action)),
                Edge::Restore => self.gatherer.hold(action),
                Edge::Release => self.gatherer.release(action),
                Edge::Lost => self.gatherer.cancel(action),
                Edge::Move => {}
            }
        }
    }

    /// Whether `frame` has been added to the mean strengths.
    pub fn has_sampled(&self, frame: u64) -> bool {
        self.sampled_frame == Some(frame)
    }

    /// Adds `frame` to the mean strengths, unless it has been added.
    pub fn sample(&mut self, frame: u64, length: impl FnOnce() -> f64) {
        self.take_edges();
        let is_new_frame = self.sampled_frame.replace(frame) != Some(frame);
        if std::mem::take(&mut self.has_changed) || is_new_frame {
            let levels = (0..self.listener.names().len()).map(|action| self.listener.level(action));
            self.gatherer
                .sample(if is_new_frame { length() } else { 0.0 }, levels);
        }
    }

    /// Counts `event` as a press of the actions that were listed only after it came: those not in `former`.
    pub fn press_new(&mut self, former: &[E::Action], event: &E::Event) {
        for (index, action) in self.listener.names().enumerate() {
            if !former.contains(action)
                && self.listener.is_held(index)
                && E::is_action(event, action, false)
            {
                self.gatherer.press(index, self.listener.level(index));
            }
        }
    }

    /// Draws the presses of `state` on a timeline.
    pub fn mark_presses(&self, state: &TickState, lane: &mut Lane) {
        let names = self.listener.names().enumerate();
        for (_, action) in names.filter(|(index, _)| state.action(*index).just_pressed) {
            lane.note(Outcome::Ticked(action.to_string()));
        }
    }

    /// Writes the next tick into `state`.
    pub fn tick(&mut self, state: &mut TickState) {
        self.gatherer.tick(self.sampling, state);
    }

    /// A press that came without an event and is over again has left no strength, and counts as full.
    fn press_level(&self, action: usize) -> Level {
        if self.sampling == Sampling::Latest && self.listener.is_held(action) {
            self.listener.level(action)
        } else {
            Level {
                strength: 1.0,
                raw: 1.0,
            }
        }
    }

    fn take_holds(&mut self) {
        for action in 0..self.listener.names().len() {
            if self.listener.is_held(action) {
                self.gatherer.hold(action);
            } else {
                self.gatherer.cancel(action);
            }
        }
    }
}
