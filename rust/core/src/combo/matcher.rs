//! Following the player's hands through a sequence.

mod attempts;
mod stages;
mod state;
mod ticks;

pub use ticks::Batch;

use super::chord::Presses;
use super::direction::{Aim, Digit, Levels, Socd};
use super::notation::{Facing, Sequence};
use super::step::{ActionSet, members};
use crate::cause::{Cause, Origin};
use glam::Vec4;
use stages::{Stage, Stages};

/// A combo's settings, other than its steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The most seconds between two steps.
    pub step_time: f64,
    /// Seconds that a charge takes.
    pub charge_time: f64,
    /// The most seconds between the presses of one step, or 0 for any.
    pub chord_time: f64,
    /// What opposite directions mean.
    pub socd: Socd,
    /// Whether left and right are swapped.
    pub mirrored: bool,
    /// How far a stick must be tilted to point anywhere.
    pub deadzone: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            step_time: 0.25,
            charge_time: 0.8,
            chord_time: 0.0,
            socd: Socd::Neutral,
            mirrored: false,
            deadzone: 0.2,
        }
    }
}

/// What one event did to a sequence's actions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// The actions that it pressed.
    pub pressed: ActionSet,
    /// Those that it released.
    pub released: ActionSet,
    /// The directions' strengths after it.
    pub levels: Levels,
    /// Whether it came from an axis.
    pub is_axis: bool,
    /// The same for all events that arrive together.
    pub frame: u64,
    /// Which event it is.
    pub cause: Cause,
}

/// What became of an attempt.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// The step at this index happened, and no attempt is further.
    Reached(usize),
    /// The step at this index did not happen.
    Failed(usize, Failure),
    /// The last step happened.
    Performed(Origin),
}

/// Why a step did not happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// It did not come within `step_time`.
    Late,
    /// The last step's button came before it.
    Skipped,
    /// This direction, as the steps would write it, came in its place.
    Direction(Digit),
    /// Its charge was held for only these seconds.
    ShortCharge(f64),
    /// Its presses were more than `chord_time` apart.
    LooseChord,
}

/// Presses and releases that count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Change {
    pressed: ActionSet,
    released: ActionSet,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Down,
    Lift,
    Stick,
}

/// A change of direction that the next event may still add to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Turn {
    change: Change,
    /// Without one, there is no change.
    motion: Option<Motion>,
    frame: u64,
    /// A bit for each side that has moved.
    sides: u32,
    /// Whether it does anything.
    matters: bool,
    /// Whether it may complete the sequence.
    is_final: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Hands {
    held: ActionSet,
    /// Those of `held` whose press was heard, and has not been used up.
    counted: ActionSet,
    /// Those that were let go after such a press.
    lifted: ActionSet,
    direction: Digit,
}

/// All that a rollback restores.
#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    hands: Hands,
    aim: Aim,
    /// Where that points, with the change that waits.
    pointing: Digit,
    turn: Turn,
    presses: Presses,
    stages: Stages,
}

/// Tracks every attempt at a sequence at once, so that a false start hides nothing.
#[derive(Clone, Debug, Default)]
pub struct Matcher {
    /// They may change at any time.
    pub settings: Settings,
    /// Whether it tells of steps and failures too, and not only of performances.
    pub is_watched: bool,
    sequence: Sequence,
    state: State,
    /// Whether the furthest attempt's failure has been told.
    is_explained: bool,
    progress: Vec<Progress>,
}

impl Matcher {
    /// A matcher with nothing held.
    pub fn new(sequence: Sequence, settings: Settings) -> Self {
        let state = State {
            presses: Presses::new(sequence.actions().len()),
            stages: Stages::new(vec![Stage::default(); sequence.facing(false).steps.len()]),
            ..State::default()
        };
        Self {
            settings,
            sequence,
            state,
            ..Self::default()
        }
    }

    /// What it looks for.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// Whether [`Self::progress`] has anything.
    pub fn has_progress(&self) -> bool {
        !self.progress.is_empty()
    }

    /// Hands over what has happened since the last call.
    pub fn progress(&mut self) -> impl Iterator<Item = Progress> {
        self.progress.drain(..)
    }

    /// The actions that are down.
    pub fn held(&self) -> ActionSet {
        let Turn { change, .. } = &self.state.turn;
        (self.state.hands.held | change.pressed) & !change.released
    }

    /// The strengths of left, right, up and down.
    pub fn levels(&self) -> Levels {
        self.state.aim.levels
    }

    /// Corrects what is held, after events were missed. No step happens by it.
    pub fn follow(&mut self, held: ActionSet, levels: Levels) {
        if (held, levels) == (self.held(), self.levels()) {
            return;
        }
        self.end_turn();
        let kept = self.kept_stages();
        self.aim(levels);
        let direction = self.state.pointing;
        let hands = &mut self.state.hands;
        self.state.presses.forget(hands.held & !held);
        hands.counted &= held;
        hands.lifted &= !held;
        (hands.held, hands.direction) = (held, direction);
        self.drop_unheld();
        // Nobody knows how long ago a charge or a rest was let go.
        for index in members(kept & !self.kept_stages()) {
            self.state.stages.close(index);
        }
    }

    /// Takes in an event. A change of direction waits for the frame's other events, until
    /// [`Self::end_turn`].
    #[inline]
    pub fn hear(&mut self, input: &Input) {
        let (pressed, released, cause) = (input.pressed, input.released & self.held(), input.cause);
        let (before, after) = (Vec4::from(self.levels()), Vec4::from(input.levels));
        let (sides, edges) = (before.cmpne(after).bitmask(), pressed | released);
        if sides == 0 && edges == 0 {
            return;
        }
        if edges & !self.sequence.all_sides() != 0 {
            self.end_turn();
            if sides != 0 {
                self.aim(input.levels);
            }
            return self.apply(Change {
                pressed,
                released,
                cause,
            });
        }
        let tilted = |levels: Vec4| (levels.cmpgt(Vec4::ZERO) & levels.cmplt(Vec4::ONE)).bitmask();
        let is_stick = input.is_axis || (tilted(before) | tilted(after)) & sides != 0;
        let motion = match (is_stick, pressed != 0 || after.cmpgt(before).any()) {
            (true, _) => Motion::Stick,
            (false, true) => Motion::Down,
            (false, false) => Motion::Lift,
        };
        let waiting = &self.state.turn;
        let joins = (waiting.motion, waiting.frame) == (Some(motion), input.frame)
            && waiting.sides & sides == 0
            && (waiting.change.pressed | waiting.change.released) & edges == 0;
        if !joins {
            self.end_turn();
        }
        if sides != 0 {
            self.aim(input.levels);
        }
        let turn = &mut self.state.turn;
        turn.change.pressed |= pressed;
        turn.change.released |= released;
        turn.sides |= sides;
        (turn.change.cause, turn.motion, turn.frame) = (cause, Some(motion), input.frame);
        self.weigh_turn();
    }

    /// Whether the change of direction that waits may complete the sequence.
    #[inline]
    pub fn is_about_to_perform(&self) -> bool {
        self.state.turn.is_final
    }

    /// Takes in the change of direction that waits, as no more can be added to it.
    #[inline]
    pub fn end_turn(&mut self) {
        if self.state.turn.motion.is_some() {
            let turn = std::mem::take(&mut self.state.turn);
            self.apply(turn.change);
        }
    }

    /// Lets `delta` seconds pass. A charge that fills by it does so at the `moment`.
    #[inline]
    pub fn advance(&mut self, delta: f64, moment: u64) {
        self.end_turn();
        self.state.presses.advance(delta);
        self.advance_attempts(delta, moment);
    }

    /// Whether [`Self::advance`] has anything to do.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.state.turn.matters || self.has_joinable_press() || self.is_timed()
    }

    /// Whether a charge is being held.
    pub fn is_charging(&self) -> bool {
        self.state.stages.charging() != 0
    }

    /// Drops every attempt. A direction that is still held may begin a new one.
    pub fn clear(&mut self) {
        let (held, direction) = (self.held(), self.state.pointing);
        self.state.turn = Turn::default();
        self.state.hands = Hands {
            held,
            direction,
            ..Hands::default()
        };
        self.restart();
    }

    /// Whether directions and time can come to nothing before one of its buttons is pressed, or if it
    /// has none, before its [`Self::last_turn`].
    pub fn awaits_last_step(&self) -> bool {
        let facing = self.facing();
        facing.is_motion
            && facing.named & (self.sequence.all_sides() | self.held()) == 0
            && !self.is_watched
            && !self.has_joinable_press()
            && !self.is_about_to_perform()
    }

    /// The direction that it ends in, if it has only directions.
    pub fn last_turn(&self) -> Option<Digit> {
        self.facing().last_turn
    }

    /// Whether [`Self::spend`] may find anything.
    pub fn holds_any(&self) -> bool {
        self.state.hands.held != 0
    }

    /// Says that all was let go, and that every attempt has since run out.
    pub fn come_to_rest(&mut self) {
        self.follow(0, Levels::default());
        self.restart();
    }

    /// Keeps `press` out of any timed chord, as another move has used it. If `wholly`, its hold and
    /// its release count for nothing either. It says whether it had that press.
    #[inline]
    pub fn spend(&mut self, press: Cause, wholly: bool) -> bool {
        let presses = &mut self.state.presses;
        let spent = members(self.state.hands.held).filter(|&action| presses.cause(action) == press);
        let spent = spent.fold(0, |all, action| all | 1 << action);
        if spent != 0 {
            presses.forget(spent);
        }
        if wholly && spent != 0 {
            self.state.hands.counted &= !spent;
            self.drop_unheld();
        }
        spent != 0
    }

    /// Whether [`Self::open_chord`] may have any.
    pub fn has_joinable_press(&self) -> bool {
        self.state.presses.joinable() != 0
    }

    /// The presses that may yet become part of a chord.
    pub fn open_chord(&self) -> impl Iterator<Item = Cause> {
        members(self.in_open_chords()).map(|action| self.state.presses.cause(action))
    }

    fn facing(&self) -> &Facing {
        self.sequence.facing(self.settings.mirrored)
    }

    #[inline]
    fn aim(&mut self, levels: Levels) {
        let Settings { deadzone, socd, .. } = self.settings;
        let state = &mut self.state;
        state.aim.set(levels, deadzone);
        state.pointing = state.aim.digit(state.hands.direction, deadzone, socd);
    }

    #[inline]
    fn weigh_turn(&mut self) {
        let Change {
            pressed, released, ..
        } = self.state.turn.change;
        let is_named = (pressed | released) & self.facing().named != 0;
        self.state.turn.matters = is_named | (self.state.pointing != self.state.hands.direction);
        self.state.turn.is_final = self.may_complete(pressed, released);
    }
}
