//! Which fingers are really down, and which mouse events are only a finger's shadow.

use super::{Finger, Phase};

/// More than any screen reports at once. Past it, the oldest finger's release was surely lost.
pub(super) const MOST_FINGERS: usize = 32;

/// What a touch or mouse event reports, apart from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerReport {
    /// A finger or the left button did something.
    Real(Finger, Phase),
    /// The mouse moved, with or without the left button in its mask.
    Motion(bool),
    /// The engine pressed or released the left button for a finger.
    EmulatedClick(bool),
    /// The engine moved the mouse for a finger.
    EmulatedMotion,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum LeftButton {
    #[default]
    Up,
    Down,
    /// A motion says that it is down, but its press was not seen.
    Assumed,
}

/// What a report counts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointerChange {
    /// What a finger did. The left button is one more.
    pub finger: Option<(Finger, Phase)>,
    /// Whether it moves the mouse.
    pub is_motion: bool,
    /// What is no longer down.
    pub lifted: Option<Finger>,
}

/// The fingers and the left button.
#[derive(Clone, Debug, Default)]
pub struct Pointers {
    fingers: Vec<Finger>,
    left: LeftButton,
    is_left_emulated: bool,
}

impl Pointers {
    /// Takes in a report.
    pub fn read(&mut self, report: PointerReport) -> PointerChange {
        let mut meaning = PointerChange::default();
        match report {
            PointerReport::EmulatedClick(is_down) => self.is_left_emulated = is_down,
            PointerReport::EmulatedMotion => meaning.is_motion = true,
            // A browser moves the real mouse with a finger too.
            PointerReport::Motion(_)
                if self.left != LeftButton::Down && !self.fingers.is_empty() => {}
            PointerReport::Motion(has_left) => {
                meaning.is_motion = true;
                if has_left && self.left == LeftButton::Up && !self.is_left_emulated {
                    self.left = LeftButton::Assumed;
                }
                if self.left != LeftButton::Up {
                    // Without the button, its release was lost.
                    meaning.finger = Some((
                        Finger::Mouse,
                        if has_left { Phase::Move } else { Phase::Up },
                    ));
                }
            }
            PointerReport::Real(finger, phase) => {
                meaning.finger = Some((finger, phase));
                self.fingers.retain(|down| *down != finger);
                if finger == Finger::Mouse {
                    self.left = LeftButton::Down;
                } else if phase != Phase::Up {
                    self.fingers.insert(0, finger);
                    self.fingers.truncate(MOST_FINGERS);
                    meaning.lifted = (self.left == LeftButton::Assumed).then_some(Finger::Mouse);
                }
            }
        }
        if let Some((finger, Phase::Up)) = meaning.finger {
            meaning.lifted = Some(finger);
        }
        if matches!(meaning.lifted, Some(Finger::Mouse | Finger::All)) {
            self.left = LeftButton::Up;
        }
        if meaning.lifted == Some(Finger::All) {
            self.fingers.clear();
        }
        meaning
    }

    /// Whether a finger or the left button is down.
    pub fn is_any_down(&self) -> bool {
        self.left != LeftButton::Up || !self.fingers.is_empty()
    }

    /// Whether the engine holds the left button for a finger, and the player does not.
    pub fn is_left_emulated(&self) -> bool {
        self.is_left_emulated && self.left != LeftButton::Down
    }
}

#[cfg(test)]
mod tests {
    use super::PointerReport::{EmulatedClick, EmulatedMotion, Motion, Real};
    use super::*;

    const THUMB: Finger = Finger::Index(0);

    fn last(reports: &[PointerReport]) -> PointerChange {
        let mut pointers = Pointers::default();
        let meanings = reports.iter().map(|report| pointers.read(*report));
        meanings.fold(PointerChange::default(), |_, meaning| meaning)
    }

    #[test]
    fn motion_under_a_finger_is_its_shadow_unless_the_button_is_really_down() {
        let touch = [EmulatedClick(true), Real(THUMB, Phase::Down)];
        let after = |rest: &[PointerReport]| last(&[&touch, rest].concat());
        assert_eq!(after(&[Motion(true)]), PointerChange::default());
        assert_eq!(after(&[Motion(false)]), PointerChange::default());
        assert!(after(&[EmulatedMotion]).is_motion);
        assert!(after(&[Real(THUMB, Phase::Up), Motion(false)]).is_motion);
        let dragged = after(&[Real(Finger::Mouse, Phase::Down), Motion(true)]);
        assert_eq!(dragged.finger, Some((Finger::Mouse, Phase::Move)));
    }

    #[test]
    fn a_button_that_a_cancel_left_down_in_the_engine_is_no_finger() {
        let cancel = Real(Finger::All, Phase::Up);
        let moved = last(&[
            EmulatedClick(true),
            Real(THUMB, Phase::Down),
            cancel,
            Motion(true),
        ]);
        assert_eq!((moved.finger, moved.is_motion), (None, true));
    }

    #[test]
    fn a_mouse_that_was_only_assumed_down_lifts_when_its_finger_shows() {
        assert_eq!(
            last(&[Motion(true)]).finger,
            Some((Finger::Mouse, Phase::Move))
        );
        assert_eq!(
            last(&[Motion(true), Real(THUMB, Phase::Move)]).lifted,
            Some(Finger::Mouse)
        );
        assert_eq!(
            last(&[Motion(true), Motion(false)]).lifted,
            Some(Finger::Mouse)
        );
    }
}
