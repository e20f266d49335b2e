//! Brings the scene to the core's steering, and its moves to the target.

use super::TouchFollow;
use super::area;
use super::rigid::{self, Drive};
use super::target::{self, Scene};
use crate::game::alive;
use crate::input::decode::{to_core, to_engine};
use crate::node::Act;
use godot::prelude::*;
use steady_core::Vec2;
use steady_core::touch::{Area, World};

impl TouchFollow {
    pub fn target_position(&self) -> Vector2 {
        if self
            .scene
            .target
            .as_ref()
            .is_some_and(|node| !self.is_lost(node))
        {
            return to_engine(self.steering.goal(&self.scene));
        }
        let mut outside_tree = Scene::default();
        outside_tree.target = self.find_target();
        to_engine(self.steering.goal(&outside_tree))
    }

    pub fn set_goal(&mut self, goal: Vector2) {
        let name = "set_target_position()'s position";
        if self.host.warnings.require(goal.is_finite(), name, "finite") {
            self.look_around();
            self.steering.set_goal(to_core(goal), &self.scene);
            if self.enabled {
                self.move_at_once();
            } else {
                self.steering.stop();
            }
        }
    }

    /// Reads the area and the bounds from the scene again. So too `target`, which may have left the tree.
    pub fn look_around(&mut self) {
        self.area = self.find_area();
        if self.target.is_some() {
            self.scene.set_target(self.find_target());
        }
        self.bounds.take_if(|control| !control.is_instance_valid());
        let bounds = |control| self.scene.bounds(control, self.bounds_margin as f32);
        self.steering.bounds = self.bounds.as_ref().and_then(bounds);
    }

    pub fn find_area(&self) -> Area {
        let (margin, control) = (self.edge_margin as f32, alive(&self.play_area));
        let area = |viewport| area::of(viewport, margin, self.use_safe_area, control);
        self.scene.viewport.as_ref().map_or(Area::EVERYWHERE, area)
    }

    pub fn find_target(&self) -> Option<Gd<Node2D>> {
        match self.target {
            Some(_) => alive(&self.target).cloned(),
            None => self.host.node.get_parent()?.try_cast().ok(),
        }
    }

    /// Steers by the touch, which has just moved by `motion`.
    pub fn aim(&mut self, motion: Vec2, is_new_touch: bool) {
        self.forget_lost_target();
        self.steering
            .aim(self.touch_position, motion, is_new_touch, &self.scene);
        self.is_just_placed =
            self.arrivals.is_players_event() && self.steering.is_at_once(&self.scene);
        self.move_at_once();
    }

    /// Updates the goal without a new event: the camera, the area, the parent or the bounds may have moved.
    /// If the target has left its bounds, this returns where it is put once the borrow ends.
    pub fn aim_again(&mut self) -> Option<Vec2> {
        self.look_around();
        let finger = self
            .tracker
            .touch()
            .map(|touch| self.area.nearest(touch.position));
        self.touch_position = finger.unwrap_or(self.touch_position);
        self.steering.aim_again(finger, &self.scene);
        let inside = if self.confines() && self.are_bounds_laid_out {
            self.steering.confine(&self.scene)
        } else {
            None
        };
        self.place(inside);
        let goal = self.steering.arrive_at_once(&self.scene);
        self.place(goal.filter(|_| self.scene.position() != goal));
        inside
    }

    /// Moves the target through a physics step of `delta` seconds.
    pub fn travel(&mut self, delta: f64) {
        let confined = self.aim_again();
        let target = self.scene.target.as_ref();
        let Some(target) = target.filter(|_| self.steering.is_under_way()) else {
            return self.stop();
        };
        let is_body = self.scene.is_body() == Some(true);
        if is_body && !target::is_in_physics(target) {
            // The body cannot be tested for collisions, so it waits, and keeps its goal.
            self.drive = None;
            return;
        }
        let Some(body) = is_body.then(|| rigid::as_loose(target.clone())).flatten() else {
            self.drive = None;
            let start = confined.unwrap_or_else(|| to_core(target.get_global_position()));
            return self.approach(target.clone(), start, delta);
        };
        let start = body.get_global_position();
        let seconds = body.get_physics_process_delta_time();
        if seconds > 0.0 {
            let is_following = self.has_touch();
            let drive = self.drive.get_or_insert_with(|| Drive::new(body));
            let head_for = |next| drive.head_for(to_engine(next), seconds as f32).map(to_core);
            self.steering
                .drive(to_core(start), delta, is_following, head_for);
            self.drive.take_if(|_| !self.steering.is_under_way());
        }
    }

    pub fn stop(&mut self) {
        self.steering.stop();
        self.drive = None;
    }

    /// Moves a target that is no rigid body one step from `start` towards its goal.
    fn approach(&mut self, target: Gd<Node2D>, start: Vec2, delta: f64) {
        let next = self.steering.step_from(start, delta);
        if next == start {
            return;
        }
        let this = self.to_gd();
        // The move may run the target's script.
        self.host.then(move || {
            if target.is_instance_valid()
                && let Some(collision) = target::slide(target, start, next)
            {
                this.act(|follow| {
                    if follow.enabled {
                        follow.steering.collide(collision);
                    }
                });
            }
        });
    }

    /// A target other than the parent may have been freed or taken out of the tree.
    fn is_lost(&self, target: &Gd<Node2D>) -> bool {
        self.target.is_some() && !(target.is_instance_valid() && target.is_inside_tree())
    }

    fn forget_lost_target(&mut self) {
        if self
            .scene
            .target
            .as_ref()
            .is_some_and(|node| self.is_lost(node))
        {
            self.scene.target = None;
        }
    }

    /// Puts a target with no `speed` at its goal.
    fn move_at_once(&mut self) {
        let goal = self.steering.arrive_at_once(&self.scene);
        self.place(goal);
    }

    fn place(&mut self, position: Option<Vec2>) {
        if let (Some(node), Some(position)) = (&self.scene.target, position) {
            // A target's script may be notified of the move.
            let mut node = node.clone();
            self.host.then(move || {
                if node.is_instance_valid() {
                    node.set_global_position(to_engine(position));
                }
            });
        }
    }
}
