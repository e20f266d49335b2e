//! A short history of what the player did, which moves search backwards.

mod diagonals;
mod interest;
mod state;

pub use interest::Interest;

use crate::cause::{ActionName, Cause};
use crate::direction::{Compass, Digit, DirectionSetup, SideLevels, Turn, TurnKind};
use crate::flicks::Flicks;
use crate::tick::ActionState;
use std::collections::BTreeSet;

/// What has become of a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PressUse {
    /// No move has been taken with it.
    Free,
    /// It was taken as a plain move. It may still become a charge.
    Taken,
    /// It was taken as part of a chord. It may stay held as the modifier of further chords.
    InChord,
    /// It was taken as the end of a motion.
    UsedUp,
}

impl PressUse {
    /// Whether its hold and its release count for nothing.
    pub(crate) fn is_used_up(self) -> bool {
        self >= Self::InChord
    }
}

/// What happened to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionChange {
    /// The player pressed it.
    Pressed(PressUse),
    /// It was found down, which is no press.
    Found,
    /// The player let go.
    Released,
    /// It was found up, and nobody knows since when.
    Lost,
}

impl ActionChange {
    pub(crate) fn is_down(self) -> bool {
        matches!(self, Self::Pressed(_) | Self::Found)
    }
}

/// What one entry of the history says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputChange {
    /// The direction changed. It is a direction on the screen, whichever way the character faces.
    Turn(Turn),
    /// An action went down or up.
    Action(ActionName, ActionChange),
}

/// One change, and when it came.
#[derive(Clone, Debug, PartialEq)]
pub struct HistoryEntry {
    /// What changed.
    pub change: InputChange,
    /// The time since then, or [`Flicks::FOREVER`] once no move cares how long that is.
    pub age: Flicks,
    /// The edge or the event that it came of.
    pub cause: Cause,
    /// Higher for each later entry.
    pub serial: u64,
    /// The same for the entries of one frame or tick.
    pub frame: u64,
    /// Whether it came in a tick or a poll, which do not tell in which order two actions changed.
    pub is_unordered: bool,
}

impl HistoryEntry {
    pub(crate) fn turn(&self) -> Option<Turn> {
        match self.change {
            InputChange::Turn(turn) => Some(turn),
            InputChange::Action(..) => None,
        }
    }

    pub(crate) fn action(&self) -> Option<(&ActionName, ActionChange)> {
        match &self.change {
            InputChange::Turn(_) => None,
            InputChange::Action(action, change) => Some((action, *change)),
        }
    }

    /// What the entry says of `action`, if anything.
    pub(crate) fn change_of(&self, action: &ActionName) -> Option<ActionChange> {
        let (changed, change) = self.action()?;
        (changed == action).then_some(change)
    }
}

/// What the last event of this frame did to the direction. The next one may belong with it.
#[derive(Clone, Debug, Default)]
enum LastMotion {
    #[default]
    Other,
    /// Lifting a key made the latest turn.
    Lift,
    /// A stick moved these sides, and the rest of its report may follow.
    Stick {
        sides: u8,
        compass_before: Compass,
        has_turned: bool,
    },
}

/// The changes of the last moments, oldest first. It always has the latest turn and the latest entry
/// of each action that is down, however old those are.
#[derive(Clone, Debug)]
pub struct History {
    directions: Option<DirectionSetup>,
    /// The actions of which each press is a move.
    plain_moves: BTreeSet<ActionName>,
    entries: Vec<HistoryEntry>,
    compass: Compass,
    last_motion: LastMotion,
    next_serial: u64,
    frame: u64,
    is_frame_unordered: bool,
}

impl Default for History {
    fn default() -> Self {
        let neutral = HistoryEntry {
            change: InputChange::Turn(Turn::new(Digit::NEUTRAL, TurnKind::Found)),
            age: Flicks::FOREVER,
            cause: Cause::default(),
            serial: 0,
            frame: 0,
            is_unordered: false,
        };
        Self {
            directions: None,
            plain_moves: BTreeSet::new(),
            entries: vec![neutral],
            compass: Compass::default(),
            last_motion: LastMotion::Other,
            next_serial: 1,
            frame: 1,
            is_frame_unordered: false,
        }
    }
}

impl History {
    /// The entries, oldest first.
    pub fn entries(&self) -> &[HistoryEntry] {
        &self.entries
    }

    /// How it reads directions, if any move needs them.
    pub(crate) fn directions(&self) -> Option<&DirectionSetup> {
        self.directions.as_ref()
    }

    /// The direction that is held, with the keys or the stick behind it.
    pub(crate) fn compass(&self) -> &Compass {
        &self.compass
    }

    /// The direction that is held.
    pub fn direction(&self) -> Digit {
        self.compass.digit()
    }

    /// The direction that these strengths would make next.
    pub(crate) fn direction_at(&self, levels: SideLevels) -> Digit {
        let mut compass = self.compass.clone();
        if let Some(setup) = &self.directions {
            compass.read(levels, setup);
        }
        compass.digit()
    }

    /// Whether the action is down.
    pub fn is_held(&self, action: &ActionName) -> bool {
        let mut newest_first = self.entries.iter().rev();
        newest_first
            .find_map(|entry| entry.change_of(action))
            .is_some_and(ActionChange::is_down)
    }

    /// The serial that the next entry will get.
    pub(crate) fn next_serial(&self) -> u64 {
        self.next_serial
    }

    /// The index of the first entry whose serial is at least `serial`.
    pub(crate) fn index_from(&self, serial: u64) -> usize {
        self.entries.partition_point(|entry| entry.serial < serial)
    }

    /// Whether the entry is a turn, or a change of one of the four direction actions.
    pub(crate) fn is_directional(&self, entry: &HistoryEntry) -> bool {
        entry
            .action()
            .is_none_or(|(action, _)| self.is_side(action))
    }

    pub(crate) fn is_side(&self, action: &ActionName) -> bool {
        self.directions
            .as_ref()
            .is_some_and(|setup| setup.side_of(action).is_some())
    }

    /// Whether each press of the action is a move of the list.
    pub(crate) fn is_plain_move(&self, action: &ActionName) -> bool {
        self.plain_moves.contains(action)
    }

    /// The time since the latest entry.
    pub(crate) fn quiet_time(&self) -> Flicks {
        self.entries.last().map_or(Flicks::FOREVER, |last| last.age)
    }

    /// Whether nothing is held and nothing is remembered.
    pub(crate) fn is_empty(&self) -> bool {
        self.entries.len() <= 1
            && self.quiet_time() == Flicks::FOREVER
            && self.compass == Compass::default()
    }

    /// The next entries belong to a new frame or tick.
    pub(crate) fn begin_frame(&mut self) {
        self.frame += 1;
        self.last_motion = LastMotion::Other;
    }

    /// Says whether the next entries come from a tick or a poll.
    pub(crate) fn set_unordered(&mut self, is_unordered: bool) {
        self.is_frame_unordered = is_unordered;
    }

    pub(crate) fn record(&mut self, action: &ActionName, change: ActionChange, cause: Cause) {
        if matches!(change, ActionChange::Pressed(_)) {
            // A button between two lifts was pressed in the direction between them.
            if matches!(self.last_motion, LastMotion::Lift) {
                self.last_motion = LastMotion::Other;
            }
        } else if change.is_down() == self.is_held(action) {
            return;
        }
        self.push(InputChange::Action(action.clone(), change), cause);
    }

    /// Records that a key or a d-pad button of a direction went down or up.
    pub(crate) fn record_key(&mut self, levels: SideLevels, is_lift: bool, cause: Cause) {
        let follows_lift = matches!(std::mem::take(&mut self.last_motion), LastMotion::Lift);
        let latest = self.latest_turn();
        if !self.turn_to(levels, TurnKind::Entered, cause) || !is_lift {
            return;
        }
        self.last_motion = LastMotion::Lift;
        if let Some(InputChange::Turn(turn)) = latest
            .filter(|_| follows_lift)
            .map(|index| &mut self.entries[index].change)
        {
            turn.kind = TurnKind::Passed;
        }
    }

    /// Records that a stick moved the `sides`, which has a bit for each. A pad reports the two axes one
    /// after the other, and the stick never was where the first alone would put it. So the event is
    /// read together with the one before, unless it `begins_report`.
    pub(crate) fn record_stick(
        &mut self,
        levels: SideLevels,
        mut sides: u8,
        begins_report: bool,
        cause: Cause,
    ) {
        if let LastMotion::Stick {
            sides: moved,
            compass_before,
            has_turned,
        } = std::mem::take(&mut self.last_motion)
            && moved & sides == 0
            && !begins_report
        {
            self.compass = compass_before;
            sides |= moved;
            if let Some(index) = self.latest_turn().filter(|_| has_turned) {
                self.entries.remove(index);
            }
        }
        self.last_motion = LastMotion::Stick {
            sides,
            compass_before: self.compass.clone(),
            has_turned: self.turn_to(levels, TurnKind::Entered, cause),
        };
    }

    /// Records the directions of a tick or a poll.
    pub(crate) fn record_tick(
        &mut self,
        sides: [ActionState; 4],
        levels: SideLevels,
        cause: Cause,
    ) {
        let Some(setup) = &self.directions else {
            return;
        };
        for turn in self.compass.read_tick(sides, levels, setup) {
            self.push(InputChange::Turn(turn), cause);
        }
    }

    /// Corrects the direction after events were missed.
    pub(crate) fn find_direction(&mut self, levels: SideLevels) {
        if self.turn_to(levels, TurnKind::Found, Cause::default()) {
            self.last_motion = LastMotion::Other;
        }
    }

    /// Notes that a move has been taken with `press`.
    pub(crate) fn mark_press(&mut self, press: Cause, new_use: PressUse) {
        for entry in self.entries.iter_mut().filter(|entry| entry.cause == press) {
            if let InputChange::Action(_, ActionChange::Pressed(usage)) = &mut entry.change {
                *usage = new_use.max(*usage);
            }
        }
    }

    pub(crate) fn advance(&mut self, elapsed: Flicks) {
        self.begin_frame();
        for entry in &mut self.entries {
            entry.age += elapsed;
        }
    }

    /// Keeps only what `interest` asks for from now on.
    pub(crate) fn serve(&mut self, interest: &Interest) {
        let is_wanted = |action: &ActionName| interest.actions.contains_key(action);
        self.entries
            .retain(|entry| entry.action().is_none_or(|(action, _)| is_wanted(action)));
        if interest.directions.is_none() && self.directions.is_some() {
            self.entries.retain(|entry| entry.turn().is_none());
            self.entries.splice(..0, Self::default().entries);
            self.compass = Compass::default();
            self.last_motion = LastMotion::Other;
        }
        self.directions.clone_from(&interest.directions);
        self.plain_moves.clone_from(&interest.plain_moves);
    }

    /// Drops the entries that are `old`, except those that say what was held when the others begin.
    pub(crate) fn forget(&mut self, is_old: impl Fn(&HistoryEntry) -> bool) {
        let mut settled = Vec::new();
        for index in (0..self.entries.len()).rev() {
            let entry = &self.entries[index];
            if !is_old(entry) {
                continue;
            }
            let subject = entry.action().map(|(action, _)| action.clone());
            let is_latest = !settled.contains(&subject);
            let is_kept = is_latest && entry.action().is_none_or(|(_, change)| change.is_down());
            settled.extend(is_latest.then_some(subject));
            if !is_kept {
                self.entries.remove(index);
            }
        }
    }

    /// Forgets all but what is held, and for how long. After this, time changes nothing.
    pub(crate) fn come_to_rest(&mut self) {
        self.forget(|_| true);
        for entry in &mut self.entries {
            entry.age = Flicks::FOREVER;
            if let InputChange::Turn(turn) = &mut entry.change {
                turn.kind = TurnKind::Found;
            }
        }
    }

    /// Starts afresh, as if all that is held had been found just now.
    pub(crate) fn restart(&mut self) {
        self.come_to_rest();
        self.begin_frame();
        if self.is_empty() {
            return;
        }
        for entry in &mut self.entries {
            entry.age = Flicks::ZERO;
            if let InputChange::Action(_, change) = &mut entry.change {
                *change = ActionChange::Found;
            }
        }
    }

    fn latest_turn(&self) -> Option<usize> {
        self.entries
            .iter()
            .rposition(|entry| entry.turn().is_some())
    }

    /// Says whether the direction has changed.
    fn turn_to(&mut self, levels: SideLevels, kind: TurnKind, cause: Cause) -> bool {
        let has_turned = self
            .directions
            .as_ref()
            .is_some_and(|setup| self.compass.read(levels, setup));
        if has_turned {
            let turn = Turn::new(self.compass.digit(), kind);
            self.push(InputChange::Turn(turn), cause);
        }
        has_turned
    }

    fn push(&mut self, change: InputChange, cause: Cause) {
        self.entries.push(HistoryEntry {
            change,
            age: Flicks::ZERO,
            cause,
            serial: self.next_serial,
            frame: self.frame,
            is_unordered: self.is_frame_unordered,
        });
        self.next_serial += 1;
    }
}
