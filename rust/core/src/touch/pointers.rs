//! Which fingers are down, and which mouse events only repeat what a finger does.
//!
//! A finger can show up as a mouse in three ways. Godot emulates one, and marks those events. A
//! browser moves the real mouse with it. Windows, when Godot's emulation is off, also presses the
//! real left button.
//!
//! Since Godot 4.8, a long press sends a resting finger again: iOS as a second press, and Android as a
//! cancel and a press.

use super::{Finger, Phase, Pointer};
use crate::action::EventStamp;
use glam::Vec2;

/// More than any screen reports at once. Past it, the oldest finger's release was surely lost.
pub(super) const MOST_FINGERS: usize = 32;

/// A tap wobbles by no more than this.
pub(super) const TAP_DISTANCE: f32 = 16.0;

/// A click or a second press this many pixels from a finger, or fewer, is that finger.
const SAME_PLACE: f32 = 4.0;

/// iOS reports a cancelled touch as an ordinary release at this pixel.
const IOS_CANCEL: Vec2 = Vec2::NEG_ONE;

/// What a touch or mouse event says, apart from its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerReport {
    /// A finger or the left button did something.
    Real(Finger, Phase),
    /// The system took a finger or the left button away.
    Cancel(Finger),
    /// The mouse moved. The value is whether the event has the left button down.
    Motion(bool),
    /// The engine pressed (true) or released the left button for a finger.
    EmulatedClick(bool),
    /// The engine moved the mouse for a finger.
    EmulatedMotion,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum LeftButton {
    #[default]
    Up,
    /// The player holds it, with the mouse at this position.
    Down(Vec2),
    /// A motion says that it is down, but its press was not seen.
    Assumed,
    /// Windows holds it for a finger.
    HeldForFinger,
}

#[derive(Clone, Copy, Debug)]
struct DownFinger {
    finger: Finger,
    origin: Vec2,
    position: Vec2,
}

impl DownFinger {
    /// Windows may hold a click back until the finger has moved on, and then clicks at its origin. Android
    /// repeats a press there too.
    fn is_at(self, click: Vec2) -> bool {
        click
            .distance(self.origin)
            .min(click.distance(self.position))
            <= SAME_PLACE
    }
}

/// What a report means, once copies of a finger are taken out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointerChange {
    /// What a finger did. The left button counts as a finger.
    pub finger: Option<(Finger, Phase)>,
    /// Whether it counts as mouse motion.
    pub is_motion: bool,
    /// The finger that is no longer down.
    pub lifted: Option<Finger>,
    /// See [`Pointer::is_cancelled`]. It is also set for the emulated click of such a finger.
    pub is_cancelled: bool,
    /// See [`Pointer::replaces_mouse`].
    pub replaces_mouse: bool,
    /// See [`Pointer::is_repeat`]. It is also set for the emulated click of such a finger.
    pub is_repeat: bool,
    /// Whether it shows that the fingers which were cancelled before it have gone for good.
    pub ends_cancels: bool,
}

impl PointerChange {
    /// Whether it cancels a finger that a repeated press may bring back.
    pub fn may_return(self) -> bool {
        self.is_cancelled && matches!(self.lifted, Some(Finger::Index(_)))
    }

    /// The finger's event, if there was one.
    pub fn pointer(self, position: Vec2) -> Option<Pointer> {
        self.finger.map(|(finger, phase)| Pointer {
            finger,
            phase,
            position,
            is_cancelled: self.is_cancelled,
            replaces_mouse: self.replaces_mouse,
            is_repeat: self.is_repeat,
        })
    }
}

/// The state of the fingers and the left button.
#[derive(Clone, Debug, Default)]
pub struct Pointers {
    fingers: Vec<DownFinger>,
    /// The finger of the last tap, and when it lifted. Windows may click for a tap only after that.
    last_lifted: Option<(DownFinger, EventStamp)>,
    /// The fingers that may yet be pressed again, each with the frame of its cancel.
    cancelled: Vec<(DownFinger, u64)>,
    left: LeftButton,
    is_left_emulated: bool,
}

impl Pointers {
    /// Takes in an event's report and position.
    pub fn read(
        &mut self,
        report: PointerReport,
        position: Vec2,
        when: EventStamp,
    ) -> PointerChange {
        if let PointerReport::Real(finger @ Finger::Index(_), Phase::Down) = report
            && self.repeat(finger, position, when)
        {
            return PointerChange {
                finger: Some((finger, Phase::Down)),
                is_repeat: true,
                ..PointerChange::default()
            };
        }
        let before = match report {
            PointerReport::Real(finger, _) | PointerReport::Cancel(finger) => self.find(finger),
            _ => None,
        };
        let mut change = match report {
            PointerReport::EmulatedClick(is_down) => {
                self.is_left_emulated = is_down;
                PointerChange {
                    is_cancelled: !is_down && position == IOS_CANCEL,
                    is_repeat: is_down && self.cancelled_at(position, when).is_some(),
                    ..PointerChange::default()
                }
            }
            PointerReport::EmulatedMotion => PointerChange {
                is_motion: true,
                ..PointerChange::default()
            },
            PointerReport::Motion(has_left) => self.move_mouse(has_left, position),
            PointerReport::Real(Finger::Mouse, phase) => self.click(phase, position, when),
            PointerReport::Cancel(Finger::Mouse) => self.click(Phase::Up, position, when),
            PointerReport::Real(finger, phase) => self.touch(finger, phase, position, when),
            PointerReport::Cancel(finger) => self.touch(finger, Phase::Up, position, when),
        };
        change.is_cancelled |= matches!(report, PointerReport::Cancel(_));
        if let Some((finger, Phase::Up)) = change.finger {
            change.lifted = Some(finger);
        }
        if change.may_return() {
            self.cancelled.extend(before.map(|down| (down, when.frame)));
        } else if !change.is_repeat && report != PointerReport::EmulatedClick(false) {
            // An emulated release says nothing yet: the event of its finger follows.
            change.ends_cancels = true;
            self.end_cancels();
        }
        change
    }

    /// From now on, a press of a finger that was cancelled is a new touch.
    pub fn end_cancels(&mut self) {
        self.cancelled.clear();
    }

    /// Whether a finger or the left button is down.
    pub fn is_any_down(&self) -> bool {
        matches!(self.left, LeftButton::Down(_) | LeftButton::Assumed) || !self.fingers.is_empty()
    }

    /// Whether the engine holds the left button for a finger, and the player does not.
    pub fn is_left_emulated(&self) -> bool {
        self.is_left_emulated && !matches!(self.left, LeftButton::Down(_))
    }

    fn find(&self, finger: Finger) -> Option<DownFinger> {
        self.fingers
            .iter()
            .find(|down| down.finger == finger)
            .copied()
    }

    /// The index in `cancelled` of a finger that was cancelled at `position` in this frame.
    fn cancelled_at(&self, position: Vec2, when: EventStamp) -> Option<usize> {
        self.cancelled
            .iter()
            .position(|(down, frame)| *frame == when.frame && down.is_at(position))
    }

    /// Takes in a press if it only repeats `finger`, and says whether it does.
    fn repeat(&mut self, finger: Finger, position: Vec2, when: EventStamp) -> bool {
        if let Some(down) = self.find(finger) {
            return down.position.distance(position) <= SAME_PLACE;
        }
        let index = self.cancelled_at(position, when);
        let Some(index) = index.filter(|index| self.cancelled[*index].0.finger == finger) else {
            return false;
        };
        self.fingers.insert(0, self.cancelled.remove(index).0);
        self.last_lifted = None;
        true
    }

    fn move_mouse(&mut self, has_left: bool, position: Vec2) -> PointerChange {
        let is_pressed = matches!(self.left, LeftButton::Down(_) | LeftButton::HeldForFinger);
        // A browser moves the real mouse with a finger.
        if !is_pressed && !self.fingers.is_empty() {
            return PointerChange::default();
        }
        let (left, phase) = match (self.left, has_left) {
            (LeftButton::Down(_), true) => (LeftButton::Down(position), Some(Phase::Move)),
            (LeftButton::Assumed, true) => (LeftButton::Assumed, Some(Phase::Move)),
            (LeftButton::Up, true) if !self.is_left_emulated => {
                (LeftButton::Assumed, Some(Phase::Move))
            }
            (left, true) => (left, None),
            // The button's release was lost.
            (LeftButton::Down(_) | LeftButton::Assumed, false) => (LeftButton::Up, Some(Phase::Up)),
            (_, false) => (LeftButton::Up, None),
        };
        self.left = left;
        PointerChange {
            finger: phase.map(|phase| (Finger::Mouse, phase)),
            is_motion: true,
            ..PointerChange::default()
        }
    }

    fn click(&mut self, phase: Phase, position: Vec2, when: EventStamp) -> PointerChange {
        let just_lifted = self
            .last_lifted
            .take()
            .filter(|(_, lifted)| when.follows(*lifted));
        let mut fingers = self
            .fingers
            .iter()
            .copied()
            .chain(just_lifted.map(|(last, _)| last));
        let is_finger = match phase {
            Phase::Up => self.left == LeftButton::HeldForFinger,
            _ => fingers.any(|finger| finger.is_at(position)),
        };
        self.left = match (phase, is_finger) {
            (Phase::Up, _) => LeftButton::Up,
            (_, true) => LeftButton::HeldForFinger,
            (_, false) => LeftButton::Down(position),
        };
        PointerChange {
            finger: (!is_finger).then_some((Finger::Mouse, phase)),
            ..PointerChange::default()
        }
    }

    fn touch(
        &mut self,
        finger: Finger,
        phase: Phase,
        position: Vec2,
        when: EventStamp,
    ) -> PointerChange {
        let mut change = PointerChange {
            finger: Some((finger, phase)),
            ..PointerChange::default()
        };
        let known = self.fingers.iter().position(|down| down.finger == finger);
        let known = known.map(|index| self.fingers.remove(index));
        if finger == Finger::All {
            self.fingers.clear();
            self.left = LeftButton::Up;
        } else if phase == Phase::Up {
            // A tap that Windows has already clicked for gets no second click.
            let awaits_click = |down: &DownFinger| {
                self.left != LeftButton::HeldForFinger
                    && down.origin.distance(position) <= TAP_DISTANCE
            };
            self.last_lifted = known.filter(awaits_click).map(|known| (known, when));
            change.is_cancelled = position == IOS_CANCEL;
        } else {
            let known = known.filter(|_| phase == Phase::Move);
            let down = DownFinger {
                finger,
                origin: known.map_or(position, |known| known.origin),
                position,
            };
            self.fingers.insert(0, down);
            self.fingers.truncate(MOST_FINGERS);
            match self.left {
                LeftButton::Assumed => {
                    self.left = LeftButton::Up;
                    change.lifted = Some(Finger::Mouse);
                }
                LeftButton::Down(mouse) if phase == Phase::Down && down.is_at(mouse) => {
                    self.left = LeftButton::HeldForFinger;
                    change.replaces_mouse = true;
                }
                _ => {}
            }
        }
        change
    }
}

#[cfg(test)]
mod tests;
