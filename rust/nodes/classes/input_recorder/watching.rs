//! The properties that a recorder watches.

use crate::classes::input_recording::node_finder::NodeFinder;
use crate::classes::input_recording::probe::{DEFAULT_PROPERTY, WatchedProperty};
use crate::classes::input_recording::values::text_of;
use crate::node::warnings::Warnings;
use godot::prelude::*;
use std::collections::HashSet;
use steady_core::recording::WatchedValue;

#[derive(Default)]
pub struct WatchList {
    probes: Vec<WatchedProperty>,
    paths: HashSet<String>,
    /// Nodes that have no path yet, such as those outside the tree. Each has its property.
    waiting: Vec<(InstanceId, String)>,
}

impl WatchList {
    pub fn is_empty(&self) -> bool {
        self.probes.is_empty() && self.waiting.is_empty()
    }

    /// The node waits for its path until [`Self::name_nodes`].
    pub fn watch(&mut self, warnings: &Warnings, node: Option<Gd<Node>>, properties: &AnyArray) {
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
    }

    pub fn waiting_count(&self) -> usize {
        self.waiting.len()
    }

    pub fn add(&mut self, probe: &WatchedProperty) {
        if !self.paths.contains(&probe.path) {
            self.paths.insert(probe.path.clone());
            self.probes.push(probe.clone());
        }
    }

    /// Watches all that `other` does.
    pub fn join(&mut self, other: &Self) {
        for probe in &other.probes {
            self.add(probe);
        }
        self.waiting.extend(other.waiting.iter().cloned());
    }

    /// Gives each waiting node that has entered the tree its path.
    pub fn name_nodes(&mut self, warnings: &Warnings) {
        let mut finder = None;
        for (id, property) in std::mem::take(&mut self.waiting) {
            let Ok(node) = Gd::<Node>::try_from_instance_id(id) else {
                warnings
                    .say("A watched node was freed before it could be recorded. The rest goes on.");
                continue;
            };
            match node.get_tree_or_null().and_then(|tree| tree.get_root()) {
                Some(root) => self.add(&WatchedProperty::on(
                    finder.get_or_insert_with(|| NodeFinder::new(root)),
                    &node,
                    &property,
                )),
                None => self.waiting.push((id, property)),
            }
        }
    }

    pub fn probes(&self) -> &[WatchedProperty] {
        &self.probes
    }

    /// The value of each of [`Self::probes`], with a warning if it needs one. This runs the game's getters.
    pub fn read(
        &mut self,
        finder: &mut NodeFinder,
        hides_secrets: bool,
    ) -> Vec<(WatchedValue, Option<String>)> {
        let mut values = Vec::new();
        for probe in &mut self.probes {
            let value = probe.read(finder, hides_secrets);
            let complaint = probe
                .was_ever_found()
                .then(|| probe.complaint(&value, finder));
            values.push((value, complaint.flatten()));
        }
        values
    }

    /// Warns of the nodes that have not appeared by now. Call it when the recording is saved or stopped.
    pub fn warn_of_absent(&mut self, warnings: &Warnings, finder: Option<NodeFinder>) {
        self.name_nodes(warnings);
        if let Some((_, property)) = self.waiting.first() {
            warnings.once("absent", || format!("The node whose {property} is watched never entered the tree. The rest was recorded."));
        }
        if let Some(mut finder) = finder {
            for probe in self
                .probes
                .iter_mut()
                .filter(|probe| !probe.was_ever_found())
            {
                if let Some(text) = probe.complaint(&WatchedValue::Missing, &mut finder) {
                    warnings.say(&text);
                }
            }
        }
    }

    /// For a new recording, which knows each node by where it is now.
    pub fn renew(&mut self, finder: &mut NodeFinder) {
        self.paths.clear();
        for probe in std::mem::take(&mut self.probes) {
            self.add(&probe.renewed(finder));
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
