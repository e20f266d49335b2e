//! The attempts that are under way, by the step that each has got to.

use crate::combo::step::{ActionSet, StepSet, members};
use crate::window::Window;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Charge {
    #[default]
    Idle,
    Building(Window),
    Full,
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

/// Every event and every lapse asks which stages are live, so those sets are kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stages {
    all: Vec<Stage>,
    open: StepSet,
    charging: StepSet,
    full: StepSet,
}

impl Stages {
    pub fn new(all: Vec<Stage>) -> Self {
        let set = |test: fn(&Stage) -> bool| {
            (all.iter()).rfold(0, |set, stage| set << 1 | StepSet::from(test(stage)))
        };
        Self {
            open: set(|stage| stage.window.is_open()),
            charging: set(|stage| stage.charge != Charge::Idle),
            full: set(|stage| stage.charge == Charge::Full),
            all,
        }
    }

    pub fn all(&self) -> &[Stage] {
        &self.all
    }

    /// Those whose next step is waited for.
    pub fn open(&self) -> StepSet {
        self.open
    }

    /// Those whose charge is building or full.
    pub fn charging(&self) -> StepSet {
        self.charging
    }

    pub fn full(&self) -> StepSet {
        self.full
    }

    /// Those that an attempt has made or is charging.
    pub fn live(&self) -> StepSet {
        self.open | self.charging
    }

    pub fn restart(&mut self) {
        self.all.fill(Stage::default());
        (self.open, self.charging, self.full) = (0, 0, 0);
    }

    /// Waits `seconds` for the step after this one.
    pub fn wait(&mut self, index: usize, seconds: f64) {
        self.all[index].window.open(seconds);
        self.open |= 1 << index;
    }

    /// Stops waiting, and says whether it did.
    pub fn close(&mut self, index: usize) -> bool {
        self.open &= !(1 << index);
        self.all[index].window.close()
    }

    /// Lets `delta` seconds pass for the `timed` stages, and gives those whose wait is over by that.
    #[inline]
    pub fn advance(&mut self, timed: StepSet, delta: f64) -> StepSet {
        let over = members(timed & self.open).fold(0, |over, index| {
            over | StepSet::from(self.all[index].window.advance(delta)) << index
        });
        self.open &= !over;
        over
    }

    pub fn keep(&mut self, index: usize, actions: ActionSet) {
        self.all[index].kept = actions;
    }

    pub fn keep_only(&mut self, held: ActionSet) {
        self.all.iter_mut().for_each(|stage| stage.kept &= held);
    }

    pub fn set_charge(&mut self, index: usize, charge: Charge) {
        self.all[index].charge = charge;
        let with = |set: StepSet, has: bool| set & !(1 << index) | StepSet::from(has) << index;
        self.charging = with(self.charging, charge != Charge::Idle);
        self.full = with(self.full, charge == Charge::Full);
    }

    /// Lets `delta` seconds pass for a charge, and says whether it became full just now.
    pub fn fills(&mut self, index: usize, delta: f64) -> bool {
        let Charge::Building(window) = &mut self.all[index].charge else {
            return false;
        };
        let is_full = window.advance(delta);
        if is_full {
            self.set_charge(index, Charge::Full);
        }
        is_full
    }
}
