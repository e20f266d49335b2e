//! A node's dealings with the scene tree: its callbacks, its signals and the editor.

use super::editor::{self, in_editor};
use super::warnings::Warnings;
use godot::classes::Window;
use godot::classes::notify::NodeNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;

/// Priorities that make results independent of a node's place in the tree.
pub const EARLY: i32 = -1_000_000;
pub const FIRST: i32 = EARLY - 1;
pub const LATE: i32 = 1_000_000;

/// Emits a signal of a [`Hosted`] node. Handlers may call back in, so finish changing state first.
macro_rules! emit {
    ($node:ident, $signal:ident $(, $argument:expr)*) => {
        if let Some(signal) = $node.host.connected(stringify!($signal)) {
            $node.base_mut().emit_signal(&signal, &[$($argument.to_variant()),*]);
        }
    };
}
pub(crate) use emit;

/// Which of the engine's callbacks a node gets.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Callbacks {
    pub input: bool,
    pub unhandled_input: bool,
    pub physics: bool,
    /// The internal notifications, which no script replaces.
    pub internal_physics: bool,
    pub frame_end: bool,
}

pub struct Host {
    pub node: Gd<Node>,
    pub warnings: Warnings,
    running: bool,
    active: Callbacks,
    scripted: Callbacks,
    review_is_due: bool,
    signals: Vec<(&'static str, StringName)>,
}

impl Host {
    pub fn new(base: &Base<Node>, physics_priority: i32) -> Self {
        let mut node = base.to_init_gd();
        node.set_physics_process_priority(physics_priority);
        Self {
            warnings: Warnings::new(node.clone()),
            node,
            running: false,
            active: Callbacks::default(),
            scripted: Callbacks::default(),
            review_is_due: false,
            signals: Vec::new(),
        }
    }

    /// For a node that uses [`Callbacks::frame_end`].
    pub fn ending_frames(mut self) -> Self {
        self.node.set_process_priority(LATE);
        self
    }

    /// Whether the node is in the tree of a running game.
    pub fn is_running(&self) -> bool {
        self.running
    }

    /// The root window, or a warning that `call` needs one.
    pub fn root_for(&mut self, call: &str) -> Option<Gd<Window>> {
        if !self.running {
            self.warnings.once(call, || {
                format!("{call} needs a running game. Add the node to the tree first.")
            });
            return None;
        }
        self.node.get_tree().get_root()
    }

    /// The callbacks that a script has replaced.
    pub fn scripted(&self) -> Callbacks {
        self.scripted
    }

    /// The signal's name, if anything listens. Making a name allocates, so each is kept.
    pub fn connected(&mut self, signal: &'static str) -> Option<StringName> {
        let known = self.signals.iter().position(|(text, _)| *text == signal);
        let index = known.unwrap_or_else(|| {
            self.signals.push((signal, signal.into()));
            self.signals.len() - 1
        });
        let name = &self.signals[index].1;
        self.node.has_connections(name).then(|| name.clone())
    }

    /// Callbacks that a script has replaced are the script's to switch.
    fn switch(&mut self, wanted: Callbacks) {
        let (active, scripted) = (std::mem::replace(&mut self.active, wanted), self.scripted);
        if wanted.input != active.input && !scripted.input {
            self.node.set_process_input(wanted.input);
        }
        if wanted.unhandled_input != active.unhandled_input && !scripted.unhandled_input {
            self.node
                .set_process_unhandled_input(wanted.unhandled_input);
        }
        if wanted.physics != active.physics && !scripted.physics {
            self.node.set_physics_process(wanted.physics);
        }
        if wanted.internal_physics != active.internal_physics {
            self.node
                .set_physics_process_internal(wanted.internal_physics);
        }
        if wanted.frame_end != active.frame_end {
            self.node.set_process_internal(wanted.frame_end);
        }
    }

    fn enter_tree(&mut self) {
        self.running = !in_editor();
        if self.running {
            self.scripted = Callbacks {
                input: self.node.has_method("_input"),
                unhandled_input: self.node.has_method("_unhandled_input"),
                physics: self.node.has_method("_physics_process"),
                ..Callbacks::default()
            };
            return;
        }
        editor::keep_warnings_fresh(&self.node);
    }

    /// On becoming ready, the engine switches on every callback that the class has.
    fn learn_active(&mut self) {
        self.active.input = self.node.is_processing_input();
        self.active.unhandled_input = self.node.is_processing_unhandled_input();
        self.active.physics = self.node.is_physics_processing();
    }
}

/// A node with a [`Host`].
pub trait Hosted: WithBaseField<Base = Node> + Inherits<Node> {
    fn host(&mut self) -> &mut Host;

    /// The callbacks that it needs in its present state.
    fn callbacks(&self) -> Callbacks;

    /// What is wrong with its settings, each with the fix.
    fn problems(&self) -> Vec<String> {
        Vec::new()
    }

    /// Call after any change that [`Self::callbacks`] depends on.
    fn refresh(&mut self) {
        let wanted = match self.host().running {
            true => self.callbacks(),
            false => Callbacks::default(),
        };
        self.host().switch(wanted);
    }

    /// Call after a setting has changed. Problems are looked for once the caller has finished
    /// setting up, as it may yet add the missing action.
    fn review(&mut self) {
        self.refresh();
        let host = self.host();
        if in_editor() {
            host.node
                .call_deferred("update_configuration_warnings", &[]);
        } else if host.running && !std::mem::replace(&mut host.review_is_due, true) {
            self.defer(|this| {
                this.host().review_is_due = false;
                if this.host().running {
                    this.report();
                }
            });
        }
    }

    /// Like [`Self::review`], for a setting that shows or hides others in the inspector.
    fn review_mode(&mut self) {
        self.review();
        if in_editor() {
            self.host()
                .node
                .call_deferred("notify_property_list_changed", &[]);
        }
    }

    /// Does `work` at the end of this step or frame. Unlike `run_deferred`, it allows for a node that
    /// is freed before then.
    fn defer(&mut self, work: fn(&mut Self)) {
        let mut this = self.to_gd();
        let call = move |_: &[&Variant]| work(&mut this.bind_mut());
        Callable::from_linked_fn("deferred", &self.host().node, call).call_deferred(&[]);
    }

    /// Logs each problem that has not been logged.
    fn report(&mut self) {
        for problem in self.problems() {
            self.host().warnings.once(&problem, || problem.clone());
        }
    }

    fn configuration_warnings(&self) -> PackedStringArray {
        self.problems().iter().map(GString::from).collect()
    }

    /// Call first for every notification.
    fn follow_tree(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                self.host().enter_tree();
                self.review();
            }
            NodeNotification::READY => {
                self.host().learn_active();
                self.refresh();
            }
            NodeNotification::EXIT_TREE => self.host().running = false,
            _ => {}
        }
    }
}

/// `node`, unless it has been freed.
pub fn alive<T: GodotClass>(node: &Option<Gd<T>>) -> Option<&Gd<T>> {
    node.as_ref().filter(|node| node.is_instance_valid())
}
