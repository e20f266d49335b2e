//! The nodes that the hub calls, for what the engine has no callback for.

use super::{Act, AnyNode, Behavior, Notice, Observer};
use crate::input::hub;
use godot::classes::InputEvent;
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// What a node can subscribe to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// [`Notice::Step`].
    StepStarts,
    /// [`Notice::FrameEnd`].
    FrameEnds,
    /// [`Notice::Lifted`].
    Lifts,
    /// [`Behavior::hear_early`], before any handler can take the event, for each event that changes an action
    /// which some node listens for.
    ActionEvents,
    /// [`Behavior::hear_early`] for each motion of the mouse.
    MouseMotion,
    /// [`Behavior::hear_early`] for each press that changes no such action.
    OtherPresses,
    /// The calls of an [`Observer`].
    Observers,
}

impl Topic {
    /// The one topic that `event` belongs to. Without one, no node that listens for actions needs it.
    pub fn of_event(event: &Gd<InputEvent>) -> Option<Self> {
        if !hub::changes_no_action(event) {
            Some(Self::ActionEvents)
        } else if hub::with(|hub| hub.input.is_mouse_motion(event)) {
            Some(Self::MouseMotion)
        } else {
            (event.is_pressed() && !event.is_echo()).then_some(Self::OtherPresses)
        }
    }
}

/// A topic, and a number that keeps its subscribers in the order in which they came.
type Key = (Topic, u64);

thread_local! {
    static SUBSCRIBERS: RefCell<BTreeMap<Key, Rc<AnyNode>>> = RefCell::default();
}

/// One node's subscriptions. Dropping them ends them.
#[derive(Default)]
pub(super) struct Subscriptions {
    node: Option<Rc<AnyNode>>,
    by_topic: [Option<Subscription>; 7],
}

struct Subscription(Key);

impl Subscriptions {
    pub fn of(node: Option<AnyNode>) -> Self {
        Self {
            node: node.map(Rc::new),
            ..Self::default()
        }
    }

    pub fn set(&mut self, topic: Topic, is_wanted: bool) {
        if is_wanted != self.has(topic) {
            let node = self.node.clone().filter(|_| is_wanted);
            self.by_topic[topic as usize] = node.map(|node| subscribe(topic, node));
        }
    }

    fn has(&self, topic: Topic) -> bool {
        self.by_topic[topic as usize].is_some()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        SUBSCRIBERS.with_borrow_mut(|all| all.remove(&self.0));
    }
}

fn subscribe(topic: Topic, node: Rc<AnyNode>) -> Subscription {
    SUBSCRIBERS.with_borrow_mut(|all| {
        let last = all.range(..=(topic, u64::MAX)).next_back();
        let key = (topic, last.map_or(0, |((_, number), _)| number + 1));
        all.insert(key, node);
        Subscription(key)
    })
}

/// A copy of the topic's list, as a signal's handler may change the list while it is gone through.
pub fn of(topic: Topic) -> Vec<Rc<AnyNode>> {
    let keys = (topic, 0)..=(topic, u64::MAX);
    SUBSCRIBERS.with_borrow(|all| all.range(keys).map(|(_, node)| node.clone()).collect())
}

/// Calls `work` on each subscriber that is not paused. This runs their signals' handlers.
pub fn act_on_each(topic: Topic, mut work: impl FnMut(&mut dyn Behavior)) {
    for node in of(topic) {
        node.act(|state| {
            if state.host().subscriptions.has(topic) && !state.host().is_paused() {
                work(state);
            }
        });
    }
}

pub fn notify(topic: Topic, notice: Notice) {
    act_on_each(topic, |state| state.notice(notice));
}

/// Calls `work` on each observer, paused or not. It runs no script, so another node may be borrowed.
pub fn observe(mut work: impl FnMut(&mut dyn Observer)) {
    for node in of(Topic::Observers) {
        node.bind_if_alive(|state| state.as_observer().map(&mut work));
    }
}
