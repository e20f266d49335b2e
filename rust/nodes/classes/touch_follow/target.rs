//! The target and its surroundings.

use super::area;
use crate::input::decode::{to_core, to_engine};
use godot::classes::{
    CanvasItem, CharacterBody2D, Control, PhysicsBody2D, PhysicsServer2D, Viewport,
};
use godot::prelude::*;
use steady_core::touch::{Bounds, Collision, World};
use steady_core::{Affine2, Vec2};

/// As many as `move_and_slide()` makes by default.
pub const MOST_SLIDES: usize = 4;

#[derive(Default)]
pub struct Scene {
    /// The viewport that the TouchFollow is in.
    pub viewport: Option<Gd<Viewport>>,
    pub target: Option<Gd<Node2D>>,
    is_body: bool,
    to_target_viewport: Transform2D,
}

impl Scene {
    pub fn set_target(&mut self, target: Option<Gd<Node2D>>) {
        self.target = target.filter(|node| node.is_inside_tree());
        let target = self.target.as_ref();
        self.is_body = target.is_some_and(|node| node.clone().try_cast::<PhysicsBody2D>().is_ok());
        let theirs = target.and_then(|node| node.get_viewport());
        self.to_target_viewport = theirs.map_or(Transform2D::IDENTITY, |theirs| {
            area::between(self.viewport.as_ref(), &theirs)
        });
    }

    /// `control` less `margin`, in the target's world.
    pub fn bounds(&self, control: &Gd<Control>, margin: f32) -> Option<Bounds> {
        let to_screen = area::between(Some(&control.get_viewport()?), self.viewport.as_ref()?)
            * control.get_global_transform_with_canvas();
        Bounds::new(
            self.screen_to_world() * to_affine(to_screen),
            to_core(control.get_size()),
            margin / to_core(control.get_global_transform().scale().abs()),
        )
    }
}

impl World for Scene {
    fn position(&self) -> Option<Vec2> {
        Some(to_core(self.target.as_ref()?.get_global_position()))
    }

    fn is_body(&self) -> Option<bool> {
        self.target.as_ref().map(|_| self.is_body)
    }

    fn carrier(&self) -> Option<Affine2> {
        let target = self.target.as_ref()?;
        let parent = target.get_parent()?.try_cast::<CanvasItem>().ok()?;
        (!target.is_set_as_top_level()).then(|| to_affine(parent.get_global_transform()))
    }

    fn screen_to_world(&self) -> Affine2 {
        let canvas = match (&self.target, &self.viewport) {
            (Some(target), _) => target.get_canvas_transform(),
            (None, Some(viewport)) => viewport.get_canvas_transform(),
            (None, None) => Transform2D::IDENTITY,
        };
        to_affine(area::inverse(canvas) * self.to_target_viewport)
    }
}

/// Whether `body` is in a physics space. The engine takes a body out while its processing is disabled.
pub fn is_in_physics(body: &Gd<Node2D>) -> bool {
    let space =
        |body: Gd<PhysicsBody2D>| PhysicsServer2D::singleton().body_get_space(body.get_rid());
    body.clone()
        .try_cast()
        .is_ok_and(|body| space(body).is_valid())
}

/// Moves `node` from `start` to `next`, and returns the collision if there was one. This may run its script.
pub fn slide(node: Gd<Node2D>, start: Vec2, next: Vec2) -> Option<Collision> {
    let mut body = match node.try_cast::<CharacterBody2D>() {
        Ok(body) => body,
        Err(mut node) => {
            node.set_global_position(to_engine(next));
            return None;
        }
    };
    // `move_and_slide()` would take over the owner's `velocity`.
    let mut hit = body.move_and_collide(to_engine(next - start))?;
    for _ in 1..MOST_SLIDES {
        let normal = hit.get_normal().normalized_or_zero();
        match body.move_and_collide(hit.get_remainder().slide(normal)) {
            Some(next_hit) => hit = next_hit,
            None => break,
        }
    }
    let has_moved = to_core(body.get_global_position()).distance(start) > body.get_safe_margin();
    Some(if has_moved {
        Collision::Deflected
    } else {
        Collision::Stuck
    })
}

fn to_affine(Transform2D { a, b, origin }: Transform2D) -> Affine2 {
    Affine2::from_cols(to_core(a), to_core(b), to_core(origin))
}
