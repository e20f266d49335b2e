//! The part of its state that every buffered move has: its place in the core, and its queue.

use super::{SharedDriver, emit_reports, needs_of, presence_of};
use crate::classes::input_queue::InputQueue;
use crate::game::in_editor;
use crate::input::{Godot, Mode, id_of};
use crate::node::{Act, Behavior, Host, Needs, Notice, clock, priority};
use godot::classes::node::ProcessMode;
use godot::prelude::*;
use steady_core::action::Devices;
use steady_core::buffer::Buffer;
use steady_core::flicks::Flicks;
use steady_core::moves::{Caller, Listening, Move, MoveDriver, MoveId, MoveReport, Recognizer};
use steady_core::shared::{lock, share};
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
    pub enabled: bool,
}

pub struct BufferedMove {
    pub host: Host,
    id: MoveId,
    /// Its queue's, if it has one.
    driver: SharedDriver,
    queue: Option<Gd<InputQueue>>,
    settings: MoveSettings,
}

impl BufferedMove {
    pub fn new(base: &Base<Node>, recognizer: impl Recognizer) -> Self {
        let host = Host::new(base, priority::LATE);
        let id = id_of(&host.node);
        Self {
            host,
            id,
            driver: share(MoveDriver::of_one(Move::new(id, recognizer))),
            queue: None,
            settings: MoveSettings::default(),
        }
    }

    pub fn default_buffer_time() -> f64 {
        Buffer::default().duration.seconds()
    }

    /// Works on the move. Its signals wait for the next [`Self::take_reports`].
    pub fn with<R>(&self, work: impl FnOnce(&mut MoveDriver<Godot>, MoveId) -> R) -> R {
        work(&mut lock(&self.driver), self.id)
    }

    /// Asks the move, after it has taken in all input so far.
    pub fn read<R>(&self, question: impl FnOnce(&Move) -> R) -> R {
        self.with(|driver, id| {
            driver.queue.settle_move(id);
            question(driver.queue.get(id))
        })
    }

    pub fn save(&self) -> PackedByteArray {
        self.with(|driver, id| driver.save(Caller::Move(id))).into()
    }

    /// Whether its queue's node gets its input and its time.
    pub fn is_shared(&self) -> bool {
        self.with(|driver, id| driver.is_shared(id))
    }

    /// Gives its own reports. The other moves of its queue emit theirs after its borrow has ended.
    pub fn take_reports(&mut self) -> impl Iterator<Item = MoveReport> + use<> {
        let own = self.with(|driver, id| driver.queue.take_reports_of(id));
        emit_reports(&mut self.host, &self.driver);
        self.update_queue();
        own.into_iter().map(|(_, report)| report)
    }

    /// Draws a report in each timeline that is shown.
    pub fn mark(&self, report: &MoveReport) {
        self.with(|driver, id| match self.host.has_lanes() {
            true => (self.host).mark(|lane| driver.queue.get(id).draw(report, lane)),
            false => driver.queue.stop_watching(id),
        });
    }

    pub fn draw_lane(&self, lane: &mut Lane) {
        self.with(|driver, id| driver.queue.draw(id, lane));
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
            mode: match settings.poll_input {
                _ if is_manual => Mode::Fed,
                true => Mode::Polling,
                false => Mode::Events,
            },
            devices: settings.devices,
            clock: settings.clock,
            is_manual,
        };
        self.with(|driver, id| {
            driver.configure(id, listening, |recognizer, buffer| {
                buffer.duration = Flicks::from_seconds(settings.buffer_time);
                buffer.is_frozen = settings.frozen;
                change(recognizer)
            });
            driver.set_enabled(id, settings.enabled);
        });
        self.settings = settings;
        self.rename();
        self.follow_tree();
    }

    pub fn notice(&mut self, notice: Notice) {
        let caller = Caller::Move(self.id);
        match notice {
            Notice::Step | Notice::FrameEnd(..) => lock(&self.driver).end_events(caller),
            Notice::FocusLost => lock(&self.driver).forget_unheard(caller),
            Notice::Paused | Notice::Resumed => self.follow_tree(),
            _ => {}
        }
    }

    /// Tells the core whether the node is in the tree or paused, and whether its queue can stand in for it.
    pub fn follow_tree(&self) {
        let replaces_callback = |node: &Gd<Node>| {
            node.has_method("_unhandled_input") || node.has_method("_physics_process")
        };
        let node = &self.host.node;
        let goes_its_own_way = self.host.is_running()
            && self.settings.clock != clock::MANUAL
            && self.queue.as_ref().is_some_and(|queue| {
                node.get_process_mode() != ProcessMode::INHERIT
                    || replaces_callback(node)
                    || replaces_callback(&queue.clone().upcast())
            });
        self.with(|driver, id| {
            if goes_its_own_way {
                driver.separate(id);
            }
            driver.set_presence(Caller::Move(id), presence_of(&self.host));
        });
    }

    pub fn join_queue(&mut self) {
        self.queue = (self.host.node.get_parent()).and_then(|parent| parent.try_cast().ok());
        if let Some(queue) = &self.queue {
            let alone = std::mem::take(&mut *lock(&self.driver));
            self.driver = queue.bind().driver();
            lock(&self.driver).adopt(alone);
        }
        self.rename();
    }

    pub fn leave_queue(&mut self) {
        if self.queue.is_some() {
            self.driver = share(self.with(MoveDriver::split_off));
            self.update_queue();
            self.queue = None;
        }
    }

    pub fn rename(&self) {
        let name = match self.settings.move_name.is_empty() {
            true => self.host.node.get_name().to_string(),
            false => self.settings.move_name.to_string(),
        };
        self.with(|driver, id| driver.queue.rename(id, name));
    }

    pub fn needs(&self) -> Needs {
        needs_of(&lock(&self.driver), Caller::Move(self.id))
    }

    /// The settings that its device, its clock and its parent make no use of.
    pub fn unused(&self) -> impl Iterator<Item = &'static str> {
        let settings = [
            ("poll_input", self.settings.clock == clock::MANUAL),
            ("with_keyboard", self.settings.devices.device < 0),
        ];
        (settings.into_iter()).filter_map(|(name, is_unused)| is_unused.then_some(name))
    }

    pub fn polling_problem(&self) -> Option<String> {
        let polls_one_device = self.settings.poll_input
            && self.settings.devices.device != Devices::ANY
            && self.settings.clock != clock::MANUAL;
        let problem = "poll_input cannot tell devices apart, so it may count another player's press. \
            Turn it off, or set device to Any.";
        polls_one_device.then(|| problem.to_owned())
    }

    /// What is wrong with its place in a queue. A game may mean either, so only the editor says it.
    pub fn queue_problem(&self) -> Option<String> {
        in_editor().then_some(())?;
        if self.queue.is_none() {
            let mut ancestors =
                std::iter::successors(self.host.node.get_parent(), |node| node.get_parent());
            let queue = ancestors
                .find(|node| node.is_class("InputQueue"))?
                .get_name();
            return Some(format!(
                "The queue \"{queue}\" does not see this move, because it takes only its direct \
                 children. Make this node a child of \"{queue}\"."
            ));
        }
        self.with(|driver, id| {
            let higher = driver.queue.moves_that_shadow(id).into_iter();
            let names = Vec::from_iter(higher.map(|one| format!("\"{}\"", one.name))).join(" or ");
            (!names.is_empty()).then(|| {
                format!(
                    "This move can never win: {names} is higher in the queue, and matches whenever \
                     this move does. Move this node up, unless your script leaves {names} out of \
                     consume()'s allowed moves."
                )
            })
        })
    }

    /// What a move does to a shared history may wake its queue.
    fn update_queue(&self) {
        if let Some(queue) = &self.queue {
            queue.bind_if_alive(Behavior::update_callbacks);
        }
    }
}
