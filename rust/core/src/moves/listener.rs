//! A list's listener: it turns the engine's edges and strengths into input for the history.

use super::recognition::{ActionEdge, EventInput, UnorderedInput};
use crate::action::{Devices, Edge};
use crate::cause::ActionName;
use crate::direction::{SideLevels, is_tilted, level_after_tick};
use crate::history::{History, Interest};
use crate::input::{Engine, Heard, Listener, Mode, Route};
use crate::tick::ActionState;

struct ListenedAction {
    name: ActionName,
    /// Whether it is a mistake if the action does not exist.
    is_needed: bool,
    /// Whether the history has its presses and releases, and not only the direction that it makes.
    is_recorded: bool,
}

#[derive(Default)]
pub(super) struct MoveListener<E: Engine> {
    /// How it listens now. Outside the tree, and without an action, it is only fed.
    pub mode: Mode,
    devices: Devices,
    listener: Listener<E>,
    /// The listener's actions, sorted by name.
    actions: Vec<ListenedAction>,
    /// The indices of left, right, up and down among them.
    sides: [Option<usize>; 4],
    /// The strengths of those four, as the history last got them.
    levels: [f32; 4],
}

impl<E: Engine> MoveListener<E> {
    pub fn of_node(node: u64) -> Self {
        Self {
            listener: Listener::of_node(node),
            ..Self::default()
        }
    }

    /// Listens for what is in the `interest`. Returns whether the history may now lack what is held.
    pub fn configure(&mut self, interest: &Interest, devices: Devices, mode: Mode) -> bool {
        let mut names: Vec<_> = interest.inputs().collect();
        names.sort_unstable();
        names.dedup();
        let mode = if names.is_empty() { Mode::Fed } else { mode };
        let known = self.actions.iter().map(|action| &action.name);
        let is_new = (devices, mode) != (self.devices, self.mode) || known.ne(names.clone());
        if is_new {
            let actions: Vec<_> = names.iter().map(|name| E::action(name)).collect();
            self.listener.configure(&actions, devices, mode);
            self.devices = devices;
            self.mode = mode;
        }
        let listened = names.into_iter().map(|name| ListenedAction {
            name: name.clone(),
            is_needed: interest.needed.contains(name),
            is_recorded: interest.actions.contains_key(name),
        });
        self.actions = listened.collect();
        for (index, action) in self.actions.iter().enumerate() {
            self.listener.set_needed(index, action.is_needed);
        }
        let sides = interest.directions.as_ref().map(|setup| &setup.sides);
        let sides = std::array::from_fn(|side| self.index_of(sides?[side].as_ref()?));
        std::mem::replace(&mut self.sides, sides) != sides || is_new
    }

    /// Whether it has any use for events that come by this way.
    pub fn takes(&self, route: Route) -> bool {
        match route {
            Route::Feed => true,
            Route::UnhandledInput => self.mode != Mode::Fed,
            Route::Input => self.mode == Mode::Polling,
        }
    }

    /// Takes in an event, and returns its edges for [`Self::read_event`].
    pub fn hear(&mut self, event: &E::Event, route: Route) -> (Heard, Vec<ActionEdge>) {
        let heard = self.listener.hear(event, route);
        (heard, self.take_edges())
    }

    /// The indices of the actions that the player has pressed, released or moved.
    pub fn touched_by(&self, edges: &[ActionEdge]) -> Vec<usize> {
        let is_act = |(_, edge): &&ActionEdge| !matches!(edge, Edge::Restore | Edge::Lost);
        let acts = edges.iter().filter(is_act);
        acts.filter_map(|(name, _)| self.index_of(name)).collect()
    }

    /// Adds to an event's edges what it did to the directions.
    pub fn read_event(
        &mut self,
        heard: &Heard,
        edges: Vec<ActionEdge>,
        touched: &[usize],
    ) -> EventInput {
        let before = self.levels;
        let levels = self.read_levels(|index| touched.contains(&index));
        let moved = (0..4).filter(|side| before[*side] != levels.raw[*side]);
        let is_tilted = |side: usize| is_tilted(before[side]) || is_tilted(levels.raw[side]);
        EventInput {
            edges,
            levels,
            moved_sides: moved.clone().map(|side| 1 << side).sum(),
            is_stick: heard.axis.is_some() || moved.clone().any(is_tilted),
            // Godot gives the x axes of the sticks even numbers.
            begins_report: heard.axis.is_some_and(|number| number % 2 == 0),
            frame: heard.when.frame,
            serial: heard.when.serial,
        }
    }

    /// What has come without an event, if anything.
    pub fn poll(&mut self) -> Option<UnorderedInput> {
        self.listener.poll();
        let edges = self.take_edges();
        let before = self.levels;
        let levels = self.read_levels(|_| true);
        if edges.is_empty() && levels.raw == before {
            return None;
        }
        let states = self.actions.iter().enumerate().map(|(index, action)| {
            let has = |test: fn(&Edge) -> bool| {
                let mut edges = edges.iter();
                edges.any(|(name, edge)| *name == action.name && test(edge))
            };
            let state = ActionState {
                held: self.listener.is_held(index),
                just_pressed: has(|edge| matches!(edge, Edge::Press(_))),
                just_released: has(|edge| *edge == Edge::Release),
                ..ActionState::default()
            };
            (action.name.clone(), state)
        });
        let states = states.collect();
        Some(UnorderedInput { states, levels })
    }

    /// Reads its actions from a tick. `state_of` is told whether it is a mistake if the tick lacks one.
    pub fn read_tick(
        &self,
        mut state_of: impl FnMut(&E::Action, bool) -> Option<ActionState>,
    ) -> UnorderedInput {
        let actions = self.actions.iter().zip(self.listener.names());
        let states = actions.map(|(action, name)| {
            let state = state_of(name, action.is_needed).unwrap_or_default();
            (action.name.clone(), state)
        });
        let states: Vec<_> = states.collect();
        let level_of = |index: usize| level_after_tick(states[index].1, || self.deadzone(index));
        let levels = self.with_deadzone(self.sides.map(|side| side.map_or(0.0, level_of)));
        UnorderedInput { states, levels }
    }

    /// Call it when the list's time passes.
    pub fn advance(&mut self) {
        self.listener.advance();
    }

    /// No press so far counts. Returns the loss of each hold that such a press has interrupted, and
    /// the directions without those.
    pub fn skip_unheard(&mut self) -> (Vec<ActionEdge>, SideLevels) {
        let mut lost = Vec::new();
        for (index, action) in self.actions.iter().enumerate() {
            if self.listener.missed_press(index).is_some() {
                lost.push((action.name.clone(), Edge::Lost));
                if let Some(side) = self.sides.iter().position(|side| *side == Some(index)) {
                    self.levels[side] = 0.0;
                }
            }
        }
        self.listener.resume();
        (lost, self.with_deadzone(self.levels))
    }

    /// The edges and directions by which the `history` would hold what the player does, apart from the
    /// actions at the indices `left_out`. A listener that is only fed misses nothing.
    pub fn find_missed(
        &mut self,
        history: &History,
        left_out: &[usize],
    ) -> Option<(Vec<ActionEdge>, SideLevels)> {
        if self.mode == Mode::Fed {
            self.listener.drop_edges();
            return None;
        }
        let indices = (0..self.actions.len()).filter(|index| !left_out.contains(index));
        self.listener.sync_each(indices.clone());
        let mut found = self.take_edges();
        found.retain(|(_, edge)| *edge == Edge::Release);
        for index in indices {
            let action = &self.actions[index];
            let is_held = self.listener.is_held(index);
            if action.is_recorded && is_held != history.is_held(&action.name) {
                let edge = if is_held { Edge::Restore } else { Edge::Lost };
                found.push((action.name.clone(), edge));
            }
        }
        Some((found, self.read_levels(|index| !left_out.contains(&index))))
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

    fn take_edges(&mut self) -> Vec<ActionEdge> {
        std::iter::from_fn(|| self.listener.next_edge())
            .map(|(index, edge)| (self.actions[index].name.clone(), edge))
            .collect()
    }

    /// Reads the strengths of the directions whose actions are chosen, and gives those of all four.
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
        self.actions.iter().position(|action| action.name == *name)
    }
}
