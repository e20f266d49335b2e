//! A move that reports may wake its queue, or run a script. So that waits until the queue is let go.

use super::allowed::Allowed;
use crate::input::{Godot, Route, id_of};
use crate::node::buffered::{Buffered, running_step};
use crate::node::editor::in_editor;
use crate::node::host::{Effect, LATE};
use crate::node::warnings::Warnings;
use crate::node::{Behavior, Callbacks, Handle, Host, Notice, clock};
use godot::classes::InputEvent;
use godot::prelude::*;
use std::cell::Cell;
use std::rc::Rc;
use steady_core::moves::{Live, Roster};
use steady_core::queue::{Need, Policy, Queue, Settings};
use steady_core::shared::{Shared, lock, share};

/// By the value of each one's constant.
const POLICIES: [Policy; 3] = [Policy::Latest, Policy::Priority, Policy::Order];

pub struct State {
    pub policy: i32,
    pub capacity: i32,
    pub frozen: bool,
    pub host: Host,
    roster: Shared<Roster<Godot>>,
    /// By rank.
    moves: Rc<[Handle]>,
    /// What [`Self::run`] has just found, which saves looking at the roster again.
    wanted: Cell<Option<Callbacks>>,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        let (host, roster) = (Host::new(base, LATE), share(Roster::default()));
        lock(&roster).node = id_of(&host.node);
        Self {
            policy: 0,
            capacity: Settings::default().capacity as i32,
            frozen: false,
            host,
            roster,
            moves: Rc::default(),
            wanted: Cell::default(),
        }
    }

    /// Hands the core the settings.
    pub fn tune(&mut self) {
        lock(&self.roster).queue.configure(Settings {
            policy: POLICIES[self.policy as usize],
            capacity: self.capacity as usize,
            is_frozen: self.frozen,
        });
    }

    pub fn save(&mut self) -> PackedByteArray {
        lock(&self.roster).queue.save().into()
    }

    pub fn load(&mut self, state: PackedByteArray) {
        let is_loaded = lock(&self.roster).queue.load(state.as_slice()).is_ok();
        let wanted = "one read from an InputQueue with the same moves";
        if self.host.warnings.require(is_loaded, "state", wanted) {
            self.change_moves(Live::doubt);
        }
    }

    /// Works on each move, in a way that leaves no report.
    fn change_moves(&self, mut work: impl FnMut(&mut Live<Godot>)) {
        visit(&self.moves, |one| work(&mut one.buffered().live));
        self.moves.iter().for_each(Handle::refresh);
    }

    fn seat_children(&mut self) {
        self.change_moves(|live| live.leave(&self.roster));
        lock(&self.roster).empty();
        let children = self.host.node.get_children();
        let is_move = |child: &Handle| child.peek(|state| state.as_buffered().is_some());
        self.moves = children
            .iter_shared()
            .filter_map(Handle::of)
            .filter(is_move)
            .collect();
        visit(&self.moves, |one| {
            let own = one.buffered();
            own.live.join(&self.roster, id_of(&own.host.node));
        });
        self.moves.iter().for_each(Handle::refresh);
        self.host.review();
    }

    fn offer_to_listen(&mut self) {
        let is_plain = self.host.scripted() == Callbacks::default();
        lock(&self.roster).can_serve = self.host.is_running() && !self.host.is_paused() && is_plain;
        self.change_moves(Live::ask_queue);
    }

    /// Works on the roster.
    #[inline]
    fn run<R>(&mut self, work: impl FnOnce(&mut Roster<Godot>, &mut Host, &[Handle]) -> R) -> R {
        let mut roster = lock(&self.roster);
        let result = work(&mut roster, &mut self.host, &self.moves);
        self.wanted.set(Some(callbacks(&mut roster)));
        result
    }
}

/// The winner's name, or an empty one. If it `takes` the winner, it drops those that go with it.
pub fn choose(queue: &Handle, allowed: &Allowed, takes: bool) -> StringName {
    let try_to = |has_polled: bool| {
        queue.act(|state: &mut State| {
            state.run(|roster, host, moves| {
                (has_polled || !roster.has_polling())
                    .then(|| winner(&mut roster.queue, host, moves, allowed, takes))
            })
        })
    };
    let chosen = try_to(false).or_else(|| {
        each_move(queue, |one| one.buffered().live.poll());
        try_to(true)
    });
    chosen.flatten().unwrap_or_default()
}

fn winner(
    queue: &mut Queue,
    host: &mut Host,
    moves: &[Handle],
    allowed: &Allowed,
    takes: bool,
) -> Option<StringName> {
    settle(queue, host);
    let name_of = |one: &Handle| one.peek(|state| state.host().node.get_name());
    let wanted = "null or an array of the moves' names";
    let is_readable =
        host.warnings
            .require(!matches!(allowed, Allowed::Unreadable), "allowed", wanted);
    if !is_readable || !queue.statuses().any(Need::Armed) {
        return None;
    }
    let ranks = allowed.ranks(moves.iter().map(name_of), &mut host.warnings);
    let is_allowed = |rank: usize| ranks.as_ref().is_none_or(|ranks| ranks[rank]);
    let rank = match takes {
        true => queue.consume(is_allowed),
        false => queue.peek(is_allowed),
    };
    let name = name_of(&moves[rank?]);
    if takes {
        report_later(queue, host);
        host.emit_with("consumed", || [name.to_variant()]);
    }
    Some(name)
}

fn callbacks(roster: &mut Roster<Godot>) -> Callbacks {
    roster.rewire();
    Callbacks {
        unhandled_input: roster.serves(),
        physics: roster.has_served_with(Need::Busy),
        hub: roster.has_served_with(Need::Unsettled),
        ..Callbacks::default()
    }
}

fn deliver(roster: &mut Roster<Godot>, host: &mut Host) {
    roster.deliver(|clock| running_step(host, clock));
    report_later(&roster.queue, host);
}

fn settle(queue: &mut Queue, host: &mut Host) {
    if queue.settle() {
        report_later(queue, host);
    }
}

fn report_later(queue: &Queue, host: &mut Host) {
    if queue.statuses().any(Need::Reports) {
        host.then(Effect::Run(report));
    }
}

pub fn is_capacity(warnings: &mut Warnings, name: &str, value: &i32) -> bool {
    warnings.require(*value >= 1, name, "1 or more")
}

/// Lets `work` change every move before any emits a signal.
pub fn each_move(queue: &Handle, work: impl FnMut(&mut dyn Buffered)) {
    let (roster, moves) = parts(queue);
    lock(&roster).queue.begin_round();
    visit(&moves, work);
    moves.iter().for_each(report_move);
    queue.refresh();
}

/// Has the moves that something has happened to emit their signals.
fn report(queue: &Handle) {
    let (roster, moves) = parts(queue);
    let next = |from| lock(&roster).queue.statuses().next(Need::Reports, from);
    let mut from = 0;
    while let Some(rank) = next(from) {
        moves.get(rank).map(report_move);
        from = rank + 1;
    }
}

fn report_move(child: &Handle) {
    child.act_dyn(|state| state.as_buffered().map(|one| one.buffered().report_news()));
}

fn parts(queue: &Handle) -> (Shared<Roster<Godot>>, Rc<[Handle]>) {
    queue.peek_as(|state: &mut State| (state.roster.clone(), state.moves.clone()))
}

fn visit(moves: &[Handle], mut work: impl FnMut(&mut dyn Buffered)) {
    for child in moves {
        child.peek(|state| state.as_buffered().map(&mut work));
    }
}

impl Behavior for State {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        (self.wanted.take()).unwrap_or_else(|| callbacks(&mut lock(&self.roster)))
    }

    fn configure(&mut self) {
        self.tune();
        self.offer_to_listen();
    }

    fn hear(&mut self, event: &Gd<InputEvent>, _route: Route) {
        let lacks_action = self.run(|roster, host, _| {
            match roster.hear(event) {
                false => deliver(roster, host),
                true => host.then(Effect::Run(|queue| {
                    each_move(queue, |one| one.renew());
                    queue.act(|state: &mut State| {
                        state.run(|roster, host, _| deliver(roster, host))
                    });
                })),
            }
            roster.lacks_action()
        });
        if lacks_action {
            visit(&self.moves, |one| one.host().review());
        }
    }

    fn physics_process(&mut self, delta: f64) {
        self.run(|roster, host, _| {
            roster.end_step(clock::step(&host.node, roster.clock(), delta));
            report_later(&roster.queue, host);
        });
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::ChildrenChanged => self.seat_children(),
            Notice::FocusLost => lock(&self.roster).forget_unheard(),
            Notice::Paused | Notice::Resumed => self.offer_to_listen(),
            Notice::Step(_) | Notice::FrameEnd(..) => {
                self.run(|roster, host, _| settle(&mut roster.queue, host))
            }
            _ => {}
        }
    }

    fn problems(&self) -> Vec<String> {
        // A game may add its moves later.
        let problem =
            "There are no moves. Add InputBuffer and InputCombo nodes as children, highest first.";
        Vec::from_iter((in_editor() && self.moves.is_empty()).then(|| problem.to_owned()))
    }

    fn unused(&self) -> Vec<&'static str> {
        Vec::from_iter((POLICIES[self.policy as usize] != Policy::Order).then_some("capacity"))
    }
}
