//! Asking a 2D or a 3D character what it stands on.

use godot::classes::{CharacterBody2D, CharacterBody3D};
use godot::prelude::*;
use steady_core::Vec3;
use steady_core::coyote::Footing;

#[derive(Clone)]
pub enum Body {
    In2D(Gd<CharacterBody2D>),
    In3D(Gd<CharacterBody3D>),
}

impl Body {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            body @ CharacterBody2D => Some(Self::In2D(body)),
            body @ CharacterBody3D => Some(Self::In3D(body)),
            _ => None,
        }
    }

    pub fn if_alive(&self) -> Option<Self> {
        let is_alive = match self {
            Self::In2D(body) => body.is_instance_valid(),
            Self::In3D(body) => body.is_instance_valid(),
        };
        is_alive.then(|| self.clone())
    }

    /// Its contact with a wall, or else with the floor.
    pub fn footing(&self, on_wall: bool) -> Footing {
        // The two classes have the same methods, but no base class that has them.
        match self {
            Self::In2D(body) => {
                let normal = match on_wall {
                    true => body.is_on_wall().then(|| body.get_wall_normal()),
                    false => body.is_on_floor().then(|| body.get_floor_normal()),
                };
                let to_core = |vector: Vector2| Vec3::new(vector.x, vector.y, 0.0);
                Footing {
                    contact: normal.map(to_core),
                    position: Some(to_core(body.get_position())),
                }
            }
            Self::In3D(body) => {
                let normal = match on_wall {
                    true => body.is_on_wall().then(|| body.get_wall_normal()),
                    false => body.is_on_floor().then(|| body.get_floor_normal()),
                };
                let to_core = |vector: Vector3| Vec3::from(vector.to_array());
                Footing {
                    contact: normal.map(to_core),
                    position: Some(to_core(body.get_position())),
                }
            }
        }
    }
}
