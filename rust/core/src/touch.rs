//! The rules of `TouchFollow`.
//!
//! [`Pointers`] turns touch and mouse events into [`Pointer`]s, and [`Arrivals`] holds one back
//! until it is known whether the UI takes it. A [`TouchTracker`] then picks the finger to follow,
//! and [`Steering`] moves the target.

mod arrivals;
mod bounds;
mod distance;
mod finger;
mod pointers;
mod steering;

use crate::input::Lift;
pub use arrivals::{Arrival, Arrivals};
pub use bounds::Bounds;
pub use distance::DistanceTracker;
pub use finger::FingerTracker;
use glam::Vec2;
pub use pointers::{PointerChange, PointerReport, Pointers};
pub use steering::{Collision, Steering, World};

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It went down.
    Down,
    /// It moved.
    Move,
    /// It lifted, or the system took it away.
    Up,
}

/// The finger that an event belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finger {
    /// A finger, by the index that the system gave it.
    Index(i32),
    /// The mouse's left button.
    Mouse,
    /// Every finger: some systems cancel without naming one.
    All,
}

/// One touch event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// The finger that did it.
    pub finger: Finger,
    /// What happened.
    pub phase: Phase,
    /// Where, in viewport units.
    pub position: Vec2,
    /// Whether the system ended the touch, and not the player.
    pub is_cancelled: bool,
    /// Whether this press shows that the mouse, which went down just before, was this finger.
    pub replaces_mouse: bool,
    /// Whether this press only repeats a finger that is down, or was cancelled just now.
    pub is_repeat: bool,
}

impl Pointer {
    /// An ordinary press, drag or release.
    pub fn new(finger: Finger, phase: Phase, position: Vec2) -> Self {
        Self {
            finger,
            phase,
            position,
            is_cancelled: false,
            replaces_mouse: false,
            is_repeat: false,
        }
    }
}

/// Why an event was not followed. The values are public: scripts see them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It was outside the area, or its finger went down there.
    Margin = 0,
    /// Its finger went down on the UI.
    Ui = 1,
    /// Another finger is followed.
    Waiting = 2,
    /// It was too far from the last accepted event.
    Distance = 3,
    /// The owner released its finger.
    Released = 4,
}

/// What became of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It steers the target. The value is how far the finger moved inside the area.
    Followed(Vec2),
    /// It is not followed, for this reason.
    Ignored(Reason),
    /// It was a release.
    Lifted,
}

/// The touch that is followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Counts the tracker's touches, so a new number means a new touch.
    pub serial: u64,
    /// Where it is, inside the area.
    pub position: Vec2,
    /// Where its finger went down, or was first seen.
    pub origin: Vec2,
    /// Where its finger really is, which may be outside the area.
    pub unclamped: Vec2,
}

/// How strongly a tracker wants a finger. Of the exclusive trackers on one screen, the one with
/// the greatest claim gets it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Claim {
    /// The tracker would leave its silent finger for this one.
    Takeover,
    /// The tracker has no finger yet.
    Free,
    /// The tracker followed this finger until it fell silent and another took over.
    Return,
    /// The tracker follows this finger. By distance, the nearer tracker has the higher number.
    Followed(f32),
}

/// The rectangle in which fingers count, edges included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Area {
    /// No limit.
    pub const EVERYWHERE: Self = Self {
        min: Vec2::NEG_INFINITY,
        max: Vec2::INFINITY,
    };

    /// Without `margin` along each edge.
    pub fn inset(self, margin: f32) -> Self {
        Self {
            min: self.min + margin,
            max: self.max - margin,
        }
    }

    /// The part that is also in `other`.
    pub fn within(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// The point inside that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        // Not `Vec2::clamp`, which may panic when margins leave no area.
        point.max(self.min).min(self.max)
    }
}

/// The settings under which an event is judged.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Where fingers count.
    pub area: Area,
    /// Seconds that the followed finger must send no event before another may take over; 0 is never.
    pub buffer_time: f64,
    /// The window's size in pixels. When it changes, the fingers' coordinates jump.
    pub window_size: Vec2,
    /// How near an event must be, when tracking by distance.
    pub accepted_distance: f32,
    /// Whether another tracker has a greater [`Claim`] to the event's finger.
    pub is_taken: bool,
}

/// A rule that picks one touch out of many.
pub trait TouchTracker {
    /// Whether `pointer` can only be judged once it is known if the UI takes it.
    fn waits_for_ui(&self, pointer: Pointer) -> bool;

    /// The tracker's claim to the finger of `pointer`, or `None` if it would not follow it.
    fn claim(&self, pointer: Pointer, rules: &Rules) -> Option<Claim>;

    /// Judges an event.
    fn handle(&mut self, pointer: Pointer, on_ui: bool, rules: &Rules) -> Verdict;

    /// Lets `delta` seconds pass.
    fn advance(&mut self, delta: f64, buffer_time: f64);

    /// Ends the touch, and ignores its finger until it lifts.
    fn release(&mut self);

    /// Ends the touch because events will be missed. A finger that stays down is picked up again.
    fn interrupt(&mut self);

    /// Takes in a lifted finger whose release has not reached [`Self::handle`].
    fn lose(&mut self, lift: Lift);

    /// The followed touch.
    fn touch(&self) -> Option<Touch>;
}

#[cfg(test)]
mod sharing_tests;
#[cfg(test)]
mod tests;
