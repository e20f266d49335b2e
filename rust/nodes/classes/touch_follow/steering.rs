//! From the followed finger to the target's move.

use super::area;
use super::rigid::{self, Drive};
use super::state::State;
use super::target::{Progress, Target, Way, keep};
use crate::input::decode::to_engine;
use crate::node::Handle;
use crate::node::host::{Effect, alive};
use godot::classes::RigidBody2D;
use godot::prelude::*;
use steady_core::touch::Area;

/// A rigid body that gets no nearer to a goal this far off is blocked.
const BLOCKED_GAP: f32 = 2.0;

impl State {
    pub fn target_position(&mut self) -> Vector2 {
        // A relative target that has arrived goes on from wherever it is by now.
        let is_there =
            !self.was_aimed || (self.relative && self.moves_target && !self.is_under_way);
        if let Some(target) = self.find_target().filter(|_| is_there) {
            return target.get_global_position();
        }
        self.forget_lost_target();
        self.carry_goal();
        self.goal
    }

    pub fn set_goal(&mut self, goal: Vector2) {
        let name = "set_target_position()'s position";
        if self.host.warnings.require(goal.is_finite(), name, "finite") {
            self.look_around();
            self.head_for(goal);
            self.move_at_once(false);
        }
    }

    /// Finds the area afresh, and a target that may have moved in the tree. The parent cannot.
    pub fn look_around(&mut self) {
        self.area = self.find_area();
        if self.target.is_some() {
            self.find_moved();
        }
        self.bounds.take_if(|control| !control.is_instance_valid());
        self.limits = self.bounds.as_ref().and_then(|control| {
            let ours = || self.viewport.clone();
            let viewport =
                (self.moved.as_ref()).map_or_else(ours, |target| target.node.get_viewport())?;
            area::bounds(control, self.bounds_margin as f32, &viewport, self.canvas())
        });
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
        self.forget_lost_target();
        let to_world = area::inverse(self.canvas()) * self.to_target_viewport;
        let goal = if self.relative {
            self.carry_goal();
            // A target that has arrived may since have been moved by its owner.
            let starts_afresh = if self.moves_target {
                !self.is_under_way
            } else {
                is_new_touch
            };
            let from = (self.moved.as_ref())
                .filter(|_| starts_afresh)
                .map_or(self.goal, |target| target.node.get_global_position());
            from + to_world.basis_xform(motion * self.sensitivity as f32)
        } else {
            to_world * (self.touch_position + self.offset)
        };
        self.goal = keep(self.limits, goal);
        (self.was_aimed, self.is_under_way) = (true, self.moves_target);
    }

    /// Keeps the goal under a still finger, with the target's parent and in bounds, as those move.
    pub fn aim_again(&mut self) {
        self.look_around();
        if let Some(touch) = self.tracker.touch().filter(|_| !self.relative) {
            self.touch_position = to_engine(self.area.nearest(touch.position));
            self.aim(Vector2::ZERO, false);
        } else if self.is_under_way || !self.moves_target {
            self.carry_goal();
            self.goal = keep(self.limits, self.goal);
        }
        if self.confines() && self.are_bounds_laid_out {
            self.confine();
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
        }
        let body = self
            .moved
            .as_ref()
            .filter(|target| self.is_under_way && target.is_body);
        match body.and_then(|target| rigid::as_loose(target.node.clone())) {
            Some(body) => self.drive(body),
            None => {
                self.brake();
                if self.is_under_way {
                    self.host.then(Effect::Run(approach));
                }
            }
        }
    }

    /// Stops a rigid body that it has set going.
    pub fn brake(&mut self) {
        if let Some(drive) = self.drive.take() {
            drive.stop();
        }
    }

    fn drive(&mut self, body: Gd<RigidBody2D>) {
        let (start, seconds) = (
            body.get_global_position(),
            body.get_physics_process_delta_time(),
        );
        if seconds <= 0.0 {
            return;
        }
        let (way, is_following) = (self.way(), self.is_following());
        let gap = start.distance_to(way.goal);
        let drive = self.drive.get_or_insert_with(|| Drive::new(body));
        let has_settled = drive.has_settled(way.goal, gap);
        // Under a finger it is steered on, or it would fall.
        if has_settled && !is_following {
            self.is_under_way = false;
            return self.brake();
        }
        let at_wall = drive.head_for(way.next(start), seconds as f32);
        let blocked_at = at_wall.or((has_settled && gap > BLOCKED_GAP).then_some(start));
        self.goal = blocked_at.filter(|_| self.relative).unwrap_or(way.goal);
    }

    fn way(&self) -> Way {
        Way {
            goal: self.goal,
            reach: self.reach,
            limits: self.limits,
        }
    }

    fn head_for(&mut self, goal: Vector2) {
        self.carry_goal();
        self.goal = keep(self.limits, goal);
        (self.was_aimed, self.is_under_way) = (true, self.moves_target && self.enabled);
    }

    /// Brings back a target that its owner has moved out of bounds, or that they have left behind.
    fn confine(&mut self) {
        let Some(Target { node, is_body }) = &self.moved else {
            return;
        };
        let position = node.get_global_position();
        match keep(self.limits, position) {
            inside if inside == position => {}
            inside if !is_body => self.host.then(Effect::Place(node.clone(), inside)),
            inside if !self.is_under_way => self.head_for(inside),
            _ => {}
        }
    }

    /// Moves a relative goal as the target's parent has moved. One that is reached at once never waits for that.
    fn carry_goal(&mut self) {
        let is_at_once =
            |target: &Target| self.moves_target && self.speed == 0.0 && !target.is_body;
        let target = (self.moved.as_ref()).filter(|target| self.relative && !is_at_once(target));
        let now = target.and_then(Target::carrier);
        if let (Some(before), Some(now)) = (std::mem::replace(&mut self.carrier, now), now)
            && before != now
        {
            self.goal = now * (area::inverse(before) * self.goal);
        }
    }

    /// A target other than the parent may have been freed or taken out of the tree.
    fn forget_lost_target(&mut self) {
        if self.target.is_some() {
            self.moved.take_if(|target| {
                !target.node.is_instance_valid() || !target.node.is_inside_tree()
            });
        }
    }

    /// From the target's world to its viewport.
    fn canvas(&self) -> Transform2D {
        match (&self.moved, &self.viewport) {
            (Some(target), _) => target.node.get_canvas_transform(),
            (None, Some(viewport)) => viewport.get_canvas_transform(),
            (None, None) => Transform2D::IDENTITY,
        }
    }
}

fn approach(this: &Handle) {
    let way = this.act(|state: &mut State| {
        let target = state
            .moved
            .as_ref()
            .filter(|target| state.is_under_way && target.node.is_instance_valid());
        Some((target?.clone(), state.way()))
    });
    let progress = way.map(|(target, way)| target.approach(way));
    this.act(|state: &mut State| {
        state.is_under_way &= match progress {
            Some(Progress::UnderWay) => true,
            // Motion that a wall took is gone, or the finger would have to retrace it.
            Some(Progress::Deflected) => !state.relative,
            _ => false,
        };
    });
}
