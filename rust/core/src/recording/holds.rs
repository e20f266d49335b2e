//! What is down after a run of events.

use super::event::{AxisIndex, Binding, Finger, KeySide, MouseButton, Pad};
use super::{
    Action, Axis, Click, Event, KeyEvent, Motion, PadButtonEvent, Point, Real, State, Touch,
};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Action(String, Option<Pad>, Option<Binding>, KeySide),
    /// By its physical code, or else by its code.
    Key(i32, KeySide),
    PadButton(i32, i32),
    Axis(Pad, AxisIndex),
    Finger(Finger),
    Button(MouseButton),
}

impl Holder {
    fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Action(action) => {
                Self::Action(action.name.clone(), action.pad, action.binding, action.side)
            }
            Event::Key(key) => {
                let code = [key.physical, key.code]
                    .into_iter()
                    .find(|code| code.get() != 0)?;
                Self::Key(code.get(), key.side)
            }
            Event::Button(button) => Self::PadButton(button.pad.get(), button.button.get()),
            Event::Axis(axis) => Self::Axis(axis.pad, axis.axis),
            Event::Touch(Touch { finger, .. }) | Event::Drag(finger, ..) => Self::Finger(*finger),
            Event::Click(click) => Self::Button(click.button),
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
struct Hold {
    order: u64,
    press: Event,
    dragged_to: Option<Point>,
}

/// The keys, buttons, fingers and axes that are not at rest.
#[derive(Clone, Debug, Default)]
pub struct Holds {
    held: BTreeMap<Holder, Hold>,
    /// The mouse's last move since its last click.
    motion: Option<Motion>,
    cursor: Option<Point>,
    presses: u64,
}

impl Holds {
    /// Takes in the next event.
    pub fn apply(&mut self, event: &Event) {
        self.cursor = match *event {
            Event::Motion(Motion { at, .. })
            | Event::Click(Click { at, .. })
            | Event::Cursor(at) => Some(at),
            // The engine may move its mouse with a finger.
            Event::Touch(_) | Event::Drag(..) => None,
            _ => self.cursor,
        };
        match event {
            Event::Motion(motion) => self.motion = Some(*motion),
            Event::Click(_) => self.motion = None,
            // Some systems cancel every finger without naming one.
            Event::Touch(touch) if (touch.finger.get(), touch.state) == (-1, State::Cancel) => {
                self.held
                    .retain(|holder, _| !matches!(holder, Holder::Finger(_)));
            }
            _ => {}
        }
        let Some(holder) = Holder::of(event) else {
            return;
        };
        if event.is_release() || matches!(event, Event::Axis(axis) if axis.value.get() == 0.0) {
            self.held.remove(&holder);
        } else if let (Event::Drag(_, x, y, _), Some(hold)) = (event, self.held.get_mut(&holder)) {
            hold.dragged_to = Some([*x, *y]);
        } else if !(matches!(event, Event::Key(key) if key.echo) && self.has(event)) {
            self.presses += 1;
            let (order, press, dragged_to) = (self.presses, event.clone(), None);
            self.held.insert(
                holder,
                Hold {
                    order,
                    press,
                    dragged_to,
                },
            );
        }
    }

    /// Whether the key, button, finger or axis of `event` is held.
    pub fn has(&self, event: &Event) -> bool {
        Holder::of(event).is_some_and(|holder| self.held.contains_key(&holder))
    }

    /// Whether `event`, which restores a hold, says nothing new.
    pub fn is_restored_by(&self, event: &Event) -> bool {
        let hold = Holder::of(event).and_then(|holder| self.held.get(&holder));
        hold.is_some_and(|hold| match (&hold.press, event) {
            (Event::Axis(was), Event::Axis(is)) => was.value == is.value,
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
        let hold = self.held.get(&Holder::Finger(finger))?;
        hold.dragged_to.or(match hold.press {
            Event::Touch(touch) => Some(touch.at),
            Event::Drag(_, x, y, _) => Some([x, y]),
            _ => None,
        })
    }

    /// The events that lead from rest to here. Fingers go down where and in the order that they
    /// did, as that decides which is followed.
    pub fn restoring(&self) -> Vec<Event> {
        let mut holds: Vec<_> = self.held.iter().collect();
        holds.sort_by_key(|(_, hold)| hold.order);
        let mut events = Vec::new();
        for (holder, hold) in holds {
            let state = State::Held;
            events.push(match hold.press.clone() {
                Event::Action(action) => Event::Action(Action { state, ..action }),
                Event::Key(key) => Event::Key(KeyEvent {
                    state,
                    text: None,
                    echo: false,
                    ..key
                }),
                Event::Button(button) => Event::Button(PadButtonEvent { state, ..button }),
                Event::Axis(axis) => Event::Axis(Axis { held: true, ..axis }),
                Event::Touch(touch) => Event::Touch(Touch { state, ..touch }),
                Event::Click(click) => Event::Click(Click { state, ..click }),
                drag => drag,
            });
            if let (Holder::Finger(finger), Some([x, y])) = (holder, hold.dragged_to) {
                events.push(Event::Drag(*finger, x, y, None));
            }
        }
        let (by, pixels, velocity) = Default::default();
        events.extend(self.motion.map(|motion| {
            Event::Motion(Motion {
                by,
                pixels,
                velocity,
                ..motion
            })
        }));
        events
    }

    /// The events that let go of each press that `is_over`. They cancel, so as to set nothing off.
    pub fn releasing(&self, mut is_over: impl FnMut(&Event) -> bool) -> Vec<Event> {
        let (state, double) = (State::Cancel, false);
        let release = |hold: &Hold| match hold.press.clone() {
            Event::Action(action) => Some(Event::Action(Action {
                state,
                swallowed: false,
                ..action
            })),
            Event::Key(key) => Some(Event::Key(KeyEvent {
                state,
                text: None,
                echo: false,
                ..key
            })),
            Event::Button(button) => Some(Event::Button(PadButtonEvent { state, ..button })),
            Event::Axis(axis) => Some(Event::Axis(Axis {
                value: Real::default(),
                held: true,
                ..axis
            })),
            Event::Touch(Touch { finger, .. }) | Event::Drag(finger, ..) => {
                let at = self.position(finger)?;
                Some(Event::Touch(Touch {
                    finger,
                    state,
                    at,
                    double,
                }))
            }
            Event::Click(click) => {
                let at = self.motion.map_or(click.at, |motion| motion.at);
                Some(Event::Click(Click {
                    state,
                    at,
                    double,
                    presses: None,
                    ..click
                }))
            }
            _ => None,
        };
        self.held
            .values()
            .filter(|hold| is_over(&hold.press))
            .filter_map(release)
            .collect()
    }
}
