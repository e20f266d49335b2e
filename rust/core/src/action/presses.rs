//! One act of the player is one press, however many downs report it.

use super::{Control, Source};

/// The most presses that one event of a wheel counts as. Each takes a serial.
pub const SERIALS_PER_EVENT: u64 = 64;

/// When an event arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventStamp {
    /// The event's frame. In a replay, the frame in which it was recorded.
    pub frame: u64,
    /// The physics step that is running, or else the last one.
    pub step: u64,
    /// A number that grows by at least [`SERIALS_PER_EVENT`] with each event.
    pub serial: u64,
}

impl EventStamp {
    /// Whether it is in the frame or step of `earlier`, or in the next.
    pub(crate) fn follows(self, earlier: Self) -> bool {
        self.frame.abs_diff(earlier.frame) <= 1 || self.step.abs_diff(earlier.step) <= 1
    }
}

/// A press of a pad, which a pad that is seen twice may repeat under another number.
#[derive(Clone, Copy, Debug)]
struct PadPress {
    control: Control,
    frame: u64,
    /// A bit for each pad that has reported it.
    pads: u32,
}

/// Gives each down the serial of the press that it belongs to.
#[derive(Clone, Debug, Default)]
pub struct Presses {
    latest: u64,
    /// The latest press's frame, until something is released.
    open_frame: Option<u64>,
    key: Option<Source>,
    /// When the latest press was polled, until its event arrives.
    polled: Option<EventStamp>,
    on_pads: Vec<PadPress>,
}

impl Presses {
    pub fn latest(&self) -> u64 {
        self.latest
    }

    /// Takes in a down, and gives its press's serial: a new one, or the latest again.
    pub fn down(&mut self, source: Source, when: EventStamp) -> u64 {
        let is_other_key = source.is_key() && self.key.is_some_and(|key| key != source);
        let is_same_frame = self.open_frame == Some(when.frame) && !is_other_key;
        let was_polled = matches!(source.control, Control::Action(_))
            && self.polled.take().is_some_and(|at| when.follows(at));
        let is_twin = source.is_on_pad() && self.is_twin(source, when.frame, is_same_frame);
        if !(is_same_frame || was_polled || is_twin) {
            self.begin(when);
        }
        if source.is_key() {
            self.key = Some(source);
        } else if source == Source::POLLED {
            self.polled = Some(when);
        }
        self.latest
    }

    /// Starts a press that no earlier down is part of.
    fn begin(&mut self, when: EventStamp) {
        self.latest = when.serial;
        self.open_frame = Some(when.frame);
        self.key = None;
        self.polled = None;
    }

    pub fn up(&mut self) {
        self.open_frame = None;
    }

    /// Whether another pad reported this down already. A tap may be over before a late twin begins.
    fn is_twin(&mut self, source: Source, frame: u64, is_same_frame: bool) -> bool {
        let pad = 1 << (source.device % 32);
        self.on_pads
            .retain(|press| press.frame.abs_diff(frame) <= 1);
        let original = self.on_pads.iter_mut().find(|press| {
            press.control == source.control
                && press.pads & pad == 0
                && (is_same_frame || press.frame != frame)
        });
        if let Some(original) = original {
            original.pads |= pad;
            return true;
        }
        self.on_pads.push(PadPress {
            control: source.control,
            frame,
            pads: pad,
        });
        false
    }
}
