//! Which events shared a frame. Two downs in one frame may be one press, so a replay must know.

use super::{Event, Whole};

/// A gap of this many frames stands for any longer one.
const FAR: u64 = 2;

/// Counts a recording's frames. Unless an [`Event::Frames`] says otherwise, the events of a step share
/// a frame, and those of two steps are far apart.
#[derive(Clone, Copy, Debug)]
pub struct Frames {
    /// That of the last event that can press or release.
    last: u64,
    gap: u64,
}

impl Frames {
    /// Starts counting far after frame `last`.
    pub fn after(last: u64) -> Self {
        Self { last, gap: FAR }
    }

    /// Call it before each step's events.
    pub fn begin_step(&mut self) {
        self.gap = FAR;
    }

    /// For recording: the event to put before `event`, which came in `frame`, if it needs one.
    pub fn mark(&mut self, event: &Event, frame: u64) -> Option<Event> {
        if !event.can_press() {
            return None;
        }
        let gap = frame
            .abs_diff(std::mem::replace(&mut self.last, frame))
            .min(FAR);
        (std::mem::take(&mut self.gap) != gap).then(|| Event::Frames(Whole::nearest(gap as i32)))
    }

    /// For replaying: the frame of the next `event`.
    pub fn frame_of(&mut self, event: &Event) -> u64 {
        if let Event::Frames(gap) = event {
            self.gap = gap.get() as u64;
        } else if event.can_press() {
            self.last += std::mem::take(&mut self.gap);
        }
        self.last + self.gap
    }
}
