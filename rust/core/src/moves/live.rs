//! A move in a game. Input reaches it by events, polls or ticks, through its own ear or its queue's.

use super::ear::{self, Ear};
use super::place::{Place, Seat};
use super::roster::{Request, Roster};
use super::{Interest, Move, Report, Source};
use crate::action::{Devices, Moment};
use crate::buffer::{Lapse, Opening};
use crate::bytes::BadState;
use crate::cause::{Cause, Origin};
use crate::combo::{ActionSet, Matcher, is_tilted, members};
use crate::input::{Engine, Mode, Route};
use crate::queue::Occasion;
use crate::shared::{Shared, lock};
use crate::tick::ActionState;
use crate::timeline::Lane;
use crate::window::Window;
use std::collections::VecDeque;
use std::sync::Arc;

/// How a move's node listens.
#[derive(Clone, Copy, Default)]
pub struct Listening {
    /// To what, unless it is fed ticks.
    pub mode: Mode,
    /// To whom.
    pub devices: Devices,
    /// Moves with the same number have the same clock.
    pub clock: i32,
    /// Whether a script has replaced one of its callbacks.
    pub is_scripted: bool,
    /// Whether it is paused.
    pub is_paused: bool,
}

/// A [`Move`] with its ways in. Each call may leave reports in the move.
pub struct Live<E: Engine> {
    /// Where the move is.
    pub place: Place<E>,
    /// Its steps or its one action, as they are written.
    pub step_texts: Vec<String>,
    interest: Interest<E::Action>,
    listening: Listening,
    ear: Ear<E>,
    is_fed_ticks: bool,
    /// Whether it must see each event itself, as one that is also fed them must.
    listens_by_itself: bool,
    /// Whether its queue hears and counts down for it.
    is_served: bool,
    /// Whether its queue may now need other callbacks.
    concerns_queue: bool,
}

impl<E: Engine> Live<E> {
    /// One that listens to nothing.
    pub fn new(source: Source) -> Self {
        Self {
            place: Place::Alone(Move::new(source)),
            step_texts: Vec::new(),
            interest: Interest::default(),
            listening: Listening::default(),
            ear: Ear::default(),
            is_fed_ticks: false,
            listens_by_itself: false,
            is_served: false,
            concerns_queue: false,
        }
    }

    /// Listens for `interest` from now on. A press of other actions is dropped.
    pub fn listen(&mut self, interest: Interest<E::Action>, mut listening: Listening) {
        self.stop_being_served();
        if interest.actions != self.interest.actions {
            self.place.with(Move::clear);
        }
        if self.is_fed_ticks || interest.actions.is_empty() {
            listening.mode = Mode::Fed;
        }
        let is_combo = self.place.read(|one| one.matcher().is_some());
        self.ear
            .configure(&[&interest], is_combo, listening.devices, listening.mode);
        (self.interest, self.listening) = (interest, listening);
        self.ask_queue();
        if !self.is_served {
            self.take_found(Moment::default());
        }
    }

    /// What its own ear listens to, unless its queue's does that.
    pub fn own_mode(&self) -> Option<Mode> {
        (!self.is_served).then_some(self.listening.mode)
    }

    /// Whether it gets its input in the middle of a step, which is too late to wake up for that.
    pub fn must_stay_awake(&self) -> bool {
        self.is_fed_ticks || self.polls()
    }

    /// Whether [`Self::take_reports`] or [`Self::concerned_queue`] has anything.
    #[inline]
    pub fn has_news(&self) -> bool {
        self.concerns_queue || self.place.read(Move::has_reports)
    }

    /// Gives the move an `empty` list for its reports. A combo reports its steps only while it `is_watched`.
    pub fn take_reports(&mut self, is_watched: bool, empty: &mut VecDeque<Report>) {
        self.place.with(|one| {
            if !is_watched {
                one.set_watched(false);
            }
            std::mem::swap(&mut one.reports, empty);
        });
    }

    /// The id of its queue's node, if that may have come to need other callbacks since the last call.
    #[inline]
    pub fn concerned_queue(&mut self) -> Option<u64> {
        let seat = std::mem::take(&mut self.concerns_queue).then(|| self.place.seat())??;
        Some(lock(&seat.roster).node)
    }

    /// Gives its state to a queue, below the moves that this has. `node` is its own id.
    pub fn join(&mut self, roster: &Shared<Roster<E>>, node: u64) {
        self.stop_being_served();
        let one = self.place.read(Move::alone);
        let (rank, roster) = (lock(roster).add(node, one), roster.clone());
        self.place = Place::Queued(Seat { roster, rank });
        self.ask_queue();
    }

    /// Takes its state back from that queue, unless it has moved on to another.
    pub fn leave(&mut self, roster: &Shared<Roster<E>>) {
        if self
            .place
            .seat()
            .is_some_and(|seat| Arc::ptr_eq(&seat.roster, roster))
        {
            self.stop_being_served();
            self.place = Place::Alone(self.place.read(Move::alone));
        }
    }

    /// Asks its queue to hear for it if that comes to the same, or else to stop.
    pub fn ask_queue(&mut self) {
        self.stop_being_served();
        let (Some(seat), own) = (self.place.seat(), self.listening) else {
            return;
        };
        let is_special = own.is_scripted || own.is_paused || self.listens_by_itself;
        let request = (own.mode == Mode::Events && !is_special).then(|| Request {
            interest: self.interest.clone(),
            devices: own.devices,
            clock: own.clock,
        });
        self.is_served = lock(&seat.roster).request(seat.rank, request, self.polls());
        self.concerns_queue = true;
    }

    /// Keeps any queue from hearing for it.
    pub fn listen_by_itself(&mut self) {
        if !std::mem::replace(&mut self.listens_by_itself, true) {
            self.ask_queue();
        }
    }

    /// Its node has been paused, or goes on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.listening.is_paused = is_paused;
        if !is_paused {
            self.forget_unheard();
        }
        self.ask_queue();
    }

    /// No press or release that it has not heard so far counts, as after a loss of focus.
    pub fn forget_unheard(&mut self) {
        if !self.is_served {
            self.ear.resume();
            self.take_found(Moment::default());
        }
    }

    /// Takes in an event, for [`Self::deliver`]. It says whether the move must first be parsed anew.
    #[inline]
    pub fn hear(&mut self, event: &E::Event, route: Route) -> bool {
        if route == Route::Feed {
            self.listen_by_itself();
        }
        self.ear.hear(event, route);
        self.ear.has_heard_spelling()
    }

    /// Whether that event showed that the Input Map lacks one of its actions.
    pub fn lacks_action(&self) -> bool {
        self.ear.heard.lacks_action
    }

    /// Hands the event to the move. `running` gives the step of its clock that the event came in.
    #[inline]
    pub fn deliver(&mut self, event: &E::Event, running: impl FnOnce() -> Option<Lapse>) {
        let heard = &self.ear.heard;
        let occasion = match heard.is_fed {
            true => Occasion::Fed(E::id(event)),
            false if self.ear.has_edges() => Occasion::Event(heard.when.serial),
            false => return,
        };
        let running = heard.now.in_step.then(running).flatten();
        self.ear.deliver(occasion, running, &mut self.place);
    }

    /// Call it before each answer, so that a move shows no later than `Input` shows its press.
    #[inline]
    pub fn poll(&mut self) {
        if self.polls() && !self.listening.is_paused {
            self.ear.listener.poll();
            self.take_found(E::now());
        }
        self.settle();
    }

    /// Whether a press waits, unless [`Self::poll`] or its queue may change that.
    #[inline]
    pub fn is_surely_armed(&self) -> Option<bool> {
        match &self.place {
            Place::Alone(one) if !self.polls() && !one.is_unsettled() => {
                Some(one.buffer.is_armed())
            }
            _ => None,
        }
    }

    /// Takes in a change of direction that waits, if that may complete the move.
    #[inline]
    pub fn settle(&mut self) {
        if self.place.read(Move::is_unsettled) {
            self.place.with(Move::settle);
        }
    }

    /// A step begins or a frame ends, so the events before it are complete.
    pub fn end_events(&mut self, now: Moment) {
        if self.polls() {
            self.ear.listener.poll();
            self.take_found(now);
        }
        self.settle();
    }

    /// Whether its first action is down.
    pub fn is_held(&mut self) -> bool {
        if self.is_fed_ticks {
            return self
                .place
                .read(|one| one.hold().is_some_and(|hold| hold.is_held_in_tick));
        }
        self.catch_up_with_queue();
        match self.listening.is_paused {
            true => self.ear.resume(),
            false => self.ear.listener.poll(),
        }
        if self.ear.may_have_found() {
            self.take_found(E::now());
        }
        self.ear.listener.is_held(0)
    }

    /// The serial of its first action's latest press, if that never reached it.
    pub fn missed_press(&mut self) -> Option<u64> {
        self.catch_up_with_queue();
        self.ear.listener.missed_press(0)
    }

    /// Prepares for a tick, and says whether the move must first be parsed and told to listen anew.
    pub fn turn_to_ticks(&mut self, is_in_tick: impl Fn(&E::Action) -> bool) -> bool {
        let is_first = !std::mem::replace(&mut self.is_fed_ticks, true);
        if is_first && self.listening.mode != Mode::Fed {
            // It may have heard this tick's presses already.
            self.place.with(|one| match one.matcher() {
                Some(_) => one.with_matcher(Matcher::clear),
                None => one.clear(),
            });
        }
        is_first || self.interest.spellings.iter().any(is_in_tick)
    }

    /// Takes in a tick. `read` gives an action's state, and is told whether the move needs that action.
    pub fn take_tick(&mut self, mut read: impl FnMut(&E::Action, bool) -> ActionState) {
        let Interest {
            actions,
            needed,
            sides,
            ..
        } = &self.interest;
        let mut states = [ActionState::default(); ActionSet::BITS as usize];
        for (index, action) in actions.iter().enumerate() {
            states[index] = read(action, needed >> index & 1 == 1);
        }
        let sides = sides.iter().flat_map(|side| members(*side));
        let tilted = sides.filter(|index| is_tilted(states[*index].level.raw));
        self.place.act(Occasion::Tick, |one, moment| {
            match self.step_texts.first() {
                Some(action) if one.hold().is_some() => one.tick_action(moment, action, states[0]),
                _ => {
                    one.set_deadzone(ear::mean(
                        tilted.map(|index| ear::deadzone_of::<E>(&actions[index])),
                    ));
                    one.tick_combo(moment, states[..actions.len()].iter().copied());
                }
            }
        });
    }

    /// Arms it from code.
    pub fn press(&mut self) {
        self.place.act(Occasion::Call, |one, moment| {
            one.arm(moment, by_call::<E>())
        });
        self.concerns_queue |= self.is_served;
    }

    /// Drops what waits and what is under way, with any press that a poll has yet to find.
    pub fn clear(&mut self) {
        if self.polls() {
            self.forget_unheard();
        }
        self.place.with(Move::clear);
        self.concerns_queue |= self.is_served;
    }

    /// Lets time pass, after making up for a release that it has missed.
    pub fn advance(&mut self, lapse: Lapse) {
        let may_hold = |one: &Move| one.hold().is_none_or(|hold| hold.is_down());
        if self.own_mode() == Some(Mode::Events) && self.place.read(may_hold) {
            self.ear.find_releases(&mut self.place);
        }
        self.ear.listener.advance();
        self.place.act(Occasion::Lapse(lapse.step), |one, moment| {
            one.advance(lapse, moment)
        });
    }

    /// Seconds that the last consumed or expired press had waited.
    pub fn last_wait(&self) -> f64 {
        self.place.read(|one| one.buffer.last_wait())
    }

    /// Leaves one press waiting for `seconds`, or with 0 none.
    pub fn set_time_left(&mut self, seconds: f64) {
        let window = Window::with_time_left(seconds).unwrap_or_default();
        self.place.act(Occasion::Call, |one, moment| {
            let cause = Cause::at(moment);
            one.buffer
                .restore(window, Origin::new(cause, cause), by_call::<E>());
        });
        self.concerns_queue |= self.is_served;
    }

    /// Reads what [`Move::save`] wrote. It changes nothing on an error.
    pub fn load(&mut self, state: &[u8]) -> Result<(), BadState> {
        let loaded = self.place.read(|one| one.loaded(state))?;
        match &mut self.place {
            Place::Alone(one) => *one = loaded,
            Place::Queued(seat) => lock(&seat.roster).queue.replace(seat.rank, loaded),
        }
        self.doubt();
        Ok(())
    }

    /// Says that the move has been replaced, and may hold something else than the player does.
    pub fn doubt(&mut self) {
        self.ear.doubt();
        if let Some(seat) = self.place.seat().filter(|_| self.is_served) {
            lock(&seat.roster).ear.doubt();
            self.concerns_queue = true;
        }
    }

    /// See [`Move::look`].
    pub fn look(&mut self, lane: &mut Lane) {
        self.place.with(|one| one.look(lane));
    }

    fn polls(&self) -> bool {
        self.listening.mode == Mode::Polling
    }

    fn take_found(&mut self, now: Moment) {
        if self.ear.may_have_found() {
            self.ear.take_found(now, &mut self.place);
        }
    }

    fn stop_being_served(&mut self) {
        self.catch_up_with_queue();
        if std::mem::take(&mut self.is_served) {
            self.ear.doubt();
        }
    }

    /// Its own ear hears nothing while its queue's does.
    fn catch_up_with_queue(&mut self) {
        if let Some(seat) = self.place.seat().filter(|_| self.is_served) {
            self.ear
                .listener
                .take_over(&lock(&seat.roster).ear.listener);
        }
    }
}

fn by_call<E: Engine>() -> Opening {
    Opening::Call(E::now().running_step())
}
