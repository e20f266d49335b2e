//! The hub's hooks in the engine: one signal of the window, and two hidden nodes.

use super::hub::{self, Hub};
use super::{Delivery, Route, replayed};
use crate::node::editor::in_editor;
use crate::node::host::{FIRST, LATE};
use crate::node::{Behavior, Handle, Notice, Step, clock};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, Input, InputEvent, Window};
use godot::prelude::*;
use steady_core::input::{Lift, Origin};
use steady_core::tick::TickState;

/// A recording or a replay that is under way.
pub trait Observer {
    /// A step begins, before any other node has seen it.
    fn begin_step(&mut self);

    /// An event has reached the window. Positions are in its pixels.
    fn see_event(&mut self, _event: &Gd<InputEvent>, _delivery: &Delivery) {}

    /// That event has reached `_unhandled_input`, or else never will.
    fn see_outcome(&mut self, _swallowed: bool) {}

    /// May replace a TickInput's new state.
    fn replace_tick(&mut self, _input: u64, _state: &mut TickState) {}

    /// Sees a TickInput's final state.
    fn see_tick(&mut self, _input: u64, _state: &TickState) {}
}

/// The nodes that the hub calls.
#[derive(Clone, Copy)]
pub enum List {
    /// They get a [`Notice`] of each step, each frame's end and each lifted finger.
    Awake,
    Observers,
    /// They count what any handler takes, so the hub hands them each event and saves the engine's call.
    Pollers,
    /// The hub calls their `physics_process` after that of every node, and saves the engine's call.
    Timers,
}

impl List {
    pub const ALL: [Self; 4] = [Self::Awake, Self::Observers, Self::Pollers, Self::Timers];
}

#[derive(Default)]
pub struct Hooks {
    /// The hub's node and its tail.
    hidden: Vec<Gd<Node>>,
    /// There while the hub is awake.
    connection: Option<(Gd<Window>, Callable)>,
    lists: [Vec<Handle>; List::ALL.len()],
    /// How many of the addon's nodes are in the tree, and for how many frames there has been none.
    nodes: usize,
    empty_frames: u8,
    /// Whether a step of this frame has checked what is down.
    has_stepped: bool,
}

impl Hooks {
    pub fn add_node(&mut self, root: Option<Gd<Window>>) {
        (self.nodes, self.empty_frames) = (self.nodes + 1, 0);
        if let (None, Some(mut root)) = (&self.connection, root) {
            let callable =
                Callable::from_fn("steady_input", |arguments| at_window(&arguments[0].to()));
            root.connect("window_input", &callable);
            self.connection = Some((root, callable));
            self.switch();
        }
    }

    pub fn remove_node(&mut self) {
        self.nodes -= 1;
    }

    /// False on any thread but the main one.
    pub fn is_installed(&self) -> bool {
        !self.hidden.is_empty()
    }

    pub fn enlist(&mut self, list: List, handle: &Handle) {
        self.lists[list as usize].push(handle.clone());
    }

    fn switch(&mut self) {
        let is_awake = self.connection.is_some();
        if let [node, tail] = &mut self.hidden[..]
            && node.is_instance_valid()
            && tail.is_instance_valid()
        {
            node.set_process_input(is_awake);
            node.set_process_unhandled_input(is_awake);
            node.set_physics_process(is_awake);
            node.set_process(is_awake);
            tail.set_process_input(is_awake);
        }
    }
}

/// Adds the hidden nodes. Later on, the root may be too busy to take a child when they are needed.
pub fn install() {
    let tree = Engine::singleton()
        .get_main_loop()
        .and_then(|main| main.try_cast::<SceneTree>().ok());
    let Some(mut root) = tree
        .and_then(|tree| tree.get_root())
        .filter(|_| !in_editor())
    else {
        return;
    };
    let mut node = SteadyInputHub::new_alloc().upcast::<Node>();
    let mut tail = SteadyInputTail::new_alloc().upcast::<Node>();
    tail.set_name("SteadyInputTail");
    node.set_name("SteadyInputHub");
    node.set_process_mode(ProcessMode::ALWAYS);
    node.set_physics_process_priority(FIRST);
    node.set_process_priority(LATE);
    hub::with(|hub| hub.hooks.hidden = vec![node.clone(), tail.clone()]);
    // As the root's last child, it hears each event before any other node.
    root.add_child_ex(&node).internal(InternalMode::BACK).done();
    root.add_child_ex(&tail)
        .internal(InternalMode::FRONT)
        .done();
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct SteadyInputHub;

#[godot_api]
impl INode for SteadyInputHub {
    /// The engine has just switched every callback on.
    fn ready(&mut self) {
        hub::with(|hub| hub.hooks.switch());
    }

    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        let place = |recorded: &_| replayed::place(&event, recorded, Transform2D::IDENTITY);
        if hub::with(|hub| hub.input.enter_scene(&event, place)) == Origin::Blocked {
            return swallow(this);
        }
        each_unpaused(List::Pollers, |state| state.hear(&event, Route::Input));
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        match hub::with(|hub| hub.input.leave_ui(&event)) {
            // The UI takes some keys that it would not take as actions.
            Some(true) => swallow(this),
            Some(false) => observe(|observer| observer.see_outcome(false)),
            None => {}
        }
    }

    #[func(gd_self)]
    fn physics_process(_this: Gd<Self>, delta: f64) {
        if settle() {
            // A lift that was missed may have ended auto-fire.
            Input::singleton().flush_buffered_events();
        }
        hub::with(|hub| {
            (hub.hooks.has_stepped, hub.step_start, hub.own_peer) = (true, None, None);
            hub.input.hands.check();
        });
        each_unpaused(List::Observers, |state| {
            state.as_observer().map_or((), Observer::begin_step)
        });
        if !hub::with(|hub| hub.hooks.lists[List::Awake as usize].is_empty()) {
            let (now, unscaled) = (clock::now(), clock::unscaled_step());
            hub::with(|hub| hub.step_start = Some(now));
            tell(Notice::Step(Step {
                now,
                delta,
                unscaled,
            }));
        }
        if !hub::with(|hub| hub.hooks.lists[List::Timers as usize].is_empty()) {
            let count_down = move |_: &[&Variant]| {
                each_unpaused(List::Timers, |state| state.physics_process(delta))
            };
            Callable::from_fn("count_down", count_down).call_deferred(&[]);
        }
    }

    #[func(gd_self)]
    fn process(_this: Gd<Self>, delta: f64) {
        settle();
        hub::with(|hub| {
            if !std::mem::take(&mut hub.hooks.has_stepped) {
                hub.input.hands.check();
            }
        });
        if !hub::with(|hub| hub.hooks.lists[List::Awake as usize].is_empty()) {
            tell(Notice::FrameEnd(clock::now(), delta));
        }
        hub::with(end_frame);
    }
}

/// Apart from the hub's node, because a class that takes notifications is borrowed for each, in every
/// step and frame too. As the root's first child, it is notified before any other node, and
/// is the last in `_input`.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct SteadyInputTail;

#[godot_api]
impl INode for SteadyInputTail {
    /// Not called in a pause: what goes down then is held afterwards, whatever a pause menu makes of it.
    #[func(gd_self)]
    fn input(_this: Gd<Self>, event: Gd<InputEvent>) {
        hub::with(|hub| hub.input.enter_ui(&event));
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if is_focus_loss(what) {
            hub::with(|hub| hub.input.hands.lose_focus());
        }
    }
}

pub fn is_focus_loss(what: NodeNotification) -> bool {
    use NodeNotification as N;
    matches!(
        what,
        N::APPLICATION_PAUSED | N::APPLICATION_FOCUS_OUT | N::WM_WINDOW_FOCUS_OUT
    )
}

fn at_window(event: &Gd<InputEvent>) {
    settle();
    let (observed, lift) = hub::with(|hub| {
        let is_observed = !hub.hooks.lists[List::Observers as usize].is_empty();
        let delivery = hub.input.arrive(event);
        (
            is_observed.then(|| delivery.clone()),
            hub.input.hands.lifts.last().copied(),
        )
    });
    if let Some(delivery) = observed {
        observe(|observer| observer.see_event(event, &delivery));
    }
    // Before the scene, so that it makes no difference whether anything there takes the event.
    if let Some(lift) = lift {
        tell(Notice::Lifted(lift));
    }
}

fn swallow(node: Gd<SteadyInputHub>) {
    if let Some(mut viewport) = node.get_viewport() {
        viewport.set_input_as_handled();
    }
}

/// The last event has gone as far as it will: tells the nodes what they may have missed of it. True if
/// that was a lift.
fn settle() -> bool {
    let has_passed = hub::with(|hub| {
        let is_blocking = hub.is_blocking();
        hub.input.hands.set_blocked(is_blocking);
        hub.input.settle()
    });
    if has_passed {
        observe(|observer| observer.see_outcome(true));
    }
    let mut has_lifted = false;
    while let Some(lift) = hub::with(|hub| hub.input.hands.lifts.pop()) {
        tell(Notice::Lifted(Lift {
            is_over: true,
            ..lift
        }));
        has_lifted = true;
    }
    has_lifted
}

fn end_frame(hub: &mut Hub) {
    hub.input.end_frame();
    for list in List::ALL {
        hub.hooks.lists[list as usize].retain(|handle| handle.stays_in(list));
    }
    // Not at once, so that what is down outlasts a change of scene.
    hub.hooks.empty_frames += u8::from(hub.hooks.nodes == 0);
    if hub.hooks.empty_frames > 2
        && let Some((mut root, callable)) = hub.hooks.connection.take()
    {
        root.disconnect("window_input", &callable);
        hub.hooks.switch();
        hub.input = Default::default();
    }
}

pub fn observe(mut work: impl FnMut(&mut dyn Observer)) {
    each(List::Observers, |state| {
        state.as_observer().map_or((), &mut work)
    });
}

fn tell(notice: Notice) {
    each_unpaused(List::Awake, |state| state.notice(notice));
}

fn each_unpaused(list: List, mut work: impl FnMut(&mut dyn Behavior)) {
    each(list, |state| {
        if !state.host().is_paused() {
            work(state);
        }
    });
}

/// By index, as signal handlers may add to the list. Only the end of a frame takes from it.
fn each(list: List, mut work: impl FnMut(&mut dyn Behavior)) {
    for index in 0..hub::with(|hub| hub.hooks.lists[list as usize].len()) {
        if let Some(handle) = hub::with(|hub| hub.hooks.lists[list as usize].get(index).cloned()) {
            handle.act_dyn(|state| {
                if state.host().wants(list) {
                    work(state);
                }
            });
        }
    }
}
