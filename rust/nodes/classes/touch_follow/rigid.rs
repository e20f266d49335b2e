//! Steering a RigidBody2D by its velocity.

use super::target::MOST_SLIDES;
use godot::classes::{
    PhysicsServer2D, PhysicsTestMotionParameters2D, PhysicsTestMotionResult2D, RigidBody2D,
};
use godot::prelude::*;

/// How far a body is sent into what it hits. The engine sees a contact only in an overlap.
const OVERLAP: f32 = 0.5;

/// The body whose velocity the node has set. It is stopped when this is dropped.
pub struct Drive {
    body: Gd<RigidBody2D>,
    query: Gd<PhysicsTestMotionParameters2D>,
    hit: Gd<PhysicsTestMotionResult2D>,
}

impl Drive {
    pub fn new(body: Gd<RigidBody2D>) -> Self {
        Self {
            body,
            query: PhysicsTestMotionParameters2D::new_gd(),
            hit: PhysicsTestMotionResult2D::new_gd(),
        }
    }

    /// Gives it the velocity that takes it as near to `next` as it can get in a step of `seconds`.
    /// If a wall is in the way, it returns where that is.
    ///
    /// The engine moves a body a whole step before it looks for contacts, so the way is cast first.
    pub fn head_for(&mut self, next: Vector2, seconds: f32) -> Option<Vector2> {
        let mut place = self.body.get_global_transform();
        let start = place.origin;
        let (mut motion, mut overlap, mut is_walled) = (next - start, Vector2::ZERO, false);
        let mut pushed = Array::new();
        for _ in 0..MOST_SLIDES {
            self.query.set_exclude_bodies(&pushed);
            if !self.cast(place, motion) {
                place.origin += motion;
                break;
            }
            let normal = self.hit.get_collision_normal().normalized_or_zero();
            let travel = self.hit.get_travel();
            let is_loose = self.hit.get_collider().and_then(as_loose).is_some();
            // The cast backs out of a body that it overlaps. The engine knows that contact, and pushes.
            if is_loose && travel.dot(normal) > 2.0 * self.query.get_margin() {
                pushed.push(self.hit.get_collider_rid());
                continue;
            }
            place.origin += travel;
            overlap = -normal * OVERLAP;
            if is_loose {
                break;
            }
            is_walled = true;
            motion = self.hit.get_remainder().slide(normal);
        }
        self.body
            .set_linear_velocity((place.origin + overlap - start) / seconds);
        is_walled.then_some(place.origin)
    }

    fn cast(&mut self, from: Transform2D, motion: Vector2) -> bool {
        self.query.set_from(from);
        self.query.set_motion(motion);
        PhysicsServer2D::singleton()
            .body_test_motion_ex(self.body.get_rid(), &self.query)
            .result(&self.hit)
            .done()
    }
}

impl Drop for Drive {
    fn drop(&mut self) {
        if self.body.is_instance_valid() {
            self.body.set_linear_velocity(Vector2::ZERO);
        }
    }
}

/// `object` as a body that physics moves.
pub fn as_loose(object: Gd<impl Inherits<Object>>) -> Option<Gd<RigidBody2D>> {
    let body = object.upcast::<Object>().try_cast::<RigidBody2D>().ok();
    body.filter(|body| !body.is_freeze_enabled())
}
