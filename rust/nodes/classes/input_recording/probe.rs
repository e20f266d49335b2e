//! Reading a watched property by its path, so that a reloaded scene's node takes the old one's place.

use super::values::{self, MOST_ITEMS};
use godot::classes::Window;
use godot::prelude::*;
use steady_core::recording::Value;

/// What is watched of a node that the inspector names without a property.
pub const DEFAULT_PROPERTY: &str = "position";

#[derive(Clone)]
pub struct Probe {
    /// The names from the root's child down to the node, in the form of [`lasting_name`].
    names: Vec<String>,
    /// As a file has it.
    pub path: String,
    property: String,
    indexed: NodePath,
    node: Option<InstanceId>,
    has_complained: bool,
}

impl Probe {
    /// For a path as a file has it.
    pub fn at(path: &str) -> Self {
        let (node, property) = path.split_once(':').unwrap_or((path, ""));
        let names = node.split('/').skip(2).map(str::to_owned).collect();
        Self::new(names, property, None)
    }

    /// For a node that is in the tree.
    pub fn on(node: &Gd<Node>, property: &str) -> Self {
        let line = std::iter::successors(Some(node.clone()), |node| node.get_parent());
        let mut names: Vec<_> = line.filter_map(|node| lasting_name(&node)).collect();
        names.reverse();
        Self::new(names, property, Some(node.instance_id()))
    }

    fn new(names: Vec<String>, property: &str, node: Option<InstanceId>) -> Self {
        let property = property.trim_start_matches(':').to_owned();
        let slashed = String::from_iter(names.iter().flat_map(|name| ["/", name]));
        let (path, indexed) = (
            format!("/root{slashed}:{property}"),
            NodePath::from(&property),
        );
        Self {
            names,
            path,
            property,
            indexed,
            node,
            has_complained: false,
        }
    }

    /// For a path in the inspector of `owner`, whose node may come later.
    pub fn beside(owner: &Gd<Node>, path: &NodePath) -> Self {
        let path = path.to_string();
        let (node, property) = path.split_once(':').unwrap_or((&path, DEFAULT_PROPERTY));
        if let Some(node) = owner.get_node_or_null(node) {
            return Self::on(&node, property);
        }
        if node.starts_with('/') {
            return Self::at(&format!("{node}:{property}"));
        }
        let mut names = Self::on(owner, property).names;
        for name in node.split('/').filter(|name| !["", "."].contains(name)) {
            match name {
                ".." => drop(names.pop()),
                _ => names.push(name.to_owned()),
            }
        }
        Self::new(names, property, None)
    }

    /// The same, by the path that its node has now.
    pub fn renewed(self) -> Self {
        match self.node() {
            Some(node) => Self {
                has_complained: self.has_complained,
                ..Self::on(&node, &self.property)
            },
            None => self,
        }
    }

    /// By the names that the nodes have in this run, as far as they are there.
    pub fn node_path(&self, root: &Gd<Window>) -> NodePath {
        let from = |count: usize| {
            let rest = self.names[count..].iter().flat_map(|name| ["/", name]);
            Some(
                find(root, &self.names[..count])?.get_path().to_string() + &String::from_iter(rest),
            )
        };
        let own = self.node().map(|node| node.get_path().to_string());
        let node = own.or_else(|| (0..=self.names.len()).rev().find_map(from));
        NodePath::from(&format!("{}:{}", node.unwrap_or_default(), self.property))
    }

    /// This runs the property's getter, which may be a script's.
    pub fn read(&mut self, root: &Gd<Window>) -> Value {
        let node = self.node().or_else(|| find(root, &self.names));
        self.node = node.as_ref().map(Gd::instance_id);
        let Some(node) = &node else {
            return Value::Missing;
        };
        let variant = node.get_indexed(&self.indexed);
        match variant.is_nil() && !has_property(node, &self.property) {
            true => Value::Missing,
            false => values::store(&variant),
        }
    }

    fn node(&self) -> Option<Gd<Node>> {
        Gd::<Node>::try_from_instance_id(self.node?)
            .ok()
            .filter(|node| node.is_inside_tree())
    }

    /// Why `value`, which was just read, is no data. It tells that once.
    pub fn complaint(&mut self, value: &Value, root: &Gd<Window>) -> Option<String> {
        if value.is_data() || self.has_complained {
            return None;
        }
        let cause = match (value, &self.node) {
            (Value::Unstorable, _) => format!(
                "its value cannot be stored. Watch numbers, text, vectors, or arrays and dictionaries of up to {MOST_ITEMS} of those"
            ),
            (_, Some(_)) => "its node has no such property".to_owned(),
            // A node goes with its scene, and that is no mistake.
            (_, None) if self.names.len() > 1 && find(root, &self.names[..1]).is_none() => {
                return None;
            }
            (_, None) if self.names.len() == 1 && root.get_tree().get_current_scene().is_none() => {
                return None;
            }
            (_, None) => "its node is freed or missing".to_owned(),
        };
        self.has_complained = true;
        Some(format!(
            "{} is watched, but {cause}. The rest goes on.",
            self.path
        ))
    }
}

fn find(root: &Gd<Window>, names: &[String]) -> Option<Gd<Node>> {
    names
        .iter()
        .try_fold(root.clone().upcast::<Node>(), |parent, name| {
            match name.rsplit_once('@') {
                Some((class, place)) => unnamed_children(&parent, class).nth(place.parse().ok()?),
                None => parent.get_node_or_null(name),
            }
        })
}

/// The engine numbers the nodes that were given no name, as in `@Node2D@41`, differently in each run.
/// Here the number is the node's place among such siblings. The root has no name.
fn lasting_name(node: &Gd<Node>) -> Option<String> {
    let (parent, name) = (node.get_parent()?, node.get_name().to_string());
    let placed = name.rsplit_once('@').and_then(|(class, _)| {
        let place = unnamed_children(&parent, class).position(|child| child == *node)?;
        Some(format!("{class}@{place}"))
    });
    Some(placed.unwrap_or(name))
}

fn unnamed_children(parent: &Gd<Node>, class: &str) -> impl Iterator<Item = Gd<Node>> {
    let children = Vec::from_iter(
        parent
            .get_children_ex()
            .include_internal(true)
            .done()
            .iter_shared(),
    );
    let prefix = format!("{class}@");
    children
        .into_iter()
        .filter(move |child| child.get_name().to_string().starts_with(&prefix))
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
