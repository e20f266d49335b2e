//! A channel follows one action on one choice of devices. It asks the engine which events belong to the
//! action, and hands those to an [`ActionTracker`].

use super::cancels::TouchRole;
use super::delivery::next_serial;
use super::{Delivery, Engine, EventOrigin, Mode};
use crate::action::{ActionTracker, Devices, Edge, EngineTime, Level, Reading, Source, Stroke};
use std::collections::BTreeSet;

/// When a poll finds a press that a script has made during the running physics step.
#[derive(Clone, Copy, PartialEq)]
pub enum NewPresses {
    /// In the next step.
    AsInInput,
    AtOnce,
}

pub struct Channel<E: Engine> {
    pub action: E::Action,
    pub devices: Devices,
    pub mode: Mode,
    /// The ids of the nodes that listen to it.
    pub nodes: BTreeSet<u64>,
    /// The serial and source of the latest key or button press, until that event reaches a node.
    pub unheard: Option<(u64, Source)>,
    pub tracker: ActionTracker,
    /// Whether any listener has asked to be told if the Input Map lacks the action.
    pub is_needed: bool,
    /// The action's level in `Input` at the last poll. The next event resets it.
    polled_level: Level,
}

impl<E: Engine> Channel<E> {
    pub fn new(action: &E::Action, devices: Devices, mode: Mode) -> Self {
        Self {
            action: action.clone(),
            devices,
            mode,
            nodes: BTreeSet::new(),
            unheard: None,
            tracker: ActionTracker::default(),
            is_needed: false,
            polled_level: Level::default(),
        }
    }

    /// Hands `emit` the edges that the event causes. False if the action is not in the Input Map.
    pub fn hear(
        &mut self,
        event: &E::Event,
        delivery: &Delivery<E>,
        emit: impl FnMut(Edge),
    ) -> bool {
        let Some(stroke) = delivery.stroke else {
            return true;
        };
        let (source, is_up) = (stroke.source, stroke.reading == Reading::Up);
        if is_up {
            self.tracker.trust_other_side(source);
        } else if !E::exists(&self.action) {
            return false;
        }
        let Some(mut stroke) = self.adopt(event, delivery, stroke) else {
            return true;
        };
        let is_foreign = !self.devices.has(source)
            || delivery.origin == EventOrigin::Blocked
            || (!is_up && self.ignores_as_typed(source));
        if stroke.reading.presses() {
            self.tracker.note_event(delivery.now, is_foreign);
        }
        if !is_foreign && delivery.touch_role == TouchRole::Cancels {
            self.tracker.cancel(source);
        } else if !is_foreign {
            stroke.is_correction |=
                delivery.touch_role == TouchRole::Repeats && self.tracker.reading(source).is_some();
            // `Input` knows nothing of an event that a script made and handed over.
            stroke.is_checkable = !is_up && E::position(source, &self.action).is_some();
            if is_up {
                self.check_all_but(Some(source));
            }
            let is_new = self.tracker.reading(source).is_none()
                && !matches!(stroke.reading, Reading::Axis { .. });
            self.unheard =
                (is_new && self.mode == Mode::Events).then_some((delivery.when.serial, source));
            self.polled_level = Level::default();
            self.tracker.update(stroke, delivery.when, emit);
        }
        true
    }

    /// Whether `source` is a key that goes to a text field now, and this channel leaves those out.
    pub fn ignores_as_typed(&self, source: Source) -> bool {
        matches!(self.mode, Mode::BeforeUi | Mode::PollingExceptTyping) && E::is_typed(source)
    }

    /// A Control has handled the event with this serial, so its key or button does not hold the action.
    pub fn leave_to_ui(&mut self, serial: u64) {
        if let Some((_, source)) = self.unheard.take_if(|(unheard, _)| *unheard == serial) {
            self.tracker.lose(|stroke| stroke.source == source);
        }
    }

    /// Makes up for releases that never arrived.
    pub fn check(&mut self) {
        self.check_all_but(None);
        self.drop_unbound_axes();
    }

    /// Finds presses that came without an event, as `Input.action_press()` makes them.
    pub fn poll(&mut self, now: EngineTime, new_presses: NewPresses) {
        let is_eager = new_presses == NewPresses::AtOnce;
        let exists = E::exists(&self.action);
        let just_pressed = exists && E::is_just_pressed(&self.action);
        let may_be_pressed = just_pressed || is_eager || !now.in_step || self.tracker.was_pressed();
        let level = (exists && may_be_pressed)
            .then(|| E::level(&self.action))
            .flatten();
        self.polled_level = level.unwrap_or_default();
        let went_down = just_pressed || (level.is_some() && !self.tracker.was_pressed());
        if went_down && self.ignores_as_typed(Source::POLLED) {
            self.tracker.note_event(now, true);
        }
        let deadzone = level.map_or(0.0, |_| E::deadzone(&self.action));
        self.tracker
            .poll(now, next_serial, just_pressed, level, deadzone);
        // What `Input` holds may be another player's.
        if self.devices.device != Devices::ANY && self.tracker.reading(Source::POLLED).is_some() {
            self.tracker.lose(|stroke| stroke.source == Source::POLLED);
        }
    }

    pub fn level(&self) -> Level {
        let is_tilted = self.tracker.is_below_deadzone() && self.devices.device == Devices::ANY;
        if self.tracker.is_held() || is_tilted {
            self.tracker.level().max(self.polled_level)
        } else {
            self.tracker.level()
        }
    }

    /// Gives up the holds of cancelled touches. An on-screen button may also have answered the cancel
    /// with `Input.action_release()`, which sends no event.
    pub fn end_cancels(&mut self) {
        self.tracker.lose_cancelled();
        self.tracker.lose(|stroke| {
            stroke.source.is_sent() && E::position(stroke.source, &self.action).is_none()
        });
    }

    /// A cancelled finger is down again. If an on-screen button has let go of the action meanwhile, the
    /// `Input.action_press()` that follows is no new press.
    pub fn resume_touch(&mut self, now: EngineTime) {
        let is_released = |stroke: &Stroke| {
            stroke.source.is_sent() && E::position(stroke.source, &self.action).is_none()
        };
        if self.tracker.is_held_by(is_released) {
            self.tracker.note_event(now, false);
        }
    }

    /// Returns the stroke if it belongs to this action, with the action's direction and deadzone for an axis.
    /// A key's release still belongs to the action that it pressed, even if it has been rebound meanwhile.
    fn adopt(
        &self,
        event: &E::Event,
        delivery: &Delivery<E>,
        mut stroke: Stroke,
    ) -> Option<Stroke> {
        let before = self.tracker.reading(stroke.source);
        let is_ours = match (&delivery.decoded.action, &mut stroke.reading) {
            (Some(name), _) => *name == self.action,
            (None, Reading::Up) => before.is_some(),
            (
                None,
                Reading::Axis {
                    value,
                    direction,
                    deadzone,
                },
            ) => {
                if !E::is_action(event, &self.action, false) {
                    return Some(Stroke {
                        reading: before?.at(0.0),
                        is_correction: true,
                        ..stroke
                    });
                }
                let is_bound_way = E::is_action(event, &self.action, true);
                *direction = if (*value >= 0.0) == is_bound_way {
                    1.0
                } else {
                    -1.0
                };
                *deadzone = E::deadzone(&self.action);
                true
            }
            _ => E::is_action(event, &self.action, false),
        };
        is_ours.then_some(stroke)
    }

    /// A stick can stay pushed for long, so one that is no longer bound does not wait for its release.
    fn drop_unbound_axes(&mut self) {
        let action = &self.action;
        let is_unbound = |stroke: &Stroke| {
            let Reading::Axis { direction, .. } = stroke.reading else {
                return false;
            };
            let is_binding = |bound: Stroke| {
                bound.source.control == stroke.source.control
                    && [Devices::ANY, stroke.source.device].contains(&bound.source.device)
                    && matches!(bound.reading, Reading::Axis { value, .. } if value.signum() == direction)
            };
            // Erasing a binding releases the action in `Input`, so a pressed action needs no search.
            !E::exists(action)
                || (E::level(action).is_none()
                    && !E::bindings(action)
                        .into_iter()
                        .any(|(bound, _)| bound.is_some_and(is_binding)))
        };
        if self.tracker.is_held_by(is_unbound) {
            self.tracker.lose(is_unbound);
        }
    }

    /// Like [`Self::check`], but leaves out `lifting`, whose release event is being handled.
    fn check_all_but(&mut self, lifting: Option<Source>) {
        self.tracker.check(|source| {
            if lifting == Some(source) {
                Some(1.0)
            } else {
                E::position(source, &self.action)
            }
        });
    }
}
