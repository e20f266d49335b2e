use super::area;
use super::auto_fire::AutoFire;
use super::rigid::Drive;
use super::target::Scene;
use super::ui_probe;
use crate::input::decode::to_core;
use crate::input::{Route, actions, hub};
use crate::node::editor::in_editor;
use crate::node::host::{EARLY, alive};
use crate::node::{Behavior, Callbacks, Host, Notice, clock};
use godot::classes::{Control, InputEvent};
use godot::prelude::*;
use steady_core::Vec2;
use steady_core::shared::Shared;
use steady_core::timeline::{Lane, Outcome};
use steady_core::touch::{
    Area, Arrivals, DistanceTracker, Finger, FingerTracker, Rules, Steering, TouchTracker,
};

pub const BY_FINGER: i32 = 0;
pub const BY_DISTANCE: i32 = 1;

pub struct State {
    pub target: Option<Gd<Node2D>>,
    pub steering: Steering,
    pub action_name: StringName,
    pub follow_mouse: bool,
    pub enabled: bool,
    pub bounds: Option<Gd<Control>>,
    pub bounds_margin: f64,
    pub edge_margin: f64,
    pub use_safe_area: bool,
    pub play_area: Option<Gd<Control>>,
    pub tracking: i32,
    pub exclusive: bool,
    pub accepted_distance: f64,
    pub buffer_time: f64,

    pub arrivals: Arrivals,
    /// The event that is in `_input` now, if a probe watches.
    pub early: Option<Shared<Option<InstanceId>>>,
    pub tracker: Box<dyn TouchTracker>,
    /// The `tracking` that `tracker` was made for.
    tracker_kind: i32,
    /// The touch that `touch_started` was last emitted for, until `touch_ended` is.
    pub announced: Option<u64>,
    pub auto_fire: AutoFire,
    pub touch_position: Vec2,
    /// Whose event was last followed.
    pub finger: Option<Finger>,

    pub scene: Scene,
    pub area: Area,
    /// Whether a step has passed since `bounds` came, and with it a container's layout.
    pub are_bounds_laid_out: bool,
    /// Whether an event has put the target in its place since the last step or frame.
    pub is_just_placed: bool,
    pub drive: Option<Drive>,
    pub step_length: f64,
    pub host: Host,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            target: None,
            steering: Steering::new(),
            action_name: StringName::default(),
            follow_mouse: true,
            enabled: true,
            bounds: None,
            bounds_margin: 0.0,
            edge_margin: 32.0,
            use_safe_area: true,
            play_area: None,
            tracking: BY_FINGER,
            exclusive: false,
            accepted_distance: 150.0,
            buffer_time: 0.3,
            arrivals: Arrivals::default(),
            early: None,
            tracker: Box::new(FingerTracker::default()),
            tracker_kind: BY_FINGER,
            announced: None,
            auto_fire: AutoFire::default(),
            touch_position: Vec2::ZERO,
            finger: None,
            scene: Scene::default(),
            area: Area::EVERYWHERE,
            are_bounds_laid_out: false,
            is_just_placed: false,
            drive: None,
            step_length: 0.0,
            host: Host::new(base, EARLY),
        }
    }

    pub fn is_following(&self) -> bool {
        self.tracker.touch().is_some()
    }

    pub fn rules(&self) -> Rules {
        Rules {
            area: self.area,
            patience: self.buffer_time,
            accepted_distance: self.accepted_distance as f32,
            is_taken: false,
        }
    }

    pub fn release(&mut self) {
        self.tracker.release();
        self.announce();
    }

    pub fn advance(&mut self, delta: f64) {
        if self.host.warnings.is_amount("advance()'s delta", delta) && self.is_busy() {
            self.is_just_placed = false;
            self.step(
                delta,
                clock::lapse(&self.host.node, clock::UNSCALED, delta).seconds,
            );
        }
    }

    pub fn set_target(&mut self, target: Option<Gd<Node2D>>) {
        if alive(&self.target) != target.as_ref() {
            self.steering.lose_target();
        }
        self.target = target;
        <dyn Behavior>::reconfigure(self);
    }

    pub fn set_offset(&mut self, offset: Vector2) {
        if self
            .host
            .warnings
            .require(offset.is_finite(), "offset", "finite")
        {
            self.steering.offset = to_core(offset);
        }
    }

    pub fn set_play_area(&mut self, control: Option<Gd<Control>>) {
        self.play_area = control;
        self.host.review();
    }

    pub fn set_bounds(&mut self, control: Option<Gd<Control>>) {
        self.are_bounds_laid_out &= alive(&self.bounds) == control.as_ref();
        self.bounds = control;
        <dyn Behavior>::reconfigure(self);
    }

    /// Whether it keeps its target inside `bounds`, finger or no finger.
    pub fn confines(&self) -> bool {
        self.bounds.is_some() && self.enabled && self.steering.moves_target
    }

    fn is_busy(&self) -> bool {
        self.is_following()
            || self.steering.is_under_way()
            || self.arrivals.is_waiting()
            || self.confines()
    }

    fn step(&mut self, delta: f64, unscaled: f64) {
        self.judge_swallowed();
        if !std::mem::take(&mut self.is_just_placed) || self.steering.is_under_way() {
            self.aim_again();
            self.travel(delta);
        }
        self.are_bounds_laid_out = true;
        self.tracker.advance(unscaled, self.buffer_time);
        if self.tracker.touch().map(|touch| touch.serial) != self.announced {
            self.announce();
        }
    }
}

impl Behavior for State {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if self.enabled {
            self.hear_pointer(event, route);
        }
    }

    fn callbacks(&self) -> Callbacks {
        Callbacks {
            input: self.enabled,
            // By distance every event waits, and switching is slower than an idle call.
            unhandled_input: self.arrivals.is_waiting()
                || (self.enabled && self.tracking == BY_DISTANCE),
            hub: self.is_busy(),
            ..Callbacks::default()
        }
    }

    fn configure(&mut self) {
        let is_other_kind =
            std::mem::replace(&mut self.tracker_kind, self.tracking) != self.tracking;
        if is_other_kind {
            self.tracker = match self.tracking {
                BY_FINGER => Box::new(FingerTracker::default()),
                _ => Box::new(DistanceTracker::default()),
            };
        }
        if is_other_kind
            || !self.enabled
            || (!self.follow_mouse && self.finger == Some(Finger::Mouse))
        {
            self.interrupt();
        }
        if !(self.enabled && self.steering.moves_target && self.steering.is_under_way()) {
            self.stop();
        }
        self.join_or_leave_rivals();
        self.scene.viewport = self
            .host
            .node
            .get_viewport()
            .filter(|_| self.host.is_running());
        self.scene.set_target(self.find_target());
        self.is_just_placed = false;
        self.announce();
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::Step(step) if !self.host.scripted().physics => {
                self.step(step.delta, step.unscaled)
            }
            Notice::FrameEnd(..) => {
                self.judge_swallowed();
                self.aim_again();
                self.is_just_placed = false;
            }
            Notice::Lifted(lift) => self.lose(lift),
            Notice::Entered if self.host.scripted().input => {
                self.early
                    .get_or_insert_with(|| ui_probe::add_to(&self.host.node));
            }
            Notice::Left => {
                (self.scene.target, self.drive, self.are_bounds_laid_out) = (None, None, false);
                self.steering.lose_target();
                self.interrupt();
            }
            Notice::Paused if !hub::with(|hub| hub.is_viewers_pause()) => {
                self.drive = None;
                self.interrupt();
            }
            Notice::FocusLost => self.interrupt(),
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
            ("accepted_distance", self.tracking != BY_DISTANCE),
        ];
        is_unused
            .into_iter()
            .filter_map(|(name, is_unused)| is_unused.then_some(name))
            .collect()
    }

    fn look(&mut self, lane: &mut Lane) -> bool {
        lane.follow(self.is_following(), Outcome::Followed, Outcome::Followed);
        true
    }
}
