//! A node's hold on a [`MoveList`]: it forwards the node's calls, and has the moves emit their signals.

use crate::classes::tick_input::TickInput;
use crate::game::{checked, in_editor};
use crate::input::{Godot, Route, hub, id_of};
use crate::node::{Act, Behavior, Effects, Host, Needs, Notice, act_on, clock};
use godot::classes::InputEvent;
use godot::obj::{Bounds, bounds::DeclUser};
use godot::prelude::*;
use std::collections::BTreeMap;
use std::rc::Rc;
use steady_core::moves::{Move, MoveId, MoveList, MoveReport, Presence};
use steady_core::shared::{Shared, lock, share};

/// Emits the signal, if there is one, that a move's class has for a report.
pub type EmitReport = fn(Gd<Node>, &MoveReport);

/// All that it takes to emit a move's signals without borrowing its node.
pub(super) struct MoveNode {
    pub node: Gd<Node>,
    pub effects: Effects,
    pub emit: EmitReport,
}

/// A list, and the nodes of its moves. Nothing that can run a script happens while this is locked.
pub struct Moves {
    pub(super) list: MoveList<Godot>,
    nodes: BTreeMap<MoveId, Rc<MoveNode>>,
    /// Whether the queue's children have changed since the moves were sorted.
    is_order_stale: bool,
}

impl Moves {
    fn of_queue(queue: &Gd<Node>) -> Shared<Self> {
        share(Self {
            list: MoveList::of_queue(id_of(queue)),
            nodes: BTreeMap::new(),
            is_order_stale: false,
        })
    }

    pub(super) fn alone(member: Move, node: Rc<MoveNode>) -> Shared<Self> {
        share(Self {
            nodes: [(member.id(), node)].into(),
            list: MoveList::alone(member),
            is_order_stale: false,
        })
    }

    pub(super) fn push(&mut self, member: Move, node: Rc<MoveNode>) {
        self.nodes.insert(member.id(), node);
        self.list.push(member);
    }

    pub(super) fn remove(&mut self, id: MoveId) -> (Move, Rc<MoveNode>) {
        let node = self.nodes.remove(&id).expect("each move has a node");
        (self.list.remove(id), node)
    }

    /// This is put off until the moves are used, so that adding many does not take quadratic time.
    fn sort(&mut self) {
        if std::mem::take(&mut self.is_order_stale) {
            let index_of = |node: &Gd<Node>| node.get_index_ex().include_internal(true).done();
            self.list.sort_by(|id| index_of(&self.nodes[&id].node));
        }
    }
}

/// The part of its state that a queue or a move has. A queued move has its queue's `moves`.
pub struct ListHost {
    pub host: Host,
    pub moves: Shared<Moves>,
}

impl ListHost {
    pub fn of_queue(host: Host) -> Self {
        let moves = Moves::of_queue(&host.node);
        Self { host, moves }
    }

    /// Works on the list. The signals that come of that are emitted once the node's borrow has ended.
    pub fn run<R: Default>(&self, work: impl FnOnce(&mut MoveList<Godot>) -> R) -> R {
        self.run_for(&self.host, work)
    }

    /// Like [`Self::run`], within a call of the `caller`'s node. The signals follow that call.
    pub fn run_for<R: Default>(
        &self,
        caller: &Host,
        work: impl FnOnce(&mut MoveList<Godot>) -> R,
    ) -> R {
        self.lock_and_report(caller, |moves| {
            moves.sort();
            work(&mut moves.list)
        })
    }

    /// Like [`Self::run`], for a change of settings, to which the order of the moves does not matter.
    pub fn edit(&self, work: impl FnOnce(&mut MoveList<Godot>)) {
        self.lock_and_report(&self.host, |moves| work(&mut moves.list));
    }

    /// Call it when a child has been added, removed or moved.
    pub fn follow_children(&self) {
        self.lock_and_report(&self.host, |moves| {
            moves.is_order_stale = true;
            // Only the editor says that a move can never win, which depends on the moves above it.
            moves.list.needs_review |= in_editor();
        });
    }

    /// The node of a move, if that is still in the list.
    pub fn node_of(&self, id: MoveId) -> Option<Gd<Node>> {
        Some(lock(&self.moves).nodes.get(&id)?.node.clone())
    }

    pub fn needs(&self) -> Needs {
        let needs = lock(&self.moves).list.needs();
        Needs {
            physics: needs.steps,
            step_starts: needs.step_starts,
            frame_ends: needs.frame_ends,
            action_events: needs.early_events,
            ..Needs::default()
        }
    }

    pub fn notice(&self, notice: Notice) {
        match notice {
            Notice::Step => self.run(MoveList::begin_step),
            Notice::FrameEnd(..) => self.run(MoveList::catch_up),
            Notice::FocusLost => self.run(MoveList::forget_unheard),
            Notice::Paused | Notice::Resumed => self.follow_presence(),
            _ => {}
        }
    }

    /// Tells the list whether the node is in the tree, or paused.
    pub fn follow_presence(&self) {
        let presence = if self.host.is_paused() {
            Presence::Paused
        } else if self.host.is_running() {
            Presence::Running
        } else {
            Presence::Absent
        };
        self.edit(|list| list.set_presence(presence));
    }

    pub fn hear(&self, event: &Gd<InputEvent>, route: Route) {
        self.run(|list| list.hear(event, route, || clock::running_step(&self.host.node)));
    }

    /// For `feed()`.
    pub fn feed(&self, event: Option<Gd<InputEvent>>) {
        if let Some(event) = self.host.warnings.fed_event(event) {
            self.hear(&event, Route::Feed);
        }
    }

    /// For `feed_tick()`.
    pub fn feed_tick(&self, input: Option<Gd<TickInput>>) {
        let warnings = &self.host.warnings;
        let Some(input) = warnings.given(checked(input), "feed_tick()'s argument", "a TickInput")
        else {
            return;
        };
        let input = input.bind();
        self.run(|list| {
            list.take_tick(|action, is_needed| {
                if is_needed {
                    Some(input.action(action))
                } else {
                    input.listed_action(action)
                }
            });
        });
    }

    /// For `advance()`.
    pub fn advance(&self, delta: f64) {
        if self.host.warnings.is_amount("advance()'s delta", delta) {
            self.run(|list| list.advance(clock::time_step(&self.host.node, delta)));
        }
    }

    /// For `INode::physics_process`.
    pub fn step(&mut self, delta: f64) {
        if self.host.needs_step() {
            self.run(|list| list.advance(clock::physics_step(delta)));
        }
    }

    /// For the getter of `state`.
    pub fn save(&self) -> PackedByteArray {
        self.run(MoveList::save).into()
    }

    /// For the setter of `state`, which must be what is `wanted`.
    pub fn load(&self, state: &PackedByteArray, wanted: &str) {
        let is_refused = self.run(|list| list.load(state.as_slice()).is_err());
        self.host.warnings.require(!is_refused, "state", wanted);
    }

    fn lock_and_report<R: Default>(&self, caller: &Host, work: impl FnOnce(&mut Moves) -> R) -> R {
        if self.host.refuses_thread() {
            return R::default();
        }
        let mut moves = lock(&self.moves);
        let result = work(&mut moves);
        let needs_review = moves.list.needs_review && (self.host.is_running() || in_editor());
        if needs_review || moves.list.has_reports() {
            let moves = self.moves.clone();
            caller.then(move || report(&moves));
        }
        result
    }
}

/// For `INode::unhandled_input`: borrows the node for `hear`, if the event changes one of its actions.
pub fn hear_unhandled<T: Behavior + GodotClass + Bounds<Declarer = DeclUser>>(
    this: &Gd<T>,
    event: &Gd<InputEvent>,
    hear: impl FnOnce(&mut T),
) {
    if hub::with(|hub| hub.input.concerns(event, id_of(this))) {
        this.act(hear);
    }
}

/// Has the moves' nodes emit their signals, draw on their timelines, and look for new problems.
fn report(shared: &Shared<Moves>) {
    if std::mem::take(&mut lock(shared).list.needs_review) {
        let nodes: Vec<_> = lock(shared).nodes.values().cloned().collect();
        for member in nodes
            .iter()
            .filter(|member| member.node.is_instance_valid())
        {
            act_on(&member.node, |state| state.host().review());
        }
    }
    // One at a time: a handler that calls back into the list emits the rest first, in order.
    let next_report = || {
        let mut moves = lock(shared);
        let (id, report) = moves.list.next_report()?;
        let is_watched = moves.list.get(id).is_watched;
        Some((id, moves.nodes[&id].clone(), is_watched, report))
    };
    for (id, member, is_watched, report) in std::iter::from_fn(next_report) {
        if !member.node.is_instance_valid() {
            continue;
        }
        if is_watched {
            act_on(&member.node, |state| {
                state.host().mark(|lane| report.draw(lane));
                lock(shared).list.get_mut(id).is_watched = state.host().has_lanes();
            });
        }
        let emit = || (member.emit)(member.node.clone(), &report);
        member.effects.keep_alive_during(emit);
    }
}
