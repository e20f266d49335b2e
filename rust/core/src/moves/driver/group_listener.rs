//! The listener of one history: it turns the engine's edges and strengths into the queue's input.

use crate::action::{Devices, Edge};
use crate::buffer::Opening;
use crate::cause::ActionName;
use crate::direction::{SideLevels, is_tilted, level_after_tick};
use crate::input::{Engine, Heard, Listener, Mode, Route};
use crate::queue::{ActionEdge, EventEdges, GroupId, Occasion, Queue};
use crate::tick::ActionState;

pub(super) struct GroupListener<E: Engine> {
    /// How it listens now. Outside the tree it is only fed.
    pub mode: Mode,
    group: GroupId,
    devices: Devices,
    listener: Listener<E>,
    /// The names of the listener's actions, sorted.
    names: Vec<ActionName>,
    /// For each of them, whether a move needs it and whether it is only a spelling.
    uses: Vec<(bool, bool)>,
    /// The indices of left, right, up and down among them.
    sides: [Option<usize>; 4],
    /// The strengths of those, as the history last got them.
    levels: [f32; 4],
}

impl<E: Engine<Action: for<'a> From<&'a str>>> GroupListener<E> {
    pub fn new(group: GroupId) -> Self {
        Self {
            mode: Mode::Fed,
            group,
            devices: Devices::default(),
            listener: Listener::default(),
            names: Vec::new(),
            uses: Vec::new(),
            sides: [None; 4],
            levels: [0.0; 4],
        }
    }

    /// Listens for what the group's moves need, and tells the history what is held.
    pub fn configure(&mut self, queue: &mut Queue, is_present: bool, former: Option<&Self>) {
        let Some(group) = queue.group(self.group) else {
            return;
        };
        let (interest, devices) = (&group.interest, group.listening.devices);
        let mut names = Vec::from_iter(interest.inputs().chain(&interest.spellings).cloned());
        names.sort_unstable();
        names.dedup();
        let is_deaf = !is_present || names.is_empty();
        let mode = if is_deaf {
            Mode::Fed
        } else {
            group.listening.mode
        };
        let is_new = (&names, devices, mode) != (&self.names, self.devices, self.mode);
        if is_new {
            let actions = Vec::from_iter(names.iter().map(|name| E::Action::from(name)));
            self.listener.configure(&actions, devices, mode);
            (self.names, self.devices, self.mode) = (names, devices, mode);
        }
        let use_of = |name| {
            (
                interest.needed.contains(name),
                interest.spellings.contains(name),
            )
        };
        self.uses = self.names.iter().map(use_of).collect();
        for (index, (is_needed, _)) in self.uses.iter().enumerate() {
            self.listener.set_needed(index, *is_needed);
        }
        let sides = interest.directions.as_ref().map(|setup| &setup.sides);
        let sides = std::array::from_fn(|side| self.index_of(sides?[side].as_ref()?));
        let has_new_sides = std::mem::replace(&mut self.sides, sides) != sides;

        if let Some(former) = former {
            self.listener.take_over(&former.listener);
            self.listener.drop_edges();
            self.levels = former.levels;
        } else if is_new || has_new_sides {
            self.correct(queue, &[]);
        }
    }

    /// Whether it has any use for events that come by this way.
    pub fn takes(&self, route: Route) -> bool {
        match route {
            Route::Feed => true,
            Route::UnhandledInput => self.mode != Mode::Fed,
            Route::Input => self.mode == Mode::Polling,
        }
    }

    /// Takes in an event, for [`Self::deliver`].
    pub fn hear(&mut self, event: &E::Event, route: Route) -> (Heard, Vec<ActionEdge>) {
        let heard = self.listener.hear(event, route);
        (heard, self.take_edges())
    }

    /// Hands the queue the edges of an event, after what its history has missed.
    pub fn deliver(
        &mut self,
        queue: &mut Queue,
        heard: &Heard,
        edges: &[ActionEdge],
        occasion: Occasion,
        opening: Opening,
    ) {
        let is_act = |(_, edge): &&ActionEdge| !matches!(edge, Edge::Restore | Edge::Lost);
        let touched = edges
            .iter()
            .filter(is_act)
            .filter_map(|(name, _)| self.index_of(name));
        let touched = Vec::from_iter(touched);
        self.correct(queue, &touched);
        let before = self.levels;
        let levels = self.read_levels(|index| touched.contains(&index));
        let moved = (0..4).filter(|side| before[*side] != levels.raw[*side]);
        let is_tilted = |side: usize| is_tilted(before[side]) || is_tilted(levels.raw[side]);
        let event = EventEdges {
            edges,
            levels,
            moved_sides: moved.clone().map(|side| 1 << side).sum(),
            is_stick: heard.axis.is_some() || moved.clone().any(is_tilted),
            // Godot gives the x axes of the sticks even numbers.
            begins_report: heard.axis.is_some_and(|number| number % 2 == 0),
            frame: heard.when.frame,
        };
        queue.take_event(self.group, event, occasion, opening);
    }

    /// Takes in what came without an event.
    pub fn poll(&mut self, queue: &mut Queue) {
        self.listener.poll();
        let (edges, before) = (self.take_edges(), self.levels);
        let levels = self.read_levels(|_| true);
        if edges.is_empty() && levels.raw == before {
            return;
        }
        let state_of = |name: &ActionName| {
            let own = edges
                .iter()
                .filter(|(own, _)| own == name)
                .map(|(_, edge)| *edge);
            ActionState {
                held: self
                    .index_of(name)
                    .is_some_and(|index| self.listener.is_held(index)),
                just_pressed: own.clone().any(|edge| matches!(edge, Edge::Press(_))),
                just_released: own.clone().any(|edge| edge == Edge::Release),
                ..ActionState::default()
            }
        };
        let now = E::now();
        let arrival = (
            Some(now.frame),
            Occasion::Poll(now),
            Opening::Call(now.running_step()),
        );
        queue.take_tick(self.group, state_of, levels, arrival);
    }

    pub fn take_tick(
        &self,
        queue: &mut Queue,
        mut read: impl FnMut(&E::Action, bool) -> Option<ActionState>,
    ) {
        let actions = self.listener.names().zip(&self.uses);
        let states =
            actions.map(|(action, (is_needed, _))| read(action, *is_needed).unwrap_or_default());
        let states = Vec::from_iter(states);
        let level_of = |index| level_after_tick(states[index], || self.deadzone(index));
        let levels = self.with_deadzone(self.sides.map(|side| side.map_or(0.0, level_of)));
        let state_of = |name: &_| {
            self.index_of(name)
                .map(|index| states[index])
                .unwrap_or_default()
        };
        queue.take_tick(
            self.group,
            state_of,
            levels,
            (None, Occasion::Tick, Opening::AT_ONCE),
        );
    }

    /// Makes up for the releases that it has missed, before time passes for what was held.
    pub fn begin_time_step(&mut self, queue: &mut Queue) {
        if self.mode == Mode::Events {
            self.correct(queue, &[]);
        }
        self.listener.advance();
    }

    /// After a pause: no press so far counts, and each hold that did not last through it is lost.
    pub fn forget_unheard(&mut self, queue: &mut Queue) {
        if self.mode == Mode::Fed {
            return;
        }
        let pressed_again =
            (0..self.names.len()).filter(|index| self.listener.missed_press(*index).is_some());
        let pressed_again = Vec::from_iter(pressed_again);
        let lost = Vec::from_iter(
            pressed_again
                .iter()
                .map(|index| (self.names[*index].clone(), Edge::Lost)),
        );
        for (level, side) in self.levels.iter_mut().zip(self.sides) {
            *level *= f32::from(!side.is_some_and(|index| pressed_again.contains(&index)));
        }
        queue.take_found(self.group, &lost, Some(self.with_deadzone(self.levels)));
        self.listener.resume();
        self.correct(queue, &[]);
    }

    pub fn is_down(&self, name: &ActionName) -> bool {
        self.index_of(name)
            .is_some_and(|index| self.listener.is_down(index))
    }

    pub fn levels_now(&self) -> SideLevels {
        let level_of = |index| self.listener.level(index).raw;
        self.with_deadzone(self.sides.map(|side| side.map_or(0.0, level_of)))
    }

    pub fn missed_press(&self, name: &ActionName) -> Option<u64> {
        self.listener.missed_press(self.index_of(name)?)
    }

    /// The parts of steps that would be actions if there were such actions.
    pub fn spellings(&self) -> impl Iterator<Item = (&ActionName, &E::Action)> {
        let all = self.names.iter().zip(self.listener.names()).zip(&self.uses);
        all.filter_map(|(names, (_, is_spelling))| is_spelling.then_some(names))
    }

    /// Makes the history hold what the player does, leaving out the actions that an event has just `touched`.
    fn correct(&mut self, queue: &mut Queue, touched: &[usize]) {
        if self.mode == Mode::Fed {
            return self.listener.drop_edges();
        }
        let untouched = (0..self.names.len()).filter(|index| !touched.contains(index));
        self.listener.sync_each(untouched.clone());
        let mut found = self.take_edges();
        found.retain(|(_, edge)| *edge == Edge::Release);
        let Some(group) = queue.group(self.group) else {
            return;
        };
        for index in untouched {
            let (name, is_held) = (&self.names[index], self.listener.is_held(index));
            if group.interest.actions.contains_key(name) && is_held != group.history.is_held(name) {
                found.push((
                    name.clone(),
                    if is_held { Edge::Restore } else { Edge::Lost },
                ));
            }
        }
        let levels = self.read_levels(|index| !touched.contains(&index));
        queue.take_found(self.group, &found, Some(levels));
    }

    fn take_edges(&mut self) -> Vec<ActionEdge> {
        let edges = std::iter::from_fn(|| self.listener.next_edge());
        edges
            .map(|(index, edge)| (self.names[index].clone(), edge))
            .collect()
    }

    /// Reads the strengths of the directions whose actions are `chosen`, and gives those of all four.
    fn read_levels(&mut self, is_chosen: impl Fn(usize) -> bool) -> SideLevels {
        for (level, side) in self.levels.iter_mut().zip(self.sides) {
            match side {
                Some(index) if is_chosen(index) => *level = self.listener.level(index).raw,
                Some(_) => {}
                None => *level = 0.0,
            }
        }
        self.with_deadzone(self.levels)
    }

    fn with_deadzone(&self, raw: [f32; 4]) -> SideLevels {
        SideLevels::new(raw, |side| {
            self.sides[side].map_or(0.0, |index| self.deadzone(index))
        })
    }

    fn deadzone(&self, index: usize) -> f32 {
        let action = self.listener.names().nth(index);
        action
            .filter(|action| E::exists(action))
            .map_or(0.0, E::deadzone)
    }

    fn index_of(&self, name: &ActionName) -> Option<usize> {
        self.names.binary_search(name).ok()
    }
}
