use super::{Phase, Pointer, Reason, Rules, Touch, Tracker, Verdict};
use crate::input::Lift;
use crate::window::Window;
use glam::Vec2;

/// Follows events that are near the last accepted one, whichever finger they name.
#[derive(Debug, Default)]
pub struct DistanceTracker {
    remembered: Option<Touch>,
    /// Where the finger is that the owner released.
    released: Option<Vec2>,
    memory: Window,
    touches: u64,
}

impl Tracker for DistanceTracker {
    fn waits_for_ui(&self, _pointer: Pointer) -> bool {
        true
    }

    fn handle(&mut self, pointer: Pointer, on_ui: bool, rules: &Rules) -> Verdict {
        let Pointer {
            phase, position, ..
        } = pointer;
        let is_near = |other: Vec2| other.distance(position) < rules.accepted_distance;
        let is_released = self.released.is_some_and(is_near);
        if is_released {
            self.released = (phase == Phase::Move).then_some(position);
        }
        let objection = if on_ui {
            Some(Reason::Ui)
        } else if !rules.area.contains(position) {
            Some(Reason::Margin)
        } else if is_released && phase != Phase::Down {
            Some(Reason::Released)
        } else if self.remembered.is_some_and(|last| !is_near(last.position)) {
            Some(Reason::Distance)
        } else {
            None
        };
        if phase == Phase::Up {
            self.remembered.take_if(|_| objection.is_none());
            return Verdict::Lifted;
        }
        if let Some(reason) = objection {
            return Verdict::Ignored(reason);
        }
        self.memory.open(rules.patience);
        let touch = self.remembered.get_or_insert_with(|| {
            self.touches += 1;
            Touch {
                serial: self.touches,
                position,
            }
        });
        let motion = position - std::mem::replace(&mut touch.position, position);
        // A press is a finger arriving, not one moving.
        Verdict::Followed(if phase == Phase::Move {
            motion
        } else {
            Vec2::ZERO
        })
    }

    fn advance(&mut self, delta: f64, patience: f64) {
        self.memory.advance(delta);
        if patience > 0.0 && !self.memory.is_open() {
            self.remembered = None;
        }
    }

    fn release(&mut self) {
        if let Some(touch) = self.remembered.take() {
            self.released = Some(touch.position);
        }
    }

    fn interrupt(&mut self) {
        self.remembered = None;
    }

    fn lose(&mut self, lift: Lift) {
        // Until then, the event may yet come and be judged by its place.
        if lift.is_over && lift.was_last {
            (self.remembered, self.released) = (None, None);
        }
    }

    fn touch(&self) -> Option<Touch> {
        self.remembered
    }
}
