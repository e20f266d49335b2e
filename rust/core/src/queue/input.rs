//! Writing events, ticks and time to a group's history, and letting its moves recognize them.

use super::{GroupId, Occasion, Queue};
use crate::action::Edge;
use crate::buffer::{Opening, TimeStep};
use crate::cause::{ActionName, Cause, MoveRequest};
use crate::combo::Combo;
use crate::direction::SideLevels;
use crate::flicks::Flicks;
use crate::history::{ActionChange, PressUse};
use crate::moves::{MoveContext, MoveId, MoveReport, Prompt};
use crate::tick::ActionState;

/// What has become of an action.
pub(crate) type ActionEdge = (ActionName, Edge);

/// Each with the rank of its move.
pub(super) type Requests = Vec<(usize, MoveRequest)>;

/// What one event did.
pub(crate) struct EventEdges<'a> {
    pub edges: &'a [ActionEdge],
    /// The strengths of the directions after it.
    pub levels: SideLevels,
    /// A bit for each direction whose strength it changed.
    pub moved_sides: u8,
    pub is_stick: bool,
    /// Whether it is the first event of a stick's report. A pad sends a stick's x before its y.
    pub begins_report: bool,
    /// The same for all events that arrive together.
    pub frame: u64,
}

impl Queue {
    /// Takes in an event. A button is recognized at once, and a direction by [`Self::settle`].
    pub(crate) fn take_event(
        &mut self,
        id: GroupId,
        event: EventEdges,
        occasion: Occasion,
        opening: Opening,
    ) {
        let moment = self.begin_input(id, Some(event.frame), false, occasion, opening);
        let mut requests = Vec::new();
        for (index, (action, edge)) in event.edges.iter().enumerate() {
            // One turn of a wheel may press an action several times.
            let earlier = event.edges[..index]
                .iter()
                .filter(|(other, _)| other == action);
            let cause = Cause {
                moment,
                edge: earlier.count() as u32,
            };
            self.take_edge(id, action, *edge, cause, &mut requests);
        }

        let history = &mut self.group_mut(id).history;
        let is_lift =
            (0..4).all(|side| event.moved_sides >> side & 1 == 0 || event.levels.raw[side] == 0.0);
        match (event.moved_sides, event.is_stick) {
            (0, _) => {}
            (sides, true) => {
                history.record_stick(event.levels, sides, event.begins_report, Cause::at(moment))
            }
            (_, false) => history.record_key(event.levels, is_lift, Cause::at(moment)),
        }
        let has_directions = history.directions().is_some();
        if event
            .edges
            .iter()
            .any(|(action, _)| !history.is_side(action))
        {
            self.recognize(id, Prompt::Button, &mut requests);
        }
        self.admit(requests, opening);
        if !has_directions {
            self.settle_group(id);
        }
    }

    /// Takes in a tick, or with its `frame`, the edges that a poll has found.
    pub(crate) fn take_tick(
        &mut self,
        id: GroupId,
        state_of: impl Fn(&ActionName) -> ActionState,
        levels: SideLevels,
        (frame, occasion, opening): (Option<u64>, Occasion, Opening),
    ) {
        let moment = self.begin_input(id, frame, true, occasion, opening);
        let group = self.group_mut(id);
        let names = group.history.directions().map(|setup| setup.sides.clone());
        let names = names.unwrap_or_default();
        let sides = names
            .each_ref()
            .map(|side| side.as_ref().map(&state_of).unwrap_or_default());
        let edge_of = |is_release: bool| {
            let has_edge = |side: &usize| {
                [sides[*side].just_pressed, sides[*side].just_released][usize::from(is_release)]
            };
            let name = names[(0..4).find(has_edge)?].as_ref()?;
            Some(Cause::in_tick(moment, name, is_release))
        };
        let cause = edge_of(false)
            .or(edge_of(true))
            .unwrap_or(Cause::at(moment));
        group.history.record_tick(sides, levels, cause);

        let mut edges = Vec::new();
        for action in group.interest.actions.keys() {
            let is_button = !group.history.is_side(action);
            let own = edges_in_tick(state_of(action), group.history.is_held(action));
            edges.extend(own.map(|(order, edge)| ((is_button, order), action.clone(), edge)));
        }
        edges.sort_by_key(|(order, ..)| *order);
        let mut requests = Vec::new();
        for (_, action, edge) in edges {
            let cause = Cause::in_tick(moment, &action, edge == Edge::Release);
            self.take_edge(id, &action, edge, cause, &mut requests);
        }
        self.end_frame(id, requests);
    }

    /// Corrects what is held, after events were missed. No step of a combo happens by it, but a
    /// release still ends a buffer's hold.
    pub(crate) fn take_found(
        &mut self,
        id: GroupId,
        found: &[ActionEdge],
        levels: Option<SideLevels>,
    ) {
        if !found.is_empty() {
            self.settle_group(id);
        }
        let mut requests = Vec::new();
        for (action, edge) in found {
            let cause = Cause::at(self.moments.next());
            if *edge == Edge::Release {
                self.group_mut(id)
                    .history
                    .record(action, ActionChange::Lost, cause);
            }
            self.take_edge(id, action, *edge, cause, &mut requests);
        }
        let group = self.group_mut(id);
        let serial = group.history.next_serial();
        levels
            .into_iter()
            .for_each(|levels| group.history.find_direction(levels));
        group.is_awake |= !found.is_empty() || group.history.next_serial() != serial;
        self.admit(requests, Opening::AT_ONCE);
    }

    /// Says that the frame has no more events.
    pub fn settle(&mut self) {
        let unsettled = self.groups.iter().filter(|(_, group)| group.is_unsettled);
        for id in Vec::from_iter(unsettled.map(|(id, _)| *id)) {
            self.settle_group(id);
        }
    }

    /// The same for one move, and those that share its history.
    pub fn settle_move(&mut self, id: MoveId) {
        self.settle_group(self.get(id).group);
    }

    pub(crate) fn settle_group(&mut self, id: GroupId) {
        if self.groups[&id].is_unsettled {
            self.end_frame(id, Vec::new());
        }
    }

    /// Lets time pass for a group.
    pub(crate) fn advance(&mut self, id: GroupId, time: TimeStep) {
        let moment = self.begin_time(id, time);
        let (is_frozen, mut expired) = (self.settings.is_frozen, Vec::new());
        let (group, members) = self.members_mut(id);
        for (_, one) in members.filter(|(_, one)| one.buffer.is_armed()) {
            let lasts = |request: &_| one.recognizer.keeps_waiting(request, &group.history);
            let count = one.buffer.advance(time, is_frozen, lasts);
            expired.extend(std::iter::repeat_n((one.id, MoveReport::Expired), count));
        }
        self.reports.extend(expired);
        self.age_history(id, time, moment);
    }

    /// As with `Input`, an event inside a physics step belongs to the next. So call this with the
    /// running step before handing such an event over. Only the waiting moves are left to [`Self::advance`].
    pub(crate) fn finish_step(&mut self, id: GroupId, time: TimeStep) {
        let moment = self.begin_time(id, time);
        self.age_history(id, time, moment);
    }

    fn begin_time(&mut self, id: GroupId, time: TimeStep) -> u64 {
        self.settle_group(id);
        self.refresh_interest(id);
        let latest = self.moments.latest;
        let moment = self.moment_of(id, time.step.map_or(Occasion::Advance, Occasion::Step));
        // Once for all groups, before any history has aged.
        if moment > latest {
            self.hold_back_awaited();
        }
        moment
    }

    /// It does so only once in each of the engine's steps.
    fn age_history(&mut self, id: GroupId, time: TimeStep, moment: u64) {
        let group = self.group_mut(id);
        if time.step.is_none() || std::mem::replace(&mut group.aged_step, time.step) != time.step {
            let (elapsed, mut requests) = (Flicks::from_seconds(time.seconds), Vec::new());
            let prompt = Prompt::Time(elapsed, Cause::at(moment));
            group.history.advance(elapsed);
            self.recognize(id, prompt, &mut requests);
            self.explain(id, prompt);
            self.admit(requests, Opening::AT_ONCE);
        }

        let (group, members) = self.members_mut(id);
        let mut members = Vec::from_iter(members.map(|(_, one)| one));
        let is_timing = group
            .history
            .quiet_time()
            .is_within(group.interest.patience)
            || members
                .iter()
                .any(|one| one.recognizer.is_timing(&group.history));
        if is_timing {
            group
                .history
                .forget(|entry| group.interest.has_outlived(entry));
        } else {
            group.history.come_to_rest();
            for one in &mut members {
                one.recognizer.follow_history(&group.history, false);
            }
        }
        group.is_awake = is_timing || members.iter().any(|one| one.buffer.is_armed());
    }

    fn moment_of(&mut self, id: GroupId, occasion: Occasion) -> u64 {
        let moment = self.moments.of(occasion, self.groups[&id].last_moment);
        self.group_mut(id).last_moment = moment;
        moment
    }

    /// Input without a `frame` is a frame of its own.
    fn begin_input(
        &mut self,
        id: GroupId,
        frame: Option<u64>,
        is_unordered: bool,
        occasion: Occasion,
        opening: Opening,
    ) -> u64 {
        if frame.is_none() || frame != self.groups[&id].frame {
            self.settle_group(id);
            self.group_mut(id).history.begin_frame();
        }
        self.refresh_interest(id);
        let group = self.group_mut(id);
        group.history.set_unordered(is_unordered);
        (group.frame, group.opening) = (frame, opening);
        (group.is_awake, group.is_unsettled) = (true, true);
        self.moment_of(id, occasion)
    }

    fn end_frame(&mut self, id: GroupId, mut requests: Requests) {
        self.recognize(id, Prompt::FrameOver, &mut requests);
        self.explain(id, Prompt::FrameOver);
        let group = self.group_mut(id);
        let (entries, opening) = (group.history.entries(), group.opening);
        if let Some(excess) = entries.len().checked_sub(group.interest.most_entries()) {
            let oldest_kept = entries[excess].serial;
            group.history.forget(|entry| entry.serial < oldest_kept);
        }
        group.is_unsettled = false;
        self.admit(requests, opening);
    }

    fn take_edge(
        &mut self,
        id: GroupId,
        action: &ActionName,
        edge: Edge,
        cause: Cause,
        requests: &mut Requests,
    ) {
        let change = match edge {
            Edge::Press(_) => ActionChange::Pressed(PressUse::Free),
            Edge::Restore => ActionChange::Found,
            Edge::Release => ActionChange::Released,
            Edge::Lost => ActionChange::Lost,
            Edge::Move => return,
        };
        let (group, members) = self.members_mut(id);
        if group.interest.actions.contains_key(action) {
            group.history.record(action, change, cause);
            for (rank, one) in members.filter(|(_, one)| one.is_enabled || !change.is_down()) {
                let request = one.recognizer.take_edge(action, edge, cause);
                requests.extend(request.map(|request| (rank, request)));
            }
        }
    }

    fn recognize(&mut self, id: GroupId, prompt: Prompt, requests: &mut Requests) {
        let is_queue_mirrored = self.settings.is_mirrored;
        let (group, members) = self.members_mut(id);
        let context = MoveContext {
            history: &group.history,
            is_queue_mirrored,
        };
        let mut own = Vec::new();
        for (rank, one) in members.filter(|(_, one)| one.is_enabled) {
            one.recognizer.recognize(context, prompt, &mut own);
            requests.extend(own.drain(..).map(|request| (rank, request)));
        }
    }

    /// Reports the steps and the misses of the combos that a timeline shows.
    fn explain(&mut self, id: GroupId, prompt: Prompt) {
        let (is_queue_mirrored, is_in_list) = (self.settings.is_mirrored, self.moves.len() > 1);
        let (group, members) = self.members_mut(id);
        let context = MoveContext {
            history: &group.history,
            is_queue_mirrored,
        };
        let watched = members.filter(|(_, one)| one.is_watched && one.is_enabled);
        let combos = watched.filter_map(|(_, one)| Some((one.id, one.parts_mut::<Combo>().0?)));
        let combos = Vec::from_iter(combos);
        let took = combos
            .iter()
            .filter_map(|(_, combo)| combo.just_performed_in())
            .max();
        let mut reports = Vec::new();
        for (id, combo) in combos {
            let own = combo
                .explain(context, prompt, took.is_some(), is_in_list)
                .into_iter();
            let own = own.chain(took.map(|took| MoveReport::Excused(took.seconds())));
            reports.extend(own.map(|report| (id, report)));
        }
        self.reports.extend(reports);
    }
}

/// An action's edges in a tick, each with its place in the order in which all actions' edges are played.
fn edges_in_tick(state: ActionState, was_held: bool) -> impl Iterator<Item = (usize, Edge)> {
    let (pressed, released, held) = (state.just_pressed, state.just_released, state.held);
    let is_quiet = !pressed && !released;
    let edges = [
        (Edge::Restore, is_quiet && held && !was_held),
        (Edge::Lost, is_quiet && !held && was_held),
        // With both edges, an action that ends up held was released first.
        (Edge::Release, released && held),
        (Edge::Restore, released && held && !pressed),
        (Edge::Press(0), pressed),
        (Edge::Release, released && !held),
        (Edge::Lost, pressed && !held && !released),
    ];
    let edges = edges.into_iter().enumerate();
    edges.filter_map(|(order, (edge, is_there))| is_there.then_some((order, edge)))
}
