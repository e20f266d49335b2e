//! What is down after a run of events.

use super::event::{AxisIndex, Binding, Finger, KeySide, MouseButton, Pad};
use super::{ClickEvent, MotionEvent, Point, PressState, Real, RecordedEvent, TouchEvent};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum HeldControl {
    Action(String, Option<Pad>, Option<Binding>, KeySide),
    /// By its physical code, or else by its code.
    Key(i32, KeySide),
    PadButton(i32, i32),
    Axis(Pad, AxisIndex),
    Finger(Finger),
    Button(MouseButton),
}

impl HeldControl {
    fn of(event: &RecordedEvent) -> Option<Self> {
        Some(match event {
            RecordedEvent::Action(action) => {
                Self::Action(action.name.clone(), action.pad, action.binding, action.side)
            }
            RecordedEvent::Key(key) => {
                let code = [key.physical, key.code]
                    .into_iter()
                    .find(|code| code.get() != 0)?;
                Self::Key(code.get(), key.side)
            }
            RecordedEvent::Button(button) => Self::PadButton(button.pad.get(), button.button.get()),
            RecordedEvent::Axis(axis) => Self::Axis(axis.pad, axis.axis),
            RecordedEvent::Touch(TouchEvent { finger, .. }) | RecordedEvent::Drag(finger, ..) => {
                Self::Finger(*finger)
            }
            RecordedEvent::Click(click) => Self::Button(click.button),
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
struct HeldEvent {
    order: u64,
    press: RecordedEvent,
    dragged_to: Option<Point>,
}

/// The keys, buttons, fingers and axes that are not at rest.
#[derive(Clone, Debug, Default)]
pub struct HeldEvents {
    held: BTreeMap<HeldControl, HeldEvent>,
    /// The mouse's last move since its last click.
    motion: Option<MotionEvent>,
    cursor: Option<Point>,
    presses: u64,
}

impl HeldEvents {
    /// Takes in the next event.
    pub fn apply(&mut self, event: &RecordedEvent) {
        self.cursor = match *event {
            RecordedEvent::Motion(MotionEvent { at, .. })
            | RecordedEvent::Click(ClickEvent { at, .. })
            | RecordedEvent::Cursor(at) => Some(at),
            // The engine may move its mouse with a finger.
            RecordedEvent::Touch(_) | RecordedEvent::Drag(..) => None,
            _ => self.cursor,
        };
        match event {
            RecordedEvent::Motion(motion) => self.motion = Some(*motion),
            RecordedEvent::Click(_) => self.motion = None,
            // Some systems cancel every finger without naming one.
            RecordedEvent::Touch(touch)
                if (touch.finger.get(), touch.state) == (-1, PressState::Cancel) =>
            {
                self.held
                    .retain(|holder, _| !matches!(holder, HeldControl::Finger(_)));
            }
            _ => {}
        }
        let Some(holder) = HeldControl::of(event) else {
            return;
        };
        if event.is_release()
            || matches!(event, RecordedEvent::Axis(axis) if axis.value.get() == 0.0)
        {
            self.held.remove(&holder);
        } else if let (RecordedEvent::Drag(_, x, y, _), Some(hold)) =
            (event, self.held.get_mut(&holder))
        {
            hold.dragged_to = Some([*x, *y]);
        } else if !(matches!(event, RecordedEvent::Key(key) if key.echo) && self.has(event)) {
            self.presses += 1;
            let (order, press, dragged_to) = (self.presses, event.clone(), None);
            self.held.insert(
                holder,
                HeldEvent {
                    order,
                    press,
                    dragged_to,
                },
            );
        }
    }

    /// Whether the key, button, finger or axis of `event` is held.
    pub fn has(&self, event: &RecordedEvent) -> bool {
        HeldControl::of(event).is_some_and(|holder| self.held.contains_key(&holder))
    }

    /// Whether `event`, which restores a hold, says nothing new.
    pub fn is_restored_by(&self, event: &RecordedEvent) -> bool {
        let hold = HeldControl::of(event).and_then(|holder| self.held.get(&holder));
        hold.is_some_and(|hold| match (&hold.press, event) {
            (RecordedEvent::Axis(was), RecordedEvent::Axis(is)) => was.value == is.value,
            _ => true,
        })
    }

    /// Whether a finger or a mouse button is held.
    pub fn has_pointer(&self) -> bool {
        self.held.values().any(|hold| hold.press.is_pointer())
    }

    /// Where the mouse is, if the events tell.
    pub fn cursor(&self) -> Option<Point> {
        self.cursor
    }

    /// Where a finger is.
    pub fn position(&self, finger: Finger) -> Option<Point> {
        let hold = self.held.get(&HeldControl::Finger(finger))?;
        hold.dragged_to.or(match hold.press {
            RecordedEvent::Touch(touch) => Some(touch.at),
            RecordedEvent::Drag(_, x, y, _) => Some([x, y]),
            _ => None,
        })
    }

    /// The events that lead from rest to here. Fingers go down where and in the order that they
    /// did, as that decides which is followed.
    pub fn restoring(&self) -> Vec<RecordedEvent> {
        let mut holds: Vec<_> = self.held.iter().collect();
        holds.sort_by_key(|(_, hold)| hold.order);
        let mut events = Vec::new();
        for (holder, hold) in holds {
            events.push(with_state(&hold.press, PressState::Held));
            if let (HeldControl::Finger(finger), Some([x, y])) = (holder, hold.dragged_to) {
                events.push(RecordedEvent::Drag(*finger, x, y, None));
            }
        }
        let (by, pixels, velocity) = Default::default();
        events.extend(self.motion.map(|motion| {
            RecordedEvent::Motion(MotionEvent {
                by,
                pixels,
                velocity,
                ..motion
            })
        }));
        events
    }

    /// The events that let go of each press that `is_over`. They cancel, so as to set nothing off.
    pub fn releasing(&self, mut is_over: impl FnMut(&RecordedEvent) -> bool) -> Vec<RecordedEvent> {
        let presses = self.held.values().map(|hold| &hold.press);
        presses
            .filter(|press| is_over(press))
            .filter_map(|press| self.release(press))
            .collect()
    }

    fn release(&self, press: &RecordedEvent) -> Option<RecordedEvent> {
        let state = PressState::Cancel;
        let mut release = with_state(press, state);
        match &mut release {
            RecordedEvent::Action(action) => action.swallowed = false,
            RecordedEvent::Axis(axis) => axis.value = Real::default(),
            RecordedEvent::Click(click) => {
                click.at = self.motion.map_or(click.at, |motion| motion.at);
                click.double = false;
                click.presses = None;
            }
            &mut (RecordedEvent::Touch(TouchEvent { finger, .. })
            | RecordedEvent::Drag(finger, ..)) => {
                let at = self.position(finger)?;
                release = RecordedEvent::Touch(TouchEvent {
                    finger,
                    state,
                    at,
                    double: false,
                });
            }
            _ => {}
        }
        Some(release)
    }
}

/// `press` as something that was found to be in `state`, and that the player did not just do.
fn with_state(press: &RecordedEvent, state: PressState) -> RecordedEvent {
    let mut event = press.clone();
    match &mut event {
        RecordedEvent::Action(action) => action.state = state,
        RecordedEvent::Button(button) => button.state = state,
        RecordedEvent::Touch(touch) => touch.state = state,
        RecordedEvent::Click(click) => click.state = state,
        RecordedEvent::Axis(axis) => axis.held = true,
        RecordedEvent::Key(key) => {
            key.state = state;
            key.text = None;
            key.echo = false;
        }
        _ => {}
    }
    event
}
