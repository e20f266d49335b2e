//! When a step happens, and how long the next one is waited for.

use super::stages::Charge;
use super::{Change, Failure, Hands, Matcher, Progress};
use crate::cause::{Cause, Origin};
use crate::combo::Digit;
use crate::combo::step::{ActionSet, Step, StepSet, members};
use crate::window::Window;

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
            self.state.stages.wait(0, self.settings.step_time);
        }
        let (edge, concerned) = (
            self.edge(change.pressed, change.released),
            self.concerned_by(change.pressed | change.released),
        );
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
        if edge.has_turned() && self.facing().beside_neutral & self.state.stages.live() != 0 {
            self.drop_strays_from_neutral();
        }

        let mut has_moved_on = false;
        // Backwards, so that one change takes each attempt one step further at most.
        for index in last_first(self.candidates() & concerned) {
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
        let edge = self.edge(change.pressed, change.released);
        (0..self.facing().steps.len())
            .rfind(|&index| self.is_made_by(index, &edge) || self.starts_charge(index, &edge))
    }

    #[inline]
    pub(super) fn may_complete(&self, pressed: ActionSet, released: ActionSet) -> bool {
        let all = self.facing().all;
        self.concerned_by(pressed | released) & all & !(all >> 1) != 0
            && self.is_made_by(self.facing().steps.len() - 1, &self.edge(pressed, released))
    }

    #[inline]
    pub(super) fn advance_attempts(&mut self, delta: f64, moment: u64) {
        self.drop_unheld();
        if self.charges_by_itself() {
            self.start_charge(0);
        }
        let (live, timed) = (self.state.stages.live(), !self.kept_stages());
        let over = self.state.stages.advance(timed, delta);
        // The furthest attempt is among them.
        if over > live & !over {
            self.fail(over.ilog2() as usize + 1, Failure::Late);
        }
        if self.state.stages.charging() != 0 {
            self.advance_charges(delta, moment);
        }
    }

    #[inline(never)]
    fn advance_charges(&mut self, delta: f64, moment: u64) {
        for index in last_first(self.state.stages.charging()) {
            if !self.state.stages.fills(index, delta) {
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
    #[inline]
    pub(super) fn is_timed(&self) -> bool {
        self.state.stages.live() & !self.kept_stages() != 0 || self.charges_by_itself()
    }

    /// The steps after which `step_time` stands still.
    #[inline]
    pub(super) fn kept_stages(&self) -> StepSet {
        let hands = &self.state.hands;
        StepSet::from(self.facing().rests(hands.held, hands.direction)) | self.state.stages.full()
    }

    pub(super) fn restart(&mut self) {
        self.state.stages.restart();
        let joinable = self.state.presses.joinable();
        if joinable != 0 {
            self.state.presses.forget(joinable);
        }
    }

    /// Ends the charges that are no longer held.
    #[inline(always)]
    pub(super) fn drop_unheld(&mut self) {
        if self.facing().in_chords | self.state.stages.charging() != 0 {
            self.check_holds();
        }
    }

    #[inline(never)]
    fn check_holds(&mut self) {
        if self.facing().in_chords != 0 {
            self.state.stages.keep_only(self.state.hands.held);
        }
        for index in members(self.state.stages.charging()) {
            let hands = &self.state.hands;
            if !(self.step(index)).holds_charge(hands.counted, hands.direction) {
                if let Some(failure) = self.short_charge(index) {
                    self.fail(index, failure);
                }
                self.state.stages.set_charge(index, Charge::Idle);
            }
        }
    }

    /// The actions whose press another may still join, in a step that may come next.
    pub(super) fn in_open_chords(&self) -> ActionSet {
        let joinable = self.state.presses.joinable();
        if joinable == 0 {
            return 0;
        }
        (0..self.facing().steps.len())
            .filter(|&index| self.may_come(index, self.state.hands.direction))
            .map(|index| self.chord(index))
            .filter(|chord| chord & !joinable != 0)
            .fold(0, |all, chord| all | (chord & joinable))
    }

    fn step(&self, index: usize) -> &Step {
        &self.facing().steps[index]
    }

    #[inline]
    fn edge(&self, pressed: ActionSet, released: ActionSet) -> Edge {
        let before = self.state.hands;
        let released = released & before.held;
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
            || self.state.stages.open() >> (index - 1) & 1 == 1
            || (index == 1 && self.rests_in(direction))
    }

    /// Whether only the step's own presses and direction are missing.
    #[inline]
    fn may_come(&self, index: usize, direction: Digit) -> bool {
        match self.facing().charges >> index & 1 == 1 {
            true => self.state.stages.full() >> index & 1 == 1,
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
        (self.facing().charges & !self.state.stages.charging()) >> index & 1 == 1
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
        self.step(index).plain.actions
            & !before.map_or(0, |before| self.state.stages.all()[before].kept)
    }

    #[inline]
    fn is_chord_tight(&self, index: usize) -> bool {
        self.settings.chord_time == 0.0 || self.state.presses.are_together(self.chord(index))
    }

    /// A direction needs no press: the player may have held it since before anyone listened.
    fn rests_in(&self, direction: Digit) -> bool {
        self.facing().rests(0, direction)
    }

    /// The same for a charge.
    #[inline]
    fn charges_by_itself(&self) -> bool {
        self.facing().self_charging.has(self.state.hands.direction)
            && self.state.stages.charging() & 1 == 0
    }

    #[inline(never)]
    fn start_charge(&mut self, index: usize) {
        let mut window = Window::default();
        window.open(self.settings.charge_time);
        self.state
            .stages
            .set_charge(index, Charge::Building(window));
        self.is_explained &= self.furthest() != Some(index);
    }

    /// Says whether that was the last step.
    #[inline]
    fn reach(&mut self, index: usize, cause: Cause) -> bool {
        let step = *self.step(index);
        if index + 1 == self.facing().steps.len() {
            self.perform(step.actions(), cause);
            return true;
        }
        self.state.stages.wait(index, self.settings.step_time);
        self.state.stages.keep(index, step.down());
        if self.is_watched && self.furthest() == Some(index) {
            self.is_explained = false;
            self.progress.push(Progress::Reached(index));
        }
        false
    }

    #[inline(never)]
    fn perform(&mut self, actions: ActionSet, cause: Cause) {
        let presses = || members(actions).map(|action| self.state.presses.cause(action));
        let latest = presses().max_by_key(|&press| (press == cause, press.moment));
        let origin = Origin {
            cause,
            press: latest.unwrap_or(cause),
            chord: latest.map(|latest| presses().filter(|&press| press != latest).collect()),
        };
        self.progress.push(Progress::Performed(origin));
        self.restart();
    }

    /// No other direction may come between a neutral and the step on either side.
    #[inline(never)]
    fn drop_strays_from_neutral(&mut self) {
        let direction = self.state.hands.direction;
        for index in members(self.facing().beside_neutral & self.state.stages.live())
            .map(|before| before + 1)
        {
            let pair = [self.step(index - 1), self.step(index)];
            if !pair.iter().any(|step| step.names(direction)) {
                let is_furthest = self.furthest() == Some(index - 1);
                if self.state.stages.close(index - 1) && is_furthest {
                    self.fail(index, self.wrong_direction());
                }
            }
        }
    }

    /// The steps that an attempt may make or begin to charge next.
    fn candidates(&self) -> StepSet {
        let (live, facing) = (self.state.stages.live(), self.facing());
        (1 | live << 1 | (live & facing.charges)) & facing.all
    }

    /// The steps that a change of these `actions` may do that to. Most changes are a turn that concerns few or none.
    #[inline]
    fn concerned_by(&self, actions: ActionSet) -> StepSet {
        let (facing, pointing) = (self.facing(), self.state.pointing);
        match actions & facing.named {
            0 if pointing == self.state.hands.direction => 0,
            0 => facing.at_digit[usize::from(pointing.number())] | facing.charges,
            _ => facing.all,
        }
    }

    /// The last of the live stages.
    fn furthest(&self) -> Option<usize> {
        last_first(self.state.stages.live()).next()
    }

    /// The failure of a charge that is still building.
    fn short_charge(&self, index: usize) -> Option<Failure> {
        let Charge::Building(window) = self.state.stages.all()[index].charge else {
            return None;
        };
        Some(Failure::ShortCharge(
            window.spent_of(self.settings.charge_time),
        ))
    }

    /// Tells why the last step's button, which the player expected to work, did not.
    #[cold]
    fn explain_last_button(&mut self, edge: &Edge) {
        let Some(last) = self.facing().steps.len().checked_sub(1) else {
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
            Some(index) if !may_come => match self.short_charge(index) {
                Some(failure) => (index, failure),
                None => ((index + 1).min(last), Failure::Skipped),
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

    #[cold]
    fn fail(&mut self, index: usize, failure: Failure) {
        if self.is_watched && !std::mem::replace(&mut self.is_explained, true) {
            self.progress.push(Progress::Failed(index, failure));
        }
    }
}

fn last_first(mut steps: StepSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = steps.checked_ilog2()?;
        steps ^= 1 << index;
        Some(index as usize)
    })
}
