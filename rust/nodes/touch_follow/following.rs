//! From a pointer event to the target's move and the signals.

use super::target::{Progress, Target};
use super::{TouchFollow, area, auto_fire, buttons};
use crate::support::host::{Hosted, alive, emit};
use crate::support::pointer::to_engine;
use crate::support::route::Route;
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::touch::{Area, Phase, Pointer, Rules, Verdict};

impl TouchFollow {
    pub(super) fn hear(&mut self, event: Gd<InputEvent>, route: Route) {
        let id = event.instance_id_unchecked();
        if route != Route::Input
            && let Some(pointer) = self.arrivals.take_passed(id)
        {
            return self.judge_unhandled(id, pointer);
        }
        if !self.enabled || !self.heard.is_new_pointer(id, route) {
            return;
        }
        let Some(pointer) = self.reader.read(event, self.follow_mouse) else {
            return;
        };
        self.judge_swallowed();
        if !self.tracker.waits_for_ui(pointer) {
            self.judge(pointer, false);
        } else if route == Route::Input {
            self.arrivals.wait(id, pointer);
            self.refresh();
        } else {
            self.judge_unhandled(id, pointer);
        }
    }

    pub(super) fn judge_swallowed(&mut self) {
        if let Some(pointer) = self.arrivals.take_swallowed() {
            self.judge(pointer, true);
        }
    }

    fn judge_unhandled(&mut self, event: InstanceId, pointer: Pointer) {
        let position = to_engine(pointer.position);
        let viewport = self.viewport.as_ref();
        self.judge(
            pointer,
            viewport.is_some_and(|viewport| buttons::is_on_button(event, position, viewport)),
        );
    }

    fn judge(&mut self, pointer: Pointer, on_ui: bool) {
        // While a finger is followed, the end of each frame does this.
        if pointer.phase != Phase::Move || self.announced.is_none() {
            self.look_around();
        }
        let rules = Rules {
            area: self.area,
            patience: self.buffer_time,
            accepted_distance: self.accepted_distance as f32,
        };
        let verdict = self.tracker.handle(pointer, on_ui, &rules);
        let is_same_touch = self.tracker.touch().map(|touch| touch.serial) == self.announced;
        if let (Verdict::Followed(motion), Some(touch)) = (verdict, self.tracker.touch()) {
            self.touch_position = to_engine(touch.position);
            self.aim(to_engine(motion), !is_same_touch);
            self.move_at_once();
        }
        if !is_same_touch {
            self.announce();
        }
        self.refresh();
        let position = self.touch_position;
        match verdict {
            Verdict::Followed(_) if is_same_touch => emit!(self, touch_moved, position),
            Verdict::Ignored(reason) => emit!(
                self,
                touch_ignored,
                to_engine(pointer.position),
                reason as i32
            ),
            _ => {}
        }
    }

    /// Brings auto-fire and the signals in line with the tracker, which their handlers may change.
    pub(super) fn announce(&mut self) {
        loop {
            let touch = self.tracker.touch();
            let held = touch
                .and(Some(&self.action_name))
                .filter(|action| !action.is_empty());
            if let Some(event) = self.auto_fire.next_event(held) {
                let _reentrant = self.base_mut();
                auto_fire::send(&event);
            } else if touch.map(|touch| touch.serial) == self.announced {
                return self.refresh();
            } else if self.announced.take().is_some() {
                emit!(self, touch_ended);
            } else if let Some(touch) = touch {
                self.announced = Some(touch.serial);
                emit!(self, touch_started, to_engine(touch.position));
            }
        }
    }

    /// Ends the touch because events will be missed.
    pub(super) fn interrupt(&mut self) {
        self.arrivals.take_swallowed();
        self.tracker.interrupt();
        self.announce();
    }

    /// Finds the target and the area afresh.
    pub(super) fn look_around(&mut self) {
        self.area = self.find_area();
        self.moved = self
            .find_target()
            .filter(|node| node.is_inside_tree())
            .map(Target::new);
        let their_viewport = self
            .moved
            .as_ref()
            .and_then(|target| target.node.get_viewport());
        self.to_target_viewport = match &their_viewport {
            Some(theirs) => area::between(self.viewport.as_ref(), theirs),
            None => Transform2D::IDENTITY,
        };
    }

    pub(super) fn find_area(&self) -> Area {
        let Some(viewport) = &self.viewport else {
            return Area::EVERYWHERE;
        };
        area::of(
            viewport,
            self.edge_margin as f32,
            self.use_safe_area,
            alive(&self.play_area),
        )
    }

    pub(super) fn find_target(&self) -> Option<Gd<Node2D>> {
        match self.target {
            Some(_) => alive(&self.target).cloned(),
            None => self.host.node.get_parent()?.try_cast().ok(),
        }
    }

    /// Sets the goal from the touch, which has just moved by `motion`.
    pub(super) fn aim(&mut self, motion: Vector2, is_new_touch: bool) {
        self.moved
            .take_if(|target| !target.node.is_instance_valid() || !target.node.is_inside_tree());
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

    /// Moves a target that has just been aimed, if it need not wait for a physics step.
    pub(super) fn move_at_once(&mut self) {
        let moves = self.is_under_way && self.speed == 0.0;
        let Some(target) = self
            .moved
            .as_ref()
            .filter(|target| moves && !target.is_body)
        else {
            return;
        };
        let (mut node, goal) = (target.node.clone(), self.goal);
        self.is_under_way = false;
        let _reentrant = self.base_mut();
        node.set_global_position(goal);
    }

    /// Moves the target, which has just been looked for, through a physics step of `delta` seconds.
    pub(super) fn travel(&mut self, delta: f64) {
        let Some(target) = self.moved.clone().filter(|_| self.is_under_way) else {
            self.is_under_way = false;
            return;
        };
        let reach = if self.speed == 0.0 {
            f32::INFINITY
        } else {
            (self.speed * delta) as f32
        };
        let goal = self.goal;
        let progress = {
            let _reentrant = self.base_mut();
            target.approach(goal, reach)
        };
        self.is_under_way &= match progress {
            Progress::UnderWay => true,
            // Motion that a wall took is gone, or the finger would have to retrace it.
            Progress::Deflected => !self.relative,
            Progress::Arrived | Progress::Stuck => false,
        };
    }

    /// Keeps the goal under a still finger when the camera or the area has moved.
    pub(super) fn aim_again(&mut self) {
        self.look_around();
        if let Some(touch) = self.tracker.touch().filter(|_| !self.relative) {
            self.touch_position = to_engine(self.area.nearest(touch.position));
            self.aim(Vector2::ZERO, false);
        }
    }
}
