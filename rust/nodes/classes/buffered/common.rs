//! The part of its state that every buffered move has: its place in a list, and its queue.

use super::list::{EmitReport, ListHost, MoveNode, Moves};
use crate::classes::input_queue::InputQueue;
use crate::classes::tick_input::TickInput;
use crate::input::{Godot, Route, id_of};
use crate::node::{Act, Behavior, Host, Needs, Notice, clock, priority};
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::rc::Rc;
use steady_core::action::Devices;
use steady_core::buffer::Buffer;
use steady_core::flicks::Flicks;
use steady_core::moves::{Listening, Move, MoveId, MoveList};
use steady_core::recognizer::Recognizer;
use steady_core::shared::lock;
use steady_core::timeline::Lane;

/// The properties that every such class has.
#[derive(Clone, Default)]
pub struct MoveSettings {
    pub move_name: StringName,
    pub buffer_time: f64,
    pub devices: Devices,
    pub clock: i32,
    pub poll_input: bool,
    pub frozen: bool,
}

pub struct BufferedMove {
    pub list: ListHost,
    pub(super) id: MoveId,
    /// The queue that gets its input and its time.
    pub(super) queue: Option<Gd<InputQueue>>,
    pub(super) settings: MoveSettings,
}

impl BufferedMove {
    pub fn new(base: &Base<Node>, recognizer: impl Recognizer, emit: EmitReport) -> Self {
        let host = Host::new(base, priority::LATE);
        let id = id_of(&host.node);
        let node = MoveNode {
            node: host.node.clone(),
            effects: host.effects.clone(),
            emit,
        };
        let moves = Moves::alone(Move::new(id, recognizer), Rc::new(node));
        Self {
            list: ListHost { host, moves },
            id,
            queue: None,
            settings: MoveSettings::default(),
        }
    }

    pub fn default_buffer_time() -> f64 {
        Buffer::default().duration.seconds()
    }

    /// Changes the move, which may wake its queue.
    pub fn change(&self, work: impl FnOnce(&mut MoveList<Godot>, MoveId)) {
        self.list.run(|list| work(list, self.id));
        self.update_queue();
    }

    /// Asks about the move, or takes from it, after all input so far.
    pub fn ask<R: Default>(&self, question: impl FnOnce(&mut MoveList<Godot>, MoveId) -> R) -> R {
        self.list.run(|list| {
            list.catch_up();
            question(list, self.id)
        })
    }

    /// Asks about what is held. Unlike [`Self::ask`], that does not end the frame's input.
    pub fn ask_held<R: Default>(&self, question: impl FnOnce(&MoveList<Godot>, MoveId) -> R) -> R {
        self.list.run(|list| {
            list.poll();
            question(list, self.id)
        })
    }

    pub fn is_buffered(&self) -> bool {
        self.ask(|list, id| list.peek_move(id, |_| true).is_some())
    }

    pub fn consume(&self) -> bool {
        self.consume_if(&self.list.host, |_| true)
    }

    /// Takes the waiting press if there is one and `is_wanted` agrees. No handler runs in between: the
    /// signals follow the call of the `caller`'s node.
    pub fn consume_if(&self, caller: &Host, is_wanted: impl FnOnce(&Buffer) -> bool) -> bool {
        self.list.run_for(caller, |list| {
            list.catch_up();
            list.peek_move(self.id, |_| true).is_some()
                && is_wanted(&list.get(self.id).buffer)
                && list.consume_move(self.id, |_| true).is_some()
        })
    }

    pub fn time_left(&self) -> f64 {
        self.ask(|list, id| list.time_left(id))
    }

    pub fn last_wait(&self) -> f64 {
        self.ask(|list, id| list.get(id).buffer.last_wait())
    }

    pub fn draw_lane(&self, lane: &mut Lane) {
        lock(&self.list.moves).list.draw(self.id, lane);
    }

    pub fn hear(&self, event: &Gd<InputEvent>, route: Route) {
        if self.queue.is_none() {
            self.list.hear(event, route);
        }
    }

    pub fn feed(&self, event: Option<Gd<InputEvent>>) {
        if let Some(list) = self.own_list_for("feed()") {
            list.feed(event);
        }
    }

    pub fn feed_tick(&self, input: Option<Gd<TickInput>>) {
        if let Some(list) = self.own_list_for("feed_tick()") {
            list.feed_tick(input);
        }
    }

    pub fn advance(&self, delta: f64) {
        if let Some(list) = self.own_list_for("advance()") {
            list.advance(delta);
        }
    }

    /// A queued move has no state of its own.
    pub fn save(&self) -> PackedByteArray {
        match self.queue {
            Some(_) => PackedByteArray::new(),
            None => self.list.save(),
        }
    }

    pub fn load(&self, state: &PackedByteArray) {
        let wanted = "one read from a node of the same class, with the same steps if it has any";
        if let Some(list) = self.own_list_for("state") {
            list.load(state, wanted);
        }
    }

    /// Hands the core the settings. `change` adds those of the class, and says whether the move must
    /// start afresh.
    pub fn configure<R: Recognizer>(
        &mut self,
        settings: MoveSettings,
        change: impl FnOnce(&mut R) -> bool,
    ) {
        let is_manual = settings.clock == clock::MANUAL;
        let listening = Listening {
            devices: settings.devices,
            polls: settings.poll_input && !is_manual,
            is_manual,
        };
        self.list.edit(|list| {
            list.configure_move(self.id, listening, change);
            let buffer = &mut list.get_mut(self.id).buffer;
            buffer.duration = Flicks::from_seconds(settings.buffer_time);
            buffer.is_frozen = settings.frozen;
            buffer.is_unscaled = settings.clock == clock::UNSCALED;
        });
        self.settings = settings;
        self.rename();
        match self.queue {
            Some(_) => self.update_queue(),
            None => self.list.follow_presence(),
        }
    }

    /// Call it for each write of `enabled`, even of the same value: a restored state may have had the other.
    pub fn set_enabled(&self, is_enabled: bool) {
        self.list.edit(|list| list.set_enabled(self.id, is_enabled));
        self.update_queue();
    }

    pub fn needs(&self) -> Needs {
        match self.queue {
            Some(_) => Needs::default(),
            None => self.list.needs(),
        }
    }

    pub fn notice(&self, notice: Notice) {
        if self.queue.is_none() {
            self.list.notice(notice);
        }
    }

    /// For `INode::on_notification` of a class that can be a queue's move.
    pub fn follow_parent(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PARENTED => self.join_queue(),
            NodeNotification::UNPARENTED => self.leave_queue(),
            NodeNotification::PATH_RENAMED => self.rename(),
            // The engine has just switched the callback on.
            NodeNotification::READY if self.queue.is_some() => self.switch_input(),
            _ => {}
        }
    }

    fn join_queue(&mut self) {
        let parent = self.list.host.node.get_parent();
        self.queue = parent.and_then(|parent| parent.try_cast().ok());
        if let Some(queue) = &self.queue {
            let (member, node) = lock(&self.list.moves).remove(self.id);
            self.list.moves = queue.bind().list.moves.clone();
            lock(&self.list.moves).push(member, node);
            self.switch_input();
        }
        self.rename();
        self.update_queue();
    }

    fn leave_queue(&mut self) {
        if self.queue.take().is_some() {
            let (member, node) = lock(&self.list.moves).remove(self.id);
            self.list.moves = Moves::alone(member, node);
            self.switch_input();
        }
    }

    /// The engine need not hand an event to each move of a queue, unless a script on the move wants it.
    fn switch_input(&mut self) {
        let node = &mut self.list.host.node;
        if !node.has_method("_unhandled_input") {
            node.set_process_unhandled_input(self.queue.is_none());
        }
    }

    fn rename(&self) {
        let name = if self.settings.move_name.is_empty() {
            self.list.host.node.get_name().to_string()
        } else {
            self.settings.move_name.to_string()
        };
        self.list.edit(|list| list.get_mut(self.id).name = name);
    }

    /// Its list, unless that is a queue's. Then it warns that the queue has the `member` to use.
    fn own_list_for(&self, member: &str) -> Option<&ListHost> {
        if self.queue.is_none() {
            return Some(&self.list);
        }
        self.list.host.warnings.once(member, || {
            format!(
                "{member} does nothing on a move in an InputQueue, which has the input, the time \
                 and the state of all its moves. Use the queue's {member}."
            )
        });
        None
    }

    fn update_queue(&self) {
        if let Some(queue) = &self.queue {
            queue.bind_if_alive(Behavior::update_callbacks);
        }
    }
}
