//! What one step asks of the player's hands.

use super::Digit;

/// A set of a sequence's actions: bit `i` stands for [`Sequence::actions`](super::Sequence::actions)`[i]`.
pub type ActionSet = u32;

/// A set of a sequence's steps.
pub(super) type StepSet = u32;

/// The indices of a set's members.
pub fn members(mut set: ActionSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(index)
    })
}

/// Some actions and at most one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Parts {
    pub actions: ActionSet,
    pub digit: Option<Digit>,
}

impl Parts {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Step {
    /// `fire`, `6`
    pub plain: Parts,
    /// `[fire]`, `[4]`
    pub charged: Parts,
    /// `]fire[`
    pub released: ActionSet,
}

impl Step {
    /// The actions that are down when it happens.
    pub fn down(&self) -> ActionSet {
        self.plain.actions | self.charged.actions
    }

    pub fn actions(&self) -> ActionSet {
        self.down() | self.released
    }

    pub fn digit(&self) -> Option<Digit> {
        self.plain.digit.or(self.charged.digit)
    }

    pub fn is_charge(&self) -> bool {
        !self.charged.is_empty()
    }

    /// Whether it is a charge and nothing else.
    pub fn is_only_charge(&self) -> bool {
        self.plain.is_empty() && self.released == 0
    }

    /// Whether `direction` is one that the step names.
    pub fn names(&self, direction: Digit) -> bool {
        self.plain.digit == Some(direction)
            || self.charged.digit.is_some_and(|own| direction.charges(own))
    }

    pub fn holds_plain(&self, held: ActionSet, direction: Digit) -> bool {
        self.plain.actions & !held == 0 && self.plain.digit.is_none_or(|own| own == direction)
    }

    pub fn holds_charge(&self, held: ActionSet, direction: Digit) -> bool {
        self.charged.actions & !held == 0
            && self.charged.digit.is_none_or(|own| direction.charges(own))
    }
}

/// Whether the player may rest in the first of `steps` for as long as they like.
pub(super) fn may_rest(steps: &[Step]) -> bool {
    let [first, later @ ..] = steps else {
        return false;
    };
    let Some(second) = later
        .first()
        .filter(|_| !first.is_charge() && first.released == 0)
    else {
        return false;
    };
    let Parts { actions, digit } = first.plain;
    let is_left_for_good = actions == 0 && later.iter().all(|step| step.digit() != digit);
    let is_added_to = actions & !second.down() == 0
        && (digit.is_none() || digit == second.digit())
        && (second.actions(), second.digit()) != (actions, digit);
    is_left_for_good || is_added_to
}
