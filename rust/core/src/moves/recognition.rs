//! Writing events, ticks and time to the history, and letting the moves recognize them.

use super::{MoveList, MoveReport};
use crate::action::Edge;
use crate::buffer::{ArmedBy, TimeStep};
use crate::cause::{ActionName, Cause, MoveRequest};
use crate::direction::SideLevels;
use crate::history::{ActionChange, History, PressUse};
use crate::input::Engine;
use crate::recognizer::{MoveContext, Recognizer};
use crate::tick::ActionState;

/// What has become of an action.
pub(crate) type ActionEdge = (ActionName, Edge);

/// Requests, each with the rank of its move.
pub(super) type Requests = Vec<(usize, MoveRequest)>;

/// What one event did.
pub(crate) struct EventInput {
    pub edges: Vec<ActionEdge>,
    /// The strengths of the directions after it.
    pub levels: SideLevels,
    /// A bit for each direction whose strength it changed.
    pub moved_sides: u8,
    pub is_stick: bool,
    /// Whether it is the first event of a stick's report. A pad sends a stick's x before its y.
    pub begins_report: bool,
    /// The same for all events that arrive together.
    pub frame: u64,
    /// Higher for each event that arrives later.
    pub serial: u64,
}

/// What a tick or a poll says. Neither tells in which order two actions changed.
pub(crate) struct UnorderedInput {
    pub states: Vec<(ActionName, ActionState)>,
    /// The strengths of the directions after it.
    pub levels: SideLevels,
}

impl UnorderedInput {
    fn state_of(&self, action: &ActionName) -> ActionState {
        let found = self.states.iter().find(|(name, _)| name == action);
        found.map(|(_, state)| *state).unwrap_or_default()
    }
}

impl<E: Engine> MoveList<E> {
    /// Takes in an event. A button is recognized at once, and a direction by [`Self::settle`].
    pub(crate) fn take_event(&mut self, event: &EventInput, armed_by: ArmedBy) {
        let moment = self.begin_input(Some(event.frame), armed_by);
        self.history.set_unordered(false);
        let mut requests = Vec::new();
        for (index, (action, edge)) in event.edges.iter().enumerate() {
            // One turn of a wheel may press an action several times.
            let earlier = &event.edges[..index];
            let cause = Cause {
                moment,
                edge: earlier.iter().filter(|(other, _)| other == action).count() as u32,
            };
            self.take_edge(action, *edge, cause, &mut requests);
        }

        let (levels, sides, cause) = (event.levels, event.moved_sides, Cause::at(moment));
        if sides != 0 && event.is_stick {
            self.history
                .record_stick(levels, sides, event.begins_report, cause);
        } else if sides != 0 {
            let is_lift = (0..4).all(|side| sides >> side & 1 == 0 || levels.raw[side] == 0.0);
            self.history.record_key(levels, is_lift, cause);
        }
        let is_button = |(action, _): &ActionEdge| !self.history.is_side(action);
        if event.edges.iter().any(is_button) {
            self.recognize(&mut requests, <dyn Recognizer>::after_button);
        }
        // An earlier handler of this very event may have cleared a move, as a dialogue does that it closes.
        for (rank, member) in self.moves.iter_mut().enumerate() {
            if member.cleared_at > event.serial {
                member.recognizer.clear(&self.history);
                requests.retain(|(other, _)| *other != rank);
            }
        }
        self.admit(requests, armed_by);
        if self.history.directions().is_none() {
            self.settle();
        }
    }

    /// Takes in a tick, or with its `frame`, what a poll has found.
    pub(crate) fn take_unordered(
        &mut self,
        input: &UnorderedInput,
        frame: Option<u64>,
        armed_by: ArmedBy,
    ) {
        let moment = self.begin_input(frame, armed_by);
        self.history.set_unordered(true);
        if let Some(setup) = self.history.directions() {
            // A turn has the cause of its key's edge, so that the moves of the two compete.
            let first_with = |has_edge: fn(ActionState) -> bool, edge| {
                let name = setup.actions().find(|name| has_edge(input.state_of(name)));
                name.map(|name| Cause::in_tick(moment, name, edge))
            };
            let cause = first_with(|state| state.just_pressed, Edge::Press(0))
                .or_else(|| first_with(|state| state.just_released, Edge::Release))
                .unwrap_or(Cause::at(moment));
            let state_of = |side: &Option<_>| side.as_ref().map(|name| input.state_of(name));
            let sides = setup.sides.each_ref().map(state_of);
            let mut sides = sides.map(Option::unwrap_or_default);
            for side in &mut sides {
                // A direction that is lost is no turn of the player's.
                side.just_released &= !side.just_canceled || side.just_pressed;
            }
            self.history.record_tick(sides, input.levels, cause);
        }

        let mut edges = Vec::new();
        for (action, state) in &input.states {
            let is_button = !self.history.is_side(action);
            for (order, edge) in edges_in_tick(*state, self.history.is_held(action)) {
                edges.push(((is_button, order), action, edge));
            }
        }
        edges.sort_by_key(|(order, ..)| *order);
        let mut requests = Vec::new();
        for (_, action, edge) in edges {
            let cause = Cause::in_tick(moment, action, edge);
            self.take_edge(action, edge, cause, &mut requests);
        }
        self.end_frame(requests, armed_by);
    }

    /// Corrects what is held, after events were missed. No step of a combo happens by it, but a
    /// release still ends a buffer's hold.
    pub(crate) fn take_found(&mut self, found: &[ActionEdge], levels: SideLevels) {
        if !found.is_empty() {
            self.settle();
        }
        let mut requests = Vec::new();
        for (action, edge) in found {
            let cause = Cause::at(self.next_moment());
            if *edge == Edge::Release {
                self.history.record(action, ActionChange::Lost, cause);
            }
            self.take_edge(action, *edge, cause, &mut requests);
        }
        let serial = self.history.next_serial();
        self.history.find_direction(levels);
        if !found.is_empty() || self.history.next_serial() != serial {
            self.is_awake = true;
            self.admit(requests, ArmedBy::AT_ONCE);
            self.expire();
        }
    }

    /// Says that the frame has no more events.
    pub fn settle(&mut self) {
        if let Some(armed_by) = self.unsettled {
            self.end_frame(Vec::new(), armed_by);
        }
    }

    /// Call it before either the history or the waiting moves age.
    pub(super) fn begin_time_step(&mut self) {
        self.settle();
        self.hold_back_awaited();
    }

    pub(super) fn age_waiting_moves(&mut self, time: TimeStep) {
        for member in &mut self.moves {
            let elapsed = member.buffer.advance(time, self.settings.is_frozen);
            member.recognizer.follow_buffer_clock(elapsed);
        }
        self.expire();
    }

    /// Lets time pass for the history and the recognizers, but only once in each of the engine's steps.
    pub(super) fn age_history(&mut self, time: TimeStep) {
        if time.step.is_none() || std::mem::replace(&mut self.aged_step, time.step) != time.step {
            // The player's fingers do not slow down with the game.
            let elapsed = time.unscaled;
            let cause = Cause::at(self.next_moment());
            let mut requests = Vec::new();
            self.history.advance(elapsed);
            self.recognize(&mut requests, |recognizer, context, found| {
                recognizer.after_time(context, elapsed, cause, found);
            });
            self.explain(true);
            self.admit(requests, ArmedBy::AT_ONCE);
        }

        let history = &mut self.history;
        let is_timing = history.quiet_time().is_within(self.interest.longest_gap)
            || self
                .moves
                .iter()
                .any(|member| member.recognizer.is_timing(history));
        if is_timing {
            history.forget(|entry| self.interest.has_outlived(entry));
        } else {
            history.come_to_rest();
            for member in &mut self.moves {
                member.recognizer.come_to_rest(history);
            }
        }
        self.is_awake = is_timing || self.moves.iter().any(|member| member.buffer.is_armed());
    }

    /// Nothing that was under way in the former history comes out after this.
    pub(super) fn replace_history(&mut self, history: History) {
        self.history = history;
        self.history.serve(&self.interest);
        self.is_awake |= !self.history.is_empty();
        self.frame = None;
        self.unsettled = None;
        self.aged_step = None;
        for member in &mut self.moves {
            member.recognizer.follow_new_history(&self.history);
        }
    }

    /// Returns the input's moment. Input without a `frame` is a frame of its own.
    fn begin_input(&mut self, frame: Option<u64>, armed_by: ArmedBy) -> u64 {
        if frame.is_none() || frame != self.frame {
            self.settle();
            self.history.begin_frame();
        }
        self.frame = frame;
        self.unsettled = Some(armed_by);
        self.is_awake = true;
        self.next_moment()
    }

    fn end_frame(&mut self, mut requests: Requests, armed_by: ArmedBy) {
        self.unsettled = None;
        self.history.fill_in_diagonals();
        self.recognize(&mut requests, <dyn Recognizer>::after_frame);
        self.explain(false);
        let entries = self.history.entries();
        if let Some(excess) = entries.len().checked_sub(self.interest.most_entries()) {
            let oldest_kept = entries[excess].serial;
            self.history.forget(|entry| entry.serial < oldest_kept);
        }
        self.admit(requests, armed_by);
        self.expire();
    }

    fn expire(&mut self) {
        for member in self
            .moves
            .iter_mut()
            .filter(|member| member.buffer.is_armed())
        {
            let is_held = |request: &_| member.recognizer.keeps_waiting(request, &self.history);
            for _ in 0..member.buffer.expire(is_held) {
                self.reports.push_back((member.id, MoveReport::Expired));
            }
        }
    }

    fn take_edge(&mut self, action: &ActionName, edge: Edge, cause: Cause, found: &mut Requests) {
        let change = match edge {
            Edge::Press(_) => ActionChange::Pressed(PressUse::Free),
            Edge::Restore => ActionChange::Found,
            Edge::Release => ActionChange::Released,
            Edge::Lost => ActionChange::Lost,
            Edge::Move => return,
        };
        if !self.interest.actions.contains_key(action) {
            return;
        }
        self.history.record(action, change, cause);
        for (rank, member) in self.moves.iter_mut().enumerate() {
            if member.is_enabled || !change.is_down() {
                let request = member.recognizer.take_edge(action, edge, cause);
                found.extend(request.map(|request| (rank, request)));
            }
        }
    }

    /// Adds to `requests` those that `ask` gets from each enabled move.
    fn recognize(
        &mut self,
        requests: &mut Requests,
        ask: impl Fn(&mut (dyn Recognizer + 'static), MoveContext, &mut Vec<MoveRequest>),
    ) {
        let context = MoveContext {
            history: &self.history,
            is_queue_mirrored: self.settings.is_mirrored,
        };
        let mut found = Vec::new();
        for (rank, member) in self.moves.iter_mut().enumerate() {
            if member.is_enabled {
                ask(&mut *member.recognizer, context, &mut found);
                requests.extend(found.drain(..).map(|request| (rank, request)));
            }
        }
    }
}

/// An action's edges in a tick, each with its place in the order in which all actions' edges are played.
fn edges_in_tick(state: ActionState, was_held: bool) -> impl Iterator<Item = (usize, Edge)> {
    let (pressed, released, held) = (state.just_pressed, state.just_released, state.held);
    let is_quiet = !pressed && !released;
    let release = if state.just_canceled {
        Edge::Lost
    } else {
        Edge::Release
    };
    let edges = [
        (Edge::Restore, is_quiet && held && !was_held),
        (Edge::Lost, is_quiet && !held && was_held),
        // With both edges, an action that ends up held was released first.
        (release, released && held),
        (Edge::Restore, released && held && !pressed),
        (Edge::Press(0), pressed),
        (release, released && !held),
        (Edge::Lost, pressed && !held && !released),
    ];
    let edges = edges.into_iter().enumerate();
    edges.filter_map(|(order, (edge, is_there))| is_there.then_some((order, edge)))
}
