//! Refusing bad values, with one warning each.

use godot::builtin::RustCallable;
use godot::classes::InputEvent;
use godot::init::is_main_thread;
use godot::prelude::*;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Mutex;
use steady_core::action::Devices;
use steady_core::shared::lock;
use steady_core::window::is_duration;

/// The inspector's drop-down for a `device` property.
pub const DEVICE_HINT: &str = "Any:-1,Keyboard and Mouse:-2,\
    Pad 0:0,Pad 1:1,Pad 2:2,Pad 3:3,Pad 4:4,Pad 5:5,Pad 6:6,Pad 7:7";

/// A node's warnings. None is logged while the node is borrowed, as the log may run a script's `Logger`.
pub struct Warnings {
    node: Gd<Node>,
    /// These two have a mutex so that a getter, which has only `&self`, can warn.
    topics: Mutex<BTreeSet<String>>,
    /// Within `act`, the warnings that it logs as it ends. Any other warning is a deferred call.
    collected: Mutex<Option<Vec<Warning>>>,
}

impl Warnings {
    pub fn new(node: Gd<Node>) -> Self {
        Self {
            node,
            topics: Mutex::default(),
            collected: Mutex::default(),
        }
    }

    pub(super) fn begin_call(&self) {
        *lock(&self.collected) = Some(Vec::new());
    }

    /// Returns the warnings since [`Self::begin_call`].
    pub(super) fn end_call(&self) -> Vec<Warning> {
        lock(&self.collected).take().unwrap_or_default()
    }

    /// Logs a warning, unless this node has logged one on the same `topic`.
    pub fn once(&self, topic: &str, message: impl FnOnce() -> String) {
        if !lock(&self.topics).insert(topic.to_owned()) {
            return;
        }
        let warning = Warning {
            node: is_main_thread().then(|| self.node.instance_id()),
            description: describe(&self.node),
            message: message(),
        };
        match &mut *lock(&self.collected) {
            Some(collected) => collected.push(warning),
            None => Callable::from_custom(warning).call_deferred(&[]),
        }
    }

    /// Logs `message`, unless this node has logged it before.
    pub fn say(&self, message: &str) {
        self.once(message, || message.to_owned());
    }

    /// Returns `is_good`, and warns that `name` must be `wanted` if that is false.
    pub fn require(&self, is_good: bool, name: &str, wanted: &str) -> bool {
        if !is_good {
            self.once(name, || {
                format!("{name} must be {wanted}. The bad value was ignored.")
            });
        }
        is_good
    }

    /// Returns `value`, and warns that `name` must be `wanted` if there is none.
    pub fn given<T>(&self, value: Option<T>, name: &str, wanted: &str) -> Option<T> {
        self.require(value.is_some(), name, wanted);
        value
    }

    /// Requires the argument of `feed()`.
    pub fn fed_event(&self, event: Option<Gd<InputEvent>>) -> Option<Gd<InputEvent>> {
        self.given(event, "feed()'s event", "an InputEvent")
    }

    /// Requires a time, a distance or a speed.
    pub fn is_amount(&self, name: &str, value: f64) -> bool {
        self.require(is_duration(value), name, "a finite number, 0 or more")
    }

    /// Requires one of the class's constants from 0 to `last`.
    pub fn is_choice(&self, name: &str, value: i32, last: i32) -> bool {
        let wanted = "one of the class's constants for it";
        self.require((0..=last).contains(&value), name, wanted)
    }

    /// Requires a value for a `device` property.
    pub fn is_device(&self, value: i32) -> bool {
        let wanted = "DEVICE_ANY, DEVICE_KEYBOARD_MOUSE or a pad's number";
        self.require(value >= Devices::KEYBOARD_MOUSE, "device", wanted)
    }
}

/// A warning that has not been logged yet. Unlike a closure, it may come from a worker thread.
#[derive(PartialEq, Hash)]
pub(super) struct Warning {
    /// The node, if it is on the main thread. A scene names a node only after setting its properties.
    node: Option<InstanceId>,
    description: String,
    message: String,
}

impl Warning {
    pub fn log(&self) {
        godot_warn!("{self}");
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let node = self.node.and_then(|id| Gd::try_from_instance_id(id).ok());
        let description = node.map_or_else(|| self.description.clone(), |node| describe(&node));
        write!(formatter, "{description}: {}", self.message)
    }
}

impl RustCallable for Warning {
    fn invoke(&mut self, _arguments: &[&Variant]) -> Variant {
        self.log();
        Variant::nil()
    }
}

/// The node's class, and its path or else its name.
pub fn describe(node: &Gd<Node>) -> String {
    if is_main_thread() && node.is_inside_tree() {
        format!("{} \"{}\"", node.get_class(), node.get_path())
    } else {
        format!("{} \"{}\"", node.get_class(), node.get_name())
    }
}
