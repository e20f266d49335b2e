//! Handing the edges of one listener to the moves that are wired to it: a node's own, or a queue's.

use super::Move;
use crate::action::{Devices, Edge, Moment, SERIALS_PER_EVENT};
use crate::buffer::{Lapse, Opening};
use crate::cause::Cause;
use crate::combo::{ActionSet, Batch, Input, Levels, Matcher, is_tilted};
use crate::input::{Engine, Heard, Listener, Mode, Route};
use crate::queue::Occasion;

/// What a move listens to.
#[derive(Clone, Default, PartialEq)]
pub struct Interest<A> {
    /// In the move's own order.
    pub actions: Vec<A>,
    /// Those of them that the Input Map must have.
    pub needed: ActionSet,
    /// Those that are left, right, up and down to its digits.
    pub sides: [ActionSet; 4],
    /// Names such as `6`, which would be read otherwise if they became actions.
    pub spellings: Vec<A>,
}

/// Where a move's actions are among an ear's.
#[derive(Default)]
pub struct Wire {
    /// For each of the ear's actions, the move's, or none.
    actions: Vec<ActionSet>,
    sides: [Option<u16>; 4],
}

/// The moves that an ear hears for.
pub trait Audience {
    /// Gives `work` each move with its wire, and the moment of the `occasion`.
    fn each(&mut self, occasion: Occasion, work: impl FnMut(&Wire, &mut Move, u64)) {
        self.each_if(occasion, |_| true, work);
    }

    /// The same. It may leave out the moves whose wire is not concerned.
    fn each_if(
        &mut self,
        occasion: Occasion,
        is_concerned: impl Fn(&Wire) -> bool,
        work: impl FnMut(&Wire, &mut Move, u64),
    );
}

/// An action, as the moves have been told of it.
#[derive(Clone, Copy, Default)]
struct Told {
    is_held: bool,
    level: f32,
    deadzone: f32,
    is_side: bool,
    is_spelling: bool,
}

#[derive(Default)]
pub struct Ear<E: Engine> {
    pub listener: Listener<E>,
    told: Vec<Told>,
    mode: Mode,
    /// Otherwise it hears one action for one move.
    has_combos: bool,
    has_spellings: bool,
    has_heard_stick: bool,
    /// The serial of the last event, and whether one has passed it by since the moves were last told all.
    heard: u64,
    has_missed: bool,
    /// The frame of that telling.
    told_in: u64,
    /// Whether the moves may hold something else than they were told, as after a rollback.
    is_stale: bool,
    /// Those of the event that is being heard.
    edges: Vec<(usize, Edge)>,
    /// Those that came without an event.
    found: Vec<(usize, Edge)>,
}

impl<E: Engine> Ear<E> {
    /// Listens for moves with these interests, and gives each one's wire.
    pub fn configure(
        &mut self,
        interests: &[&Interest<E::Action>],
        has_combos: bool,
        devices: Devices,
        mode: Mode,
    ) -> Vec<Wire> {
        let mut names = Vec::new();
        for name in interests
            .iter()
            .flat_map(|one| one.actions.iter().chain(&one.spellings))
        {
            if find::<E>(&names, name).is_none() {
                names.push(name.clone());
            }
        }
        let former = Vec::from_iter(self.listener.names().cloned());
        let index_of = |name: &E::Action| find::<E>(&names, name);
        self.edges
            .retain_mut(|(index, _)| index_of(&former[*index]).map(|new| *index = new).is_some());
        // Going deaf ends every hold. A node that is only ever fed keeps what it has been fed.
        self.is_stale |= mode != Mode::Fed || self.mode != Mode::Fed;
        (self.mode, self.has_combos) = (mode, has_combos);
        self.listener.configure(&names, devices, mode);

        let wires = Vec::from_iter(
            interests
                .iter()
                .map(|interest| Wire::new::<E>(interest, &names)),
        );
        let told = |(index, name): (usize, &E::Action)| Told {
            is_side: wires
                .iter()
                .any(|wire| wire.sides.contains(&Some(index as u16))),
            is_spelling: interests
                .iter()
                .any(|one| find::<E>(&one.spellings, name).is_some()),
            ..find::<E>(&former, name)
                .map(|old| self.told[old])
                .unwrap_or_default()
        };
        self.told = names.iter().enumerate().map(told).collect();
        self.has_spellings = self.told.iter().any(|told| told.is_spelling);
        for index in 0..names.len() {
            let mut users = interests.iter().zip(&wires);
            let is_needed = users.any(|(one, wire)| one.needed & wire.actions[index] != 0);
            self.listener.set_optional(index, !is_needed);
        }
        wires
    }

    /// Takes in an event, for [`Self::deliver`].
    #[inline]
    pub fn hear(&mut self, event: &E::Event, route: Route) -> Heard {
        let heard = self.listener.hear(event, route);
        let last = std::mem::replace(&mut self.heard, heard.when.serial);
        self.has_missed |= last.wrapping_add(SERIALS_PER_EVENT) != self.heard;
        self.edges.clear();
        // One action's edges go straight from the listener to its move.
        while self.has_combos
            && let Some(edge) = self.listener.next_edge()
        {
            self.edges.push(edge);
        }
        heard
    }

    /// Whether the event has done anything to its actions.
    pub fn has_edges(&self) -> bool {
        !self.edges.is_empty() || self.listener.has_edges()
    }

    /// Whether the event shows that a spelling has become an action.
    pub fn has_heard_spelling(&self) -> bool {
        self.has_spellings
            && self
                .edges
                .iter()
                .any(|(index, _)| self.told[*index].is_spelling)
    }

    /// Hands the event to the moves, after what they have missed. If it came inside a step of their
    /// clock, `running` is that step.
    #[inline]
    pub fn deliver(
        &mut self,
        heard: &Heard,
        occasion: Occasion,
        running: Option<Lapse>,
        moves: &mut impl Audience,
    ) {
        if let Some(lapse) = running {
            moves.each(Occasion::Lapse(lapse.step), |_, one, moment| {
                one.advance_source(lapse, moment)
            });
        }
        let opening = Opening::Event(running.and_then(|lapse| lapse.step));
        if !self.has_combos {
            return moves.each(occasion, |_, one, moment| {
                while let Some((_, edge)) = self.listener.next_edge() {
                    take_edge(one, edge, |_| Cause::at(moment), opening);
                }
            });
        }
        self.catch_up_before(heard, moves);
        let is_concerned = |wire: &Wire| self.edges_of(wire).next().is_some();
        // What is the same for most combos is made once.
        let mut sides = [None; 4];
        let mut input = Input {
            is_axis: heard.is_axis,
            frame: heard.when.frame,
            ..Input::default()
        };
        moves.each_if(occasion, is_concerned, |wire, one, moment| {
            if one.matcher().is_none() {
                let take = |(_, edge)| take_edge(one, edge, |_| Cause::at(moment), opening);
                return self.edges_of(wire).for_each(take);
            }
            if wire.sides != sides {
                (sides, input.levels) = (wire.sides, self.levels(wire));
            }
            input.cause = Cause::at(moment);
            self.share_deadzone(wire, one);
            self.tell_combo(wire, one, &mut input, &opening);
        });
        self.edges.clear();
    }

    /// Makes up for the releases that it has missed, before time passes for what was held.
    pub fn find_releases(&mut self, moves: &mut impl Audience) {
        let told = &self.told;
        let is_down = |index: usize| !self.has_combos || told[index].is_held;
        self.listener.sync_each(is_down);
        self.take_found(Moment::default(), moves);
    }

    /// Hands the moves what the listener has found without an event. Call it after a sync or a poll.
    pub fn take_found(&mut self, now: Moment, moves: &mut impl Audience) {
        while let Some(edge) = self.listener.next_edge() {
            self.found.push(edge);
        }
        let mut has_news = std::mem::take(&mut self.is_stale) || !self.found.is_empty();
        // A stick moves without an edge.
        let may_have_moved = match self.mode {
            Mode::Fed => false,
            Mode::Events | Mode::BeforeUi => self.has_heard_stick,
            Mode::Polling => self.has_combos,
        };
        if !has_news && !may_have_moved {
            return;
        }
        for index in 0..self.told.len() {
            let is_act = |(touched, edge): &(usize, Edge)| {
                *touched == index && !matches!(edge, Edge::Restore | Edge::Lost)
            };
            if (has_news || self.told[index].is_side) && !self.edges.iter().any(is_act) {
                has_news |= self.note(index);
            }
        }
        if has_news {
            let opening = Opening::Call(now.running_step());
            let occasion = if self.found.is_empty() && self.mode != Mode::Polling {
                Occasion::Upkeep
            } else {
                Occasion::Poll(now)
            };
            moves.each(occasion, |wire, one, moment| {
                self.catch_up(wire, one, moment, opening)
            });
        }
        self.found.clear();
    }

    /// Whether a sync or a poll has found an edge, or the moves may be out of step with the hands.
    pub fn may_have_found(&self) -> bool {
        self.is_stale || self.has_combos || self.listener.has_edges()
    }

    /// After a pause: no press so far counts, and each hold that did not last through it is lost.
    pub fn resume(&mut self) {
        for index in 0..self.told.len() {
            let was_pressed_again = self.listener.missed_press(index).is_some();
            self.found
                .extend(was_pressed_again.then_some((index, Edge::Lost)));
        }
        self.listener.resume();
        self.doubt();
    }

    /// Says that the moves' state has been replaced.
    pub fn doubt(&mut self) {
        self.is_stale |= self.mode != Mode::Fed;
    }

    /// Tells combos what they have missed of the actions that the event did not touch.
    fn catch_up_before(&mut self, heard: &Heard, moves: &mut impl Audience) {
        self.has_heard_stick |= heard.is_axis;
        let has_missed = std::mem::take(&mut self.has_missed) || self.mode == Mode::Polling;
        let is_new_frame = std::mem::replace(&mut self.told_in, heard.now.frame) != heard.now.frame;
        if self.told.len() > 1 && (has_missed || is_new_frame) {
            let (edges, told) = (&self.edges, &self.told);
            let is_untouched = |index| edges.iter().all(|(touched, _)| *touched != index);
            // Without an event, a hold can only have ended.
            let may_differ = |told: &Told| told.is_held || (has_missed && !told.is_spelling);
            self.listener
                .sync_each(|index| may_differ(&told[index]) && is_untouched(index));
        }
        for (index, edge) in &self.edges {
            if matches!(edge, Edge::Restore | Edge::Lost) {
                self.found.push((*index, *edge));
            }
        }
        self.take_found(heard.now, moves);
        for at in 0..self.edges.len() {
            self.note(self.edges[at].0);
        }
    }

    /// Brings what is told of an action up to date, and says whether its level has changed.
    fn note(&mut self, index: usize) -> bool {
        let told = &mut self.told[index];
        told.is_held = self.listener.is_held(index);
        let level = if told.is_side {
            self.listener.level(index).raw
        } else {
            0.0
        };
        let has_changed = std::mem::replace(&mut told.level, level) != level;
        if has_changed && is_tilted(level) {
            self.has_heard_stick = true;
            told.deadzone = self
                .listener
                .names()
                .nth(index)
                .map_or(0.0, deadzone_of::<E>);
        }
        has_changed
    }

    /// Those of the event's edges that concern a move, each with the move's action.
    #[inline]
    fn edges_of(&self, wire: &Wire) -> impl Iterator<Item = (ActionSet, Edge)> {
        let edges = self.edges.iter();
        (edges.map(|(index, edge)| (wire.actions[*index], *edge)))
            .filter(|(action, _)| *action != 0)
    }

    /// The edges of one event are one change, unless it has several for one action, as a wheel may.
    #[inline]
    fn tell_combo(&self, wire: &Wire, one: &mut Move, input: &mut Input, opening: &Opening) {
        (input.pressed, input.released) = (0, 0);
        for (action, edge) in self.edges_of(wire) {
            if (input.pressed | input.released) & action != 0 {
                one.hear(*input, *opening);
                (input.pressed, input.released) = (0, 0);
            }
            match edge {
                Edge::Press(_) => input.pressed |= action,
                Edge::Release => input.released |= action,
                _ => {}
            }
        }
        one.hear(*input, *opening);
    }

    fn catch_up(&self, wire: &Wire, one: &mut Move, moment: u64, opening: Opening) {
        let found = self
            .found
            .iter()
            .filter(|(index, _)| wire.actions[*index] != 0);
        let held = self
            .told
            .iter()
            .zip(&wire.actions)
            .filter(|(told, _)| told.is_held);
        let held = held.fold(0, |all, (_, action)| all | action);
        if one.matcher().is_none() {
            for (index, edge) in found {
                let name = self.listener.names().nth(*index).map(E::Action::to_string);
                let cause =
                    |is_release| Cause::of_action(moment, &name.unwrap_or_default(), is_release);
                take_edge(one, *edge, cause, opening);
            }
            // The event that is being heard may be its release.
            if held == 0 && self.edges_of(wire).next().is_none() {
                take_edge(one, Edge::Lost, |_| Cause::default(), opening);
            }
            return;
        }
        self.share_deadzone(wire, one);
        let mut batch = Batch {
            held,
            levels: self.levels(wire),
            ..Batch::default()
        };
        let mut lost = 0;
        for (index, edge) in found {
            match edge {
                Edge::Press(_) => batch.presses |= wire.actions[*index],
                Edge::Release => batch.releases |= wire.actions[*index],
                Edge::Lost => lost |= wire.actions[*index],
                Edge::Restore | Edge::Move => {}
            }
        }
        one.with_matcher(|matcher| matcher.follow(matcher.held() & !lost, matcher.levels()));
        match self.mode {
            Mode::Polling
                if one
                    .matcher()
                    .is_some_and(|matcher| is_news(&batch, matcher)) =>
            {
                one.take_batch(moment, batch, opening);
            }
            // A release that the combo did not hear may be long past.
            _ => one.with_matcher(|matcher| matcher.follow(held, batch.levels)),
        }
    }

    /// Those of a combo's directions.
    fn levels(&self, wire: &Wire) -> Levels {
        (wire.sides).map(|side| side.map_or(0.0, |index| self.told[usize::from(index)].level))
    }

    /// Gives a combo the deadzone of its directions, where that matters.
    #[inline]
    fn share_deadzone(&self, wire: &Wire, one: &mut Move) {
        if self.has_heard_stick {
            let sides = wire.sides.iter().flatten();
            let sides = sides.map(|index| &self.told[usize::from(*index)]);
            let tilted = sides.filter(|side| is_tilted(side.level));
            set_deadzone(one, tilted.map(|side| side.deadzone));
        }
    }
}

impl Wire {
    fn new<E: Engine>(interest: &Interest<E::Action>, names: &[E::Action]) -> Self {
        let own = |name| find::<E>(&interest.actions, name);
        let actions = Vec::from_iter(
            names
                .iter()
                .map(|name| own(name).map_or(0, |index| 1 << index)),
        );
        let sides = interest.sides.map(|side| {
            actions
                .iter()
                .position(|action| action & side != 0)
                .map(|index| index as u16)
        });
        Self { actions, sides }
    }
}

pub fn deadzone_of<E: Engine>(action: &E::Action) -> f32 {
    match E::exists(action) {
        true => E::deadzone(action),
        false => 0.0,
    }
}

/// Gives a combo the mean of the `deadzones`, if there are any.
pub fn set_deadzone(one: &mut Move, deadzones: impl Iterator<Item = f32>) {
    let (count, sum) = deadzones.fold((0.0, 0.0), |(count, sum), one| (count + 1.0, sum + one));
    if count > 0.0 {
        one.with_matcher(|matcher| matcher.settings.deadzone = sum / count);
    }
}

fn is_news(batch: &Batch, matcher: &Matcher) -> bool {
    batch.presses | batch.releases != 0 || batch.levels != matcher.levels()
}

/// `cause` is asked whether the edge is a release.
fn take_edge(one: &mut Move, edge: Edge, cause: impl FnOnce(bool) -> Cause, opening: Opening) {
    match edge {
        Edge::Press(_) => one.press(cause(false), opening),
        Edge::Release => one.release(cause(true), opening),
        Edge::Lost => one.hold_mut().into_iter().for_each(|hold| hold.lose()),
        Edge::Restore | Edge::Move => {}
    }
}

fn find<E: Engine>(names: &[E::Action], name: &E::Action) -> Option<usize> {
    names.iter().position(|known| E::is_same(known, name))
}
