//! The node's steps, settings and life in the tree.

use super::following::Ending;
use super::{TouchFollow, area};
use crate::game::{alive, in_editor};
use crate::input::decode::to_core;
use crate::input::{actions, hub};
use crate::node::{Act, Behavior, Host, Needs, Notice, clock};
use godot::prelude::*;
use steady_core::Vec2;
use steady_core::shared::lock;
use steady_core::timeline::{Lane, Outcome};
use steady_core::touch::{DistanceTracker, Finger, FingerTracker, Rules, Touch};

impl TouchFollow {
    pub fn has_touch(&self) -> bool {
        self.tracker.touch().is_some()
    }

    /// The touch that the getters describe.
    pub fn shown_touch(&self) -> Option<Touch> {
        lock(&self.ended).or(self.tracker.touch())
    }

    pub fn rules(&self) -> Rules {
        let window = self.host.node.get_window();
        Rules {
            area: self.area,
            buffer_time: self.buffer_time,
            window_size: window
                .map_or(Vec2::ZERO, |window| to_core(window.get_size().to_vector2())),
            accepted_distance: self.accepted_distance as f32,
            is_taken: false,
        }
    }

    /// Whether it keeps its target inside `bounds`, finger or no finger.
    pub fn confines(&self) -> bool {
        self.bounds.is_some() && self.enabled && self.steering.moves_target
    }

    pub fn is_busy(&self) -> bool {
        self.has_touch()
            || self.steering.is_under_way()
            || self.arrivals.is_waiting()
            || self.confines()
    }

    pub fn step(&mut self, delta: f64) {
        self.judge_waiting();
        if !std::mem::take(&mut self.is_just_placed) || self.steering.is_under_way() {
            self.travel(delta);
        }
        self.are_bounds_laid_out = true;
        let unscaled = clock::time_step(&self.host.node, delta).unscaled.seconds();
        self.tracker.advance(unscaled, self.buffer_time);
        if !self.is_announced() {
            self.announce(Ending::Other);
        }
    }
}

#[godot_dyn]
impl Behavior for TouchFollow {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn needs(&self) -> Needs {
        Needs {
            physics: self.is_busy(),
            frame_ends: self.is_busy(),
            lifts: self.has_touch() || self.arrivals.is_waiting(),
            ..Needs::default()
        }
    }

    fn configure(&mut self) {
        let is_other_kind =
            std::mem::replace(&mut self.tracker_kind, self.tracking) != self.tracking;
        if is_other_kind {
            self.tracker = match self.tracking {
                Self::TRACK_FINGER => Box::new(FingerTracker::default()),
                _ => Box::new(DistanceTracker::default()),
            };
        }
        if is_other_kind
            || !self.enabled
            || (!self.follow_mouse && self.finger == Some(Finger::Mouse))
        {
            self.interrupt(Ending::Other);
        }
        if !(self.enabled && self.steering.moves_target && self.steering.is_under_way()) {
            self.stop();
        }
        self.join_or_leave_rivals();
        self.probe.provide(&self.host);
        self.scene.viewport = self
            .host
            .node
            .get_viewport()
            .filter(|_| self.host.is_running());
        self.scene.set_target(self.find_target());
        self.is_just_placed = false;
        self.announce(Ending::Other);
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::FrameEnd(..) => {
                self.judge_waiting();
                self.aim_again();
                self.is_just_placed = false;
            }
            Notice::Lifted(lift) => self.lose(lift),
            Notice::ChildrenChanged if self.host.scripted().input => {
                // Later, because a child that is being freed is still alive now.
                let this = self.to_gd();
                self.host
                    .then(move || this.act(|follow| follow.probe.provide(&follow.host)));
            }
            Notice::Left => {
                self.scene.target = None;
                self.drive = None;
                self.are_bounds_laid_out = false;
                self.steering.lose_target();
                self.interrupt(Ending::Other);
            }
            Notice::Paused if !hub::with(|hub| hub.is_viewers_pause()) => {
                self.drive = None;
                self.interrupt(Ending::Cancel);
            }
            Notice::FocusLost => self.interrupt(Ending::Cancel),
            _ => {}
        }
    }

    fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        if self.steering.moves_target && self.target.is_none() && self.find_target().is_none() {
            let problem = "There is nothing to move. Make this a child of a Node2D, set target, \
                or turn moves_target off.";
            problems.push(problem.to_owned());
        }
        for (name, control) in [("play_area", &self.play_area), ("bounds", &self.bounds)] {
            if in_editor() && alive(control).is_some_and(area::takes_touches) {
                problems.push(format!(
                    "{name} takes every touch for itself. Set its Mouse > Filter to Ignore."
                ));
            }
        }
        if let (Some(bounds), Some(target)) = (alive(&self.bounds), self.find_target())
            && target.is_ancestor_of(bounds)
            && bounds.get_canvas_layer_node() == target.get_canvas_layer_node()
            && !bounds.is_set_as_top_level()
        {
            let problem = "bounds moves with the target, and so cannot hold it. Move it out of the \
                target, or into a CanvasLayer.";
            problems.push(problem.to_owned());
        }
        if !self.action_name.is_empty() {
            problems.extend(actions::missing("action_name", &self.action_name));
        }
        problems
    }

    fn unused(&self) -> Vec<&'static str> {
        let is_unused = [
            ("speed", !self.steering.moves_target),
            ("sensitivity", !self.steering.relative),
            ("offset", self.steering.relative),
            ("bounds_margin", self.bounds.is_none()),
            ("accepted_distance", self.tracking != Self::TRACK_DISTANCE),
        ];
        is_unused
            .into_iter()
            .filter_map(|(name, is_unused)| is_unused.then_some(name))
            .collect()
    }

    fn draw_lane(&mut self, lane: &mut Lane) -> bool {
        lane.follow(self.has_touch(), Outcome::Followed, Outcome::Followed);
        true
    }
}
