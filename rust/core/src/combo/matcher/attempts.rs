//! When a step happens, and how long the next one is waited for.

use super::{Change, Failure, Hands, Matcher, Progress};
use crate::cause::{Cause, Origin};
use crate::combo::Digit;
use crate::combo::step::{ActionSet, Step, members};
use crate::window::Window;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Charge {
    #[default]
    Idle,
    Building(Window),
    Full,
}

impl Charge {
    /// Lets `delta` seconds pass, and says whether it became full just now.
    fn fills(&mut self, delta: f64) -> bool {
        let Self::Building(window) = self else {
            return false;
        };
        let is_full = window.advance(delta);
        if is_full {
            *self = Self::Full;
        }
        is_full
    }
}

/// The latest attempt that got as far as one step. It has the most time left, so it stands for all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stage {
    /// The time left for the next step.
    pub window: Window,
    /// The step's actions that have been held ever since.
    pub kept: ActionSet,
    pub charge: Charge,
}

impl Stage {
    pub fn is_charging(&self) -> bool {
        self.charge != Charge::Idle
    }
}

/// A change, with the hands on both sides of it.
#[derive(Clone, Copy)]
struct Edge {
    pressed: ActionSet,
    released: ActionSet,
    before: Hands,
    after: Hands,
}

impl Edge {
    fn has_turned(&self) -> bool {
        self.before.direction != self.after.direction
    }
}

impl Matcher {
    /// Takes in a change, together with the direction that the aim now has.
    pub(super) fn apply(&mut self, change: Change) {
        if self.rests_in(self.state.hands.direction) {
            self.state.stages[0].window.open(self.settings.step_time);
        }
        let edge = self.edge(change);
        self.state.hands = edge.after;
        let (in_chords, chord_time) = (self.facing().in_chords, self.settings.chord_time);
        if in_chords & change.released != 0 {
            self.state.presses.forget(change.released);
        }
        if change.pressed != 0 {
            let presses = &mut self.state.presses;
            presses.press(change.pressed, change.cause, in_chords, chord_time);
        }
        self.drop_unheld();
        if edge.has_turned() && self.facing().beside_neutral != 0 {
            self.drop_strays_from_neutral();
        }

        let mut has_moved_on = false;
        // Backwards, so that one change takes each attempt one step further at most.
        let mut candidates = self.candidates();
        while let Some(index) = candidates.checked_ilog2() {
            candidates ^= 1 << index;
            let index = index as usize;
            if self.is_made_by(index, &edge) && self.is_chord_tight(index) {
                has_moved_on = true;
                if self.reach(index, change.cause) {
                    return;
                }
            } else if self.starts_charge(index, &edge) {
                has_moved_on = true;
                self.start_charge(index);
            }
        }
        if !has_moved_on && self.is_watched {
            self.explain_last_button(&edge);
        }
    }

    /// The furthest step that `change` would make or begin to charge, whatever the `chord_time`.
    pub(super) fn furthest_by(&self, change: Change) -> Option<usize> {
        let edge = self.edge(change);
        (0..self.state.stages.len())
            .rfind(|&index| self.is_made_by(index, &edge) || self.starts_charge(index, &edge))
    }

    pub(super) fn may_complete(&self, change: Change) -> bool {
        let facing = self.facing();
        (facing.ends_in_digit || (change.pressed | change.released) & facing.named != 0)
            && self.is_made_by(self.state.stages.len() - 1, &self.edge(change))
    }

    pub(super) fn advance_attempts(&mut self, delta: f64, moment: u64) {
        self.drop_unheld();
        if self.charges_by_itself() {
            self.start_charge(0);
        }
        let (live, kept) = (self.live_stages(), self.kept_stages());
        for index in members(live & !kept) {
            if self.state.stages[index].window.advance(delta) && live >> index == 1 {
                self.fail(index + 1, Failure::Late);
            }
        }
        let charges = live & self.facing().charges;
        for index in (0..(u32::BITS - charges.leading_zeros()) as usize).rev() {
            if !self.state.stages[index].charge.fills(delta) {
                continue;
            }
            let (step, hands) = (self.step(index), self.state.hands);
            if step.released == 0
                && step.holds_plain(hands.held, hands.direction)
                && self.is_chord_tight(index)
            {
                self.reach(index, Cause::at(moment));
            }
        }
    }

    /// Whether any time is running.
    pub(super) fn is_timed(&self) -> bool {
        self.live_stages() & !self.kept_stages() != 0 || self.charges_by_itself()
    }

    /// A bit for each step after which `step_time` stands still.
    pub(super) fn kept_stages(&self) -> u32 {
        let (facing, hands) = (self.facing(), self.state.hands);
        let rests = facing.may_rest && facing.steps[0].holds_plain(hands.held, hands.direction);
        let full = members(facing.charges)
            .filter(|&index| self.state.stages[index].charge == Charge::Full);
        full.fold(rests.into(), |all, index| all | 1 << index)
    }

    pub(super) fn restart(&mut self) {
        self.state.stages.fill(Stage::default());
        let joinable = self.state.presses.joinable();
        if joinable != 0 {
            self.state.presses.forget(joinable);
        }
    }

    /// Ends the charges that are no longer held.
    #[inline]
    pub(super) fn drop_unheld(&mut self) {
        let hands = self.state.hands;
        if self.facing().in_chords != 0 {
            self.state
                .stages
                .iter_mut()
                .for_each(|stage| stage.kept &= hands.held);
        }
        for index in members(self.facing().charges) {
            let charge = self.state.stages[index].charge;
            if charge != Charge::Idle
                && !self
                    .step(index)
                    .holds_charge(hands.counted, hands.direction)
            {
                if let Charge::Building(window) = charge {
                    let held_for = window.spent_of(self.settings.charge_time);
                    self.fail(index, Failure::ShortCharge(held_for));
                }
                self.state.stages[index].charge = Charge::Idle;
            }
        }
    }

    /// The actions whose press another may still join, in a step that may come next.
    pub(super) fn in_open_chords(&self) -> ActionSet {
        let joinable = self.state.presses.joinable();
        if joinable == 0 {
            return 0;
        }
        (0..self.state.stages.len())
            .filter(|&index| self.may_come(index, self.state.hands.direction))
            .map(|index| self.chord(index))
            .filter(|chord| chord & !joinable != 0)
            .fold(0, |all, chord| all | (chord & joinable))
    }

    fn step(&self, index: usize) -> &Step {
        &self.facing().steps[index]
    }

    #[inline]
    fn edge(&self, change: Change) -> Edge {
        let before = self.state.hands;
        let (pressed, released) = (change.pressed, change.released & before.held);
        // Actions that one step releases must have been held together.
        let steps = self
            .facing()
            .steps
            .iter()
            .take_while(|_| self.facing().has_release_chords);
        let begun = steps.filter(|step| step.released & pressed != 0);
        let begun = begun.fold(0, |all, step| all | step.released);
        let after = Hands {
            held: (before.held | pressed) & !released,
            counted: (before.counted | pressed) & !released,
            lifted: (before.lifted & !begun & !pressed) | (released & before.counted),
            direction: self.state.pointing,
        };
        Edge {
            pressed,
            released,
            before,
            after,
        }
    }

    /// Whether an attempt has got to just before the step, with the player pointing in `direction`.
    #[inline]
    fn is_next(&self, index: usize, direction: Digit) -> bool {
        index == 0
            || self.state.stages[index - 1].window.is_open()
            || (index == 1 && self.rests_in(direction))
    }

    /// Whether only the step's own presses and direction are missing.
    #[inline]
    fn may_come(&self, index: usize, direction: Digit) -> bool {
        match self.facing().charges >> index & 1 == 1 {
            true => self.state.stages[index].charge == Charge::Full,
            false => self.is_next(index, direction),
        }
    }

    #[inline]
    fn is_made_by(&self, index: usize, edge: &Edge) -> bool {
        let (step, after) = (self.step(index), edge.after);
        if !self.may_come(index, edge.before.direction)
            || !step.holds_plain(after.held, after.direction)
        {
            return false;
        }
        if step.released != 0 {
            return step.released & edge.released != 0 && step.released & !after.lifted == 0;
        }
        step.plain.actions & edge.pressed != 0
            || (step.plain.digit.is_some() && edge.has_turned())
            || (!step.is_charge() && self.uncovers(index, edge))
    }

    #[inline]
    fn starts_charge(&self, index: usize, edge: &Edge) -> bool {
        let (step, after) = (self.step(index), edge.after);
        let turns_into_it = || {
            let was_in_it = index == 0 && step.names(edge.before.direction);
            step.charged.digit.is_some() && edge.has_turned() && !was_in_it
        };
        self.facing().charges >> index & 1 == 1
            && self.state.stages[index].charge == Charge::Idle
            && self.is_next(index, edge.before.direction)
            && step.holds_charge(after.counted, after.direction)
            && (step.charged.actions & edge.pressed != 0
                || turns_into_it()
                || (index > 0 && self.uncovers(index, edge)))
    }

    /// Only letting go of the step before uncovers a step, so a repeated one needs a press.
    fn uncovers(&self, index: usize, edge: &Edge) -> bool {
        let cover = match index.checked_sub(1) {
            Some(before) => self.step(before).down(),
            None if self.step(0).digit().is_some() => 0,
            None => self.facing().named,
        };
        edge.released & cover != 0
    }

    /// The step's actions that `chord_time` applies to.
    fn chord(&self, index: usize) -> ActionSet {
        let before = index.checked_sub(1);
        self.step(index).plain.actions & !before.map_or(0, |before| self.state.stages[before].kept)
    }

    fn is_chord_tight(&self, index: usize) -> bool {
        self.settings.chord_time == 0.0 || self.state.presses.are_together(self.chord(index))
    }

    /// A direction needs no press: the player may have held it since before anyone listened.
    fn rests_in(&self, direction: Digit) -> bool {
        self.facing().may_rest && self.step(0).holds_plain(0, direction)
    }

    /// The same for a charge, unless it is the whole combo, which would then repeat.
    fn charges_by_itself(&self) -> bool {
        let steps = &self.facing().steps;
        self.facing().charges & 1 == 1
            && steps.first().is_some_and(|first| {
                first.charged.digit.is_some()
                    && self.state.stages[0].charge == Charge::Idle
                    && first.holds_charge(0, self.state.hands.direction)
                    && !(steps.len() == 1 && first.is_only_charge())
            })
    }

    fn start_charge(&mut self, index: usize) {
        let mut window = Window::default();
        window.open(self.settings.charge_time);
        self.state.stages[index].charge = Charge::Building(window);
        self.is_explained &= self.furthest() != Some(index);
    }

    /// Says whether that was the last step.
    fn reach(&mut self, index: usize, cause: Cause) -> bool {
        let step = *self.step(index);
        if index + 1 == self.state.stages.len() {
            let origin = self.origin(step.actions(), cause);
            self.progress.push(Progress::Performed(origin));
            self.restart();
            return true;
        }
        let stage = &mut self.state.stages[index];
        stage.window.open(self.settings.step_time);
        stage.kept = step.down();
        if self.is_watched && self.furthest() == Some(index) {
            self.is_explained = false;
            self.progress.push(Progress::Reached(index));
        }
        false
    }

    fn origin(&self, actions: ActionSet, cause: Cause) -> Origin {
        let presses = || members(actions).map(|action| self.state.presses.cause(action));
        let latest = presses().max_by_key(|&press| (press == cause, press.moment));
        Origin {
            cause,
            press: latest.unwrap_or(cause),
            chord: latest.map(|latest| presses().filter(|&press| press != latest).collect()),
        }
    }

    /// No other direction may come between a neutral and the step on either side.
    fn drop_strays_from_neutral(&mut self) {
        let direction = self.state.hands.direction;
        for index in
            members(self.facing().beside_neutral & self.live_stages()).map(|before| before + 1)
        {
            let pair = [self.step(index - 1), self.step(index)];
            if !pair.iter().any(|step| step.names(direction)) {
                let is_furthest = self.furthest() == Some(index - 1);
                if self.state.stages[index - 1].window.close() && is_furthest {
                    self.fail(index, self.wrong_direction());
                }
            }
        }
    }

    /// A bit for each step that an attempt has made or is charging.
    fn live_stages(&self) -> u32 {
        let is_live = |stage: &Stage| u32::from(stage.window.is_open() | stage.is_charging());
        self.state
            .stages
            .iter()
            .rfold(0, |all, stage| all << 1 | is_live(stage))
    }

    /// A bit for each step that a change may make or begin to charge.
    fn candidates(&self) -> u32 {
        let (live, count) = (self.live_stages(), self.state.stages.len() as u32);
        let all = u32::MAX.checked_shr(u32::BITS - count).unwrap_or(0);
        (1 | live << 1 | (live & self.facing().charges)) & all
    }

    /// The last of the live stages.
    fn furthest(&self) -> Option<usize> {
        self.live_stages()
            .checked_ilog2()
            .map(|index| index as usize)
    }

    /// Tells why the last step's button, which the player expected to work, did not.
    fn explain_last_button(&mut self, edge: &Edge) {
        let Some(last) = self.state.stages.len().checked_sub(1) else {
            return;
        };
        let (step, hands) = (*self.step(last), edge.after);
        let is_tried = step.plain.actions & edge.pressed != 0 || step.released & edge.released != 0;
        if !is_tried || step.plain.actions & !hands.held != 0 {
            return;
        }
        let may_come = self.may_come(last, edge.before.direction);
        let (index, failure) = match self.furthest() {
            _ if may_come && !step.holds_plain(hands.held, hands.direction) => {
                (last, self.wrong_direction())
            }
            _ if may_come && !self.is_chord_tight(last) => (last, Failure::LooseChord),
            Some(index) if !may_come => match self.state.stages[index].charge {
                Charge::Building(window) => {
                    let held_for = window.spent_of(self.settings.charge_time);
                    (index, Failure::ShortCharge(held_for))
                }
                _ => ((index + 1).min(last), Failure::Skipped),
            },
            _ => return,
        };
        self.is_explained = false;
        self.fail(index, failure);
    }

    fn wrong_direction(&self) -> Failure {
        let direction = self.state.hands.direction;
        Failure::Direction(match self.settings.mirrored {
            true => direction.mirrored(),
            false => direction,
        })
    }

    fn fail(&mut self, index: usize, failure: Failure) {
        if self.is_watched && !std::mem::replace(&mut self.is_explained, true) {
            self.progress.push(Progress::Failed(index, failure));
        }
    }
}
