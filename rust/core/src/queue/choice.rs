//! Which of the waiting moves wins, and what becomes of the others.

use super::input::Requests;
use super::{Policy, Queue};
use crate::buffer::{Opening, WaitingMove};
use crate::cause::{Cause, MoveRequest};
use crate::combo::Combo;
use crate::flicks::Flicks;
use crate::history::PressUse;
use crate::moves::{Move, MoveId, MoveReport};
use std::cmp::Reverse;

/// One press or combo that waits in one move.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub rank: usize,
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
    fn hold_back(&self, one: &Candidate) -> bool {
        (self.0.iter()).any(|(rank, press)| *rank < one.rank && *press == one.request().press)
    }
}

impl Queue {
    /// The move that wins among those that are `allowed`.
    pub(crate) fn peek(&self, allowed: impl Fn(&Move) -> bool) -> Option<MoveId> {
        let (winner, _) = self.winner(allowed)?;
        Some(self.moves[winner.rank].id)
    }

    /// Takes that move, and drops those that go with it.
    pub(crate) fn consume(&mut self, allowed: impl Fn(&Move) -> bool) -> Option<MoveId> {
        let (Candidate { rank, place, .. }, last_rival) = self.winner(allowed)?;
        let (id, name) = (self.moves[rank].id, self.moves[rank].name.clone());
        let taken = self.take(id, place);
        // A chord without a time limit may share a button with the next, such as a guard that stays held.
        let combo = self.moves[rank].recognizer::<Combo>();
        let is_timed = combo.is_some_and(|combo| combo.timing.chord_time > Flicks::ZERO);
        let goes_with = |other: &MoveRequest, is_own: bool| match is_own {
            true => taken.claims_presses && other.press == taken.press,
            false => {
                let is_shared = |press| other.presses().any(|own| own == press);
                taken.competes_with(other) || (is_timed && taken.presses().any(is_shared))
            }
        };
        let keeps_others = self.settings.policy == Policy::Order;
        for other in &mut self.moves {
            let count = other.buffer.drop_each(|WaitingMove { request, .. }| {
                (!keeps_others && request.cause.moment <= last_rival)
                    || goes_with(request, other.id == id)
            });
            let losses = (0..count).filter(|_| other.is_watched);
            (self.reports).extend(losses.map(|_| (other.id, MoveReport::LostTo(name.clone()))));
        }
        Some(id)
    }

    /// Takes the press at `place` in one move, and drops that move's older presses.
    pub(crate) fn take_after_older(&mut self, id: MoveId, place: usize) -> MoveRequest {
        self.get_mut(id).buffer.waiting.drain(..place);
        let lost = (id, MoveReport::LostTo("a later one".to_owned()));
        self.reports.extend(std::iter::repeat_n(lost, place));
        self.take(id, 0)
    }

    /// Takes the press at `place` in one move. Its presses then complete no other move.
    fn take(&mut self, id: MoveId, place: usize) -> MoveRequest {
        let one = self.get_mut(id);
        let taken = one.buffer.consume(place);
        one.recognizer.take_request(&taken);
        let usage = match taken.claims_presses && !one.recognizer.is_plain() {
            true => PressUse::UsedUp,
            false => PressUse::Taken,
        };
        let waited = one.buffer.last_wait();
        self.reports.push_back((id, MoveReport::Consumed(waited)));
        for press in taken.presses() {
            for group in self.groups.values_mut() {
                group.history.mark_press(press, usage);
            }
            for other in self.moves.iter_mut().filter(|other| other.id != id) {
                other.recognizer.give_up_press(press, usage);
            }
        }
        taken
    }

    /// Arms the moves that the player has just asked for, as far as there is room.
    pub(super) fn admit(&mut self, mut requests: Requests, opening: Opening) {
        if requests.is_empty() {
            return;
        }
        let keeps_repeats = self.settings.policy == Policy::Order;
        let mut entries = Vec::new();
        if keeps_repeats {
            // A chord comes before its single presses, which then count as one entry with it.
            let mut waiting = Vec::from_iter(self.candidates());
            waiting.sort_by_key(|one| Reverse(one.request().chord.len()));
            for one in waiting {
                join_entry(&mut entries, one.rank, one.request(), usize::MAX);
            }
            requests.sort_by_key(|(_, request)| Reverse(request.chord.len()));
        }
        for (rank, request) in requests {
            let has_room =
                !keeps_repeats || join_entry(&mut entries, rank, &request, self.settings.capacity);
            let one = &mut self.moves[rank];
            let (id, detail) = (one.id, request.detail);
            let report = match (has_room, keeps_repeats) {
                (false, _) => MoveReport::Refused,
                // One press waits only once in one move.
                (true, true) => match one
                    .buffer
                    .drop_each(|old| request.claims_presses && old.request.press == request.press)
                {
                    0 => MoveReport::ArmedAgain(detail),
                    _ => MoveReport::Armed(detail),
                },
                (true, false) => {
                    one.buffer.waiting.clear();
                    MoveReport::Armed(detail)
                }
            };
            if has_room {
                one.buffer.arm(request, opening);
                self.group_of(id).is_awake = true;
            }
            self.reports.push_back((id, report));
        }
    }

    /// Stops the time of the presses that may yet become part of a higher move, and of those behind them.
    pub(super) fn hold_back_awaited(&mut self) {
        if self.candidates().next().is_none() {
            return;
        }
        let awaited = self.awaited_presses(|_| true);
        let held = self.candidates().filter(|one| awaited.hold_back(one));
        let first = held.map(|one| one.moment()).min().unwrap_or(u64::MAX);
        let is_held = |one: &Candidate| awaited.hold_back(one) || one.moment() > first;
        let flags = Vec::from_iter(self.candidates().map(|one| is_held(&one)));
        let all = self
            .moves
            .iter_mut()
            .flat_map(|one| &mut one.buffer.waiting);
        all.zip(flags)
            .for_each(|(waiting, flag)| waiting.is_held_back = flag);
    }

    fn candidates(&self) -> impl Iterator<Item = Candidate<'_>> {
        self.moves.iter().enumerate().flat_map(|(rank, one)| {
            let waiting = one.buffer.waiting.iter().enumerate();
            waiting.map(move |(place, waiting)| Candidate {
                rank,
                place,
                waiting,
            })
        })
    }

    fn awaited_presses(&self, allowed: impl Fn(&Move) -> bool) -> AwaitedPresses {
        let mut awaited: Vec<(usize, Cause)> = Vec::new();
        for (rank, one) in self
            .moves
            .iter()
            .enumerate()
            .filter(|(_, one)| one.is_enabled)
        {
            for press in one.recognizer.awaited_presses(self.context(one.group)) {
                if awaited.iter().all(|(_, known)| *known != press) && allowed(one) {
                    awaited.push((rank, press));
                }
            }
        }
        AwaitedPresses(awaited)
    }

    /// The winner, and the latest moment whose moves it has won against.
    pub(super) fn winner(&self, allowed: impl Fn(&Move) -> bool) -> Option<(Candidate<'_>, u64)> {
        // Of the moves that one press completes, only the highest takes part.
        let (mut rivals, mut higher) = (Vec::new(), Vec::<Candidate>::new());
        for one in self
            .candidates()
            .filter(|one| allowed(&self.moves[one.rank]))
        {
            let covers =
                |other: &Candidate| other.rank < one.rank && other.request().covers(one.request());
            rivals.extend((!higher.iter().any(covers)).then_some(one));
            higher.extend(
                higher
                    .iter()
                    .all(|other| other.request() != one.request())
                    .then_some(one),
            );
        }
        rivals.first()?;

        // A press that has had to wait gets its turn before any later one, as it would have without the wait.
        let awaited = self.awaited_presses(allowed);
        let delayed = rivals
            .iter()
            .filter(|one| one.waiting.was_held_back || awaited.hold_back(one));
        let last_rival = delayed.map(Candidate::moment).min().unwrap_or(u64::MAX);
        rivals.retain(|one| one.moment() <= last_rival);

        let winner = match self.settings.policy {
            Policy::Latest => {
                let is_new =
                    |one: &&Candidate| !rivals.iter().any(|other| self.repeats(one, other));
                rivals
                    .iter()
                    .filter(is_new)
                    .min_by_key(|one| Reverse(one.moment()))
            }
            Policy::Priority => rivals
                .iter()
                .min_by_key(|one| (one.rank, Reverse(one.moment()))),
            Policy::Order => rivals.iter().min_by_key(|one| one.moment()),
        }?;
        (!awaited.hold_back(winner)).then_some((*winner, last_rival))
    }

    /// Whether `one` is only another press of a last button of a higher `combo`.
    fn repeats(&self, one: &Candidate, combo: &Candidate) -> bool {
        let (own, other) = (&self.moves[one.rank], &self.moves[combo.rank]);
        let buttons_of = |one: &Move| one.recognizer.buttons(self.context(one.group));
        combo.rank < one.rank
            && combo.moment() < one.moment()
            && other.recognizer::<Combo>().is_some()
            && own.recognizer.is_plain()
            && {
                let buttons = buttons_of(other);
                buttons_of(own)
                    .iter()
                    .any(|button| buttons.contains(button))
            }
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
            *entry = (rank, request.clone())
        }
        Some(_) => {}
        None if has_room => entries.push((rank, request.clone())),
        None => return false,
    }
    true
}
