//! From the followed finger to the target's move.

use super::area;
use super::state::State;
use super::target::{Progress, Target};
use crate::input::decode::to_engine;
use crate::node::Handle;
use crate::node::host::{Effect, alive};
use godot::prelude::*;
use steady_core::touch::Area;

impl State {
    pub fn target_position(&mut self) -> Vector2 {
        let untouched = self.find_target().filter(|_| !self.was_aimed);
        untouched.map_or(self.goal, |target| target.get_global_position())
    }

    /// Finds the area afresh, and a target that may have moved in the tree. The parent cannot.
    pub fn look_around(&mut self) {
        self.area = self.find_area();
        if self.target.is_some() {
            self.find_moved();
        }
    }

    pub fn find_moved(&mut self) {
        self.moved = self
            .find_target()
            .filter(|node| node.is_inside_tree())
            .map(Target::new);
        self.to_target_viewport = match self
            .moved
            .as_ref()
            .and_then(|target| target.node.get_viewport())
        {
            Some(theirs) => area::between(self.viewport.as_ref(), &theirs),
            None => Transform2D::IDENTITY,
        };
    }

    pub fn find_area(&self) -> Area {
        self.viewport.as_ref().map_or(Area::EVERYWHERE, |viewport| {
            area::of(
                viewport,
                self.edge_margin as f32,
                self.use_safe_area,
                alive(&self.play_area),
            )
        })
    }

    pub fn find_target(&self) -> Option<Gd<Node2D>> {
        match self.target {
            Some(_) => alive(&self.target).cloned(),
            None => self.host.node.get_parent()?.try_cast().ok(),
        }
    }

    /// Sets the goal from the touch, which has just moved by `motion`.
    pub fn aim(&mut self, motion: Vector2, is_new_touch: bool) {
        if self.target.is_some() {
            self.moved.take_if(|target| {
                !target.node.is_instance_valid() || !target.node.is_inside_tree()
            });
        }
        let target = self.moved.as_ref().map(|target| &target.node);
        let canvas = match (target, &self.viewport) {
            (Some(target), _) => target.get_canvas_transform(),
            (None, Some(viewport)) => viewport.get_canvas_transform(),
            (None, None) => Transform2D::IDENTITY,
        };
        let to_world = area::inverse(canvas) * self.to_target_viewport;
        if self.relative {
            // A target that has arrived may since have been moved by its owner.
            let starts_afresh = if self.moves_target {
                !self.is_under_way
            } else {
                is_new_touch
            };
            let from = target
                .filter(|_| starts_afresh)
                .map_or(self.goal, |target| target.get_global_position());
            self.goal = from + to_world.basis_xform(motion);
        } else {
            self.goal = to_world * (self.touch_position + self.offset);
        }
        (self.was_aimed, self.is_under_way) = (true, self.moves_target);
    }

    /// Keeps the goal under a still finger when the camera or the area has moved.
    pub fn aim_again(&mut self) {
        self.look_around();
        if let Some(touch) = self.tracker.touch().filter(|_| !self.relative) {
            self.touch_position = to_engine(self.area.nearest(touch.position));
            self.aim(Vector2::ZERO, false);
        }
    }

    /// Moves a target that has just been aimed, if it need not wait for a physics step. Asking is cheaper
    /// than moving, if it `may_be_there`.
    pub fn move_at_once(&mut self, may_be_there: bool) {
        let moves = self.is_under_way && self.speed == 0.0;
        if let Some(Target { node, .. }) = self
            .moved
            .as_ref()
            .filter(|target| moves && !target.is_body)
        {
            self.is_under_way = false;
            if !may_be_there || node.get_global_position() != self.goal {
                self.host.then(Effect::Place(node.clone(), self.goal));
            }
        }
    }

    /// Moves the target, which has just been looked for, through a physics step of `delta` seconds.
    pub fn travel(&mut self, delta: f64) {
        self.move_at_once(true);
        self.is_under_way &= self.moved.is_some();
        if self.is_under_way {
            self.reach = if self.speed == 0.0 {
                f32::INFINITY
            } else {
                (self.speed * delta) as f32
            };
            self.host.then(Effect::Run(approach));
        }
    }
}

fn approach(this: &Handle) {
    let way = this.act(|state: &mut State| {
        let target = state
            .moved
            .as_ref()
            .filter(|target| state.is_under_way && target.node.is_instance_valid());
        Some((target?.clone(), state.goal, state.reach))
    });
    let progress = way.map(|(target, goal, reach)| target.approach(goal, reach));
    this.act(|state: &mut State| {
        state.is_under_way &= match progress {
            Some(Progress::UnderWay) => true,
            // Motion that a wall took is gone, or the finger would have to retrace it.
            Some(Progress::Deflected) => !state.relative,
            _ => false,
        };
    });
}
