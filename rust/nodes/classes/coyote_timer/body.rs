//! A `CharacterBody2D` or `CharacterBody3D` as the core's `Body`.

use godot::classes::{
    CharacterBody2D, CharacterBody3D, PhysicsServer2D, PhysicsServer3D,
    PhysicsTestMotionParameters2D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult2D,
    PhysicsTestMotionResult3D, character_body_2d, character_body_3d,
};
use godot::prelude::*;
use steady_core::Vec3;
use steady_core::coyote::{Body, Hit, Surface};

pub enum Character {
    In2D(Character2D),
    In3D(Character3D),
}

impl Character {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            body @ CharacterBody2D => Some(Self::In2D(Character2D(body))),
            body @ CharacterBody3D => Some(Self::In3D(Character3D(body))),
            _ => None,
        }
    }

    /// The body, unless it has been freed.
    pub fn body(&self) -> Option<&dyn Body> {
        match self {
            Self::In2D(character) => character.0.is_instance_valid().then_some(character),
            Self::In3D(character) => character.0.is_instance_valid().then_some(character),
        }
    }
}

pub struct Character2D(Gd<CharacterBody2D>);
pub struct Character3D(Gd<CharacterBody3D>);

/// A vector of the engine's, in either dimension.
pub trait EngineVector {
    fn from_core(vector: Vec3) -> Self;
    fn to_core(self) -> Vec3;
}

impl EngineVector for Vector2 {
    fn from_core(vector: Vec3) -> Self {
        Self::new(vector.x, vector.y)
    }

    fn to_core(self) -> Vec3 {
        Vec3::new(self.x, self.y, 0.0)
    }
}

impl EngineVector for Vector3 {
    fn from_core(vector: Vec3) -> Self {
        Self::from_array(vector.to_array())
    }

    fn to_core(self) -> Vec3 {
        Vec3::from(self.to_array())
    }
}

/// The 2D and the 3D classes have the same methods, but no base class that has them.
macro_rules! impl_body {
    ($character:ty, $enums:ident, $server:ty, $parameters:ty, $result:ty) => {
        impl Body for $character {
            fn touches(&self, surface: Surface) -> bool {
                match surface {
                    Surface::Floor => self.0.is_on_floor(),
                    Surface::Wall => self.0.is_on_wall(),
                }
            }

            fn normal(&self, surface: Surface) -> Vec3 {
                match surface {
                    Surface::Floor => self.0.get_floor_normal().to_core(),
                    Surface::Wall => self.0.get_wall_normal().to_core(),
                }
            }

            fn position(&self) -> Vec3 {
                self.0.get_position().to_core()
            }

            fn velocity(&self) -> Vec3 {
                self.0.get_velocity().to_core()
            }

            fn real_velocity(&self) -> Vec3 {
                self.0.get_real_velocity().to_core()
            }

            fn up(&self) -> Option<Vec3> {
                let has_floor = self.0.get_motion_mode() == $enums::MotionMode::GROUNDED;
                has_floor.then(|| self.0.get_up_direction().to_core())
            }

            fn floor_max_angle(&self) -> f32 {
                self.0.get_floor_max_angle()
            }

            fn reach(&self) -> f32 {
                self.0.get_floor_snap_length() + 2.0 * self.0.get_safe_margin()
            }

            fn sweep(&self, offset: Vec3, motion: Vec3) -> Option<Hit> {
                let mut server = <$server>::singleton();
                let rid = self.0.get_rid();
                // A body that is disabled, or outside the tree, is in no space.
                if server.body_get_space(rid).is_invalid() {
                    return None;
                }
                let from = self.0.get_global_transform();
                let mut parameters = <$parameters>::new_gd();
                parameters.set_from(from.translated(EngineVector::from_core(offset)));
                parameters.set_motion(EngineVector::from_core(motion));
                parameters.set_margin(self.0.get_safe_margin());
                // `test_move()` would overlook a body that stands on a separation ray.
                parameters.set_collide_separation_ray_enabled(true);
                let result = <$result>::new_gd();
                let test = server.body_test_motion_ex(rid, &parameters);
                test.result(&result).done().then(|| Hit {
                    travel: result.get_travel().to_core(),
                    normal: result.get_collision_normal().to_core(),
                })
            }
        }
    };
}

impl_body!(
    Character2D,
    character_body_2d,
    PhysicsServer2D,
    PhysicsTestMotionParameters2D,
    PhysicsTestMotionResult2D
);
impl_body!(
    Character3D,
    character_body_3d,
    PhysicsServer3D,
    PhysicsTestMotionParameters3D,
    PhysicsTestMotionResult3D
);
