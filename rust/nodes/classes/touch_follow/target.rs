//! Moving the target.

use godot::classes::{CharacterBody2D, PhysicsBody2D};
use godot::prelude::*;

/// As many as `move_and_slide()` makes by default.
const MOST_SLIDES: usize = 4;

#[derive(Clone)]
pub struct Target {
    pub node: Gd<Node2D>,
    /// A physics body may only move in a physics step.
    pub is_body: bool,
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

    /// Moves at most `reach` toward `goal`. This may run the target's script.
    pub fn approach(mut self, goal: Vector2, reach: f32) -> Progress {
        let start = self.node.get_global_position();
        let arrives = start.distance_to(goal) <= reach;
        let next = if arrives {
            goal
        } else {
            start.move_toward(goal, reach)
        };
        let free = if arrives {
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
