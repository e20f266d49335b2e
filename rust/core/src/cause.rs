//! Which act of the player armed a move, so that the moves of one press can be told from those of two.

use crate::action::Edge;
use crate::bytes::{FNV32_START, fnv32};
use std::sync::Arc;

/// The name of an action in the Input Map.
pub type ActionName = Arc<str>;

/// Identifies one press, release, turn or end of a hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    /// Counts a queue's events, ticks and time steps. It is higher for what came later.
    pub moment: u64,
    /// Tells apart the edges of one moment, as a tick has several.
    pub edge: u32,
}

impl Cause {
    /// The first or only edge of a moment.
    pub fn at(moment: u64) -> Self {
        Self { moment, edge: 0 }
    }

    /// The press or release of an action in a tick.
    pub fn in_tick(moment: u64, action: &str, edge: Edge) -> Self {
        let edge = fnv32(FNV32_START, action.bytes()) << 1 | u32::from(edge == Edge::Release);
        Self { moment, edge }
    }
}

/// The input with which the player asked for a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveRequest {
    /// What completed the move.
    pub cause: Cause,
    /// The latest press of the move's last step: for a tap, the one that began it. A move without a
    /// button has its `cause` here.
    pub press: Cause,
    /// The other presses of the last step.
    pub chord: Vec<Cause>,
    /// Whether the other moves of these presses are alternatives to this one, even if something else
    /// completed them. That is so for a combo or a tap, but a jab and a later charge are two moves.
    pub claims_presses: bool,
    /// Whether its presses came together, so that none of them is a modifier that other chords may share.
    pub is_tight: bool,
    /// Whether it came of holding a control on. It is dropped as soon as that is let go.
    pub is_repeat: bool,
    /// For the recognizer's own use, such as which of several buttons was pressed.
    pub detail: u32,
}

impl MoveRequest {
    /// A move that began with `press` and was completed by `cause`, which may be the same.
    pub fn new(press: Cause, cause: Cause) -> Self {
        Self {
            cause,
            press,
            ..Self::default()
        }
    }

    /// Every press of the last step.
    pub fn presses(&self) -> impl Iterator<Item = Cause> {
        self.chord.iter().copied().chain([self.press])
    }

    /// Whether this move stands for the input of the `other`, so that only one of them may come out.
    pub fn covers(&self, other: &Self) -> bool {
        self.cause == other.cause
            || (self.claims_presses && self.presses().any(|press| press == other.press))
            || (self.is_tight && other.is_tight && self.shares_press(other))
    }

    /// Whether any press is part of both moves.
    fn shares_press(&self, other: &Self) -> bool {
        self.presses()
            .any(|press| other.presses().any(|theirs| theirs == press))
    }

    /// Whether either move covers the other.
    pub fn competes_with(&self, other: &Self) -> bool {
        self.covers(other) || other.covers(self)
    }
}
