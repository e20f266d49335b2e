//! Tells the events of a pad that has been unplugged from the player's.
//!
//! As a pad leaves, its driver releases the buttons, and puts each axis back to where it was when the pad
//! was plugged in. Those events arrive in the frame of the unplugging, or in the next.

use super::{Delivery, Engine, EventOrigin};

/// The pads that the engine's driver has, and those that it has just lost.
#[derive(Default)]
pub struct Pads {
    connected: Vec<i32>,
    /// Each pad that has left, with the frame in which that was noticed.
    unplugged: Vec<(i32, u64)>,
}

impl Pads {
    /// Takes in the engine's list of pads, and returns those that have left. The `replaced` ones have left
    /// too, although another connection has their number by now.
    pub fn update(&mut self, connected: Vec<i32>, replaced: &[i32], frame: u64) -> Vec<i32> {
        let mut left = std::mem::replace(&mut self.connected, connected);
        left.retain(|pad| !self.connected.contains(pad) || replaced.contains(pad));
        self.unplugged.extend(left.iter().map(|pad| (*pad, frame)));
        left
    }

    /// Whether the driver had `device` at the last update, or has just lost it. If not, an event with
    /// that number is a script's.
    pub fn has(&self, device: i32) -> bool {
        self.connected.contains(&device) || self.has_just_left(device)
    }

    pub fn is_empty(&self) -> bool {
        self.connected.is_empty() && self.unplugged.is_empty()
    }

    /// Makes the event of an unplugged pad a correction. One that would press something is blocked.
    pub fn mark<E: Engine>(&self, delivery: &mut Delivery<E>) {
        if let Some(stroke) = &mut delivery.stroke
            && stroke.source.is_on_pad()
            && delivery.origin != EventOrigin::Replayed
            && self.has_just_left(stroke.source.device)
        {
            stroke.is_correction = true;
            delivery.is_unplugged = true;
            if delivery.is_stuck_on_pad() {
                delivery.origin = EventOrigin::Blocked;
            }
        }
    }

    /// Forgets the pads whose last events have come.
    pub fn end_frame(&mut self, frame: u64) {
        self.unplugged.retain(|(_, left)| *left == frame);
    }

    fn has_just_left(&self, device: i32) -> bool {
        self.unplugged.iter().any(|(pad, _)| *pad == device)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_has_left_until_the_next_frame_ends() {
        let mut pads = Pads::default();
        let have_left = |pads: &Pads| [0, 1, 2].map(|pad| pads.has_just_left(pad));
        assert!(pads.update(vec![0, 1, 2], &[], 1).is_empty());
        assert_eq!(pads.update(vec![1, 2], &[2], 5), [0, 2]);
        pads.end_frame(5);
        assert_eq!(have_left(&pads), [true, false, true]);
        pads.end_frame(6);
        assert_eq!(have_left(&pads), [false; 3]);
        assert_eq!([0, 1, 2].map(|pad| pads.has(pad)), [false, true, true]);
    }
}
