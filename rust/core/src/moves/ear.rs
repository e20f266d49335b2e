//! Handing the edges of one listener to the moves that are wired to it: a node's own, or a queue's.

use super::Move;
use super::wiring::{Interest, NO_SIDES, Sides, Wiring, find};
use crate::action::{Devices, Edge, Moment, SERIALS_PER_EVENT};
use crate::buffer::{Lapse, Opening};
use crate::cause::Cause;
use crate::combo::{ActionSet, Batch, Input, Levels, Matcher, is_tilted};
use crate::input::{Engine, Heard, Listener, Mode, Route};
use crate::queue::{Occasion, Ranks, Stir};

/// The moves that an ear hears for.
pub trait Audience {
    /// Gives `work` each move with its rank, and the moment of the `occasion`.
    fn each(&mut self, occasion: Occasion, work: impl FnMut(usize, &mut Move, u64)) {
        self.each_of(Ranks::MAX, occasion, work);
    }

    /// Keeps an event, if it is a `stir`, for those of the `ranks` that doze, and gives those.
    fn keep(
        &mut self,
        _occasion: Occasion,
        _ranks: Ranks,
        _stir: impl FnOnce() -> Option<Stir>,
    ) -> Ranks {
        0
    }

    /// Like [`Self::each`]. It may leave out the moves that are not among the `ranks`.
    fn each_of(
        &mut self,
        ranks: Ranks,
        occasion: Occasion,
        work: impl FnMut(usize, &mut Move, u64),
    );
}

/// An action, as the moves have been told of it.
#[derive(Clone, Copy, Default)]
struct Told {
    is_held: bool,
    level: f32,
    deadzone: f32,
    /// The moves that listen to it.
    hearers: Ranks,
    is_side: bool,
    is_spelling: bool,
}

#[derive(Default)]
pub struct Ear<E: Engine> {
    pub listener: Listener<E>,
    wiring: Wiring,
    told: Vec<Told>,
    /// Those after them are only spellings.
    action_count: usize,
    mode: Mode,
    /// Otherwise it hears one action for one move.
    has_combos: bool,
    has_spellings: bool,
    has_heard_stick: bool,
    /// The last event, and whether one has passed it by since the moves were last told all.
    pub heard: Heard,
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
    /// Listens for moves with these interests.
    pub fn configure(
        &mut self,
        interests: &[&Interest<E::Action>],
        has_combos: bool,
        devices: Devices,
        mode: Mode,
    ) {
        let mut names = Vec::new();
        let mut add = |list: fn(&Interest<E::Action>) -> &[E::Action]| {
            for name in interests.iter().flat_map(|one| list(one)) {
                if find::<E>(&names, name).is_none() {
                    names.push(name.clone());
                }
            }
            names.len()
        };
        self.action_count = add(|one| &one.actions);
        add(|one| &one.spellings);
        let former = Vec::from_iter(self.listener.names().cloned());
        let index_of = |name: &E::Action| find::<E>(&names, name);
        self.edges
            .retain_mut(|(index, _)| index_of(&former[*index]).map(|new| *index = new).is_some());
        // Going deaf ends every hold. A node that is only ever fed keeps what it has been fed.
        self.is_stale |= mode != Mode::Fed || self.mode != Mode::Fed;
        (self.mode, self.has_combos) = (mode, has_combos);
        self.listener.configure(&names, devices, mode);

        self.wiring = Wiring::new::<E>(interests, &names);
        let told = |(index, name): (usize, &E::Action)| Told {
            hearers: self.wiring.hearers(index),
            is_side: self.wiring.is_side(index),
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
            let mut users = interests.iter().enumerate();
            let is_needed =
                users.any(|(rank, one)| one.needed & self.wiring.action(rank, index) != 0);
            self.listener.set_needed(index, is_needed);
        }
    }

    /// Takes in an event, for [`Self::deliver`].
    #[inline]
    pub fn hear(&mut self, event: &E::Event, route: Route) {
        self.edges.clear();
        while let Some(edge) = self.listener.next_edge() {
            self.edges.push(edge);
        }
        let next = self.heard.when.serial.wrapping_add(SERIALS_PER_EVENT);
        (self.listener).hear_with(event, route, &mut self.heard, |index, edge| {
            self.edges.push((index, edge))
        });
        self.has_missed |= self.heard.when.serial != next;
    }

    /// Whether the event has done anything to its actions.
    pub fn has_edges(&self) -> bool {
        !self.edges.is_empty()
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
                for (_, edge) in self.edges.drain(..) {
                    take_edge(one, edge, |_| Cause::at(moment), opening);
                }
            });
        }
        self.catch_up_before(moves);
        // Most events have one edge, and the compiler then makes no loops over them.
        match self.edges[..] {
            [only] => self.tell(&[only], occasion, opening, moves),
            _ => self.tell(&self.edges, occasion, opening, moves),
        }
        self.edges.clear();
    }

    /// Makes up for the releases that it has missed, before time passes for what was held.
    pub fn find_releases(&mut self, moves: &mut impl Audience) {
        let told = &self.told;
        let is_down = |index: &usize| !self.has_combos || told[*index].is_held;
        self.listener
            .sync_each((0..self.action_count).filter(is_down));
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
            moves.each(occasion, |rank, one, moment| {
                self.catch_up(rank, one, moment, opening)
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
    fn catch_up_before(&mut self, moves: &mut impl Audience) {
        let Heard { now, is_axis, .. } = self.heard;
        self.has_heard_stick |= is_axis;
        let has_missed = std::mem::take(&mut self.has_missed) || self.mode == Mode::Polling;
        let is_new_frame = std::mem::replace(&mut self.told_in, now.frame) != now.frame;
        if self.told.len() > 1 && (has_missed || is_new_frame) {
            let (edges, told) = (&self.edges, &self.told);
            let is_untouched = |index| edges.iter().all(|(touched, _)| *touched != index);
            // Without an event, a hold can only have ended.
            let may_differ =
                |index: &usize| (told[*index].is_held || has_missed) && is_untouched(*index);
            self.listener
                .sync_each((0..self.action_count).filter(may_differ));
        }
        for (index, edge) in &self.edges {
            if matches!(edge, Edge::Restore | Edge::Lost) {
                self.found.push((*index, *edge));
            }
        }
        self.take_found(now, moves);
        for at in 0..self.edges.len() {
            self.note(self.edges[at].0);
        }
    }

    /// Brings what is told of an action up to date, and says whether its level has changed.
    #[inline]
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

    /// Those of `edges` that concern a move, each with the move's action.
    #[inline]
    fn among<'a>(
        &self,
        edges: &'a [(usize, Edge)],
        rank: usize,
    ) -> impl Iterator<Item = (ActionSet, &'a (usize, Edge))> {
        let edges = edges
            .iter()
            .map(move |edge| (self.wiring.action(rank, edge.0), edge));
        edges.filter(|(action, _)| *action != 0)
    }

    /// To a combo the edges of one event are one change, unless it has several for one action, as a wheel may.
    #[inline(always)]
    fn tell(
        &self,
        edges: &[(usize, Edge)],
        occasion: Occasion,
        opening: Opening,
        moves: &mut impl Audience,
    ) {
        // What is the same for most combos is made once.
        let mut sides = NO_SIDES;
        let mut input = Input {
            is_axis: self.heard.is_axis,
            frame: self.heard.when.frame,
            ..Input::default()
        };
        let dozing = moves.keep(occasion, self.wiring.alike, || self.as_stir(edges, input));
        let concerned = edges
            .iter()
            .fold(0, |all, (index, _)| all | self.told[*index].hearers);
        moves.each_of(concerned & !dozing, occasion, |rank, one, moment| {
            if one.matcher().is_none() {
                for (_, (_, edge)) in self.among(edges, rank) {
                    take_edge(one, *edge, |_| Cause::at(moment), opening);
                }
                return;
            }
            if self.wiring.sides(rank) != sides {
                sides = self.wiring.sides(rank);
                input.levels = self.levels(sides);
            }
            one.set_deadzone(self.deadzone(sides));
            (input.pressed, input.released, input.cause) = (0, 0, Cause::at(moment));
            for (action, (_, edge)) in self.among(edges, rank) {
                if (input.pressed | input.released) & action != 0 {
                    one.hear(&input, opening);
                    (input.pressed, input.released) = (0, 0);
                }
                add_edge(&mut input, action, edge);
            }
            one.hear(&input, opening);
        });
    }

    /// The event, if its `edges` are each of another of the usual directions.
    fn as_stir(&self, edges: &[(usize, Edge)], mut input: Input) -> Option<Stir> {
        let sides = self.wiring.usual_sides;
        let mut seen = 0;
        for (index, edge) in edges {
            let side = 1 << sides.iter().position(|side| usize::from(*side) == *index)?;
            seen = (seen & side == 0).then_some(seen | side)?;
            add_edge(&mut input, side, edge);
        }
        Some(Stir {
            pressed: input.pressed as u8,
            released: input.released as u8,
            levels: self.levels(sides),
            is_axis: input.is_axis,
            frame: input.frame,
            moment: 0,
            deadzone: self.deadzone(sides),
        })
    }

    fn catch_up(&self, rank: usize, one: &mut Move, moment: u64, opening: Opening) {
        let found = self.among(&self.found, rank);
        let held = (0..self.told.len()).filter(|index| self.told[*index].is_held);
        let held = held.fold(0, |all, index| all | self.wiring.action(rank, index));
        if one.matcher().is_none() {
            for (_, (index, edge)) in found {
                let name = self.listener.names().nth(*index).map(E::Action::to_string);
                let cause =
                    |is_release| Cause::of_action(moment, &name.unwrap_or_default(), is_release);
                take_edge(one, *edge, cause, opening);
            }
            // The event that is being heard may be its release.
            if held == 0 && self.among(&self.edges, rank).next().is_none() {
                take_edge(one, Edge::Lost, |_| Cause::default(), opening);
            }
            return;
        }
        let sides = self.wiring.sides(rank);
        one.set_deadzone(self.deadzone(sides));
        let mut batch = Batch {
            held,
            levels: self.levels(sides),
            ..Batch::default()
        };
        let mut lost = 0;
        for (action, (_, edge)) in found {
            match edge {
                Edge::Press(_) => batch.presses |= action,
                Edge::Release => batch.releases |= action,
                Edge::Lost => lost |= action,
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

    fn levels(&self, sides: Sides) -> Levels {
        sides.map(|side| {
            self.told
                .get(usize::from(side))
                .map_or(0.0, |side| side.level)
        })
    }

    /// That of a combo's directions, where that matters.
    #[inline]
    fn deadzone(&self, sides: Sides) -> Option<f32> {
        self.has_heard_stick.then_some(())?;
        let sides = sides
            .iter()
            .filter_map(|side| self.told.get(usize::from(*side)));
        mean(
            sides
                .filter(|side| is_tilted(side.level))
                .map(|side| side.deadzone),
        )
    }
}

pub fn deadzone_of<E: Engine>(action: &E::Action) -> f32 {
    match E::exists(action) {
        true => E::deadzone(action),
        false => 0.0,
    }
}

pub fn mean(numbers: impl Iterator<Item = f32>) -> Option<f32> {
    let (count, sum) = numbers.fold((0.0, 0.0), |(count, sum), one| (count + 1.0, sum + one));
    (count > 0.0).then(|| sum / count)
}

fn add_edge(input: &mut Input, action: ActionSet, edge: &Edge) {
    match edge {
        Edge::Press(_) => input.pressed |= action,
        Edge::Release => input.released |= action,
        _ => {}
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
