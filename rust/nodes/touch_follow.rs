mod area;
mod arrivals;
mod auto_fire;
mod buttons;
mod following;
mod target;

use crate::support::editor::{hide_unused, in_editor};
use crate::support::host::{Callbacks, EARLY, Host, Hosted, alive};
use crate::support::pointer::{PointerReader, to_engine};
use crate::support::route::{HeardOnce, Route};
use crate::support::{actions, clock};
use arrivals::Arrivals;
use auto_fire::AutoFire;
use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{Control, InputEvent, Viewport};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::touch::{Area, DistanceTracker, FingerTracker, Reason, Tracker};
use target::Target;

/// Makes a ship follow one finger until that finger lifts.
///
/// Add it to the ship, and that is all. A second finger, a swipe in from the edge and a tap on a
/// button leave the ship where it is.
///
/// It claims a finger in `_unhandled_input`, keeps up with it in `_input` and moves its target in
/// `_physics_process`. A script that extends it and defines one of those calls `feed(event)` or
/// `advance(delta)` in place of `super`.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct TouchFollow {
    /// What moves. Unset means the parent. A `CharacterBody2D` collides on its way.
    #[export]
    #[var(get, set)]
    target: Option<Gd<Node2D>>,

    /// If off, the node only reports, and you steer: for 3D, or for motion of your own.
    #[export]
    #[var(set)]
    #[init(val = true)]
    moves_target: bool,

    /// World units a second. 0 means at once. After a release the target finishes its way.
    #[export(range = (0.0, 5000.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(set)]
    speed: f64,

    /// Moves the target by the finger's motion, wherever the finger is.
    #[export]
    #[var(set)]
    relative: bool,

    /// Where the target sits from the finger, in viewport units, so that the finger does not hide it.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:px")]
    offset: Vector2,

    /// If set, this action is held while a finger is followed: auto-fire.
    #[export]
    #[var(set, hint = INPUT_NAME, hint_string = "loose_mode")]
    action_name: StringName,

    /// Whether the left mouse button is a finger, whatever the project's emulation settings.
    #[export]
    #[var(set)]
    #[init(val = true)]
    follow_mouse: bool,

    /// Whether it follows fingers. Turning it off ends the touch and stops the target.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,

    /// The width of the band along each edge, in viewport units, where the phone's own gestures
    /// start. A finger that goes down there is ignored.
    #[export_group(name = "Area")]
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = 32.0)]
    edge_margin: f64,

    /// Keeps the area clear of a phone's notch and rounded corners.
    #[export]
    #[init(val = true)]
    use_safe_area: bool,

    /// Keeps the area inside this Control. Set its `mouse_filter` to Ignore, or it takes the touches.
    #[export]
    #[var(get, set)]
    play_area: Option<Gd<Control>>,

    /// How fingers are told apart: one of the `TRACK_` constants.
    #[export_group(name = "Fingers")]
    #[export]
    #[var(set, hint = ENUM, hint_string = "Finger,Distance")]
    tracking: i32,

    /// For `TRACK_DISTANCE`: an event counts if it is closer than this to the last one that did.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = 150.0)]
    accepted_distance: f64,

    /// Seconds that a silent finger keeps its claim, in case its release was lost. The time scale
    /// does not affect it. 0 means for ever.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.3)]
    buffer_time: f64,

    reader: PointerReader,
    heard: HeardOnce,
    arrivals: Arrivals,
    #[init(val = Box::new(FingerTracker::default()))]
    tracker: Box<dyn Tracker>,
    /// The touch that `touch_started` was last emitted for, until `touch_ended` is.
    announced: Option<u64>,
    auto_fire: AutoFire,
    viewport: Option<Gd<Viewport>>,
    #[init(val = Area::EVERYWHERE)]
    area: Area,
    moved: Option<Target>,
    to_target_viewport: Transform2D,
    touch_position: Vector2,
    goal: Vector2,
    was_aimed: bool,
    is_under_way: bool,
    #[init(val = Host::new(&base, EARLY).ending_frames())]
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl TouchFollow {
    /// Follow one finger, by its index, until it lifts.
    #[constant]
    const TRACK_FINGER: i32 = 0;
    /// Follow events that are near the last accepted one. For screens whose indices are unreliable.
    #[constant]
    const TRACK_DISTANCE: i32 = 1;
    /// The touch is outside the area, or began there.
    #[constant]
    const IGNORED_MARGIN: i32 = Reason::Margin as i32;
    /// The touch began on a Control or a `TouchScreenButton`.
    #[constant]
    const IGNORED_UI: i32 = Reason::Ui as i32;
    /// Another finger is followed.
    #[constant]
    const IGNORED_WAITING: i32 = Reason::Waiting as i32;
    /// The event is further away than `accepted_distance`.
    #[constant]
    const IGNORED_DISTANCE: i32 = Reason::Distance as i32;
    /// `release()` let this finger go.
    #[constant]
    const IGNORED_RELEASED: i32 = Reason::Released as i32;

    /// A finger is followed from now on. `position` is in viewport units.
    #[signal]
    fn touch_started(position: Vector2);
    /// The followed finger has moved. `position` is kept inside the area.
    #[signal]
    fn touch_moved(position: Vector2);
    /// The finger is no longer followed. If another takes over, `touch_started` follows.
    #[signal]
    fn touch_ended();
    /// A press or a drag was not followed. `reason` is one of the `IGNORED_` constants.
    #[signal]
    fn touch_ignored(position: Vector2, reason: i32);

    /// Whether a finger is followed.
    #[func]
    fn is_following(&self) -> bool {
        self.tracker.touch().is_some()
    }

    /// Where the followed finger is, or was last, in viewport units.
    #[func]
    fn get_touch_position(&self) -> Vector2 {
        self.touch_position
    }

    /// Where the target is heading, in world units. Before the first touch, where it is.
    #[func]
    fn get_target_position(&self) -> Vector2 {
        let untouched = self.find_target().filter(|_| !self.was_aimed);
        untouched.map_or(self.goal, |target| target.get_global_position())
    }

    /// The rectangle in which fingers count, in viewport units.
    #[func]
    fn get_area(&self) -> Rect2 {
        let Area { min, max } = self.find_area();
        Rect2::new(to_engine(min), to_engine(max.max(min) - min))
    }

    /// Ends the touch. Its finger is ignored until it lifts.
    #[func]
    fn release(&mut self) {
        self.tracker.release();
        self.announce();
    }

    /// Hands it an event, in viewport units. One that it has also heard by itself counts once.
    #[func]
    fn feed(&mut self, event: Option<Gd<InputEvent>>) {
        if let Some(event) = self.host.warnings.fed(event) {
            let route = self.arrivals.route_of_fed(event.instance_id());
            self.hear(event, route);
        }
    }

    /// Lets `delta` seconds pass, and moves the target.
    #[func]
    fn advance(&mut self, delta: f64) {
        if !self.host.warnings.is_amount("advance()'s delta", delta) || !self.is_busy() {
            return;
        }
        self.judge_swallowed();
        self.aim_again();
        self.travel(delta);
        let elapsed = clock::elapsed(&self.host.node, clock::UNSCALED, delta);
        self.tracker.advance(elapsed, self.buffer_time);
        self.announce();
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node2D>> {
        alive(&self.target).cloned()
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node2D>>) {
        self.is_under_way &= alive(&self.target) == target.as_ref();
        self.target = target;
        self.look_around();
        self.review();
    }

    #[func]
    fn set_moves_target(&mut self, moves: bool) {
        self.moves_target = moves;
        self.is_under_way &= moves;
        self.review_mode();
    }

    #[func]
    fn set_speed(&mut self, speed: f64) {
        if self.host.warnings.is_amount("speed", speed) {
            self.speed = speed;
        }
    }

    #[func]
    fn set_relative(&mut self, relative: bool) {
        self.relative = relative;
        self.review_mode();
    }

    #[func]
    fn set_offset(&mut self, offset: Vector2) {
        if self
            .host
            .warnings
            .require(offset.is_finite(), "offset", "finite")
        {
            self.offset = offset;
        }
    }

    #[func]
    fn set_action_name(&mut self, action: StringName) {
        self.action_name = action;
        self.review();
        self.announce();
    }

    #[func]
    fn set_follow_mouse(&mut self, follows: bool) {
        if std::mem::replace(&mut self.follow_mouse, follows)
            && !follows
            && self.reader.is_mouse_down()
        {
            self.interrupt();
        }
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        if std::mem::replace(&mut self.enabled, enabled) != enabled {
            self.is_under_way = false;
            self.interrupt();
        }
    }

    #[func]
    fn set_edge_margin(&mut self, margin: f64) {
        if self.host.warnings.is_amount("edge_margin", margin) {
            self.edge_margin = margin;
            self.review();
        }
    }

    #[func]
    fn get_play_area(&self) -> Option<Gd<Control>> {
        alive(&self.play_area).cloned()
    }

    #[func]
    fn set_play_area(&mut self, control: Option<Gd<Control>>) {
        self.play_area = control;
        self.review();
    }

    #[func]
    fn set_tracking(&mut self, tracking: i32) {
        let choices = Self::TRACK_FINGER..=Self::TRACK_DISTANCE;
        if tracking != self.tracking && self.host.warnings.is_choice("tracking", tracking, choices)
        {
            self.tracking = tracking;
            self.tracker = match tracking {
                Self::TRACK_FINGER => Box::new(FingerTracker::default()),
                _ => Box::new(DistanceTracker::default()),
            };
            self.review_mode();
            self.interrupt();
        }
    }

    #[func]
    fn set_accepted_distance(&mut self, distance: f64) {
        if self.host.warnings.is_amount("accepted_distance", distance) {
            self.accepted_distance = distance;
        }
    }

    #[func]
    fn set_buffer_time(&mut self, seconds: f64) {
        if self.host.warnings.is_amount("buffer_time", seconds) {
            self.buffer_time = seconds;
        }
    }
}

impl TouchFollow {
    fn is_busy(&self) -> bool {
        self.is_following() || self.is_under_way || self.arrivals.is_waiting()
    }

    fn enter(&mut self) {
        self.viewport = self.host.node.get_viewport();
        if self.host.scripted().input
            && let Some(tap) = self.arrivals.make_tap()
        {
            self.base_mut()
                .add_child_ex(&tap)
                .internal(InternalMode::BACK)
                .done();
        }
    }
}

impl Hosted for TouchFollow {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        let is_waiting = self.arrivals.is_waiting();
        Callbacks {
            input: self.enabled,
            // By distance every event waits, and switching is slower than an idle call.
            unhandled_input: is_waiting || (self.enabled && self.tracking == Self::TRACK_DISTANCE),
            physics: self.is_busy(),
            internal_physics: false,
            frame_end: is_waiting || self.is_following(),
        }
    }

    fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        if self.moves_target && self.target.is_none() && self.find_target().is_none() {
            let problem = "There is nothing to move. Make this a child of a Node2D, set target, \
                or turn moves_target off.";
            problems.push(problem.to_owned());
        }
        if in_editor() && alive(&self.play_area).is_some_and(area::takes_touches) {
            let problem =
                "play_area takes every touch for itself. Set its Mouse > Filter to Ignore.";
            problems.push(problem.to_owned());
        }
        if !self.action_name.is_empty() {
            problems.extend(actions::missing("action_name", &self.action_name));
        }
        problems
    }
}

#[godot_api]
impl INode for TouchFollow {
    fn input(&mut self, event: Gd<InputEvent>) {
        if self.host.is_running() {
            self.hear(event, Route::Input);
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if self.host.is_running() {
            self.hear(event, Route::UnhandledInput);
        }
    }

    fn physics_process(&mut self, delta: f64) {
        self.advance(delta);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
        match what {
            NodeNotification::INTERNAL_PROCESS => {
                self.judge_swallowed();
                self.aim_again();
                self.move_at_once();
                self.refresh();
            }
            NodeNotification::ENTER_TREE if self.host.is_running() => self.enter(),
            NodeNotification::EXIT_TREE => {
                (self.viewport, self.moved, self.is_under_way) = (None, None, false);
                self.interrupt();
            }
            NodeNotification::PAUSED
            | NodeNotification::APPLICATION_PAUSED
            | NodeNotification::APPLICATION_FOCUS_OUT
            | NodeNotification::WM_WINDOW_FOCUS_OUT => self.interrupt(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let uses = [
            ("speed", self.moves_target),
            ("offset", !self.relative),
            ("accepted_distance", self.tracking == Self::TRACK_DISTANCE),
        ];
        hide_unused(property, &uses);
    }
}
