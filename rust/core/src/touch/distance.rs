//! Tracking by distance: follow whatever happens near the last accepted event.

use super::{Claim, Phase, Pointer, Reason, Rules, Touch, TouchTracker, Verdict};
use crate::input::Lift;
use crate::window::Window;
use glam::Vec2;

/// Follows events that are near the last accepted one, whichever finger they name.
#[derive(Debug, Default)]
pub struct DistanceTracker {
    /// The touch, as of the last accepted event.
    remembered: Option<Touch>,
    /// The window's size at that event.
    window_size: Vec2,
    /// Where the finger is that the owner released.
    released: Option<Vec2>,
    /// Open until `buffer_time` has passed without an accepted event.
    memory: Window,
    touches: u64,
}

impl TouchTracker for DistanceTracker {
    fn waits_for_ui(&self, _pointer: Pointer) -> bool {
        true
    }

    fn claim(&self, pointer: Pointer, rules: &Rules) -> Option<Claim> {
        let gap = |other: Vec2| other.distance(pointer.position);
        let is_near = |other| gap(other) < rules.accepted_distance;
        let is_released = self.released.is_some_and(is_near) && pointer.phase != Phase::Down;
        match self.remembered {
            _ if is_released || !rules.area.contains(pointer.position) => None,
            Some(last) => is_near(last.position).then(|| Claim::Followed(-gap(last.position))),
            None => Some(Claim::Free),
        }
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
        } else if rules.is_taken {
            Some(Reason::Waiting)
        } else {
            None
        };
        if phase == Phase::Up {
            self.remembered.take_if(|_| objection.is_none());
            return Verdict::Lifted;
        }
        if let Some(reason) = objection {
            if let Some(touch) = &mut self.remembered
                && matches!((phase, reason), (Phase::Move, Reason::Margin | Reason::Ui))
                && is_near(touch.unclamped)
            {
                touch.unclamped = position;
            }
            return Verdict::Ignored(reason);
        }
        self.memory.open(rules.buffer_time);
        let touch = self.remembered.get_or_insert_with(|| {
            self.touches += 1;
            Touch {
                serial: self.touches,
                position,
                origin: position,
                unclamped: position,
            }
        });
        touch.unclamped = position;
        let motion = position - std::mem::replace(&mut touch.position, position);
        let is_resized =
            std::mem::replace(&mut self.window_size, rules.window_size) != rules.window_size;
        // A press is a finger arriving, not one moving.
        if phase == Phase::Down {
            touch.origin = position;
            return Verdict::Followed(Vec2::ZERO);
        }
        // A resized or turned window gives a still finger new coordinates, which is no motion.
        Verdict::Followed(if is_resized { Vec2::ZERO } else { motion })
    }

    fn advance(&mut self, delta: f64, buffer_time: f64) {
        self.memory.advance(delta);
        if buffer_time > 0.0 && !self.memory.is_open() {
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
        // Until the release has passed the scene, it may yet arrive and be judged by its position.
        if lift.is_over && lift.was_last {
            self.remembered = None;
            self.released = None;
        }
    }

    fn touch(&self) -> Option<Touch> {
        self.remembered
    }
}
