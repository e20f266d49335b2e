//! Moving the target.

use crate::input::decode::{to_core, to_engine};
use godot::classes::{CanvasItem, CharacterBody2D, PhysicsBody2D};
use godot::prelude::*;
use steady_core::touch::Bounds;

/// As many as `move_and_slide()` makes by default.
pub const MOST_SLIDES: usize = 4;

#[derive(Clone)]
pub struct Target {
    pub node: Gd<Node2D>,
    /// A physics body may only move in a physics step.
    pub is_body: bool,
}

/// One step toward a goal.
#[derive(Clone, Copy)]
pub struct Way {
    pub goal: Vector2,
    pub reach: f32,
    pub limits: Option<Bounds>,
}

impl Way {
    /// Where the step ends, if nothing is in the way.
    pub fn next(self, start: Vector2) -> Vector2 {
        match start.distance_to(self.goal) <= self.reach {
            true => self.goal,
            false => keep(self.limits, start.move_toward(self.goal, self.reach)),
        }
    }
}

pub fn keep(limits: Option<Bounds>, point: Vector2) -> Vector2 {
    limits.map_or(point, |limits| to_engine(limits.keep(to_core(point))))
}

/// How a step's move ended.
#[derive(PartialEq)]
pub enum Progress {
    Arrived,
    UnderWay,
    /// It slid along something.
    Deflected,
    Stuck,
}

impl Target {
    pub fn new(node: Gd<Node2D>) -> Self {
        let is_body = node.clone().try_cast::<PhysicsBody2D>().is_ok();
        Self { node, is_body }
    }

    /// The global transform of the parent that it moves with.
    pub fn carrier(&self) -> Option<Transform2D> {
        let parent = self.node.get_parent()?.try_cast::<CanvasItem>().ok()?;
        (!self.node.is_set_as_top_level()).then(|| parent.get_global_transform())
    }

    /// Takes the step. This may run the target's script.
    pub fn approach(mut self, way: Way) -> Progress {
        let start = self.node.get_global_position();
        let next = way.next(start);
        let free = if next == way.goal {
            Progress::Arrived
        } else {
            Progress::UnderWay
        };
        if next == start {
            return free;
        }
        let Ok(mut body) = self.node.clone().try_cast::<CharacterBody2D>() else {
            self.node.set_global_position(next);
            return free;
        };
        // `move_and_slide()` would take over the owner's `velocity`.
        let mut motion = next - start;
        for slide in 0..MOST_SLIDES {
            match body.move_and_collide(motion) {
                Some(hit) => {
                    motion = hit
                        .get_remainder()
                        .slide(hit.get_normal().normalized_or_zero())
                }
                None if slide == 0 => return free,
                None => break,
            }
        }
        match body.get_global_position().distance_to(start) > body.get_safe_margin() {
            true => Progress::Deflected,
            false => Progress::Stuck,
        }
    }
}
