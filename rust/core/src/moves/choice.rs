//! Which of the waiting moves wins, and what becomes of the others.

use super::recognition::Requests;
use super::{Move, MoveId, MoveList, MoveReport, Policy};
use crate::buffer::{ArmedBy, WaitingMove};
use crate::cause::{Cause, MoveRequest};
use crate::combo::Combo;
use crate::history::{History, PressUse};
use crate::input::Engine;
use std::cmp::Reverse;

/// One press or combo that waits in one move.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub rank: usize,
    /// Its index among that move's waiting presses.
    place: usize,
    waiting: &'a WaitingMove,
}

impl Candidate<'_> {
    pub fn request(&self) -> &MoveRequest {
        &self.waiting.request
    }

    fn moment(&self) -> u64 {
        self.request().cause.moment
    }
}

/// The presses that may yet become part of a move, each with the rank of the highest such move.
struct AwaitedPresses(Vec<(usize, Cause)>);

impl AwaitedPresses {
    fn hold_back(&self, candidate: &Candidate) -> bool {
        let mut awaited = self.0.iter();
        awaited.any(|(rank, press)| *rank < candidate.rank && *press == candidate.request().press)
    }
}

impl<E: Engine> MoveList<E> {
    /// The move that wins among those that are `allowed`.
    pub fn peek(&self, allowed: impl Fn(&Move) -> bool) -> Option<MoveId> {
        let (winner, _) = self.winner(allowed)?;
        Some(self.moves[winner.rank].id)
    }

    /// Takes the move that wins among those that are `allowed`, and drops those that go with it.
    pub fn consume(&mut self, allowed: impl Fn(&Move) -> bool) -> Option<MoveId> {
        let (Candidate { rank, place, .. }, last_rival) = self.winner(allowed)?;
        let id = self.moves[rank].id;
        self.take(id, place);
        if self.settings.policy != Policy::Order {
            // A hold that goes on is no press that the player has changed their mind about.
            self.drop_losers(id, |member, history, request| {
                let is_held =
                    !request.is_repeat && member.recognizer.keeps_waiting(request, history);
                request.cause.moment <= last_rival && !is_held
            });
        }
        Some(id)
    }

    /// The oldest of one move's waiting presses that is `allowed`.
    pub fn peek_move(
        &self,
        id: MoveId,
        allowed: impl Fn(&MoveRequest) -> bool,
    ) -> Option<&MoveRequest> {
        let waiting = self.get(id).offered().iter();
        waiting
            .map(|waiting| &waiting.request)
            .find(|request| allowed(request))
    }

    /// Takes the oldest of one move's waiting presses that is `allowed`, and drops the older ones.
    pub fn consume_move(
        &mut self,
        id: MoveId,
        allowed: impl Fn(&MoveRequest) -> bool,
    ) -> Option<MoveRequest> {
        let member = self.get_mut(id);
        let place = member
            .offered()
            .iter()
            .position(|press| allowed(&press.request))?;
        member.buffer.waiting.drain(..place);
        for _ in 0..place {
            let loss = MoveReport::LostTo("a later one".to_owned());
            self.reports.push_back((id, loss));
        }
        Some(self.take(id, 0))
    }

    /// Takes the press at `place` in one move. Its presses then give no other move.
    fn take(&mut self, id: MoveId, place: usize) -> MoveRequest {
        let member = self.get_mut(id);
        let taken = member.buffer.consume(place);
        member.recognizer.take_request(&taken);
        let usage = if !taken.claims_presses || member.recognizer.is_plain() {
            PressUse::Taken
        } else if taken.chord.is_empty() {
            PressUse::UsedUp
        } else {
            PressUse::InChord
        };
        let waited = member.buffer.last_wait();
        self.reports.push_back((id, MoveReport::Consumed(waited)));
        for press in taken.presses() {
            self.history.mark_press(press, usage);
            for other in self.moves.iter_mut().filter(|other| other.id != id) {
                other.recognizer.give_up_press(press, usage);
            }
        }
        self.drop_losers(id, |member, _, request| {
            if member.id == id {
                taken.claims_presses && request.press == taken.press
            } else {
                taken.competes_with(request)
            }
        });
        taken
    }

    /// Drops the waiting presses that have lost to the move `winner`.
    fn drop_losers(
        &mut self,
        winner: MoveId,
        has_lost: impl Fn(&Move, &History, &MoveRequest) -> bool,
    ) {
        for rank in 0..self.moves.len() {
            for place in (0..self.moves[rank].buffer.waiting.len()).rev() {
                let member = &self.moves[rank];
                if !has_lost(member, &self.history, &member.buffer.waiting[place].request) {
                    continue;
                }
                if member.is_watched {
                    let loss = MoveReport::LostTo(self.get(winner).name.clone());
                    self.reports.push_back((member.id, loss));
                }
                self.moves[rank].buffer.waiting.remove(place);
            }
        }
    }

    /// Arms the moves that the player has just asked for, as far as there is room.
    pub(super) fn admit(&mut self, mut requests: Requests, armed_by: ArmedBy) {
        if requests.is_empty() {
            return;
        }
        let keeps_repeats = self.settings.policy == Policy::Order;
        let mut entries = Vec::new();
        if keeps_repeats {
            // A chord comes before its single presses, which then count as one entry with it.
            let mut waiting: Vec<_> = self.candidates().collect();
            waiting.sort_by_key(|press| Reverse(press.request().chord.len()));
            for press in waiting {
                join_entry(&mut entries, press.rank, press.request(), usize::MAX);
            }
            requests.sort_by_key(|(_, request)| Reverse(request.chord.len()));
        }
        for (rank, request) in requests {
            let member = &mut self.moves[rank];
            if keeps_repeats && !join_entry(&mut entries, rank, &request, self.settings.capacity) {
                self.reports.push_back((member.id, MoveReport::Refused));
                continue;
            }
            // A press that has been held back keeps its turn. One press waits only once in one move.
            let is_replaced = |old: &WaitingMove| {
                !(keeps_repeats || old.was_held_back)
                    || (request.claims_presses && old.request.press == request.press)
            };
            // A repeat ends with its hold, so it must not take the place of the press that began that.
            let is_its_press = |old: &WaitingMove| {
                is_replaced(old) && old.request.press == request.press && !old.request.is_repeat
            };
            if request.is_repeat && member.buffer.waiting.iter().any(is_its_press) {
                self.reports
                    .push_back((member.id, MoveReport::Armed(request.detail)));
                continue;
            }
            let replaced = member.buffer.drop_each(is_replaced);
            let report = if replaced == 0 && member.buffer.is_armed() {
                MoveReport::ArmedAgain(request.detail)
            } else {
                MoveReport::Armed(request.detail)
            };
            member.buffer.arm(request, armed_by);
            for _ in 0..member.buffer.drop_excess() {
                let loss = MoveReport::LostTo("a later one".to_owned());
                self.reports.push_back((member.id, loss));
            }
            self.is_awake = true;
            self.reports.push_back((member.id, report));
        }
    }

    /// Stops the time of the presses that may yet become part of a higher move, and of those behind them.
    pub(super) fn hold_back_awaited(&mut self) {
        if self.is_alone || self.candidates().next().is_none() {
            return;
        }
        let awaited = self.awaited_presses(|_| true);
        let held = self.candidates().filter(|press| awaited.hold_back(press));
        let first = held.map(|press| press.moment()).min().unwrap_or(u64::MAX);
        let is_held = |press: Candidate| awaited.hold_back(&press) || press.moment() > first;
        let flags: Vec<_> = self.candidates().map(is_held).collect();
        let buffers = self.moves.iter_mut().map(|member| &mut member.buffer);
        for (waiting, flag) in buffers.flat_map(|buffer| &mut buffer.waiting).zip(flags) {
            waiting.is_held_back = flag;
        }
    }

    /// The waiting presses of all its moves, highest move first.
    fn candidates(&self) -> impl Iterator<Item = Candidate<'_>> {
        self.moves.iter().enumerate().flat_map(|(rank, member)| {
            let waiting = member.offered().iter().enumerate();
            waiting.map(move |(place, waiting)| Candidate {
                rank,
                place,
                waiting,
            })
        })
    }

    fn awaited_presses(&self, allowed: impl Fn(&Move) -> bool) -> AwaitedPresses {
        let mut awaited: Vec<(usize, Cause)> = Vec::new();
        let enabled = || {
            self.moves
                .iter()
                .enumerate()
                .filter(|(_, member)| member.is_enabled)
        };
        let makes_move = |action: &_| {
            enabled().any(|(_, member)| member.recognizer.is_made_by(self.context(), action))
        };
        for (rank, member) in enabled() {
            for press in member
                .recognizer
                .awaited_presses(self.context(), &makes_move)
            {
                if awaited.iter().all(|(_, known)| *known != press) && allowed(member) {
                    awaited.push((rank, press));
                }
            }
        }
        AwaitedPresses(awaited)
    }

    /// The winner, and the latest moment whose moves it has won against.
    pub(super) fn winner(&self, allowed: impl Fn(&Move) -> bool) -> Option<(Candidate<'_>, u64)> {
        // Of the moves that one press completes, only the highest takes part.
        let mut rivals = Vec::new();
        let mut higher: Vec<Candidate> = Vec::new();
        for press in self.candidates() {
            if !allowed(&self.moves[press.rank]) {
                continue;
            }
            let request = press.request();
            let covers =
                |other: &Candidate| other.rank < press.rank && other.request().covers(request);
            if !higher.iter().any(covers) {
                rivals.push(press);
            }
            if press.waiting.was_held_back || higher.iter().all(|other| other.request() != request)
            {
                higher.push(press);
            }
        }
        rivals.first()?;

        // A press that has had to wait gets its turn before any later one, as it would have without the wait.
        // So does the move that it has become part of.
        let awaited = self.awaited_presses(allowed);
        let has_waited =
            |press: &Candidate| press.waiting.was_held_back || awaited.hold_back(press);
        let is_delayed = |rival: &&Candidate| {
            let mut covered = higher
                .iter()
                .filter(|press| rival.request().covers(press.request()));
            has_waited(rival) || covered.any(has_waited)
        };
        let delayed = rivals.iter().filter(is_delayed);
        let last_rival = delayed.map(Candidate::moment).min().unwrap_or(u64::MAX);
        rivals.retain(|press| press.moment() <= last_rival);

        let presses = rivals.iter();
        let winner = match self.settings.policy {
            Policy::Latest => presses
                .filter(|press| !rivals.iter().any(|combo| self.repeats(press, combo)))
                .min_by_key(|press| Reverse(press.moment())),
            Policy::Priority => presses.min_by_key(|press| (press.rank, Reverse(press.moment()))),
            Policy::Order => presses.min_by_key(|press| press.moment()),
        }?;
        (!awaited.hold_back(winner)).then_some((*winner, last_rival))
    }

    /// Whether `press` is only another press of a last button of a higher `combo`.
    fn repeats(&self, press: &Candidate, combo: &Candidate) -> bool {
        let (lower, higher) = (&self.moves[press.rank], &self.moves[combo.rank]);
        let shares_button = || {
            let buttons = higher.recognizer.buttons(self.context());
            let mut pressed = lower.recognizer.buttons(self.context()).into_iter();
            pressed.any(|button| buttons.contains(&button))
        };
        combo.rank < press.rank
            && combo.moment() < press.moment()
            && higher.recognizer::<Combo>().is_some()
            && lower.recognizer.is_plain()
            && shares_button()
    }
}

/// Counts a request among the `entries` of a queue, in which all the moves of one press or chord are
/// one. It says whether that leaves them within `capacity`.
fn join_entry(entries: &mut Requests, rank: usize, request: &MoveRequest, capacity: usize) -> bool {
    let is_same_entry = |(other_rank, other): &&mut (usize, MoveRequest)| {
        other.competes_with(request) && (*other_rank != rank || request.claims_presses)
    };
    let has_room = entries.len() < capacity;
    match entries.iter_mut().find(is_same_entry) {
        Some(entry) if request.chord.len() > entry.1.chord.len() => {
            *entry = (rank, request.clone());
        }
        Some(_) => {}
        None if has_room => entries.push((rank, request.clone())),
        None => return false,
    }
    true
}
