//! Recognizes the events that a replay has sent when the engine delivers them.

use super::{Delivery, Engine, EventOrigin};
use crate::action::{Control, Side, Stroke};
use crate::recording::{PressState, RecordedEvent};

/// Auto-fire uses this device number and those below it.
pub const AUTO_FIRE: i32 = -16;

struct Sent {
    event: u64,
    recorded: RecordedEvent,
    frames_waited: u8,
}

/// The replayed events that have yet to reach the window.
#[derive(Default)]
pub struct Replayed {
    sent: Vec<Sent>,
    /// While a replay sends events: the frame in which they were recorded.
    pub frame: Option<u64>,
}

impl Replayed {
    /// Marks `event` as the replay of `recorded`.
    pub fn expect(&mut self, event: u64, recorded: RecordedEvent) {
        self.sent.push(Sent {
            event,
            recorded,
            frames_waited: 0,
        });
    }

    /// Tells whose event has reached the window, and gives its recorded form if it is a replay's.
    pub(super) fn recognize<E: Engine>(
        &mut self,
        delivery: &mut Delivery<E>,
        is_blocking: bool,
    ) -> Option<RecordedEvent> {
        let index = self
            .sent
            .iter()
            .position(|sent| sent.event == delivery.event);
        let sent = index.map(|index| self.sent.remove(index));
        // An emulated event comes before the real one.
        let is_emulated =
            delivery.decoded.is_emulated && self.sent.iter().any(|sent| sent.recorded.is_pointer());
        if let Some(sent) = &sent {
            delivery.stroke = delivery
                .stroke
                .map(|stroke| as_recorded(stroke, &sent.recorded));
            if let RecordedEvent::Click(click) = &sent.recorded {
                delivery.recorded_presses = click.presses.map(|presses| presses.get() as u8);
            }
        }
        if sent.is_some() || is_emulated {
            delivery.origin = EventOrigin::Replayed;
        } else if is_blocking && delivery.decoded.device > AUTO_FIRE {
            // This also blocks what a script sends in answer to a replayed event: the recording has that too.
            delivery.origin = EventOrigin::Blocked;
            return None;
        }
        self.adopt(delivery);
        sent.map(|sent| sent.recorded)
    }

    /// Counts an event that a replayed one has caused, such as a touch button's, as part of the replay.
    pub(super) fn adopt<E: Engine>(&self, delivery: &mut Delivery<E>) {
        if let Some(frame) = self.frame {
            delivery.origin = EventOrigin::Replayed;
            delivery.when.frame = frame;
            delivery.when.step = frame;
        }
    }

    /// Forgets events that never arrived, as when a native dialog has the input.
    pub(super) fn end_frame(&mut self) {
        self.sent.retain_mut(|sent| {
            sent.frames_waited += 1;
            sent.frames_waited <= 2
        });
    }
}

/// Keys and pad buttons are replayed as action events. This gives such an event its recorded source.
fn as_recorded(mut stroke: Stroke, recorded: &RecordedEvent) -> Stroke {
    stroke.is_correction |= recorded.is_held() || recorded.is_lost_release();
    if let RecordedEvent::Action(action) = recorded {
        stroke.is_correction |= action.state == PressState::Cancel;
        if let Some(binding) = action.binding.filter(|_| !action.sent) {
            stroke.source.control = Control::Binding(binding.get(), action.side.get() as Side);
        } else if action.binding.is_none() {
            // It was recorded without an index, and has one only if its action has gained a binding.
            stroke.source.control = Control::Action(-1);
        }
    }
    stroke
}
