//! Gives one node the edges of its actions, each exactly once.

use super::channel::{Channel, NewPresses};
use super::wheel::Wheel;
use super::{Delivery, Engine, Route};
use crate::action::{Control, Devices, Edge, EngineTime, EventStamp, Level, SeenEdges};
use crate::shared::{Shared, lock};
use crate::touch::Pointers;
use glam::Vec2;
use std::collections::VecDeque;
use std::sync::Arc;

/// What a node listens to.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    /// Only events that a script passes to `feed()` count.
    #[default]
    Fed,
    /// The player's events count, if they reach the node.
    Events,
    /// Like `Events`, for a node that listens in `_input`: what the UI handles later counts too, but for
    /// the keys that are typed into a text field.
    BeforeUi,
    /// All that `Input` sees counts: also events that never reach the node, and `Input.action_press()`.
    Polling,
    /// Like `Polling`, but for the keys that are typed into a text field.
    PollingExceptTyping,
}

impl Mode {
    pub(super) fn polls(self) -> bool {
        matches!(self, Self::Polling | Self::PollingExceptTyping)
    }
}

type Poll<'a, E> = Option<&'a dyn Fn(&mut Channel<E>)>;

struct ListenedAction<E: Engine> {
    name: E::Action,
    /// The id of the node that listens.
    node: u64,
    /// The channel for the player's real input, which other nodes share.
    shared: Option<Shared<Channel<E>>>,
    /// This node's own channel, for events that a script made and passed to `feed()`.
    fed: Option<Box<Channel<E>>>,
    seen: SeenEdges,
    /// Whether the node should warn if the Input Map lacks the action.
    is_needed: bool,
}

impl<E: Engine> Drop for ListenedAction<E> {
    fn drop(&mut self) {
        if let Some(shared) = &self.shared {
            lock(shared).nodes.remove(&self.node);
        }
    }
}

impl<E: Engine> ListenedAction<E> {
    /// The presses so far do not count for it.
    fn new(name: &E::Action, node: u64, devices: Devices, mode: Mode) -> Self {
        let shared =
            (mode != Mode::Fed).then(|| E::hub(|hub| hub.held.channel(name, devices, mode)));
        if let Some(shared) = &shared {
            lock(shared).nodes.insert(node);
        }
        let mut action = Self {
            name: name.clone(),
            node,
            shared,
            fed: None,
            seen: SeenEdges::default(),
            is_needed: false,
        };
        skip_presses(&mut action);
        action
    }

    /// The address by which a [`Delivery`] names the shared channel, or 0 without one.
    fn address(&self) -> usize {
        self.shared
            .as_ref()
            .map_or(0, |shared| Arc::as_ptr(shared).addr())
    }

    fn is_fed_held(&self) -> bool {
        self.fed.as_ref().is_some_and(|fed| fed.tracker.is_held())
    }

    fn take(&mut self, edge: Edge, is_held_elsewhere: bool) -> Edge {
        match edge {
            Edge::Release | Edge::Lost if is_held_elsewhere => Edge::Move,
            _ => self.seen.take(edge),
        }
    }
}

/// What a listener learned of an event, apart from its edges.
#[derive(Clone, Copy, Default)]
pub struct Heard {
    /// The frame and step in which the event arrived.
    pub now: EngineTime,
    /// Whether it is a key, a button, an axis or an action.
    pub is_stroke: bool,
    /// The event's serial and frame. In a replay, the frame is the recorded one.
    pub when: EventStamp,
    /// Its number, if it is an axis.
    pub axis: Option<i32>,
    /// Whether a script made the event and passed it to `feed()`.
    pub is_fed: bool,
    /// Whether one of the listener's actions is missing from the Input Map.
    pub lacks_action: bool,
    /// How far the mouse moved, in screen pixels.
    pub motion: Vec2,
}

impl Heard {
    fn of<E: Engine>(delivery: &Delivery<E>) -> Self {
        Self {
            now: delivery.now,
            is_stroke: delivery.stroke.is_some(),
            when: delivery.when,
            axis: delivery
                .stroke
                .and_then(|stroke| match stroke.source.control {
                    Control::Axis(number) => Some(number),
                    _ => None,
                }),
            is_fed: false,
            lacks_action: false,
            motion: if delivery.meaning.is_motion {
                delivery.decoded.motion
            } else {
                Vec2::ZERO
            },
        }
    }
}

/// A node's actions. Each call that takes input in leaves its edges for [`Self::next_edge`].
#[derive(Default)]
pub struct Listener<E: Engine> {
    /// The id of its node, by which [`Hub::concerns`](super::Hub::concerns) knows it.
    node: u64,
    actions: Vec<ListenedAction<E>>,
    devices: Devices,
    mode: Mode,
    edges: VecDeque<(usize, Edge)>,
    last_delivery: Option<(u64, Route)>,
    last_fed: Option<(u64, u64)>,
    /// Counts [`Self::advance`]. Fed events are dated by it, as a rollback runs many ticks in one frame.
    advances: u64,
    fed_pointers: Pointers,
    fed_wheel: Wheel,
}

impl<E: Engine> Listener<E> {
    /// The listener of the node with this id.
    pub fn of_node(node: u64) -> Self {
        Self {
            node,
            ..Self::default()
        }
    }

    /// Listens to these actions from now on. One that is already down is held, but gives no press.
    pub fn configure(&mut self, names: &[E::Action], devices: Devices, mode: Mode) {
        let is_alike = (self.devices, self.mode) == (devices, mode);
        if is_alike && self.is_for(names) {
            return;
        }
        let mut former = std::mem::take(&mut self.actions);
        self.devices = devices;
        self.mode = mode;
        self.edges.clear();
        for name in names {
            let kept = former
                .iter()
                .position(|action| is_alike && action.name == *name);
            self.actions.push(match kept {
                Some(index) => former.swap_remove(index),
                None => ListenedAction::new(name, self.node, devices, mode),
            });
        }
        self.sync(None);
    }

    /// Says whether the Input Map must have the action. At first it need not.
    pub fn set_needed(&mut self, index: usize, is_needed: bool) {
        let action = &mut self.actions[index];
        action.is_needed = is_needed;
        if let Some(shared) = &action.shared {
            lock(shared).is_needed |= is_needed;
        }
    }

    /// Whether these are its actions, in this order.
    pub fn is_for(&self, names: &[E::Action]) -> bool {
        self.names().eq(names)
    }

    /// The names of its actions.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &E::Action> {
        self.actions.iter().map(|action| &action.name)
    }

    /// The index of the action with this name.
    pub fn index_of(&self, name: &E::Action) -> Option<usize> {
        self.names().position(|known| known == name)
    }

    /// Takes in an event that has reached the node.
    pub fn hear(&mut self, event: &E::Event, route: Route) -> Heard {
        let shared = E::hub(|hub| {
            if self.mode == Mode::Fed {
                return None;
            }
            let may_be_left_to_ui = hub.may_leave_to_ui();
            let previous = self.last_delivery.map(|(serial, _)| serial);
            let delivery = hub.delivery(event, route, &mut self.last_delivery)?;
            let was_fed = self.last_fed == Some((delivery.event, delivery.now.frame));
            for &(address, edge) in &delivery.edges {
                let all = self.actions.iter_mut().enumerate();
                for (index, action) in all.filter(|(_, action)| action.address() == address) {
                    // The press has reached a node, so it holds even if a Control then handles it, as a
                    // SubViewportContainer does with the clicks that it passes on.
                    if let Some(shared) = &action.shared
                        && may_be_left_to_ui
                        && !matches!(edge, Edge::Release | Edge::Lost)
                    {
                        lock(shared).unheard = None;
                    }
                    let edge = action.take(edge, action.is_fed_held());
                    if !was_fed {
                        self.edges.push_back((index, edge));
                    }
                }
            }
            let lacks = |action: &ListenedAction<E>| {
                action.is_needed && delivery.missing.contains(&action.address())
            };
            let mut heard = Heard::of(delivery);
            // The node may get one event twice, as when it both hears it and is fed it.
            if was_fed || previous == Some(delivery.when.serial) {
                heard.motion = Vec2::ZERO;
            }
            heard.lacks_action = self.actions.iter().any(lacks);
            Some(heard)
        });
        shared.unwrap_or_else(|| self.hear_fed(event))
    }

    /// Adds the edges that bring the node up to date with what is really held. A polling node first
    /// calls `poll` on each channel.
    fn sync(&mut self, poll: Poll<E>) {
        for index in 0..self.actions.len() {
            self.sync_action(index, poll);
        }
    }

    /// Brings the actions at these indices up to date with what is really held.
    pub fn sync_each(&mut self, indices: impl Iterator<Item = usize>) {
        for index in indices {
            self.sync_action(index, None);
        }
    }

    /// Brings the node up to date with what is really held. A polling node also asks `Input` for presses.
    pub fn poll(&mut self) {
        let now = if self.mode.polls() {
            E::now()
        } else {
            EngineTime::default()
        };
        self.sync(Some(&|channel| channel.poll(now, NewPresses::AsInInput)));
    }

    /// Call it after a pause. Presses made meanwhile do not count, and releases become [`Edge::Lost`].
    pub fn resume(&mut self) {
        for action in &mut self.actions {
            skip_presses(action);
        }
        self.sync(None);
        for (_, edge) in self
            .edges
            .iter_mut()
            .filter(|(_, edge)| *edge == Edge::Release)
        {
            *edge = Edge::Lost;
        }
    }

    /// Call it when the node's time passes.
    pub fn advance(&mut self) {
        self.advances += 1;
    }

    /// The oldest edge that the node has yet to take, with its action's index.
    pub fn next_edge(&mut self) -> Option<(usize, Edge)> {
        self.edges.pop_front()
    }

    /// Drops the edges that the node has yet to take.
    pub fn drop_edges(&mut self) {
        self.edges.clear();
    }

    /// Whether [`Self::next_edge`] has one.
    pub fn has_edges(&self) -> bool {
        !self.edges.is_empty()
    }

    /// Whether the edges so far leave the action down.
    pub fn is_held(&self, index: usize) -> bool {
        self.actions
            .get(index)
            .is_some_and(|action| action.seen.is_held())
    }

    /// Whether the action is down right now, even if the node has yet to take that edge.
    pub fn is_down(&self, index: usize) -> bool {
        let action = &self.actions[index];
        action.is_fed_held()
            || action
                .shared
                .as_ref()
                .is_some_and(|shared| lock(shared).tracker.is_held())
    }

    /// How far the action is pressed.
    pub fn level(&self, index: usize) -> Level {
        let ListenedAction { shared, fed, .. } = &self.actions[index];
        let shared = shared
            .as_ref()
            .map(|shared| lock(shared).level())
            .unwrap_or_default();
        fed.as_ref().map_or(shared, |fed| fed.level().max(shared))
    }

    /// The serial of the action's latest press, if that never reached the node.
    pub fn missed_press(&self, index: usize) -> Option<u64> {
        let action = self.actions.get(index)?;
        action
            .seen
            .missed_press(&lock(action.shared.as_ref()?).tracker)
    }

    fn hear_fed(&mut self, event: &E::Event) -> Heard {
        let mut delivery = Delivery::new(event, E::decode(event));
        self.last_fed = Some((delivery.event, delivery.now.frame));
        delivery.when.frame += self.advances;
        delivery.when.step += self.advances;
        if let Some(report) = delivery.decoded.report {
            delivery.meaning =
                self.fed_pointers
                    .read(report, delivery.decoded.position, delivery.when);
        }
        if let Some(stroke) = &mut delivery.stroke {
            self.fed_wheel.count::<E>(stroke, delivery.now.step);
        }
        let mut lacks_action = false;
        for (index, action) in self.actions.iter_mut().enumerate() {
            let mut fed = action
                .fed
                .take()
                .unwrap_or_else(|| Box::new(Channel::new(&action.name, self.devices, Mode::Fed)));
            let is_held = action
                .shared
                .as_ref()
                .is_some_and(|shared| lock(shared).tracker.is_held());
            let exists = fed.hear(event, &delivery, |edge| {
                self.edges.push_back((index, action.take(edge, is_held)))
            });
            lacks_action |= !exists && action.is_needed;
            action.fed = Some(fed);
        }
        Heard {
            lacks_action,
            is_fed: true,
            ..Heard::of(&delivery)
        }
    }

    fn sync_action(&mut self, index: usize, poll: Poll<E>) {
        let ListenedAction {
            shared, fed, seen, ..
        } = &mut self.actions[index];
        let mut shared = shared.as_deref().map(lock);
        if let (Some(shared), Some(poll)) =
            (shared.as_mut().filter(|shared| shared.mode.polls()), poll)
        {
            poll(shared);
            if let Some(serial) = seen.missed_press(&shared.tracker) {
                self.edges
                    .push_back((index, seen.take(Edge::Press(serial))));
            }
        }
        let fed = fed.as_deref_mut().map(|fed| {
            fed.check();
            &fed.tracker
        });
        let shared = shared.as_ref().map(|shared| &shared.tracker);
        let edge = fed
            .filter(|fed| fed.is_held())
            .or(shared)
            .or(fed)
            .map(|tracker| seen.follow(tracker));
        if let Some(edge) = edge.filter(|edge| *edge != Edge::Move) {
            self.edges.push_back((index, edge));
        }
    }
}

fn skip_presses<E: Engine>(action: &mut ListenedAction<E>) {
    if let Some(mut shared) = action.shared.as_deref().map(lock) {
        if shared.mode.polls() {
            shared.poll(E::now(), NewPresses::AtOnce);
        }
        action.seen.skip_presses(&shared.tracker);
    }
}
