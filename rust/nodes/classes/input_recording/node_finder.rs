//! Paths that lead to the same node in every run.
//!
//! The engine numbers the nodes that were given no name, as in `@Node2D@41`, differently in each run. In a
//! recording, that number is the node's place among its unnamed siblings of the same class.

use godot::classes::Window;
use godot::prelude::*;
use std::collections::HashMap;

/// It lists each parent's unnamed children once, so make a new one when the tree may have changed.
pub struct NodeFinder {
    pub root: Gd<Window>,
    /// For each parent, its unnamed children by their names without the number.
    unnamed: HashMap<InstanceId, HashMap<String, Vec<InstanceId>>>,
    /// The place of each of those children.
    places: HashMap<InstanceId, usize>,
}

impl NodeFinder {
    pub fn new(root: Gd<Window>) -> Self {
        Self {
            root,
            unnamed: HashMap::new(),
            places: HashMap::new(),
        }
    }

    /// The node that `names` lead to from the root.
    pub fn find(&mut self, names: &[String]) -> Option<Gd<Node>> {
        names
            .iter()
            .try_fold(self.root.clone().upcast::<Node>(), |parent, name| {
                let Some((class, place)) = name.rsplit_once('@') else {
                    return parent.get_node_or_null(name);
                };
                let siblings = self.unnamed_children(&parent).get(class)?;
                Gd::try_from_instance_id(*siblings.get(place.parse::<usize>().ok()?)?).ok()
            })
    }

    /// The names from the root's child down to `node`.
    pub fn names_of(&mut self, node: &Gd<Node>) -> Vec<String> {
        let line = std::iter::successors(Some(node.clone()), |node| node.get_parent());
        let mut names: Vec<_> = line.filter_map(|node| self.name_of(&node)).collect();
        names.reverse();
        names
    }

    /// The root has no name in a path.
    fn name_of(&mut self, node: &Gd<Node>) -> Option<String> {
        let (parent, name) = (node.get_parent()?, node.get_name().to_string());
        let Some((class, _)) = name.rsplit_once('@') else {
            return Some(name);
        };
        self.unnamed_children(&parent);
        Some(format!("{class}@{}", self.places.get(&node.instance_id())?))
    }

    fn unnamed_children(&mut self, parent: &Gd<Node>) -> &HashMap<String, Vec<InstanceId>> {
        self.unnamed.entry(parent.instance_id()).or_insert_with(|| {
            let mut by_class = HashMap::<_, Vec<_>>::new();
            for child in parent
                .get_children_ex()
                .include_internal(true)
                .done()
                .iter_shared()
            {
                if let Some((class, _)) = child.get_name().to_string().rsplit_once('@') {
                    let siblings = by_class.entry(class.to_owned()).or_default();
                    self.places.insert(child.instance_id(), siblings.len());
                    siblings.push(child.instance_id());
                }
            }
            by_class
        })
    }
}
