//! Refusing bad values, with one warning each.

use godot::classes::Os;
use godot::prelude::*;
use std::collections::BTreeSet;
use steady_core::window::is_duration;

pub struct Warnings {
    node: Gd<Node>,
    given: BTreeSet<String>,
}

impl Warnings {
    pub fn new(node: Gd<Node>) -> Self {
        let given = BTreeSet::new();
        Self { node, given }
    }

    /// Logs a warning, unless this node has logged one on the same `topic`.
    pub fn once(&mut self, topic: &str, message: impl FnOnce() -> String) {
        if self.given.contains(topic) {
            return;
        }
        self.given.insert(topic.to_owned());
        let (node, message) = (self.node.clone(), message());
        let log = move || godot_warn!("{}: {message}", describe(&node));
        let os = Os::singleton();
        if self.node.get_name().is_empty() && os.get_thread_caller_id() == os.get_main_thread_id() {
            // A scene names its nodes after it has set their properties.
            Callable::from_linked_fn("warn", &self.node, move |_| log()).call_deferred(&[]);
        } else {
            log();
        }
    }

    /// Logs `message`, unless this node has.
    pub fn say(&mut self, message: &str) {
        self.once(message, || message.to_owned());
    }

    /// Says whether a value is `good`, and warns that `name` must be `wanted` if not.
    pub fn require(&mut self, good: bool, name: &str, wanted: &str) -> bool {
        if !good {
            self.once(name, || {
                format!("{name} must be {wanted}. The bad value was ignored.")
            });
        }
        good
    }

    /// Whether `value` is a time, distance or speed.
    pub fn is_amount(&mut self, name: &str, value: f64) -> bool {
        self.require(is_duration(value), name, "a finite number, 0 or more")
    }
}

/// The node's class, and its path or else its name.
pub fn describe(node: &Gd<Node>) -> String {
    match node.is_inside_tree() {
        true => format!("{} \"{}\"", node.get_class(), node.get_path()),
        false => format!("{} \"{}\"", node.get_class(), node.get_name()),
    }
}
