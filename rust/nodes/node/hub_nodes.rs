//! The two hidden nodes, and the window's signal, through which the hub sees every event and step.

use super::subscribers::{self, Topic, notify, observe};
use super::{Notice, Observer, names, pad_events, priority};
use crate::game::{self, alive};
use crate::input::{self, hub, replayed};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, Input, InputEvent, Window};
use godot::obj::WithBaseField;
use godot::prelude::*;
use std::cell::RefCell;
use steady_core::action::EngineTime;
use steady_core::input::{EventOrigin, Lift};

/// The hub stays awake for this many frames without a node, so that held keys outlast a change of scene.
const FRAMES_BEFORE_SLEEP: u8 = 2;

#[derive(Default)]
struct Installation {
    root: Option<Gd<Window>>,
    hub: Option<Gd<Node>>,
    tail: Option<Gd<Node>>,
    /// The hub's children, while a game has taken the hub out of the tree.
    rescued: Vec<Gd<Node>>,
    /// Connected to the root's `window_input` while the hub is awake.
    on_window_input: Option<Callable>,
    /// How many of the addon's nodes are in the tree.
    node_count: usize,
    frames_without_nodes: u8,
}

thread_local! {
    static INSTALLATION: RefCell<Installation> = RefCell::default();
}

/// Adds the hidden nodes as the game starts. When they are first needed, the root may be too busy to
/// take a child.
pub fn install() {
    let main_loop = Engine::singleton().get_main_loop();
    let root = main_loop.and_then(|main| main.try_cast::<SceneTree>().ok()?.get_root());
    if root.is_none() || game::in_editor() {
        return;
    }
    let mut hub = SteadyInputHub::new_alloc().upcast::<Node>();
    hub.set_name("SteadyInputHub");
    hub.set_process_mode(ProcessMode::ALWAYS);
    hub.set_physics_process_priority(priority::HUB);
    hub.set_process_priority(priority::LATE);
    let follow_pads = super::callback(hub.clone(), |_| pad_events::read_connected_pads());
    Input::singleton().connect("joy_connection_changed", &follow_pads);
    let mut tail = SteadyInputTail::new_alloc().upcast::<Node>();
    tail.set_name("SteadyInputTail");
    INSTALLATION.with_borrow_mut(|installation| {
        installation.root = root;
        installation.hub = Some(hub);
        installation.tail = Some(tail);
    });
    add_to_root();
}

/// Frees the hidden nodes that were outside the tree when the game quit.
pub fn uninstall() {
    pad_events::forget();
    let installation = INSTALLATION.take();
    for node in installation
        .rescued
        .into_iter()
        .chain(installation.hub)
        .chain(installation.tail)
    {
        if node.is_instance_valid() && node.get_parent().is_none() {
            node.free();
        }
    }
}

/// The hub's node. It is never paused, and it can take a child while the root is too busy to.
pub fn hub_node() -> Option<Gd<Node>> {
    INSTALLATION.with_borrow(|installation| alive(&installation.hub).cloned())
}

/// Wakes the hub for one of the addon's nodes that has entered the tree.
pub(super) fn count_node() {
    INSTALLATION.with_borrow_mut(|installation| {
        installation.node_count += 1;
        installation.frames_without_nodes = 0;
        installation.set_awake(true);
    });
}

pub(super) fn uncount_node() {
    INSTALLATION.with_borrow_mut(|installation| installation.node_count -= 1);
}

impl Installation {
    fn set_awake(&mut self, is_awake: bool) {
        let is_changed = is_awake != self.on_window_input.is_some();
        let Some(mut root) = alive(&self.root).filter(|_| is_changed).cloned() else {
            return;
        };
        if let Some(handler) = self.on_window_input.take() {
            root.disconnect("window_input", &handler);
            hub::with(|hub| hub.input = Default::default());
        } else {
            let handler = Callable::from_fn("steady_input", |arguments| {
                if let Some(Ok(event)) = arguments.first().map(|event| event.try_to()) {
                    window_input(&event);
                }
            });
            root.connect("window_input", &handler);
            self.on_window_input = Some(handler);
            pad_events::read_connected_pads();
        }
        self.switch_callbacks();
    }

    fn switch_callbacks(&self) {
        let is_awake = self.on_window_input.is_some();
        if let Some(mut hub) = alive(&self.hub).cloned() {
            hub.set_process_input(is_awake);
            hub.set_process_unhandled_input(is_awake);
            hub.set_physics_process(is_awake);
            hub.set_process(is_awake);
        }
        if let Some(mut tail) = alive(&self.tail).cloned() {
            tail.set_process_input(is_awake);
        }
    }
}

/// Adds each hidden node that has no parent. This runs the game's `node_added` handlers.
fn add_to_root() {
    let (root, hub, tail, rescued) = INSTALLATION.with_borrow_mut(|installation| {
        let [hub, tail] = [&installation.hub, &installation.tail].map(|node| alive(node).cloned());
        let rescued = std::mem::take(&mut installation.rescued);
        (alive(&installation.root).cloned(), hub, tail, rescued)
    });
    let (Some(mut root), Some(mut hub), Some(tail)) = (root, hub, tail) else {
        return;
    };
    for (node, place) in [(&hub, InternalMode::BACK), (&tail, InternalMode::FRONT)] {
        if node.get_parent().is_none() {
            root.add_child_ex(node).internal(place).done();
        }
    }
    for child in rescued.iter().filter(|child| child.is_instance_valid()) {
        hub.add_child(child);
    }
}

/// A game may remove or free all the root's children. While it runs, a hidden node refuses to be freed,
/// and comes back at the end of the step or frame. Returns true if it has refused.
fn stay_installed(node: &impl WithBaseField<Base = Node>, what: NodeNotification) -> bool {
    let running_root = || {
        let root = INSTALLATION.with_borrow(|installation| alive(&installation.root).cloned());
        root.filter(|root| root.is_inside_tree())
    };
    match what {
        // The engine has just switched every callback on.
        NodeNotification::READY => INSTALLATION.with_borrow(Installation::switch_callbacks),
        NodeNotification::EXIT_TREE => {
            if let Some(root) = running_root() {
                super::callback(root, |_| add_to_root()).call_deferred(&[]);
            }
        }
        NodeNotification::PREDELETE if running_root().is_some() => {
            node.base().clone().cancel_free();
            return true;
        }
        _ => {}
    }
    false
}

/// As the root's last child, it gets `_input` and `_unhandled_input` before any other node. By its
/// priorities it is first in each physics step and last in each frame.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct SteadyInputHub {
    base: Base<Node>,
}

#[godot_api]
impl SteadyInputHub {
    /// The nodes that the hub calls in each step or frame. The tests ask whether an idle node is one.
    #[func]
    fn get_awake_nodes() -> Array<Gd<Node>> {
        let awake = [Topic::StepStarts, Topic::FrameEnds, Topic::Observers].map(subscribers::of);
        let nodes = awake.iter().flatten();
        nodes.map(|node| Gd::clone(node)).collect()
    }
}

#[godot_api]
impl INode for SteadyInputHub {
    #[func(gd_self)]
    fn input(_this: Gd<Self>, event: Gd<InputEvent>) {
        if pad_events::intercept(&event) {
            return keep_from_scene();
        }
        let place = |recorded: &_| replayed::place(&event, recorded, Transform2D::IDENTITY);
        match hub::with(|hub| hub.input.enter_scene(&event, place)) {
            EventOrigin::Blocked => keep_from_scene(),
            _ if hub::with(|hub| hub.unseen_event) == Some(event.instance_id()) => {
                keep_from_scene()
            }
            _ => {
                if let Some(topic) = Topic::of_event(&event) {
                    subscribers::act_on_each(topic, |state| state.hear_early(&event));
                }
            }
        }
    }

    #[func(gd_self)]
    fn unhandled_input(_this: Gd<Self>, event: Gd<InputEvent>) {
        match hub::with(|hub| hub.input.leave_ui(&event)) {
            // The UI took the recorded key, although it lets the replayed action pass.
            Some(true) => keep_from_scene(),
            Some(false) => observe(|observer| observer.see_outcome(false)),
            None => {}
        }
    }

    #[func(gd_self)]
    fn physics_process(_this: Gd<Self>, _delta: f64) {
        hub::with(|hub| hub.input.held.end_cancels());
        if finish_event() {
            // A lift that a TouchFollow had missed may have ended its auto-fire.
            Input::singleton().flush_buffered_events();
        }
        names::follow_edits();
        hub::with(|hub| hub.input.held.check());
        subscribers::act_on_each(Topic::Observers, |state| {
            state.as_observer().map_or((), Observer::begin_step)
        });
        notify(Topic::StepStarts, Notice::Step);
    }

    #[func(gd_self)]
    fn process(_this: Gd<Self>, delta: f64) {
        hub::with(|hub| hub.input.held.end_cancels());
        finish_event();
        hub::with(|hub| hub.input.held.check());
        notify(Topic::FrameEnds, Notice::FrameEnd(game::now(), delta));
        hub::with(|hub| hub.input.end_frame());
        INSTALLATION.with_borrow_mut(|installation| {
            installation.frames_without_nodes += u8::from(installation.node_count == 0);
            if installation.frames_without_nodes > FRAMES_BEFORE_SLEEP {
                installation.frames_without_nodes = 0;
                installation.set_awake(false);
            }
        });
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if stay_installed(self, what) {
            // Through this guard the hub can be notified again, as it is when it loses a child.
            let mut hub = self.base_mut();
            // The engine frees the children anyway, and one of them may hold a recording.
            for child in hub.get_children().iter_shared() {
                hub.remove_child(&child);
                INSTALLATION.with_borrow_mut(|installation| installation.rescued.push(child));
            }
        }
    }
}

/// As the root's first child, it gets `_input` after every other node, and notifications before them.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct SteadyInputTail {
    base: Base<Node>,
}

#[godot_api]
impl INode for SteadyInputTail {
    /// This is not called in a pause. So a key that goes down then is held after the pause, even if a
    /// pause menu handled it.
    #[func(gd_self)]
    fn input(_this: Gd<Self>, event: Gd<InputEvent>) {
        hub::with(|hub| hub.input.enter_ui(&event));
    }

    fn on_notification(&mut self, what: NodeNotification) {
        stay_installed(self, what);
        if input::is_focus_loss(what) {
            input::lose_focus(what);
        }
    }
}

fn keep_from_scene() {
    if let Some(mut root) = game::tree().get_root() {
        root.set_input_as_handled();
    }
}

fn window_input(event: &Gd<InputEvent>) {
    if !pad_events::hold_back(event) {
        take_in(event, game::now());
    }
}

/// Hands the hub an event that reached the window at the time `arrived`.
pub(super) fn take_in(event: &Gd<InputEvent>, arrived: EngineTime) {
    names::follow_edits();
    finish_event();
    let (delivery, lift) = hub::with(|hub| {
        let delivery = hub.input.arrive(event, arrived).clone();
        (delivery, hub.input.held.lifts.last().copied())
    });
    if delivery.is_stuck_on_pad() {
        pad_events::put_at_rest(event);
    }
    observe(|observer| observer.see_event(event, &delivery));
    // The nodes learn of a lift before the scene does, so it does not matter whether a handler takes it.
    if let Some(lift) = lift {
        notify(Topic::Lifts, Notice::Lifted(lift));
    }
}

/// The window's latest event has finished travelling, so this tells the nodes what they may have missed
/// of it. Returns true if a finger has lifted.
fn finish_event() -> bool {
    let was_in_flight = hub::with(|hub| {
        let is_blocking = hub.is_blocking();
        hub.input.held.set_blocked(is_blocking);
        hub.input.settle()
    });
    if was_in_flight {
        observe(|observer| observer.see_outcome(true));
    }
    let mut has_lifted = false;
    while let Some(lift) = hub::with(|hub| hub.input.held.lifts.pop()) {
        notify(
            Topic::Lifts,
            Notice::Lifted(Lift {
                is_over: true,
                ..lift
            }),
        );
        has_lifted = true;
    }
    has_lifted
}
