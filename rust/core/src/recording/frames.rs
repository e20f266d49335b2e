//! Which events shared a frame. Two downs in one frame may be one press, so a replay must know.

use super::{RecordedEvent, Whole};

/// A gap of this many frames stands for any longer one.
const FAR: u64 = 2;

/// Counts a recording's frames. Unless an [`RecordedEvent::Frames`] says otherwise, the events of a step share
/// a frame, and those of two steps are far apart.
///
/// A gap counts from the last event that can press or release. Drags and mouse motions need their frame
/// too, because one may start a TouchFollow's auto-fire.
#[derive(Clone, Copy, Debug)]
pub struct FrameGaps {
    /// The frame of the last event that can press or release.
    last: u64,
    /// The frames from that event to the next one.
    gap: u64,
    /// In a replay: the frame that a gap of [`FAR`] leads to. Each such gap leads to a new one.
    far_frame: u64,
    /// While recording: the frame of the step's last drag or motion, if no press has come since.
    move_frame: Option<u64>,
}

/// For recording.
impl Default for FrameGaps {
    fn default() -> Self {
        Self::after(u64::MAX)
    }
}

impl FrameGaps {
    /// Starts counting far after frame `last`.
    pub fn after(last: u64) -> Self {
        Self {
            last,
            gap: FAR,
            far_frame: last.saturating_add(FAR),
            move_frame: None,
        }
    }

    /// Call it before each step's events.
    pub fn begin_step(&mut self) {
        self.set_gap(FAR);
        self.move_frame = None;
    }

    /// For recording: the event to put before `event`, which came in `frame`, if it needs one.
    pub fn mark(&mut self, event: &RecordedEvent, frame: u64) -> Option<RecordedEvent> {
        let gap = frame.abs_diff(self.last).min(FAR);
        let mut needs_mark = gap != self.gap;
        if event.can_press() {
            needs_mark |= self.move_frame.take().is_some_and(|moved| moved != frame);
            self.last = frame;
            self.gap = 0;
        } else {
            self.move_frame = Some(frame);
            self.gap = gap;
        }
        needs_mark.then(|| RecordedEvent::Frames(Whole::nearest(gap as i32)))
    }

    /// For replaying: the frame of the next `event`.
    pub fn frame_of(&mut self, event: &RecordedEvent) -> u64 {
        if let RecordedEvent::Frames(gap) = event {
            self.set_gap(gap.get() as u64);
        }
        let frame = if self.gap == FAR {
            self.far_frame
        } else {
            self.last + self.gap
        };
        if event.can_press() {
            self.last = frame;
            self.gap = 0;
        }
        frame
    }

    fn set_gap(&mut self, gap: u64) {
        self.gap = gap;
        if gap == FAR {
            self.far_frame = self.far_frame.max(self.last).saturating_add(FAR);
        }
    }
}
