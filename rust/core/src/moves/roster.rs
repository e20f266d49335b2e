//! What a queue and its moves share: the moves' state, and one ear for all that listen alike.
//!
//! A callback for each child would cost more than the matching. So the queue hears and counts down for
//! each child that would only do the same, and such a child sleeps.

use super::ear::{Audience, Ear};
use super::{Interest, Move};
use crate::action::{Devices, Moment};
use crate::buffer::Lapse;
use crate::input::{Engine, Heard, Mode, Route};
use crate::queue::{Need, Occasion, Queue, Ranks, Stir, only};

/// How a move would listen by itself.
#[derive(Clone, PartialEq)]
pub(super) struct Request<A> {
    pub interest: Interest<A>,
    pub devices: Devices,
    pub clock: i32,
}

struct Member<A> {
    node: u64,
    polls: bool,
    /// It is there if the queue hears for the move.
    granted: Option<Request<A>>,
}

/// The moves that the queue hears for.
#[derive(Default)]
struct Served {
    ranks: Ranks,
    clock: i32,
    /// Whether any of the others polls.
    has_polling: bool,
}

struct Listeners<'a>(&'a mut Queue, &'a Served);

impl Audience for Listeners<'_> {
    #[inline]
    fn keep(
        &mut self,
        occasion: Occasion,
        ranks: Ranks,
        stir: impl FnOnce() -> Option<Stir>,
    ) -> Ranks {
        stir().map_or(0, |stir| self.0.keep(ranks, occasion, stir))
    }

    #[inline]
    fn each_of(
        &mut self,
        ranks: Ranks,
        occasion: Occasion,
        work: impl FnMut(usize, &mut Move, u64),
    ) {
        self.0.act_on_each(ranks & self.1.ranks, occasion, work);
    }
}

/// A queue's moves.
#[derive(Default)]
pub struct Roster<E: Engine> {
    /// Their state.
    pub queue: Queue,
    /// The id of the queue's node.
    pub node: u64,
    /// Whether that node's own callbacks run.
    pub can_serve: bool,
    pub(super) ear: Ear<E>,
    members: Vec<Member<E::Action>>,
    served: Served,
    /// Whether the ear has yet to be told of a change of them.
    has_new_requests: bool,
}

impl<E: Engine> Roster<E> {
    /// The id of the node of the move at `rank`.
    pub fn node_at(&self, rank: usize) -> Option<u64> {
        self.members.get(rank).map(|member| member.node)
    }

    /// Forgets all moves. Each must have left first.
    pub fn empty(&mut self) {
        self.queue.remove_all();
        self.members.clear();
        self.served.ranks = 0;
        self.has_new_requests = true;
    }

    /// Brings the ear in line with what the moves have asked for.
    pub fn rewire(&mut self) {
        if !std::mem::take(&mut self.has_new_requests) {
            return;
        }
        self.queue.wake_all();
        let nothing = Interest::default();
        let requests = self.members.iter().map(|member| member.granted.as_ref());
        let interests = Vec::from_iter(
            requests
                .clone()
                .map(|own| own.map_or(&nothing, |own| &own.interest)),
        );
        let first = requests.clone().flatten().next();
        let (devices, clock) = first
            .map(|own| (own.devices, own.clock))
            .unwrap_or_default();
        self.ear.configure(&interests, true, devices, Mode::Events);
        self.served = Served {
            ranks: requests
                .enumerate()
                .filter_map(|(rank, own)| own.map(|_| only(rank)))
                .sum(),
            clock,
            has_polling: self.members.iter().any(|member| member.polls),
        };
    }

    /// Whether the queue hears for any move.
    pub fn serves(&self) -> bool {
        self.served.ranks != 0
    }

    /// Whether any of those has the need.
    #[inline]
    pub fn has_served_with(&self, need: Need) -> bool {
        self.queue.statuses().first(need) & self.served.ranks != 0
    }

    /// The clock of those moves.
    pub fn clock(&self) -> i32 {
        self.served.clock
    }

    /// Whether any move polls.
    pub fn has_polling(&self) -> bool {
        self.served.has_polling
    }

    /// Takes in an event, for [`Self::deliver`]. It says whether a move must first be parsed anew.
    #[inline]
    pub fn hear(&mut self, event: &E::Event) -> bool {
        self.ear.hear(event, Route::UnhandledInput);
        self.ear.has_heard_spelling()
    }

    /// Whether that event showed that the Input Map lacks an action of a move.
    pub fn lacks_action(&self) -> bool {
        self.ear.heard.lacks_action
    }

    /// Hands the event to the moves. `running` gives the step that it came in.
    pub fn deliver(&mut self, running: impl FnOnce(i32) -> Lapse) {
        if self.ear.has_edges() {
            let Heard { now, when, .. } = self.ear.heard;
            let running = now.in_step.then(|| running(self.served.clock));
            let moves = &mut Listeners(&mut self.queue, &self.served);
            self.ear
                .deliver(Occasion::Event(when.serial), running, moves);
        }
    }

    /// No press or release that it has not heard so far counts, as after a loss of focus.
    pub fn forget_unheard(&mut self) {
        self.ear.resume();
        self.ear.take_found(
            Moment::default(),
            &mut Listeners(&mut self.queue, &self.served),
        );
    }

    /// Ends one of the engine's steps for the moves that it hears for.
    pub fn end_step(&mut self, lapse: Lapse) {
        self.ear
            .find_releases(&mut Listeners(&mut self.queue, &self.served));
        self.queue.end_step(self.served.ranks, lapse);
    }

    /// Adds a move below the others, and gives its rank.
    pub(super) fn add(&mut self, node: u64, one: Move) -> usize {
        self.members.push(Member {
            node,
            polls: false,
            granted: None,
        });
        self.queue.push(one)
    }

    /// Says whether the queue will hear for the move. `None` ends that.
    pub(super) fn request(
        &mut self,
        rank: usize,
        request: Option<Request<E::Action>>,
        polls: bool,
    ) -> bool {
        // Dozing is for the moves that it hears for.
        self.queue.get(rank);
        let former = self.members[rank].granted.take();
        let other = self
            .members
            .iter()
            .find_map(|member| member.granted.as_ref());
        let is_alike = |own: &Request<_>| {
            other.is_none_or(|other| (other.devices, other.clock) == (own.devices, own.clock))
        };
        let granted = request.filter(|own| self.can_serve && only(rank) != 0 && is_alike(own));
        self.has_new_requests |= granted != former || polls != self.members[rank].polls;
        let member = &mut self.members[rank];
        (member.granted, member.polls) = (granted, polls);
        member.granted.is_some()
    }
}
