//! Ticking with netfox, which the addon knows only by the names of an autoload and its signal.

use crate::node::editor::in_editor;
use godot::classes::ProjectSettings;
use godot::prelude::*;

const AUTOLOAD: &str = "NetworkTime";
const SIGNAL: &str = "before_tick";

#[derive(Default)]
pub struct Netfox {
    linked: Option<Gd<Node>>,
}

impl Netfox {
    /// Connects or disconnects `input`'s `tick()`. Call it again while the autoload may yet appear.
    pub fn link(&mut self, input: &Gd<Node>, wanted: bool) {
        self.linked.take_if(|time| !time.is_instance_valid());
        if wanted == self.linked.is_some() {
            return;
        }
        let tick = input.callable("tick").unbind(2);
        if let Some(mut time) = self.linked.take() {
            time.disconnect(SIGNAL, &tick);
        } else if let Some(time) = network_time(input) {
            self.linked.insert(time).connect(SIGNAL, &tick);
        }
    }
}

pub fn problem(input: &Gd<Node>) -> Option<String> {
    let is_installed = match in_editor() {
        true => ProjectSettings::singleton().has_setting(&format!("autoload/{AUTOLOAD}")),
        false => network_time(input).is_some(),
    };
    (!is_installed).then(|| {
        format!(
            "tick_source is Netfox, but the project has no {AUTOLOAD} autoload. Install netfox from the \
             Asset Library and enable it in Project Settings > Plugins, or choose another tick_source."
        )
    })
}

fn network_time(input: &Gd<Node>) -> Option<Gd<Node>> {
    let time = input
        .get_tree_or_null()?
        .get_root()?
        .get_node_or_null(AUTOLOAD);
    time.filter(|time| time.has_signal(SIGNAL))
}
