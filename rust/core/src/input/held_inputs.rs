//! What is really down, whichever events each node has missed.

use super::cancels::Cancels;
use super::channel::Channel;
use super::delivery::next_serial;
use super::pads::Pads;
use super::stale::StaleControls;
use super::wheel::Wheel;
use super::{Delivery, Engine, EventOrigin, Mode, held_controls};
use crate::action::{Control, Devices, EventStamp, Reading, Source, Stroke};
use crate::shared::{Shared, lock, share};
use crate::touch::{Finger, PointerReport, Pointers};
use std::sync::Arc;

/// A finger that is no longer down.
#[derive(Clone, Copy)]
pub struct Lift {
    /// The finger that lifted.
    pub finger: Finger,
    /// Whether no other finger is down.
    pub was_last: bool,
    /// The serial of the event that reported the lift, or 0 if there was no event.
    pub serial: u64,
    /// Whether that event has finished travelling through the scene.
    pub is_over: bool,
    /// Whether the system ended the touch, and not the player.
    pub is_cancelled: bool,
}

/// Every action that a node listens to, the fingers, and the modifier keys.
#[derive(Default)]
pub struct HeldInputs<E: Engine> {
    /// Each channel, with the number of frames for which no node has used it.
    channels: Vec<(Shared<Channel<E>>, u8)>,
    live: Pointers,
    replayed: Pointers,
    live_wheel: Wheel,
    replayed_wheel: Wheel,
    stale: StaleControls<E>,
    cancels: Cancels,
    pads: Pads,
    /// The ids of auto-fire's releases that are cancels, until those events arrive.
    pub cancelled_releases: Vec<u64>,
    /// The left and right modifier keys that are down.
    modifiers: Vec<Control>,
    /// The `InputEventAction`s that are still pressed, so that a channel made later can learn of them.
    sent: Vec<(E::Action, Stroke, EventStamp)>,
    /// The axes and mouse buttons that a replay holds. `Input` does not tell them from the player's.
    replayed_controls: Vec<Source>,
    /// The lifted fingers that the nodes have not been told of yet.
    pub lifts: Vec<Lift>,
    is_blocked: bool,
}

impl<E: Engine> HeldInputs<E> {
    /// Finds or makes the channel that all nodes with this action, devices and mode share.
    pub(super) fn channel(
        &mut self,
        action: &E::Action,
        devices: Devices,
        mode: Mode,
    ) -> Shared<Channel<E>> {
        let is_alike = |known: &Channel<E>| {
            known.action == *action && (known.devices, known.mode) == (devices, mode)
        };
        if let Some((known, _)) = self
            .channels
            .iter()
            .find(|(known, _)| is_alike(&lock(known)))
        {
            return known.clone();
        }
        let mut channel = Channel::new(action, devices, mode);
        self.catch_up(&mut channel);
        self.channels.push((share(channel), 0));
        self.channels[self.channels.len() - 1].0.clone()
    }

    /// Whether the node listens to the channel at this address.
    pub(super) fn has_listener(&self, address: usize, node: u64) -> bool {
        let mut channels = self.channels.iter();
        channels.any(|(channel, _)| {
            Arc::as_ptr(channel).addr() == address && lock(channel).nodes.contains(&node)
        })
    }

    /// Takes in an event, and writes into `delivery` what it means.
    pub(super) fn hear(&mut self, event: &E::Event, delivery: &mut Delivery<E>) {
        if let Some(report) = delivery.decoded.report {
            self.hear_pointer(report, delivery);
        }
        self.pads.mark(delivery);
        self.cancels.mark(delivery);
        let Some(stroke) = &mut delivery.stroke else {
            return;
        };
        stroke.is_replayed = delivery.origin == EventOrigin::Replayed;
        self.tell_modifiers_apart(stroke);
        if stroke.is_replayed {
            self.replayed_wheel
                .count_replayed(stroke, delivery.recorded_presses);
        } else {
            self.live_wheel.count::<E>(stroke, delivery.now.step);
            self.stale
                .refresh(stroke.source, delivery.decoded.action.as_ref());
        }
        let is_this_event = |id: &mut u64| *id == delivery.event;
        stroke.is_correction |= self
            .cancelled_releases
            .extract_if(.., is_this_event)
            .count()
            > 0;
        if stroke.is_replayed && delivery.decoded.action.is_none() {
            self.replayed_controls
                .retain(|source| *source != stroke.source);
            if !stroke.reading.is_at_rest() {
                self.replayed_controls.push(stroke.source);
            }
        }
        if let Some(name) = &delivery.decoded.action {
            // A live event that a replay blocks must not release an action that the replay holds.
            let is_blocked = delivery.origin == EventOrigin::Blocked;
            let is_same = |(known, held, _): &mut (_, Stroke, _)| {
                held.source == stroke.source && known == name && !(is_blocked && held.is_replayed)
            };
            let before = self.sent.extract_if(.., is_same).last();
            if stroke.reading != Reading::Up {
                delivery.continues_hold =
                    before.is_some_and(|(_, _, when)| delivery.when.follows(when));
                self.sent.push((name.clone(), *stroke, delivery.when));
            }
        }
        let mut edges = std::mem::take(&mut delivery.edges);
        for (channel, _) in &self.channels {
            let address = Arc::as_ptr(channel).addr();
            let mut channel = lock(channel);
            let exists = channel.hear(event, delivery, |edge| edges.push((address, edge)));
            if !exists && channel.is_needed {
                delivery.missing.push(address);
            }
        }
        delivery.edges = edges;
    }

    fn hear_pointer(&mut self, report: PointerReport, delivery: &mut Delivery<E>) {
        let pointers = match delivery.origin {
            EventOrigin::Replayed => &mut self.replayed,
            _ => &mut self.live,
        };
        // A click up to one step after a tap is that finger's. In a replay, `when.step` holds the recorded
        // frame instead, so use the engine's step: a replayed event arrives in the step that it had.
        let when = EventStamp {
            step: delivery.now.step,
            ..delivery.when
        };
        let change = pointers.read(report, delivery.decoded.position, when);
        let was_last = !pointers.is_any_down();
        // The engine does not release its emulated button when every finger is cancelled.
        if change.lifted == Some(Finger::All) && pointers.is_left_emulated() {
            let is_left_button = |stroke: &Stroke| stroke.source == Source::LEFT_BUTTON;
            self.each(|channel| channel.tracker.lose(is_left_button));
        }
        if delivery.origin == EventOrigin::Blocked {
            return;
        }
        delivery.meaning = change;
        if let Some((finger, _)) = change.finger {
            self.cancels.forget(finger);
        }
        if change.ends_cancels {
            self.end_cancels();
        }
        self.cancels.hear(change, delivery.when.frame);
        if change.is_repeat {
            self.each(|channel| channel.resume_touch(delivery.now));
        }
        if let Some(finger) = change.lifted {
            let lift = Lift {
                finger,
                was_last,
                serial: delivery.when.serial,
                is_over: false,
                is_cancelled: change.is_cancelled,
            };
            if change.may_return() {
                self.cancels.postpone(lift);
            } else {
                self.lifts.push(lift);
            }
        }
    }

    /// Ends the touches that were cancelled and have not been pressed again, and all that they hold.
    pub fn end_cancels(&mut self) {
        let Some(lifts) = self.cancels.end() else {
            return;
        };
        self.live.end_cancels();
        self.replayed.end_cancels();
        self.each(Channel::end_cancels);
        let pointers = if self.is_blocked {
            &self.replayed
        } else {
            &self.live
        };
        let was_last = !pointers.is_any_down();
        self.lifts
            .extend(lifts.into_iter().map(|lift| Lift { was_last, ..lift }));
    }

    /// Takes in the engine's list of pads, of which the `replaced` ones have left and returned since the last
    /// call. What a pad held as it left ends without a release.
    pub fn set_connected_pads(&mut self, connected: Vec<i32>, replaced: &[i32]) {
        for pad in self.pads.update(connected, replaced, E::now().frame) {
            let is_its = |stroke: &Stroke| {
                stroke.source.is_on_pad() && stroke.source.device == pad && !stroke.is_replayed
            };
            self.each(|channel| channel.tracker.lose(is_its));
        }
    }

    /// Whether the engine's driver has a pad, or has just lost one.
    pub fn has_pads(&self) -> bool {
        !self.pads.is_empty()
    }

    /// Whether the engine's driver has this pad, or has just lost it.
    pub fn has_pad(&self, device: i32) -> bool {
        self.pads.has(device)
    }

    /// Makes up for releases that never arrived.
    pub fn check(&mut self) {
        self.stale.check();
        self.each(Channel::check);
        self.sent.retain(|(name, stroke, _)| {
            stroke.is_replayed || E::position(stroke.source, name).is_some()
        });
    }

    /// Drops what `Input` released when the window lost focus. The player did not let go, so it is no release.
    pub fn lose_focus(&mut self) {
        self.each(|channel| {
            channel.tracker.lose(|stroke| {
                !stroke.is_replayed && E::position(stroke.source, &channel.action).is_none()
            });
        });
        self.live = Pointers::default();
        self.modifiers.clear();
    }

    /// Drops all that the player holds, whatever `Input` says. `actions` are those of the Input Map.
    pub fn go_to_background(&mut self, actions: &[E::Action]) {
        self.stale = StaleControls::of(actions);
        self.each(|channel| channel.tracker.lose(|stroke| !stroke.is_replayed));
        self.sent.retain(|(_, stroke, _)| stroke.is_replayed);
    }

    /// Whether `Input` has `source` down only because its release came while the app was in the background.
    pub(crate) fn is_stale(&self, source: Source, action: Option<&E::Action>) -> bool {
        self.stale.has(source, action)
    }

    pub(crate) fn is_blocked(&self) -> bool {
        self.is_blocked
    }

    /// While a replay keeps live input out, what the player holds does not count.
    pub fn set_blocked(&mut self, is_blocked: bool) {
        if std::mem::replace(&mut self.is_blocked, is_blocked) == is_blocked {
            return;
        }
        if !is_blocked {
            // Listeners take a skipped serial for a missed event, and then check all their actions.
            next_serial();
            return self.each(|channel| self.catch_up(channel));
        }
        self.each(|channel| channel.tracker.lose(|stroke| !stroke.is_replayed));
        if !self.replayed.is_any_down() {
            self.lifts.push(Lift {
                finger: Finger::All,
                was_last: true,
                serial: 0,
                is_over: true,
                is_cancelled: true,
            });
        }
    }

    /// Forgets the partial wheel notches and the cancelled fingers of earlier replays.
    pub fn forget_replays(&mut self) {
        self.end_cancels();
        self.replayed_wheel = Wheel::default();
    }

    /// Whether `source` is the button that the engine holds for a finger.
    pub fn is_emulated(&self, source: Source) -> bool {
        source == Source::LEFT_BUTTON && self.live.is_left_emulated()
    }

    /// Drops the channels that no node uses, once a change of scene has had time to bring new ones.
    pub(super) fn end_frame(&mut self) {
        if self.has_pads() {
            self.pads.end_frame(E::now().frame);
        }
        self.channels.retain_mut(|(channel, unused)| {
            *unused = if Arc::strong_count(channel) == 1 {
                *unused + 1
            } else {
                0
            };
            *unused <= 2
        });
    }

    pub(super) fn each(&self, mut work: impl FnMut(&mut Channel<E>)) {
        for (channel, _) in &self.channels {
            work(&mut lock(channel));
        }
    }

    /// Some systems report the second Shift key as an echo of the first.
    fn tell_modifiers_apart(&mut self, stroke: &mut Stroke) {
        let key = stroke.source.control;
        let Some(other) = key.other_side() else {
            return;
        };
        let is_down = stroke.reading != Reading::Up;
        stroke.is_correction &=
            !is_down || self.modifiers.contains(&key) || !self.modifiers.contains(&other);
        self.modifiers.retain(|known| *known != key);
        if is_down {
            self.modifiers.push(key);
        }
    }

    /// Marks as held, without a press, whatever went down before the channel existed or while it was blocked.
    fn catch_up(&self, channel: &mut Channel<E>) {
        let (action, now) = (channel.action.clone(), E::now());
        if !E::exists(&action) {
            return;
        }
        if E::level(&action).is_some() || E::is_just_pressed(&action) {
            channel.tracker.note_event(now, true);
        }
        let sent = self.sent.iter().filter(|(name, stroke, _)| {
            *name == action && (stroke.is_replayed || !self.is_blocked)
        });
        let mut found = Vec::new();
        for (_, stroke, when) in sent {
            let mut held = Stroke::found(stroke.source, stroke.reading);
            held.is_replayed = stroke.is_replayed;
            found.push((held, *when));
        }
        let was_sent = !found.is_empty();
        let when = EventStamp {
            frame: now.frame,
            step: now.step,
            serial: 0,
        };
        for (_, mut stroke) in held_controls::<E>(&action) {
            stroke.is_replayed = self.replayed_controls.contains(&stroke.source);
            let is_stuck = (self.is_emulated(stroke.source) && !self.live.is_any_down())
                || self.is_stale(stroke.source, Some(&action));
            let is_live =
                !(self.is_blocked || is_stuck || (was_sent && stroke.source == Source::POLLED));
            if stroke.is_replayed || is_live {
                found.push((stroke, when));
            }
        }
        for (stroke, when) in found {
            if channel.devices.has(stroke.source)
                && !channel.ignores_as_typed(stroke.source)
                && channel.tracker.reading(stroke.source).is_none()
            {
                channel.tracker.update(stroke, when, drop);
            }
        }
    }
}
