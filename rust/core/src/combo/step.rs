//! What one step of a combo asks of the player.

use crate::cause::ActionName;
use crate::direction::{Digit, DigitSet};

/// One way to make a step. `"6+light|heavy"` has two: `6+light` and `6+heavy`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StepChoice {
    /// `6`, `7|8|9`
    pub digits: Option<DigitSet>,
    /// `360`, whose `digits` are all eight directions
    pub is_circle: bool,
    /// `[4]`, with the diagonals that keep that charge
    pub charged_digits: Option<DigitSet>,
    /// `fire`
    pub pressed: Vec<ActionName>,
    /// `[fire]`
    pub charged: Vec<ActionName>,
    /// `]fire[`
    pub released: Vec<ActionName>,
}

impl StepChoice {
    /// The actions that are down when the step happens.
    pub fn held_actions(&self) -> impl Iterator<Item = &ActionName> {
        self.pressed.iter().chain(&self.charged)
    }

    pub fn actions(&self) -> impl Iterator<Item = &ActionName> {
        self.held_actions().chain(&self.released)
    }

    pub fn has_actions(&self) -> bool {
        self.actions().next().is_some()
    }

    /// Whether a press of `action` is all that it needs of the buttons.
    pub fn is_press_of(&self, action: &ActionName) -> bool {
        self.actions().count() == 1 && self.pressed.contains(action)
    }

    pub fn any_digits(&self) -> Option<DigitSet> {
        self.digits.or(self.charged_digits)
    }

    pub fn is_charge(&self) -> bool {
        self.charged_digits.is_some() || !self.charged.is_empty()
    }

    /// Whether it is a charge and nothing else.
    pub fn is_only_charge(&self) -> bool {
        self.digits.is_none() && self.pressed.is_empty() && self.released.is_empty()
    }
}

/// A step, for one facing of the character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ComboStep {
    pub choices: Vec<StepChoice>,
    /// All the directions that its text names.
    pub written_digits: DigitSet,
    /// Whether it has digits, or names the action of a direction.
    pub has_direction: bool,
    /// Its actions that are no directions.
    pub buttons: Vec<ActionName>,
    /// How it is written, and the index of the entry of `steps` that has it, as `"236"` has three steps.
    pub text: String,
    pub source: usize,
}

impl ComboStep {
    pub fn actions(&self) -> impl Iterator<Item = &ActionName> {
        self.choices.iter().flat_map(StepChoice::actions)
    }

    pub fn has_digits(&self) -> bool {
        self.written_digits != DigitSet::default()
    }

    pub fn is_neutral(&self) -> bool {
        self.written_digits == DigitSet::NEUTRAL
    }

    pub fn is_circle(&self) -> bool {
        self.choices.iter().any(|choice| choice.is_circle)
    }

    pub fn has_charge(&self) -> bool {
        self.choices.iter().any(StepChoice::is_charge)
    }

    /// Whether `digit` belongs to the step. Keys cannot reach a diagonal without one of its two sides.
    pub fn tolerates(&self, digit: Digit) -> bool {
        let mut charges = self
            .choices
            .iter()
            .filter_map(|choice| choice.charged_digits);
        self.written_digits
            .iter()
            .any(|written| written.includes(digit))
            || charges.any(|digits| digits.contains(digit))
    }
}

/// Whether the player may hold `first`, a choice of the first of `steps`, for as long as they like.
pub(super) fn may_rest_in(first: &StepChoice, steps: &[ComboStep]) -> bool {
    let Some(second) = steps.get(1) else {
        return false;
    };
    if first.is_charge() || first.is_circle || !first.released.is_empty() {
        return false;
    }
    let adds_to_first = |next: &StepChoice| {
        let is_kept = |action| next.held_actions().any(|kept| kept == action);
        first.pressed.iter().all(is_kept)
            && (first.digits.is_none() || first.digits == next.digits)
            && (next.actions().count(), next.any_digits()) != (first.pressed.len(), first.digits)
    };
    // A long walk is not the first half of a dash.
    let is_double_tap = |digits: DigitSet| {
        let next = steps[1..].iter().find(|step| !step.is_neutral());
        next.is_some_and(|next| next.written_digits.intersects(digits))
    };
    (first.pressed.is_empty() && !first.digits.is_some_and(is_double_tap))
        || second.choices.iter().any(adds_to_first)
}
