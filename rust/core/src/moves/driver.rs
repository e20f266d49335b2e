//! A queue in a running game: it brings each history its events, polls, ticks and time.

mod group_listener;

use super::{Listening, Move, MoveId, Recognizer};
use crate::buffer::{Buffer, Opening, TimeStep};
use crate::bytes::BadState;
use crate::cause::{ActionName, MoveRequest};
use crate::combo::Combo;
use crate::direction::Digit;
use crate::flicks::Flicks;
use crate::input::{Engine, Mode, Route};
use crate::queue::{GroupId, Occasion, Queue};
use crate::tick::ActionState;
use group_listener::GroupListener;
use std::collections::{BTreeMap, HashMap};

/// Whether a node takes part in the game.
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

/// The node that a call comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    /// The queue's node, which stands for the moves that share a history.
    Queue,
    /// A move's node. It stands for that move if the move has a history of its own.
    Move(MoveId),
}

/// The callbacks that a node's moves need now.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CallbackNeeds {
    /// The events that the UI leaves.
    pub events: bool,
    /// All events, and a look at `Input` in each step and frame.
    pub polls: bool,
    /// The physics steps.
    pub steps: bool,
    /// Word that the frame's events are in.
    pub frame_end: bool,
}

/// A [`Queue`] with a listener for each of its histories. Any call may leave reports in the queue.
#[derive(Default)]
pub struct MoveDriver<E: Engine> {
    /// The moves.
    pub queue: Queue,
    /// Set when an event shows that the Input Map has changed, so that the moves' warnings may be outdated.
    pub has_input_map_changed: bool,
    listeners: BTreeMap<GroupId, GroupListener<E>>,
    presence: HashMap<Caller, Presence>,
}

impl<E: Engine<Action: for<'a> From<&'a str>>> MoveDriver<E> {
    /// Drives a move outside any queue.
    pub fn of_one(one: Move) -> Self {
        Self::around(Queue::of_one(one), HashMap::new())
    }

    /// Takes the moves of `other`, and puts them below its own.
    pub fn adopt(&mut self, other: Self) {
        self.queue.adopt(other.queue, true);
        self.presence.extend(other.presence);
        self.update_listeners();
    }

    /// Takes a move out. It goes on from where it is. Sort the others before the next use.
    pub fn split_off(&mut self, id: MoveId) -> Self {
        let alone = self.queue.split_off(id);
        self.update_listeners();
        Self::around(
            alone,
            HashMap::from_iter(self.presence.remove_entry(&Caller::Move(id))),
        )
    }

    /// Changes any settings of a move. `change` says whether the move must start afresh.
    pub fn configure<R: Recognizer>(
        &mut self,
        id: MoveId,
        listening: Listening,
        change: impl FnOnce(&mut R, &mut Buffer) -> bool,
    ) {
        let mut starts_afresh = false;
        (self.queue).tune(id, |recognizer, buffer| {
            starts_afresh = change(recognizer, buffer)
        });
        self.queue.listen(id, listening);
        if starts_afresh {
            self.queue.clear(id);
        }
        self.update_listeners();
    }

    /// Switches a move on or off.
    pub fn set_enabled(&mut self, id: MoveId, is_enabled: bool) {
        if is_enabled != self.queue.get(id).is_enabled {
            self.forget_unheard(Caller::Move(id));
            self.queue.set_enabled(id, is_enabled);
        }
    }

    /// Says where a node is. Through a pause or a reparent, its moves keep all that stays held.
    pub fn set_presence(&mut self, caller: Caller, presence: Presence) {
        let former = self.presence.insert(caller, presence);
        if former == Some(presence) {
            return;
        }
        for id in self.groups_of(caller) {
            self.update_listener(id, None);
        }
        if (former, presence) == (Some(Presence::Paused), Presence::Running) {
            self.forget_unheard(caller);
        }
    }

    /// Whether the queue's node gets the move's input and time.
    pub fn is_shared(&self, id: MoveId) -> bool {
        self.queue.get(id).group != GroupId::Own(id)
    }

    /// The moves that have a history of their own.
    pub fn separate_moves(&self) -> Vec<MoveId> {
        let own = self.listeners.keys().filter_map(|id| match id {
            GroupId::Shared(_) => None,
            GroupId::Own(own) => Some(*own),
        });
        own.collect()
    }

    /// From now on the move's own node gets its input and its time, as if it were in no queue.
    pub fn separate(&mut self, id: MoveId) {
        let former = self.queue.get(id).group;
        if self.queue.separate(id) {
            self.update_listener(GroupId::Own(id), Some(former));
            self.update_listeners();
        }
    }

    /// The callbacks that the node needs now.
    pub fn needs(&self, caller: Caller) -> CallbackNeeds {
        let mut needs = CallbackNeeds::default();
        for id in self.groups_of(caller) {
            let (group, listener) = (self.queue.group(id), &self.listeners[&id]);
            if let Some(group) =
                group.filter(|group| !group.listening.is_manual && self.is_in_use(id))
            {
                needs.events |= listener.mode != Mode::Fed;
                needs.polls |= listener.mode == Mode::Polling;
                needs.frame_end |= listener.mode == Mode::Polling || group.is_unsettled;
                // A tick or a poll comes in the middle of a step, which is too late to wake up for that.
                needs.steps |= group.is_awake || group.listening.mode != Mode::Events;
            }
        }
        needs
    }

    /// Takes in an event. `running_step` gives the physics step that is running on a clock.
    pub fn hear(
        &mut self,
        caller: Caller,
        event: &E::Event,
        route: Route,
        running_step: impl Fn(i32) -> TimeStep,
    ) {
        if let (Caller::Move(id), Route::Feed) = (caller, route) {
            self.separate(id);
        }
        for id in self.groups_of(caller) {
            let is_in_use = self.is_in_use(id);
            let Some(listener) = self
                .listeners
                .get_mut(&id)
                .filter(|one| is_in_use && one.takes(route))
            else {
                continue;
            };
            let (heard, edges) = listener.hear(event, route);
            self.has_input_map_changed |= heard.lacks_action;
            if edges.is_empty() {
                continue;
            }
            let listening = self.listening_of(id);
            let is_live = !listening.is_manual && self.presence_of(id) != Presence::Absent;
            let running = (heard.now.in_step && is_live).then(|| running_step(listening.clock));
            if let Some(time) = running {
                self.queue.finish_step(id, time);
            }
            if edges.iter().any(|(action, _)| self.is_spelling(id, action)) {
                self.parse_again(&|name| E::exists(&name.into()));
            }
            let occasion = match heard.is_fed {
                true => Occasion::Fed(E::id(event)),
                false => Occasion::Event(heard.when.serial),
            };
            let opening = Opening::Event(running.and_then(|time| time.step));
            if let Some(listener) = self.listeners.get_mut(&id) {
                listener.deliver(&mut self.queue, &heard, &edges, occasion, opening);
            }
        }
        self.update_listeners();
    }

    /// A step begins or a frame ends, so the events before it are complete.
    pub fn end_events(&mut self, caller: Caller) {
        for id in self.groups_of(caller) {
            self.catch_up_group(id);
        }
    }

    /// Call it before each answer about a move, or with `None` about the queue. A move then shows
    /// no later than `Input` shows its press.
    pub fn catch_up(&mut self, id: Option<MoveId>) {
        match id {
            Some(id) => self.catch_up_group(self.queue.get(id).group),
            None => (self.queue.group_ids().into_iter()).for_each(|id| self.catch_up_group(id)),
        }
    }

    /// Takes in what a move that polls has yet to find.
    pub fn poll(&mut self, id: MoveId) {
        if self.queue.get(id).listening.mode == Mode::Polling {
            self.catch_up(Some(id));
        }
    }

    /// No press or release that the node has not heard so far counts, as after a loss of focus.
    pub fn forget_unheard(&mut self, caller: Caller) {
        for id in self.groups_of(caller) {
            self.with_listener(id, GroupListener::forget_unheard);
        }
    }

    /// Takes in a tick. A queue's goes to all its moves. `state_of` gives an action's state if the tick
    /// has that action, and is told whether it is a mistake if not.
    pub fn take_tick(
        &mut self,
        caller: Caller,
        mut state_of: impl FnMut(&E::Action, bool) -> Option<ActionState>,
    ) {
        let ids = match caller {
            Caller::Move(id) => vec![id],
            Caller::Queue => self.queue.moves().iter().map(Move::id).collect(),
        };
        for id in ids {
            self.turn_to_ticks(id, caller);
        }
        for id in self.groups_under(caller) {
            let spelled = self.listeners[&id]
                .spellings()
                .filter(|(_, action)| state_of(action, false).is_some());
            let spelled = Vec::from_iter(spelled.map(|(name, _)| name.clone()));
            if !spelled.is_empty() {
                self.parse_again(&|name| {
                    spelled.iter().any(|one| **one == *name) || E::exists(&name.into())
                });
            }
        }
        for id in self.groups_under(caller) {
            self.with_listener(id, |listener, queue| {
                listener.take_tick(queue, &mut state_of)
            });
        }
        self.update_listeners();
    }

    /// Lets one of the engine's steps pass. `time_of` gives its length on a clock.
    pub fn step(&mut self, caller: Caller, time_of: impl Fn(i32) -> TimeStep) {
        for id in self.groups_of(caller) {
            let listening = self.listening_of(id);
            if !listening.is_manual {
                self.advance_group(id, time_of(listening.clock));
            }
        }
        self.update_listeners();
    }

    /// Lets time pass at a script's word. A queue's call goes to all its moves, and leaves out a
    /// physics step, which they count by themselves.
    pub fn advance(&mut self, caller: Caller, time_of: impl Fn(i32) -> TimeStep) {
        if let Caller::Move(id) = caller {
            self.separate(id);
        }
        for id in self.groups_under(caller) {
            let time = time_of(self.listening_of(id).clock);
            if caller != Caller::Queue || time.step.is_none() {
                self.advance_group(id, time);
            }
        }
        self.update_listeners();
    }

    /// The move that wins among those that are `allowed`. If it `takes` it, the others go as the policy
    /// says. Call [`Self::catch_up`] first.
    pub fn choose(&mut self, allowed: impl Fn(&Move) -> bool, takes: bool) -> Option<MoveId> {
        match takes {
            true => self.queue.consume(allowed),
            false => self.queue.peek(allowed),
        }
    }

    /// The oldest press of one move that is `allowed`. If it `takes` it, the older ones are dropped.
    pub fn oldest(
        &mut self,
        id: MoveId,
        allowed: impl Fn(&MoveRequest) -> bool,
        takes: bool,
    ) -> Option<MoveRequest> {
        self.catch_up(Some(id));
        let waiting = &self.queue.get(id).buffer.waiting;
        let place = waiting.iter().position(|one| allowed(&one.request))?;
        Some(match takes {
            true => self.queue.take_after_older(id, place),
            false => waiting[place].request.clone(),
        })
    }

    /// Arms a move from code.
    pub fn press(&mut self, id: MoveId) {
        self.queue.press(id, Opening::Call(E::now().running_step()));
    }

    /// Leaves one press of the move waiting for `seconds`, or with 0 none.
    pub fn set_time_left(&mut self, id: MoveId, seconds: f64) {
        let left = Flicks::from_seconds(seconds).max(Flicks(u64::from(seconds > 0.0)));
        (self.queue).set_time_left(id, left, Opening::Call(E::now().running_step()));
    }

    /// Drops what waits and what is under way, with any press that a poll has yet to find.
    pub fn clear(&mut self, caller: Caller) {
        for id in self.groups_under(caller) {
            if self.listeners[&id].mode == Mode::Polling {
                self.with_listener(id, GroupListener::forget_unheard);
            }
        }
        match caller {
            Caller::Queue => self.queue.clear_all(),
            Caller::Move(id) => {
                // The other moves of a shared history keep a press that a poll has yet to find.
                if self.is_shared(id) {
                    self.poll(id);
                }
                self.queue.clear(id);
            }
        }
    }

    /// Whether one of a move's actions is down.
    pub fn is_held(&self, id: MoveId, action: &ActionName) -> bool {
        let group = self.queue.get(id).group;
        self.queue.get(id).is_enabled
            && match self.listening_of(group).mode {
                Mode::Fed => self.queue.context(group).history.is_held(action),
                _ => self.listeners[&group].is_down(action),
            }
    }

    /// The direction that is held right now, even if the move has missed its events.
    pub fn direction(&self, id: MoveId) -> Digit {
        let one = self.queue.get(id);
        let history = self.queue.context(one.group).history;
        match one.listening.mode {
            _ if !one.is_enabled => Digit::NEUTRAL,
            Mode::Fed => history.direction(),
            _ => history.direction_at(self.listeners[&one.group].levels_now()),
        }
    }

    /// The serial of the action's latest press, if that never reached a move that listens for events.
    pub fn missed_press(&self, id: MoveId, action: &ActionName) -> Option<u64> {
        let one = self.queue.get(id);
        let listener = &self.listeners[&one.group];
        let is_listening = one.is_enabled && listener.mode == Mode::Events;
        (is_listening && self.presence_of(one.group) == Presence::Running)
            .then(|| listener.missed_press(action))?
    }

    /// The rollback state of a move or of the whole queue.
    pub fn save(&mut self, caller: Caller) -> Vec<u8> {
        let bytes = match caller {
            Caller::Queue => self.queue.save(),
            Caller::Move(id) => self.queue.save_move(id),
        };
        self.update_listeners();
        bytes
    }

    /// Reads what [`Self::save`] wrote. It changes nothing on an error.
    pub fn load(&mut self, caller: Caller, bytes: &[u8]) -> Result<(), BadState> {
        match caller {
            Caller::Queue => self.queue.load(bytes)?,
            Caller::Move(id) => self.queue.load_move(id, bytes)?,
        }
        self.update_listeners();
        Ok(())
    }

    fn around(queue: Queue, presence: HashMap<Caller, Presence>) -> Self {
        let mut driver = Self {
            queue,
            presence,
            ..Self::default()
        };
        driver.update_listeners();
        driver
    }

    /// The groups whose input and time the node gets.
    fn groups_of(&self, caller: Caller) -> Vec<GroupId> {
        match caller {
            Caller::Queue => self.queue.shared_groups().collect(),
            Caller::Move(id) => Vec::from_iter((!self.is_shared(id)).then_some(GroupId::Own(id))),
        }
    }

    /// The groups that a script's call of the node is meant for.
    fn groups_under(&self, caller: Caller) -> Vec<GroupId> {
        match caller {
            Caller::Queue => self.queue.group_ids(),
            Caller::Move(_) => self.groups_of(caller),
        }
    }

    /// A shared history goes on even while some of its moves are disabled.
    fn is_in_use(&self, id: GroupId) -> bool {
        !matches!(id, GroupId::Own(own) if !self.queue.get(own).is_enabled)
    }

    fn listening_of(&self, id: GroupId) -> Listening {
        self.queue
            .group(id)
            .map(|group| group.listening)
            .unwrap_or_default()
    }

    fn presence_of(&self, id: GroupId) -> Presence {
        let caller = match id {
            GroupId::Shared(_) => Caller::Queue,
            GroupId::Own(own) => Caller::Move(own),
        };
        self.presence.get(&caller).copied().unwrap_or_default()
    }

    fn is_spelling(&self, id: GroupId, name: &ActionName) -> bool {
        (self.queue.group(id)).is_some_and(|group| group.interest.spellings.contains(name))
    }

    fn with_listener(&mut self, id: GroupId, work: impl FnOnce(&mut GroupListener<E>, &mut Queue)) {
        if let Some(listener) = self.listeners.get_mut(&id) {
            work(listener, &mut self.queue);
        }
    }

    fn catch_up_group(&mut self, id: GroupId) {
        if self.listeners[&id].mode == Mode::Polling
            && self.presence_of(id) == Presence::Running
            && self.is_in_use(id)
        {
            self.with_listener(id, GroupListener::poll);
        }
        self.queue.settle_group(id);
    }

    fn advance_group(&mut self, id: GroupId, time: TimeStep) {
        self.with_listener(id, GroupListener::begin_time_step);
        self.queue.advance(id, time);
    }

    /// From its first tick on, a move no longer listens.
    fn turn_to_ticks(&mut self, id: MoveId, caller: Caller) {
        if caller != Caller::Queue {
            self.separate(id);
        }
        if self.queue.turn_to_ticks(id) {
            self.update_listeners();
        }
    }

    /// An action has appeared whose name some combos took for notation.
    fn parse_again(&mut self, is_action: &dyn Fn(&str) -> bool) {
        let combos = self
            .queue
            .moves()
            .iter()
            .filter(|one| one.recognizer::<Combo>().is_some());
        for (id, listening) in Vec::from_iter(combos.map(|one| (one.id, one.listening))) {
            self.configure(id, listening, |combo: &mut Combo, _| {
                combo.parse_again(is_action)
            });
        }
        self.has_input_map_changed = true;
    }

    fn update_listeners(&mut self) {
        for id in self.queue.take_changed_groups() {
            self.update_listener(id, None);
        }
    }

    /// A new listener goes on from where that of the `former` group is, even in the middle of an event.
    fn update_listener(&mut self, id: GroupId, former: Option<GroupId>) {
        let mut listener = self
            .listeners
            .remove(&id)
            .unwrap_or_else(|| GroupListener::new(id));
        if self.queue.group(id).is_some() {
            let is_present = self.presence_of(id) != Presence::Absent;
            let former = former.and_then(|former| self.listeners.get(&former));
            listener.configure(&mut self.queue, is_present, former);
            self.listeners.insert(id, listener);
        }
    }
}
