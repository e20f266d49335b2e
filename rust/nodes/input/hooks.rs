//! The hub's hooks in the engine: one signal of the window, and two hidden nodes.

use super::hub::{self, Hub};
use super::{Delivery, Route, replayed};
use crate::calls::{self, Callee, Lent, Receiver};
use crate::node::editor::in_editor;
use crate::node::host::{FIRST, LATE};
use crate::node::{Behavior, Handle, Notice, Step, clock};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, Input, InputEvent, Window};
use godot::prelude::*;
use std::rc::Rc;
use steady_core::input::{EventOrigin, Lift};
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
}

impl List {
    pub const ALL: [Self; 3] = [Self::Awake, Self::Observers, Self::Pollers];
}

#[derive(Default)]
pub struct Hooks {
    /// The hub's node and its tail.
    hidden: Vec<Gd<Node>>,
    /// There while the hub is awake.
    connection: Option<(Gd<Window>, Callable)>,
    /// Shared with whoever is going through them, as a signal's handler may add to them.
    lists: [Rc<Vec<Handle>>; List::ALL.len()],
    /// How many of the addon's nodes are in the tree, and for how many frames there has been none.
    nodes: usize,
    empty_frames: u8,
}

impl Hooks {
    pub fn add_node(&mut self, root: Option<Gd<Window>>) {
        (self.nodes, self.empty_frames) = (self.nodes + 1, 0);
        if let (None, Some(mut root)) = (&self.connection, root) {
            let callable = Callable::from_fn("steady_input", |arguments| {
                if let Some(event) = arguments
                    .first()
                    .and_then(|event| Lent::<InputEvent>::in_variant(event))
                {
                    at_window(event.as_gd());
                }
            });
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
        Rc::make_mut(&mut self.lists[list as usize]).push(handle.clone());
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
            tail.set_process_unhandled_input(false);
            tail.set_physics_process(false);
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
#[class(internal, base = Node)]
struct SteadyInputHub;

#[godot_api]
impl INode for SteadyInputHub {
    fn init(base: Base<Node>) -> Self {
        calls::serve(Callee::Hidden(Box::new(Head(base.to_init_gd()))));
        Self
    }
}

#[derive(GodotClass)]
#[class(internal, base = Node)]
struct SteadyInputTail;

#[godot_api]
impl INode for SteadyInputTail {
    fn init(_base: Base<Node>) -> Self {
        calls::serve(Callee::Hidden(Box::new(Tail)));
        Self
    }
}

struct Head(Gd<Node>);

impl Receiver for Head {
    fn hear(&self, event: &Gd<InputEvent>, route: Route) {
        let is_kept_out = match route {
            Route::Input => enter_scene(event),
            _ => leave_ui(event),
        };
        if let Some(mut viewport) = is_kept_out.then(|| self.0.get_viewport()).flatten() {
            viewport.set_input_as_handled();
        }
    }

    fn physics_process(&self, delta: f64) {
        begin_step(delta);
    }

    fn notify(&self, what: NodeNotification) {
        match what {
            NodeNotification::READY => hub::with(|hub| hub.hooks.switch()),
            NodeNotification::PROCESS => end_frame(&self.0),
            _ => {}
        }
    }
}

/// As the root's first child, it is notified before any other node, and is the last in `_input`.
struct Tail;

impl Receiver for Tail {
    /// Not called in a pause: what goes down then is held afterwards, whatever a pause menu makes of it.
    fn hear(&self, event: &Gd<InputEvent>, _route: Route) {
        hub::with(|hub| hub.input.enter_ui(event));
    }

    fn notify(&self, what: NodeNotification) {
        if what == NodeNotification::READY {
            hub::with(|hub| hub.hooks.switch());
        } else if is_focus_loss(what) {
            hub::with(|hub| hub.input.held.lose_focus());
        }
    }
}

/// True if a replay keeps the event from the scene.
fn enter_scene(event: &Gd<InputEvent>) -> bool {
    let place = |recorded: &_| replayed::place(event, recorded, Transform2D::IDENTITY);
    let is_blocked = hub::with(|hub| hub.input.enter_scene(event, place)) == EventOrigin::Blocked;
    if !is_blocked {
        each_unpaused(List::Pollers, |state| state.hear(event, Route::Input));
    }
    is_blocked
}

/// True if the UI took the event when it was recorded: it takes some keys that it would not take as actions.
fn leave_ui(event: &Gd<InputEvent>) -> bool {
    let was_swallowed = hub::with(|hub| hub.input.leave_ui(event));
    if was_swallowed == Some(false) {
        observe(|observer| observer.see_outcome(false));
    }
    was_swallowed == Some(true)
}

fn begin_step(delta: f64) {
    if settle() {
        // A lift that was missed may have ended auto-fire.
        Input::singleton().flush_buffered_events();
    }
    let now = clock::now();
    hub::with(|hub| {
        (hub.step, hub.own_peer) = (Some(now), None);
        hub.input.held.check();
    });
    each_unpaused(List::Observers, |state| {
        state.as_observer().map_or((), Observer::begin_step)
    });
    if is_any_awake() {
        let unscaled = clock::unscaled_step();
        tell(Notice::Step(Step {
            now,
            delta,
            unscaled,
        }));
    }
}

fn end_frame(node: &Gd<Node>) {
    settle();
    hub::with(|hub| {
        // Otherwise a step of this frame has checked.
        if hub.step.take().is_none() {
            hub.input.held.check();
        }
    });
    if is_any_awake() {
        tell(Notice::FrameEnd(
            clock::now(),
            node.get_process_delta_time(),
        ));
    }
    hub::with(tidy);
}

fn is_any_awake() -> bool {
    hub::with(|hub| !hub.hooks.lists[List::Awake as usize].is_empty())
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
            hub.input.held.lifts.last().copied(),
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

/// The last event has gone as far as it will: tells the nodes what they may have missed of it. True if
/// that was a lift.
fn settle() -> bool {
    let has_passed = hub::with(|hub| {
        let is_blocking = hub.is_blocking();
        hub.input.held.set_blocked(is_blocking);
        hub.input.settle()
    });
    if has_passed {
        observe(|observer| observer.see_outcome(true));
    }
    let mut has_lifted = false;
    while let Some(lift) = hub::with(|hub| hub.input.held.lifts.pop()) {
        tell(Notice::Lifted(Lift {
            is_over: true,
            ..lift
        }));
        has_lifted = true;
    }
    has_lifted
}

fn tidy(hub: &mut Hub) {
    hub.input.end_frame();
    for list in List::ALL {
        Rc::make_mut(&mut hub.hooks.lists[list as usize])
            .retain(|handle| handle.peek(|state| state.host().stays_in(list)));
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

fn each(list: List, mut work: impl FnMut(&mut dyn Behavior)) {
    for handle in hub::with(|hub| hub.hooks.lists[list as usize].clone()).iter() {
        handle.act_dyn(|state| {
            if state.host().wants(list) {
                work(state);
            }
        });
    }
}
