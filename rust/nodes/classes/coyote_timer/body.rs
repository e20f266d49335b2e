//! Asking a 2D or a 3D character what it stands on.

use crate::calls::Direct;
use godot::classes::{CharacterBody2D, CharacterBody3D};
use godot::prelude::*;
use steady_core::Vec3;
use steady_core::coyote::Footing;

#[derive(Clone)]
pub enum Body {
    Flat(Gd<CharacterBody2D>),
    Solid(Gd<CharacterBody3D>),
}

impl Body {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            body @ CharacterBody2D => Some(Self::Flat(body)),
            body @ CharacterBody3D => Some(Self::Solid(body)),
            _ => None,
        }
    }

    pub fn if_alive(&self) -> Option<Self> {
        let is_alive = match self {
            Self::Flat(body) => body.is_instance_valid(),
            Self::Solid(body) => body.is_instance_valid(),
        };
        is_alive.then(|| self.clone())
    }

    /// Its contact with a wall, or else with the floor.
    pub fn footing(&self, on_wall: bool) -> Footing {
        // The two classes have the same methods, but no type in common that has them.
        macro_rules! footing_of {
            ($body:ident, $to_core:expr) => {{
                let $body = $body.direct();
                let normal = match on_wall {
                    true => $body.is_on_wall().then(|| $body.get_wall_normal()),
                    false => $body.is_on_floor().then(|| $body.get_floor_normal()),
                };
                Footing {
                    contact: normal.map($to_core),
                    position: Some($body.get_position()).map($to_core),
                }
            }};
        }
        match self {
            Self::Flat(body) => footing_of!(body, |v: Vector2| Vec3::new(v.x, v.y, 0.0)),
            Self::Solid(body) => footing_of!(body, |v: Vector3| Vec3::new(v.x, v.y, v.z)),
        }
    }
}
