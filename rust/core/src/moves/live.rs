//! A list in a running game: the engine's events, polls and steps, and a script's calls.

use super::{Listening, MoveId, MoveList};
use crate::buffer::{ArmedBy, TimeStep};
use crate::cause::{ActionName, Cause, MoveRequest};
use crate::direction::Digit;
use crate::flicks::Flicks;
use crate::history::History;
use crate::input::{Engine, Mode, Route};
use crate::tick::ActionState;

/// Whether the list's node takes part in the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Presence {
    /// It is outside the tree, or in the editor.
    #[default]
    Absent,
    /// It is in the tree, and does not process.
    Paused,
    /// It processes.
    Running,
}

/// The callbacks that a list needs now.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CallbackNeeds {
    /// The events that the UI takes too.
    pub early_events: bool,
    /// The physics steps.
    pub steps: bool,
    /// A call of [`MoveList::begin_step`].
    pub step_starts: bool,
    /// A call of [`MoveList::catch_up`] as a frame ends.
    pub frame_ends: bool,
}

impl<E: Engine> MoveList<E> {
    /// Says where its node is. Through a pause or a reparent, the moves keep all that stays held.
    pub fn set_presence(&mut self, presence: Presence) {
        let former = std::mem::replace(&mut self.presence, presence);
        if former != presence {
            self.configure_listener();
        }
        if (former, presence) == (Presence::Paused, Presence::Running) {
            self.forget_unheard();
        }
    }

    /// The callbacks that its node needs now.
    pub fn needs(&self) -> CallbackNeeds {
        if self.listening.is_manual || !(self.has_enabled_move() || self.is_just_loaded) {
            return CallbackNeeds::default();
        }
        let polls = self.listener.mode == Mode::Polling;
        CallbackNeeds {
            early_events: polls,
            // A tick or a poll comes in the middle of a step, which is too late to wake up for that.
            steps: self.is_awake || self.is_just_loaded || self.mode() != Mode::Events,
            step_starts: polls || self.unsettled.is_some() || self.is_due(),
            frame_ends: polls || self.unsettled.is_some(),
        }
    }

    /// Whether only a script brings it input and time.
    pub fn is_manual(&self) -> bool {
        self.listening.is_manual
    }

    /// Takes in an event. `running_step` gives the physics step that is running.
    pub fn hear(&mut self, event: &E::Event, route: Route, running_step: impl Fn() -> TimeStep) {
        self.prepare();
        if !self.listener.takes(route) || !self.has_enabled_move() {
            return;
        }
        let (heard, edges) = self.listener.hear(event, route);
        self.needs_review |= heard.lacks_action;
        if edges.is_empty() {
            return;
        }
        let is_live = !self.listening.is_manual && self.presence != Presence::Absent;
        let running = (heard.now.in_step && is_live).then(running_step);
        // As with `Input`, an event inside a physics step belongs to the next step.
        if let Some(time) = running {
            self.begin_time_step();
            self.age_history(time);
        }
        let touched = self.listener.touched_by(&edges);
        self.correct_history(&touched);
        let input = self.listener.read_event(&heard, edges, &touched);
        self.take_event(&input, ArmedBy::Event(running.and_then(|time| time.step)));
    }

    /// Takes in all input so far. Call it before each answer about a move, which then shows no later
    /// than `Input` shows its press.
    pub fn catch_up(&mut self) {
        self.poll();
        self.settle();
    }

    /// A physics step begins, so all its input is in.
    pub fn begin_step(&mut self) {
        self.poll();
        if self.is_due() {
            self.unsettled.get_or_insert(ArmedBy::AT_ONCE);
        }
        self.settle();
    }

    /// Takes in what a list that polls has yet to find.
    pub fn poll(&mut self) {
        let polls = self.listener.mode == Mode::Polling && self.presence == Presence::Running;
        if polls
            && self.has_enabled_move()
            && let Some(input) = self.listener.poll()
        {
            let now = E::now();
            self.take_unordered(&input, Some(now.frame), ArmedBy::Call(now.running_step()));
        }
    }

    /// No press or release that it has not heard so far counts, as after a pause or a loss of focus.
    pub fn forget_unheard(&mut self) {
        if self.listener.mode != Mode::Fed {
            let (lost, levels) = self.listener.skip_unheard();
            self.take_found(&lost, levels);
            self.correct_history(&[]);
        }
    }

    /// Takes in a tick, and from then on no longer listens. `state_of` gives an action's state if the
    /// tick has that action, and is told whether it is a mistake if not.
    pub fn take_tick(&mut self, state_of: impl FnMut(&E::Action, bool) -> Option<ActionState>) {
        self.prepare();
        if self.mode() != Mode::Fed {
            // A plain move may have heard this tick's press already.
            for member in &mut self.moves {
                if member.recognizer.is_plain() {
                    member.buffer.waiting.clear();
                }
            }
            self.is_fed_ticks = true;
            self.stop_listening();
        }
        self.is_fed_ticks = true;
        let input = self.listener.read_tick(state_of);
        self.take_unordered(&input, None, ArmedBy::AT_ONCE);
    }

    /// Lets time pass.
    pub fn advance(&mut self, mut time: TimeStep) {
        self.prepare();
        if self.listening.is_manual {
            time = TimeStep::of(time.scaled);
        }
        // A hold whose release was missed must not grow any longer.
        if self.listener.mode == Mode::Events {
            self.correct_history(&[]);
        }
        self.listener.advance();
        self.begin_time_step();
        self.age_waiting_moves(time);
        self.age_history(time);
    }

    /// Arms a move from code, whatever its recognizer.
    pub fn press(&mut self, id: MoveId) {
        self.follow_switch(id);
        let cause = Cause::at(self.next_moment());
        if self.get(id).is_enabled {
            let request = (self.ranks[&id], MoveRequest::new(cause, cause));
            self.admit(vec![request], ArmedBy::Call(E::now().running_step()));
        }
    }

    /// Seconds that the move's newest press has left, or 0.
    pub fn time_left(&self, id: MoveId) -> f64 {
        let member = self.get(id);
        if member.is_enabled {
            member.buffer.time_left()
        } else {
            0.0
        }
    }

    /// Leaves one press of the move waiting for `seconds`, or with 0 none.
    pub fn set_time_left(&mut self, id: MoveId, seconds: f64) {
        self.follow_switch(id);
        let left = Flicks::from_seconds(seconds).max(Flicks(u64::from(seconds > 0.0)));
        let cause = Cause::at(self.next_moment());
        let member = self.get_mut(id);
        if member.is_enabled {
            let armed_by = ArmedBy::Call(E::now().running_step());
            let request = MoveRequest::new(cause, cause);
            member.buffer.set_time_left(left, request, armed_by);
            self.is_awake = true;
        }
    }

    /// Whether one of a move's actions is down.
    pub fn is_held(&self, id: MoveId, action: &ActionName) -> bool {
        self.get(id).is_enabled
            && match self.mode() {
                Mode::Fed => self.history.is_held(action),
                _ => self.listener.is_down(action),
            }
    }

    /// The direction that is held right now, even if the move has missed its events.
    pub fn direction(&self, id: MoveId) -> Digit {
        match self.mode() {
            _ if !self.get(id).is_enabled => Digit::NEUTRAL,
            Mode::Fed => self.history.direction(),
            _ => self.history.direction_at(self.listener.levels_now()),
        }
    }

    /// The serial of the action's latest press, if that never reached a move that listens for events.
    pub fn missed_press(&self, id: MoveId, action: &ActionName) -> Option<u64> {
        let is_listening = self.listener.mode == Mode::Events && self.presence == Presence::Running;
        (is_listening && self.get(id).is_enabled).then(|| self.listener.missed_press(action))?
    }

    /// Listens as its first move does, for all that is in its interest.
    pub(super) fn listen(&mut self, polls: bool) {
        let first = self.moves.first().map(|member| member.listening);
        let listening = Listening {
            polls,
            ..first.unwrap_or_default()
        };
        let was_listening = self.mode() != Mode::Fed;
        self.needs_review |= std::mem::replace(&mut self.listening, listening) != listening;
        if was_listening && self.mode() == Mode::Fed {
            self.stop_listening();
        }
        self.history.serve(&self.interest);
        self.configure_listener();
    }

    /// A press that a poll has yet to find no longer counts.
    pub(super) fn skip_unpolled(&mut self) {
        if self.listener.mode == Mode::Polling {
            self.forget_unheard();
        }
    }

    /// Whether a move must be settled before the next step, even if no input comes.
    fn is_due(&self) -> bool {
        self.moves.iter().any(|member| member.recognizer.is_due())
    }

    /// How it listens while its node is in the tree.
    fn mode(&self) -> Mode {
        if self.listening.is_manual || self.is_fed_ticks {
            Mode::Fed
        } else if self.listening.polls {
            Mode::Polling
        } else {
            Mode::Events
        }
    }

    /// What the player holds on this machine is nothing to a list that is only fed.
    fn stop_listening(&mut self) {
        self.replace_history(History::default());
        self.configure_listener();
    }

    fn configure_listener(&mut self) {
        let mode = match self.presence {
            Presence::Absent => Mode::Fed,
            Presence::Paused | Presence::Running => self.mode(),
        };
        if self
            .listener
            .configure(&self.interest, self.listening.devices, mode)
        {
            self.correct_history(&[]);
        }
    }

    /// Makes the history hold what the player does, apart from the actions that an event has `touched`.
    fn correct_history(&mut self, touched: &[usize]) {
        if let Some((found, levels)) = self.listener.find_missed(&self.history, touched) {
            self.take_found(&found, levels);
        }
    }
}
