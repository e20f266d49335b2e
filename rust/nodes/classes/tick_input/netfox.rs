//! Ticking with netfox, which the addon knows only by the names of its autoloads and their members.

use super::TickInput;
use crate::game::{alive, in_editor};
use crate::node::{Act, callback};
use godot::classes::ProjectSettings;
use godot::prelude::*;

const TIME: &str = "NetworkTime";
const ROLLBACK: &str = "NetworkRollback";
/// Newer versions keep all input in this autoload, and older ones in each synchronizer.
const HISTORY: &str = "NetworkHistoryServer";

/// Later than any tick that netfox has input for, counted from one that it simulates.
const FAR_AHEAD: i64 = 1 << 16;

#[derive(Default)]
pub struct Netfox {
    time: Option<Gd<Node>>,
    rollback: Option<Rollback>,
    connections: Vec<(Gd<Node>, &'static str, Callable)>,
    first_tick_of_frame: Option<Variant>,
}

struct Rollback {
    autoload: Gd<Node>,
    input: Gd<Node>,
    /// The history server or the input's synchronizer, once it has been found.
    input_history: Option<Gd<Node>>,
}

impl Netfox {
    /// Connects the node if that is `wanted`, and else disconnects it. Call it again while the autoloads may
    /// yet appear.
    pub fn link(&mut self, node: &Gd<Node>, wanted: bool) {
        let is_outdated = |time: &Gd<Node>| !wanted || !time.is_instance_valid();
        if self.time.as_ref().is_some_and(is_outdated) {
            self.unlink();
        }
        if !wanted || self.time.is_some() {
            return;
        }
        let Some(time) = network_time(node) else {
            return;
        };
        self.connect(&time, "before_tick", node.callable("tick").unbind(2));
        if let Some(autoload) = autoload(node, ROLLBACK) {
            let input = node.clone().cast::<TickInput>();
            self.connect(
                &time,
                "before_tick_loop",
                callback(input.clone(), note_first_tick),
            );
            self.connect(
                &autoload,
                "before_loop",
                callback(input.clone(), simulate_whole_frame),
            );
            self.connect(
                &autoload,
                "after_prepare_tick",
                callback(input.clone(), clear_repeat),
            );
            self.rollback = Some(Rollback {
                autoload,
                input: node.clone(),
                input_history: None,
            });
        }
        self.time = Some(time);
    }

    fn connect(&mut self, source: &Gd<Node>, signal: &'static str, handler: Callable) {
        source.clone().connect(signal, &handler);
        self.connections.push((source.clone(), signal, handler));
    }

    fn unlink(&mut self) {
        for (mut source, signal, handler) in std::mem::take(self).connections {
            if source.is_instance_valid() {
                source.disconnect(signal, &handler);
            }
        }
    }
}

// netfox's autoloads are scripts, so the handlers below call them only between two borrows.

fn note_first_tick(this: &Gd<TickInput>) {
    let time = this.act(|input| alive(&input.netfox.time).cloned());
    let tick = time.map(|time| time.get("tick"));
    this.act(|input| input.netfox.first_tick_of_frame = tick);
}

/// Unless a packet makes it roll back, netfox simulates only the last of a frame's ticks.
fn simulate_whole_frame(this: &Gd<TickInput>) {
    // A node that was added in the middle of the frame's ticks has noted no first tick.
    let due = this.act(|input| {
        let tick = input.netfox.first_tick_of_frame.take()?;
        Some((input.netfox.rollback.as_ref()?.autoload.clone(), tick))
    });
    if let Some((mut autoload, tick)) = due {
        autoload.call("notify_resimulation_start", &[tick]);
    }
}

/// For a tick whose input is late, netfox has just restored the last state that it has. The presses in
/// that state must not happen again.
fn clear_repeat(this: &Gd<TickInput>) {
    let rollback = this.act(|input| input.netfox.rollback.take_if(|_| input.current.has_edges()));
    if let Some(mut rollback) = rollback {
        let is_repeat = rollback.is_repeat();
        this.act(|input| {
            input.netfox.rollback = Some(rollback);
            if is_repeat {
                input.current.clear_edges();
            }
        });
    }
}

impl Rollback {
    /// Whether netfox keeps this node's input, and has none for the tick that it is about to simulate.
    fn is_repeat(&mut self) -> bool {
        self.input_history.take_if(|input_history| {
            !input_history.is_instance_valid() || !input_history.is_inside_tree()
        });
        if self.input_history.is_none() {
            self.input_history =
                autoload(&self.input, HISTORY).or_else(|| self.find_synchronizer());
        }
        let Some(input_history) = &mut self.input_history else {
            return false;
        };
        let age = |answer: Variant| answer.try_to::<i64>().unwrap_or(0);
        if input_history.has_method("get_input_age_for") {
            let tick = self.autoload.get("tick").try_to::<i64>().unwrap_or(0);
            let mut age_at = |tick: i64| {
                age(input_history.call("get_input_age_for", vslice![varray![&self.input], tick]))
            };
            return age_at(tick) != 0 && age_at(tick + FAR_AHEAD) >= 0;
        }
        // Without input, `get_input_age()` logs an error.
        input_history.has_method("has_input")
            && (!input_history.call("has_input", &[]).booleanize()
                || age(input_history.call("get_input_age", &[])) != 0)
    }

    /// A synchronizer may be anywhere in the tree, but each listens to the autoload.
    fn find_synchronizer(&self) -> Option<Gd<Node>> {
        let lists_input = |node: &Gd<Node>| {
            let root = node.get("root").try_to::<Gd<Node>>().ok()?;
            let paths = node
                .get("input_properties")
                .try_to::<Array<GString>>()
                .ok()?;
            let mut nodes = paths
                .iter_shared()
                .map(|path| root.get_node_or_null(&NodePath::from(&path)));
            Some(nodes.any(|node| node.as_ref() == Some(&self.input)))
        };
        let connections = self.autoload.get_signal_connection_list("on_prepare_tick");
        let handlers = connections
            .iter_shared()
            .map(|connection| connection.at("callable"));
        handlers
            .filter_map(|handler| handler.to::<Callable>().object()?.try_cast().ok())
            .find(|node| lists_input(node) == Some(true))
    }
}

pub fn problem(input: &Gd<Node>) -> Option<String> {
    let is_installed = if in_editor() {
        ProjectSettings::singleton().has_setting(&format!("autoload/{TIME}"))
    } else {
        network_time(input).is_some()
    };
    (!is_installed).then(|| {
        format!(
            "tick_source is Netfox, but the project has no {TIME} autoload. Install netfox from the \
             Asset Library and enable it in Project Settings > Plugins, or choose another tick_source."
        )
    })
}

fn network_time(input: &Gd<Node>) -> Option<Gd<Node>> {
    autoload(input, TIME).filter(|time| time.has_signal("before_tick"))
}

fn autoload(input: &Gd<Node>, name: &str) -> Option<Gd<Node>> {
    input.get_tree_or_null()?.get_root()?.get_node_or_null(name)
}
