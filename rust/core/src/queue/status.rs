//! What a move needs. A queue keeps these side by side, and so need not look at the moves that need nothing.

use crate::combo::Matcher;
use crate::moves::Move;

/// What a move needs, or any of several.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status(u8);

impl Status {
    /// It counts as busy, so that its queue goes on counting steps.
    pub(super) const DOZING: Self = Self(32 | 1);

    #[inline]
    pub(super) fn of(one: &Move) -> Self {
        let flags = [
            one.is_busy(),
            one.is_unsettled(),
            one.buffer.is_armed(),
            one.has_reports(),
            one.matcher().is_some_and(Matcher::has_joinable_press),
        ];
        Self(
            flags
                .iter()
                .rfold(0, |all, flag| all << 1 | u8::from(*flag)),
        )
    }

    #[inline]
    pub(crate) fn any(statuses: impl Iterator<Item = Self>) -> Self {
        Self(statuses.fold(0, |all, one| all | one.0))
    }

    /// See [`Move::is_busy`].
    pub fn is_busy(self) -> bool {
        self.0 & 1 != 0
    }

    /// See [`Move::is_unsettled`].
    pub fn is_unsettled(self) -> bool {
        self.0 & 2 != 0
    }

    /// Whether a press waits.
    pub fn is_armed(self) -> bool {
        self.0 & 4 != 0
    }

    /// See [`Move::has_reports`].
    pub fn has_reports(self) -> bool {
        self.0 & 8 != 0
    }

    pub(crate) fn is_dozing(self) -> bool {
        self.0 & 32 != 0
    }

    pub(super) fn may_have_open_chord(self) -> bool {
        self.0 & 16 != 0
    }
}
