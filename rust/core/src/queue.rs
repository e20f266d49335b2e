//! Choosing among the moves that are waiting.

mod backlog;
mod moments;
mod status;

pub(crate) use backlog::Stir;
pub use moments::Occasion;
pub(crate) use status::only;
pub use status::{Need, Ranks, Statuses};

use crate::buffer::Lapse;
use crate::bytes::{BadState, take};
use crate::cause::Origin;
use crate::combo::{Digit, Matcher};
use crate::moves::{Move, Report};
use backlog::Backlog;
use moments::Moments;
use status::each;
use std::cmp::Reverse;

/// Which waiting move wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// The newest. The others are dropped.
    #[default]
    Latest,
    /// The highest. The others are dropped.
    Priority,
    /// The oldest. The others stay, repeats too.
    Order,
}

/// A queue's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Which move wins.
    pub policy: Policy,
    /// The most entries that wait under [`Policy::Order`].
    pub capacity: usize,
    /// Whether every move's buffer time stands still.
    pub is_frozen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            policy: Policy::Latest,
            capacity: 3,
            is_frozen: false,
        }
    }
}

/// One press or combo that waits in one move.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    rank: usize,
    place: usize,
    origin: &'a Origin,
}

/// Moves by rank: 0 is the highest.
#[derive(Clone, Debug, Default)]
pub struct Queue {
    settings: Settings,
    moves: Vec<Move>,
    statuses: Statuses,
    moments: Moments,
    backlog: Backlog,
}

impl Queue {
    /// Its settings.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes them.
    pub fn configure(&mut self, settings: Settings) {
        self.settings = settings;
        self.moves.iter_mut().for_each(|one| seat(one, settings));
    }

    /// Adds a move below the others, and gives its rank.
    pub fn push(&mut self, mut one: Move) -> usize {
        seat(&mut one, self.settings);
        self.statuses.note(self.moves.len(), &one);
        self.moves.push(one);
        self.follow_moments_of(self.moves.len() - 1);
        self.moves.len() - 1
    }

    /// Forgets its moves.
    pub fn remove_all(&mut self) {
        self.moves.clear();
        self.statuses = Statuses::default();
        self.backlog.clear();
    }

    /// Puts a restored move in the place of the one at `rank`. What it holds is older than what comes next.
    pub fn replace(&mut self, rank: usize, one: Move) {
        self.work_on(rank, |old| *old = one);
        self.follow_moments_of(rank);
    }

    /// Says that the frame has no more events, and whether a move may have been armed by that.
    #[inline]
    pub fn settle(&mut self) -> bool {
        let is_unsettled = self.statuses.any(Need::Unsettled);
        if is_unsettled {
            self.each_with(Need::Unsettled, |queue, rank| {
                queue.work_on(rank, Move::settle)
            });
        }
        is_unsettled
    }

    /// What its moves need.
    pub fn statuses(&self) -> &Statuses {
        &self.statuses
    }

    /// The move at `rank`.
    pub fn get(&mut self, rank: usize) -> &Move {
        self.wake(rank);
        &self.moves[rank]
    }

    /// Lets `work` change one move, and gives it the moment of the `occasion`. What it arms beyond
    /// the capacity is dropped again.
    pub fn act<R>(
        &mut self,
        rank: usize,
        occasion: Occasion,
        work: impl FnOnce(&mut Move, u64) -> R,
    ) -> R {
        let moment = self.begin(rank, occasion);
        self.work_on(rank, |one| work(one, moment))
    }

    /// Like [`Self::act`] for each of the `ranks`, on an occasion that the engine has numbered. It gives the moment.
    #[inline]
    pub fn act_on_each(
        &mut self,
        ranks: Ranks,
        occasion: Occasion,
        mut work: impl FnMut(usize, &mut Move, u64),
    ) -> u64 {
        let moment = self.begin(0, occasion);
        for rank in each(ranks) {
            self.work_on(rank, |one| work(rank, one, moment));
        }
        moment
    }

    /// Keeps an event for the moves that doze, and gives those. The `ranks`, whose directions it is
    /// about, begin to if they can.
    pub(crate) fn keep(&mut self, ranks: Ranks, occasion: Occasion, mut stir: Stir) -> Ranks {
        if !self.backlog.make_room() {
            self.wake_all();
        }
        stir.moment = self.begin(0, occasion);
        let digit = Digit::of_keys(stir.levels);
        let due = self.backlog.ending_in(digit);
        each(due).for_each(|rank| self.wake(rank));
        let may_doze = |matcher: &&Matcher| {
            let is_clear_of = |last| digit.is_some_and(|digit| digit != last);
            matcher.awaits_last_step() && matcher.last_turn().is_none_or(is_clear_of)
        };
        let has = |need| self.statuses.first(need);
        for rank in each(ranks & !(has(Need::Dozing) | has(Need::Armed) | has(Need::Reports))) {
            if let Some(matcher) = self.moves[rank].matcher().filter(may_doze) {
                self.backlog.enrol(rank, matcher);
                self.statuses.doze(rank);
            }
        }
        if self.dozing() != 0 {
            self.backlog.add_stir(stir);
        }
        self.dozing()
    }

    /// Lets one of the engine's steps pass for the moves at the `ranks`.
    pub(crate) fn end_step(&mut self, ranks: Ranks, lapse: Lapse) {
        let due = ranks & self.statuses.first(Need::Busy) & !self.dozing();
        let moment = self.act_on_each(due, Occasion::Lapse(lapse.step), |_, one, moment| {
            one.advance(lapse, moment)
        });
        if self.dozing() == 0 {
            self.backlog.clear();
        } else if !(self.backlog.add_lapse(lapse, moment) && self.backlog.make_room()) {
            self.wake_all();
        }
    }

    /// Ends every move's doze.
    pub(crate) fn wake_all(&mut self) {
        each(self.dozing()).for_each(|rank| self.wake(rank));
        self.backlog.clear();
    }

    /// Says that all moves are about to get a new tick or lapse.
    pub fn begin_round(&mut self) {
        self.moments.begin_round();
    }

    /// The rank of the move that wins among those that are `allowed`.
    pub fn peek(&self, allowed: impl Fn(usize) -> bool) -> Option<usize> {
        self.winner(allowed).map(|winner| winner.rank)
    }

    /// Takes that move, and drops those that go with it.
    pub fn consume(&mut self, allowed: impl Fn(usize) -> bool) -> Option<usize> {
        let Candidate { rank, place, .. } = self.winner(allowed)?;
        let taken = self.moves[rank].consume_at(place)?;
        let keeps_others = self.settings.policy == Policy::Order;
        // An untimed chord may share a button with the next, as with a guard that stays held.
        let combo = self.moves[rank].matcher();
        let is_timed = combo.is_some_and(|combo| combo.settings.chord_time > 0.0);
        let goes_with = |other: &Origin| {
            let is_shared = |press| other.presses().any(|own| own == press);
            taken.covers(other)
                || other.covers(&taken)
                || (is_timed && taken.presses().any(is_shared))
        };
        for press in taken.presses() {
            self.each_with(Need::Holding, |queue, other_rank| {
                let other = &mut queue.moves[other_rank];
                if other_rank != rank && other.give_up(press, taken.chord.is_some()) {
                    queue.statuses.note(other_rank, other);
                }
            });
        }
        self.statuses.note(rank, &self.moves[rank]);
        self.each_with(Need::Armed, |queue, other_rank| {
            let other = &mut queue.moves[other_rank];
            let is_dropped =
                |origin: &_| !keeps_others || (other_rank != rank && goes_with(origin));
            let count = other.buffer.drop_each(is_dropped);
            if other.is_watched {
                other
                    .reports
                    .extend(std::iter::repeat_n(Report::LostTo(rank), count));
            }
            queue.statuses.note(other_rank, other);
        });
        Some(rank)
    }

    /// All that it and its moves remember.
    pub fn save(&mut self) -> Vec<u8> {
        self.wake_all();
        let mut bytes = self.moments.latest().to_le_bytes().to_vec();
        for state in self.moves.iter().map(Move::save) {
            bytes.extend((state.len() as u32).to_le_bytes());
            bytes.extend(state);
        }
        bytes
    }

    /// Reads what [`Self::save`] wrote for the same moves. It changes nothing on an error.
    pub fn load(&mut self, mut bytes: &[u8]) -> Result<(), BadState> {
        let latest = u64::from_le_bytes(take(&mut bytes)?);
        let moves = self.moves.iter().map(|one| {
            let length = u32::from_le_bytes(take(&mut bytes)?) as usize;
            one.loaded(bytes.split_off(..length).ok_or(BadState)?)
        });
        let moves = moves.collect::<Result<_, _>>()?;
        if !bytes.is_empty() {
            return Err(BadState);
        }
        self.moves = moves;
        for (rank, one) in self.moves.iter().enumerate() {
            self.statuses.note(rank, one);
        }
        self.moments.restore(latest);
        self.backlog.clear();
        Ok(())
    }

    fn dozing(&self) -> Ranks {
        self.statuses.first(Need::Dozing)
    }

    fn each_with(&mut self, need: Need, mut work: impl FnMut(&mut Self, usize)) {
        let mut from = 0;
        while let Some(rank) = self.statuses.next(need, from) {
            work(self, rank);
            from = rank + 1;
        }
    }

    #[inline]
    fn wake(&mut self, rank: usize) {
        if self.dozing() & only(rank) != 0 {
            self.backlog.catch_up(rank, &mut self.moves[rank]);
            self.statuses.note(rank, &self.moves[rank]);
        }
    }

    #[inline]
    fn begin(&mut self, rank: usize, occasion: Occasion) -> u64 {
        let latest = self.moments.latest();
        let moment = self.moments.of(rank, occasion);
        let is_new_lapse =
            matches!(occasion, Occasion::Lapse(_)) && self.moments.latest() != latest;
        if is_new_lapse && self.statuses.any(Need::OpenChord) {
            self.each_with(Need::OpenChord, Self::hold_back_for);
        }
        moment
    }

    #[inline(always)]
    fn work_on<R>(&mut self, rank: usize, work: impl FnOnce(&mut Move) -> R) -> R {
        self.wake(rank);
        let one = &mut self.moves[rank];
        let reported = one.reports.len();
        let result = work(one);
        self.statuses.note(rank, one);
        if one.reports.len() > reported && self.settings.policy == Policy::Order {
            self.refuse_overflow(rank, reported);
        }
        result
    }

    fn follow_moments_of(&mut self, rank: usize) {
        let waiting = self.moves[rank].buffer.waiting().iter();
        let latest = waiting.map(|waiting| waiting.origin.cause.moment).max();
        if let Some(latest) = latest.filter(|latest| *latest > self.moments.latest()) {
            self.moments.restore(latest);
        }
    }

    fn candidates(&self) -> impl Iterator<Item = Candidate<'_>> + Clone {
        self.statuses.all(Need::Armed).flat_map(|rank| {
            let waiting = self.moves[rank].buffer.waiting().iter().enumerate();
            waiting.map(move |(place, waiting)| Candidate {
                rank,
                place,
                origin: &waiting.origin,
            })
        })
    }

    fn winner(&self, allowed: impl Fn(usize) -> bool) -> Option<Candidate<'_>> {
        let offered = self.candidates().filter(|one| allowed(one.rank));
        let is_covered = |one: &Candidate| {
            let mut higher = offered.clone().take_while(|other| other.rank < one.rank);
            higher.any(|other| other.origin.covers(one.origin))
        };
        let own = offered.clone().filter(|one| !is_covered(one));
        let moment = |one: &Candidate| one.origin.cause.moment;
        let winner = match self.settings.policy {
            Policy::Latest => own.min_by_key(|one| Reverse(moment(one))),
            Policy::Priority => own.min_by_key(|one| (one.rank, Reverse(moment(one)))),
            Policy::Order => own.min_by_key(moment),
        }?;
        // Nothing overtakes a winner that must wait, or the order would depend on when one asks.
        let must_wait = self
            .statuses
            .all(Need::OpenChord)
            .take_while(|rank| *rank < winner.rank)
            .any(|rank| {
                let mut open = self.moves[rank]
                    .matcher()
                    .into_iter()
                    .flat_map(|combo| combo.open_chord());
                open.any(|press| press == winner.origin.press) && allowed(rank)
            });
        (!must_wait).then_some(winner)
    }

    /// Stops the time of the lower moves whose press may yet become part of this move's chord.
    fn hold_back_for(&mut self, rank: usize) {
        let (higher, lower) = self.moves.split_at_mut(rank + 1);
        for press in higher[rank]
            .matcher()
            .into_iter()
            .flat_map(|combo| combo.open_chord())
        {
            for one in lower.iter_mut() {
                one.buffer.hold_back(|origin| origin.press == press);
            }
        }
    }

    /// How many moves the player has asked for: what one press or chord completed counts once.
    fn entry_count(&self) -> usize {
        let key = |one: &Candidate| {
            let presses = one.origin.presses().count();
            (one.origin.cause.moment, presses, one.rank, one.place)
        };
        let stands_for = |one: &Candidate, other: &Candidate| {
            one.rank != other.rank
                && key(one) > key(other)
                && (one.origin.covers(other.origin) || other.origin.covers(one.origin))
        };
        let is_entry = |one: &Candidate| !self.candidates().any(|other| stands_for(&other, one));
        self.candidates().filter(is_entry).count()
    }

    #[cold]
    fn refuse_overflow(&mut self, rank: usize, first_report: usize) {
        let capacity = self.settings.capacity;
        for index in (first_report..self.moves[rank].reports.len()).rev() {
            if self.moves[rank].reports[index] == Report::Armed
                && self.candidates().count() > capacity
                && self.entry_count() > capacity
            {
                self.moves[rank].buffer.drop_newest();
                self.moves[rank].reports[index] = Report::Refused;
                self.statuses.note(rank, &self.moves[rank]);
            }
        }
    }
}

fn seat(one: &mut Move, settings: Settings) {
    one.buffer.keeps_repeats = settings.policy == Policy::Order;
    one.is_queue_frozen = settings.is_frozen;
}

#[cfg(test)]
mod tests;
