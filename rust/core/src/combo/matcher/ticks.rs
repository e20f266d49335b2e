//! Taking a tick or a poll apart into changes.

use super::{Change, Matcher};
use crate::cause::Cause;
use crate::combo::Levels;
use crate::combo::step::{ActionSet, members};
use crate::tick::ActionState;
use std::cmp::Reverse;

/// Batch whose order is not known, as those of a tick or a poll.
#[derive(Clone, Copy, Debug, Default)]
pub struct Batch {
    /// The actions that went down.
    pub presses: ActionSet,
    /// Those that went up.
    pub releases: ActionSet,
    /// What is down in the end.
    pub held: ActionSet,
    /// The directions' strengths then.
    pub levels: Levels,
}

impl Batch {
    /// With both edges, an action that ends up held was released first.
    fn next_releases(&self) -> ActionSet {
        self.releases & (self.held | !self.presses)
    }

    /// What may come next: any one button, all directions that go down, or all that lift.
    fn choices(&self, sides: ActionSet) -> impl Iterator<Item = Change> {
        let (edges, releases) = (self.presses | self.releases, self.next_releases());
        let turns = [edges & sides & releases, edges & sides & !releases];
        let buttons = members(edges & !sides).map(|action| 1 << action);
        let groups = turns.into_iter().filter(|turn| *turn != 0).chain(buttons);
        groups.map(move |group| Change {
            pressed: group & !releases,
            released: group & releases,
            ..Change::default()
        })
    }
}

impl Matcher {
    /// Takes in the tick at `moment`, given as the state of each of the sequence's actions.
    pub fn tick(&mut self, moment: u64, actions: impl Iterator<Item = ActionState>) {
        self.take_batch(moment, self.read(actions));
    }

    /// Takes in the edges of a `moment`, in the order that helps the player most.
    pub fn take_batch(&mut self, moment: u64, mut edges: Batch) {
        self.end_turn();
        let sides = self.sequence.all_sides();
        let unchanged = !(edges.presses | edges.releases);

        // What is found up or down without an edge is no change.
        let found = (self.held() ^ edges.held) & unchanged;
        let levels = self.levels_with(found, &edges.levels);
        self.follow(self.held() ^ found, levels);

        // A stick may turn with no edge. If there is one, both axes move with it.
        if sides & !unchanged == 0 && edges.levels != self.levels() {
            self.turn_in_tick(moment, &mut edges);
        }
        while let Some(change) = self.best_choice(&edges) {
            self.take(moment, change, &mut edges);
        }
    }

    fn read(&self, actions: impl Iterator<Item = ActionState>) -> Batch {
        let mut edges = Batch::default();
        for (index, action) in actions.enumerate() {
            edges.presses |= ActionSet::from(action.just_pressed) << index;
            edges.releases |= ActionSet::from(action.just_released) << index;
            edges.held |= ActionSet::from(action.held) << index;
            for (level, side) in edges.levels.iter_mut().zip(self.sequence.sides()) {
                if side == 1 << index {
                    *level = final_level(action, self.settings.deadzone);
                }
            }
        }
        edges
    }

    /// The strengths as they are, but for those of `actions`, which are taken from `levels`.
    fn levels_with(&self, actions: ActionSet, levels: &Levels) -> Levels {
        let (sides, own) = (self.sequence.sides(), self.levels());
        std::array::from_fn(|side| match sides[side] & actions {
            0 => own[side],
            _ => levels[side],
        })
    }

    /// Turns to the tick's direction, after the buttons that are better off in the old one.
    fn turn_in_tick(&mut self, moment: u64, edges: &mut Batch) {
        let turn = Change {
            cause: Cause::at(moment),
            ..Change::default()
        };
        while let Some(button) = self.best_choice(edges) {
            if self.reach_of(button, self.levels()) <= self.reach_of(turn, edges.levels) {
                break;
            }
            self.take(moment, button, edges);
        }
        self.aim(edges.levels);
        self.apply(turn);
    }

    /// The change that gets furthest; else a direction; else the action needed soonest.
    fn best_choice(&mut self, edges: &Batch) -> Option<Change> {
        let sides = self.sequence.all_sides();
        if (edges.presses | edges.releases).count_ones() < 2 {
            return edges.choices(sides).next();
        }
        edges.choices(sides).min_by_key(|&change| {
            let reach = self.reach_of(change, self.levels_after(change, edges));
            let mut steps = self.facing().steps.iter();
            let needed_in = steps.position(|step| step.down() & change.pressed != 0);
            let is_button = (change.pressed | change.released) & sides == 0;
            (Reverse(reach), is_button, needed_in)
        })
    }

    fn reach_of(&mut self, change: Change, levels: Levels) -> Option<usize> {
        let before = (self.state.aim, self.state.pointing);
        self.aim(levels);
        let reach = self.furthest_by(change);
        (self.state.aim, self.state.pointing) = before;
        reach
    }

    fn levels_after(&self, change: Change, edges: &Batch) -> Levels {
        let (sides, own) = (self.sequence.sides(), self.levels());
        if (change.pressed | change.released) & self.sequence.all_sides() == 0 {
            return own;
        }
        std::array::from_fn(|index| match sides[index] {
            side if side & change.released != 0 => 0.0,
            side if side & change.pressed & !edges.held != 0 => 1.0,
            side if side & (edges.presses | edges.releases) & !change.pressed != 0 => own[index],
            _ => edges.levels[index],
        })
    }

    fn take(&mut self, moment: u64, change: Change, edges: &mut Batch) {
        let levels = self.levels_after(change, edges);
        edges.presses &= !change.pressed;
        edges.releases &= !change.released;
        let action = (change.pressed | change.released).trailing_zeros() as usize;
        let name = &self.sequence.actions()[action];
        let cause = Cause::of_action(moment, name, change.released != 0);
        self.aim(levels);
        self.apply(Change { cause, ..change });
    }
}

/// A direction's strength at the end of a tick. The tick has its mean, which lags after an edge.
fn final_level(action: ActionState, deadzone: f32) -> f32 {
    // Only an axis has a deadzone taken off.
    let is_key = action.level.strength == action.level.raw;
    match (action.just_pressed || action.just_released, action.held) {
        (true, false) => 0.0,
        (true, true) if is_key => 1.0,
        (true, true) => action.level.raw.max(deadzone.next_up()).min(1.0),
        (false, false) if is_key => 0.0,
        (false, _) => action.level.raw,
    }
}
