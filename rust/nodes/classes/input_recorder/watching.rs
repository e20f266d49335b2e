//! The properties that a recorder watches.

use crate::classes::input_recording::probe::{DEFAULT_PROPERTY, Probe};
use crate::classes::input_recording::values::text_of;
use crate::node::warnings::Warnings;
use godot::prelude::*;

#[derive(Default)]
pub struct Watching {
    pub probes: Vec<Probe>,
    /// Nodes that have yet to get a path, each with a property.
    waiting: Vec<(InstanceId, String)>,
}

impl Watching {
    pub fn is_empty(&self) -> bool {
        self.probes.is_empty() && self.waiting.is_empty()
    }

    pub fn watch(
        &mut self,
        warnings: &mut Warnings,
        node: Option<Gd<Node>>,
        properties: &AnyArray,
    ) {
        warnings.require(node.is_some(), "watch()'s node", "a node, not null");
        for property in properties.iter_shared() {
            let property = text_of(&property).filter(|text| !text.trim_matches(':').is_empty());
            warnings.require(
                property.is_some(),
                "watch()'s properties",
                "names of properties",
            );
            self.waiting
                .extend(node.as_ref().map(Gd::instance_id).zip(property));
        }
        self.name_nodes(warnings);
    }

    pub fn add(&mut self, probe: Probe) {
        if self.probes.iter().all(|known| known.path != probe.path) {
            self.probes.push(probe);
        }
    }

    /// Watches all that `other` does.
    pub fn join(&mut self, other: &Self) {
        other
            .probes
            .iter()
            .for_each(|probe| self.add(probe.clone()));
        self.waiting.extend(other.waiting.iter().cloned());
    }

    /// Gives each waiting node that has entered the tree its path.
    pub fn name_nodes(&mut self, warnings: &mut Warnings) {
        for (id, property) in std::mem::take(&mut self.waiting) {
            match Gd::<Node>::try_from_instance_id(id) {
                Ok(node) if node.is_inside_tree() => self.add(Probe::on(&node, &property)),
                Ok(_) => self.waiting.push((id, property)),
                Err(_) => warnings
                    .say("A watched node was freed before it entered the tree. The rest goes on."),
            }
        }
    }

    pub fn warn_of_absent(&mut self, warnings: &mut Warnings) {
        self.name_nodes(warnings);
        if let Some((_, property)) = self.waiting.first() {
            warnings.once("absent", || format!("The node whose {property} is watched never entered the tree. The rest was recorded."));
        }
    }

    /// A new recording knows each node by where it is now.
    pub fn renew(&mut self) {
        for probe in std::mem::take(&mut self.probes) {
            self.add(probe.renewed());
        }
    }
}

/// What is wrong with a path in the inspector of `recorder`. The editor knows neither the running
/// game's root nor a script's variables, so it asks only what it can answer.
pub fn problem(recorder: &Gd<Node>, path: &NodePath) -> Option<String> {
    if path.is_empty() {
        return Some("An entry of watched is empty. Choose a node, or remove it.".to_owned());
    }
    if path.is_absolute() {
        return None;
    }
    let Some(node) = recorder.get_node_or_null(path) else {
        return Some(format!(
            "\"{path}\" in watched leads to no node. Choose it again."
        ));
    };
    (path.get_subname_count() == 0 && node.get(DEFAULT_PROPERTY).is_nil()).then(|| {
        format!("\"{path}\" in watched has no position. Edit the path to name a property, as in \"{path}:score\".")
    })
}
