//! A delivery is one trip of an event through the scene. Scripts may send one event object many times,
//! so the object alone does not identify a press.

use super::Engine;
use super::cancels::TouchRole;
use crate::action::{Edge, EngineTime, EventStamp, SERIALS_PER_EVENT, Stroke};
use crate::touch::{Pointer, PointerChange, PointerReport};
use glam::Vec2;
use std::sync::atomic::{AtomicU64, Ordering};

/// How many deliveries are kept. Several are under way when a handler sends events, or viewports copy one.
const KEPT: usize = 16;

/// All that the nodes need of an event.
#[derive(Clone, Default)]
pub struct Decoded<E: Engine> {
    /// The engine's number for its device.
    pub device: i32,
    /// What a key, button, axis or action event reports. A channel fills in an axis's direction and deadzone.
    pub stroke: Option<Stroke>,
    /// The name in an `InputEventAction`.
    pub action: Option<E::Action>,
    /// What a touch, a left click or a mouse motion reports.
    pub report: Option<PointerReport>,
    /// Whether the engine made it from a touch, or from the mouse.
    pub is_emulated: bool,
    /// Where a finger or the mouse is.
    pub position: Vec2,
    /// How far the mouse moved, in screen pixels.
    pub motion: Vec2,
}

impl<E: Engine> Decoded<E> {
    /// Whether both report the same input, as an event and a viewport's copy of it do.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.device, self.stroke, self.report) == (other.device, other.stroke, other.report)
            && self.action == other.action
    }
}

/// How an event reaches a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    /// By `_input`.
    Input,
    /// By `_unhandled_input`.
    UnhandledInput,
    /// By `feed()`.
    Feed,
}

/// Where an event comes from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum EventOrigin {
    /// From the player or a script.
    #[default]
    Live,
    /// Live, and kept from the scene: by a replay, or because it presses a control of an unplugged pad.
    Blocked,
    /// A replay sent it, or the engine made it from such an event.
    Replayed,
}

/// An event on its way, and what it means.
#[derive(Clone, Default)]
pub struct Delivery<E: Engine> {
    pub(crate) event: u64,
    pub(crate) decoded: Decoded<E>,
    pub(crate) origin: EventOrigin,
    pub(crate) now: EngineTime,
    pub(crate) when: EventStamp,
    /// Whether the event came past the hub. If not, a script may change and resend it without the hub's knowing.
    pub(crate) is_watched: bool,
    /// The decoded stroke. For a replayed action, that of the key or button which was recorded.
    pub(crate) stroke: Option<Stroke>,
    /// Whether it is an `InputEventAction` that repeats the previous frame's, and so is no new press.
    pub(crate) continues_hold: bool,
    /// Whether its stroke comes from an on-screen control, whose touch was cancelled or sent again.
    pub(crate) touch_role: TouchRole,
    /// Whether it comes from a pad that has been unplugged, and so not from the player.
    pub(crate) is_unplugged: bool,
    /// For a replayed turn of the wheel: the presses that it was, if the recording states them.
    pub(crate) recorded_presses: Option<u8>,
    /// What the event changes about the fingers and the mouse.
    pub(crate) meaning: PointerChange,
    /// Whether a TouchFollow waits to see if the event gets past the UI.
    pub(crate) is_awaited: bool,
    /// The edges that the event causes, each with the address of its channel.
    pub(crate) edges: Vec<(usize, Edge)>,
    /// The addresses of the channels whose action is required, but is not in the Input Map.
    pub(crate) missing: Vec<usize>,
}

impl<E: Engine> Delivery<E> {
    pub(crate) fn new(event: &E::Event, decoded: Decoded<E>) -> Self {
        Self::at(event, decoded, E::now())
    }

    pub(crate) fn at(event: &E::Event, decoded: Decoded<E>, now: EngineTime) -> Self {
        Self {
            event: E::id(event),
            stroke: decoded.stroke,
            decoded,
            now,
            when: EventStamp {
                frame: now.frame,
                step: now.step,
                serial: next_serial(),
            },
            ..Self::default()
        }
    }

    /// Whether it leaves a control of an unplugged pad pressed in `Input`, where nothing would release it.
    pub fn is_stuck_on_pad(&self) -> bool {
        self.is_unplugged
            && self
                .stroke
                .is_some_and(|stroke| !stroke.reading.is_at_rest())
    }

    /// What a finger or the left button did, and where.
    pub(crate) fn pointer(&self) -> Option<Pointer> {
        self.meaning.pointer(self.decoded.position)
    }
}

pub fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(SERIALS_PER_EVENT);
    NEXT.fetch_add(SERIALS_PER_EVENT, Ordering::Relaxed)
}

/// The latest deliveries of this frame.
#[derive(Default)]
pub struct Deliveries<E: Engine> {
    kept: [Delivery<E>; KEPT],
    count: usize,
}

impl<E: Engine> Deliveries<E> {
    /// Keeps `delivery` in place of the oldest.
    pub fn add(&mut self, delivery: Delivery<E>) -> &mut Delivery<E> {
        self.count += 1;
        let slot = &mut self.kept[self.count % KEPT];
        *slot = delivery;
        slot
    }

    /// Keeps `event` as a viewport's copy of the delivery at `original`.
    pub fn add_copy(&mut self, original: usize, event: u64, decoded: Decoded<E>) -> &Delivery<E> {
        self.add(Delivery {
            event,
            decoded,
            missing: Vec::new(),
            ..self.kept[original].clone()
        })
    }

    /// The index of the latest that `fits`.
    pub fn find(&self, fits: impl Fn(&Delivery<E>) -> bool) -> Option<usize> {
        let newest_first = (1..=self.count).rev().take(KEPT);
        newest_first
            .map(|count| count % KEPT)
            .find(|index| fits(&self.kept[*index]))
    }

    pub fn get(&self, index: usize) -> &Delivery<E> {
        &self.kept[index]
    }

    /// The latest delivery of the event with this id.
    pub fn of_event(&mut self, id: u64) -> Option<&mut Delivery<E>> {
        let index = self.find(|delivery| delivery.event == id)?;
        Some(&mut self.kept[index])
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }
}
