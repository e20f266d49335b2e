//! Reads a watched property by its path, so that a reloaded scene's node takes the old one's place.

use super::node_finder::NodeFinder;
use super::values;
use godot::prelude::*;
use steady_core::recording::{MOST_ITEMS, WatchedValue};

/// What is watched of a node that the inspector names without a property.
pub const DEFAULT_PROPERTY: &str = "position";

/// One watched property of one node.
#[derive(Clone)]
pub struct WatchedProperty {
    /// The names from the root's child down to the node, as a [`NodeFinder`] gives them.
    names: Vec<String>,
    /// The node and the property, as they stand in a file.
    pub path: String,
    property: String,
    indexed: NodePath,
    node: Option<InstanceId>,
    was_ever_found: bool,
    /// Whether its node was the current scene when it was last found.
    was_scene: bool,
    has_complained: bool,
}

impl WatchedProperty {
    /// For a path from a file.
    pub fn at(path: &str) -> Self {
        let (node, property) = path.split_once(':').unwrap_or((path, ""));
        let names = node.split('/').skip(2).map(str::to_owned).collect();
        Self::new(names, property, None)
    }

    /// For a node that is in the tree.
    pub fn on(finder: &mut NodeFinder, node: &Gd<Node>, property: &str) -> Self {
        Self::new(finder.names_of(node), property, Some(node.instance_id()))
    }

    /// For a path in the inspector of `owner`. Its node may come later.
    pub fn beside(finder: &mut NodeFinder, owner: &Gd<Node>, path: &NodePath) -> Self {
        let path = path.to_string();
        let (node, property) = path.split_once(':').unwrap_or((&path, DEFAULT_PROPERTY));
        if let Some(node) = owner.get_node_or_null(node) {
            return Self::on(finder, &node, property);
        }
        if node.starts_with('/') {
            return Self::at(&format!("{node}:{property}"));
        }
        let mut names = finder.names_of(owner);
        for name in node.split('/').filter(|name| !["", "."].contains(name)) {
            match name {
                ".." => drop(names.pop()),
                _ => names.push(name.to_owned()),
            }
        }
        Self::new(names, property, None)
    }

    fn new(names: Vec<String>, property: &str, node: Option<InstanceId>) -> Self {
        let property = property.trim_start_matches(':').to_owned();
        let slashed: String = names.iter().flat_map(|name| ["/", name]).collect();
        Self {
            path: format!("/root{slashed}:{property}"),
            indexed: NodePath::from(&property),
            names,
            property,
            node,
            was_ever_found: node.is_some(),
            was_scene: false,
            has_complained: false,
        }
    }

    /// The same probe, by the path that its node has now.
    pub fn renewed(self, finder: &mut NodeFinder) -> Self {
        match self.node() {
            Some(node) => Self {
                has_complained: self.has_complained,
                ..Self::on(finder, &node, &self.property)
            },
            None => self,
        }
    }

    /// Its path by the names that the nodes have in this run, as far as those nodes exist.
    pub fn node_path(&self, finder: &mut NodeFinder) -> NodePath {
        let from = |count: usize| {
            let rest = self.names[count..].iter().flat_map(|name| ["/", name]);
            Some(
                finder.find(&self.names[..count])?.get_path().to_string()
                    + &rest.collect::<String>(),
            )
        };
        let present = self.node().map(|node| node.get_path().to_string());
        let node = present.or_else(|| (0..=self.names.len()).rev().find_map(from));
        NodePath::from(&format!("{}:{}", node.unwrap_or_default(), self.property))
    }

    /// This runs the property's getter, which may be a script's. An exact recording `hides_secrets`.
    pub fn read(&mut self, finder: &mut NodeFinder, hides_secrets: bool) -> WatchedValue {
        let node = self.node().or_else(|| finder.find(&self.names));
        self.node = node.as_ref().map(Gd::instance_id);
        let Some(node) = &node else {
            return WatchedValue::Missing;
        };
        self.was_ever_found = true;
        self.was_scene =
            self.names.len() == 1 && node.get_tree().get_current_scene().as_ref() == Some(node);
        if hides_secrets && self.property == "text" && is_secret_field(node) {
            return WatchedValue::Unstorable;
        }
        let variant = node.get_indexed(&self.indexed);
        if variant.is_nil() && !has_property(node, &self.property) {
            WatchedValue::Missing
        } else {
            values::store(&variant)
        }
    }

    /// False for a node that has yet to appear.
    pub fn was_ever_found(&self) -> bool {
        self.was_ever_found
    }

    /// The warning for a `value` that was just read and is no data. Each probe gives at most one.
    pub fn complaint(&mut self, value: &WatchedValue, finder: &mut NodeFinder) -> Option<String> {
        if value.is_data() || self.has_complained {
            return None;
        }
        let cause = match (value, self.node()) {
            (WatchedValue::Unstorable, Some(node)) if is_secret_field(&node) => {
                "an exact recording never holds the text of a secret field".to_owned()
            }
            (WatchedValue::Unstorable, _) => format!(
                "its value cannot be stored. Watch numbers, text, vectors, or arrays and dictionaries of up to {MOST_ITEMS} of those"
            ),
            (_, Some(_)) => "its node has no such property".to_owned(),
            // A node goes with its scene, and that is no mistake.
            (_, None) if self.names.len() > 1 && finder.find(&self.names[..1]).is_none() => {
                return None;
            }
            (_, None) if self.was_scene => return None,
            (_, None) => "its node is freed or missing".to_owned(),
        };
        self.has_complained = true;
        Some(format!(
            "{} is watched, but {cause}. The rest goes on.",
            self.path
        ))
    }

    fn node(&self) -> Option<Gd<Node>> {
        Gd::<Node>::try_from_instance_id(self.node?)
            .ok()
            .filter(|node| node.is_inside_tree())
    }
}

/// Whether `node` is a text field that hides what is typed, as for a password.
pub fn is_secret_field(node: &Node) -> bool {
    node.is_class("LineEdit") && node.get("secret").booleanize()
}

/// Whether a path that read as `null` names a property. Past an object or a dictionary, it may later.
fn has_property(node: &Gd<Node>, property: &str) -> bool {
    let Some((outer, _)) = property.rsplit_once(':') else {
        let found = Variant::evaluate(
            &property.to_variant(),
            &node.to_variant(),
            VariantOperator::IN,
        );
        return found.is_some_and(|found| found.booleanize());
    };
    match node.get_indexed(outer).get_type() {
        VariantType::NIL => has_property(node, outer),
        holder => [VariantType::OBJECT, VariantType::DICTIONARY].contains(&holder),
    }
}
