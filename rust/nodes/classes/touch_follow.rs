mod area;
mod auto_fire;
mod behavior;
mod buttons;
mod following;
mod rigid;
mod sharing;
mod steering;
mod target;
mod ui_probe;

use crate::game::alive;
use crate::input::decode::{to_core, to_engine};
use crate::input::{Route, hub};
use crate::node::{Act, Behavior, Host, priority};
use auto_fire::AutoFire;
use following::Ending;
use godot::classes::notify::NodeNotification;
use godot::classes::{Control, InputEvent};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use rigid::Drive;
use steady_core::Vec2;
use steady_core::shared::Shared;
use steady_core::touch::{
    Area, Arrivals, Finger, FingerTracker, Reason, Steering, Touch, TouchTracker,
};
use target::Scene;
use ui_probe::UiProbe;

/// Makes a ship follow one finger until that finger lifts.
///
/// Add it as a child of the ship, which can be any `Node2D`. It needs no script, and the mouse
/// works too. A tap with a second finger, a swipe in from the edge of the screen and a press on a
/// button do not move the ship.
///
/// If the ship does not move at all, a background `Control` is probably taking the touch. Set its
/// Mouse > Filter to Ignore.
///
/// If you extend this node with a script that defines `_input` or `_unhandled_input`, call
/// `feed(event)` there. If the script defines `_physics_process`, call `advance(delta)` there.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct TouchFollow {
    /// The node to move. If this is empty, the parent moves. A `CharacterBody2D` or `RigidBody2D`
    /// collides with things on its way.
    #[export]
    #[var(get, set)]
    target: Option<Gd<Node2D>>,

    /// If off, the node moves nothing. Your script can then read the finger, for a virtual stick or
    /// a 3D ship.
    #[export]
    #[var(get, set)]
    moves_target: PhantomVar<bool>,

    /// The target's speed, in world units a second. At 0 it jumps to the finger. When the finger
    /// lifts, the target still flies on to where the finger was.
    #[export(range = (0.0, 5000.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    speed: PhantomVar<f64>,

    /// If on, the target moves by as much as the finger moves, wherever the finger is, as on a
    /// trackpad. Set `bounds` to keep it on screen.
    #[export]
    #[var(get, set)]
    relative: PhantomVar<bool>,

    /// Multiplies the finger's motion when `relative` is on.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "×"))]
    #[var(get, set)]
    sensitivity: PhantomVar<f64>,

    /// How far from the finger the target sits, in viewport units. Use (0, -80) so that the finger
    /// does not hide it.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:px")]
    offset: PhantomVar<Vector2>,

    /// An action that is pressed for as long as a finger is followed, for auto-fire. Leave it empty
    /// for none.
    #[export]
    #[var(set, hint = INPUT_NAME, hint_string = "loose_mode")]
    action_name: StringName,

    /// Lets the left mouse button act as a finger, whatever the project's emulation settings are.
    #[export]
    #[var(set)]
    follow_mouse: bool,

    /// Whether the node follows fingers. Turning it off ends the touch and stops the target.
    #[export]
    #[var(set)]
    enabled: bool,

    /// Keeps the target inside this Control, even when no finger is down. Set that Control's Mouse
    /// > Filter to Ignore, or it takes the touches.
    #[export_group(name = "Bounds")]
    #[export]
    #[var(get, set)]
    bounds: Option<Gd<Control>>,

    /// How far inside `bounds` the target stays. The ship's radius is a good value.
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    bounds_margin: f64,

    /// A finger that goes down nearer than this to an edge of the screen is ignored, because the
    /// phone's own gestures start there. It is in viewport units.
    #[export_group(name = "Area")]
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    edge_margin: f64,

    /// Ignores a finger that goes down at a phone's notch or rounded corners.
    #[export]
    #[var(set)]
    use_safe_area: bool,

    /// A touch can begin only inside this Control. Set that Control's Mouse > Filter to Ignore, or
    /// it takes the touches.
    #[export]
    #[var(get, set)]
    play_area: Option<Gd<Control>>,

    /// How the node tells fingers apart. Keep `TRACK_FINGER`, unless a touch screen mixes its
    /// fingers up.
    #[export_group(name = "Fingers")]
    #[export]
    #[var(set, hint = ENUM, hint_string = "Finger,Distance")]
    tracking: i32,

    /// Two nodes that have this on never follow the same finger, for two players on one screen. The
    /// node that is higher in the scene tree gets the first finger.
    #[export]
    #[var(set)]
    exclusive: bool,

    /// For `TRACK_DISTANCE`: an event is followed only if it is nearer than this to the last one
    /// that was.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    accepted_distance: f64,

    /// A phone sometimes fails to report that a finger has lifted. So when the followed finger has
    /// been still for this many seconds, another finger can take over by dragging. A tap never
    /// takes over. At 0, no finger can. With `TRACK_DISTANCE`, the touch ends after this time.
    /// `Engine.time_scale` does not change it.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    buffer_time: f64,

    arrivals: Arrivals,
    probe: UiProbe,
    tracker: Box<dyn TouchTracker>,
    /// The `tracking` that `tracker` was made for.
    tracker_kind: i32,
    /// The touch that `touch_started` was last emitted for, until `touch_ended` is.
    announced: Option<Touch>,
    /// The touch that has ended, while the handlers of `touch_ended` run. It is set around them,
    /// when the node is not borrowed.
    ended: Shared<Option<Touch>>,
    was_lifted: bool,
    auto_fire: AutoFire,
    touch_position: Vec2,
    /// The finger whose event was last followed.
    finger: Option<Finger>,

    steering: Steering,
    scene: Scene,
    area: Area,
    /// Whether a step has passed since `bounds` was set, so that a container has laid it out.
    are_bounds_laid_out: bool,
    /// Whether an event has put the target in its place since the last step or frame.
    is_just_placed: bool,
    drive: Option<Drive>,
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl TouchFollow {
    /// Follows one finger until it lifts, by the index that the touch screen gives it.
    #[constant]
    const TRACK_FINGER: i32 = 0;
    /// Follows every event that is near the last one, whatever its index. A fast swipe is lost.
    #[constant]
    const TRACK_DISTANCE: i32 = 1;
    /// The finger went down outside the rectangle that `get_area()` returns.
    #[constant]
    const IGNORED_MARGIN: i32 = Reason::Margin as i32;
    /// The finger went down on a Control or a `TouchScreenButton`.
    #[constant]
    const IGNORED_UI: i32 = Reason::Ui as i32;
    /// Another finger is followed, or another `exclusive` node has this one.
    #[constant]
    const IGNORED_WAITING: i32 = Reason::Waiting as i32;
    /// The event is further away than `accepted_distance`.
    #[constant]
    const IGNORED_DISTANCE: i32 = Reason::Distance as i32;
    /// `release()` ended the touch, and its finger has not lifted since.
    #[constant]
    const IGNORED_RELEASED: i32 = Reason::Released as i32;

    /// The node begins to follow a finger. `position` is in viewport units.
    #[signal]
    fn touch_started(position: Vector2);
    /// The followed finger has moved. `position` is always inside `get_area()`.
    #[signal]
    fn touch_moved(position: Vector2);
    /// The node has stopped following its finger. In the handler, `get_drag()` still gives the last
    /// drag, and `was_lifted()` says whether the player ended the touch.
    #[signal]
    fn touch_ended();
    /// A press or a drag was not followed. `reason` is one of the `IGNORED_` constants.
    #[signal]
    fn touch_ignored(position: Vector2, reason: i32);

    /// Whether a finger is followed.
    #[func]
    fn is_following(&self) -> bool {
        self.has_touch()
    }

    /// Where the followed finger is, or was last, in viewport units.
    #[func]
    fn get_touch_position(&self) -> Vector2 {
        to_engine(self.touch_position)
    }

    /// Where the followed finger went down, in viewport units. In a `touch_ended` handler it is
    /// that of the touch that ended. After that it is zero.
    #[func]
    fn get_touch_origin(&self) -> Vector2 {
        let touch = self.shown_touch();
        touch.map_or(Vector2::ZERO, |touch| to_engine(touch.origin))
    }

    /// How far the followed finger is from where it went down, for a virtual stick, a flick or a
    /// slingshot. In a `touch_ended` handler it is the last drag of the touch that ended. After
    /// that it is zero.
    #[func]
    fn get_drag(&self) -> Vector2 {
        let touch = self.shown_touch();
        touch.map_or(Vector2::ZERO, |touch| {
            to_engine(touch.unclamped - touch.origin)
        })
    }

    /// Whether the last touch ended because the player lifted the finger. It is false after a cancel,
    /// a pause, a takeover by another finger, and `release()`.
    #[func]
    fn was_lifted(&self) -> bool {
        self.was_lifted
    }

    /// The point that the target is heading for, in world units. Before the first touch, it is the
    /// target's own position.
    #[func]
    fn get_target_position(&self) -> Vector2 {
        self.target_position()
    }

    /// Sets the point that the target is heading for, in world units. Call it after you respawn a
    /// ship, or the ship flies back. A finger that is still down overrides it, unless `relative` is
    /// on.
    #[func(gd_self)]
    fn set_target_position(this: Gd<Self>, position: Vector2) {
        this.act(|follow| follow.set_goal(position));
    }

    /// The part of the screen in which a touch can begin, in viewport units. It depends on
    /// `edge_margin`, `use_safe_area` and `play_area`.
    #[func]
    fn get_area(&self) -> Rect2 {
        let Area { min, max } = self.find_area();
        Rect2::new(to_engine(min), to_engine(max.max(min) - min))
    }

    /// Ends the touch. Its finger is ignored until it lifts.
    #[func(gd_self)]
    fn release(this: Gd<Self>) {
        this.act(|follow| {
            follow.tracker.release();
            follow.announce(Ending::Other);
        });
    }

    /// Gives the node an event from code, with its position in viewport units. If the node also
    /// gets that event by itself, it counts once.
    #[func(gd_self)]
    fn feed(this: Gd<Self>, event: Option<Gd<InputEvent>>) {
        this.act(|follow| {
            if let Some(event) = follow.host().warnings.fed_event(event) {
                follow.hear(&event, Route::Feed);
            }
        });
    }

    /// Lets `delta` seconds pass, and moves the target.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|follow| {
            if follow.host.warnings.is_amount("advance()'s delta", delta) && follow.is_busy() {
                follow.is_just_placed = false;
                follow.step(delta);
            }
        });
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node2D>> {
        alive(&self.target).cloned()
    }

    #[func]
    fn set_target(&mut self, value: Option<Gd<Node2D>>) {
        if alive(&self.target) != value.as_ref() {
            self.steering.lose_target();
        }
        self.target = value;
        self.reconfigure();
    }

    #[func]
    fn get_moves_target(&self) -> bool {
        self.steering.moves_target
    }

    #[func]
    fn set_moves_target(&mut self, value: bool) {
        self.change(|follow| &mut follow.steering.moves_target, value);
    }

    #[func]
    fn get_speed(&self) -> f64 {
        self.steering.speed
    }

    #[func]
    fn set_speed(&mut self, value: f64) {
        if self.host.warnings.is_amount("speed", value) {
            self.steering.speed = value;
        }
    }

    #[func]
    fn get_relative(&self) -> bool {
        self.steering.relative
    }

    #[func]
    fn set_relative(&mut self, value: bool) {
        self.change(|follow| &mut follow.steering.relative, value);
    }

    #[func]
    fn get_sensitivity(&self) -> f64 {
        self.steering.sensitivity
    }

    #[func]
    fn set_sensitivity(&mut self, value: f64) {
        if self.host.warnings.is_amount("sensitivity", value) {
            self.steering.sensitivity = value;
        }
    }

    #[func]
    fn get_offset(&self) -> Vector2 {
        to_engine(self.steering.offset)
    }

    #[func]
    fn set_offset(&mut self, value: Vector2) {
        if self
            .host
            .warnings
            .require(value.is_finite(), "offset", "finite")
        {
            self.steering.offset = to_core(value);
        }
    }

    #[func]
    fn set_action_name(&mut self, value: StringName) {
        self.change(|follow| &mut follow.action_name, value);
    }

    #[func]
    fn set_follow_mouse(&mut self, value: bool) {
        self.change(|follow| &mut follow.follow_mouse, value);
    }

    #[func]
    fn set_enabled(&mut self, value: bool) {
        self.change(|follow| &mut follow.enabled, value);
    }

    #[func]
    fn get_bounds(&self) -> Option<Gd<Control>> {
        alive(&self.bounds).cloned()
    }

    #[func]
    fn set_bounds(&mut self, value: Option<Gd<Control>>) {
        self.are_bounds_laid_out &= alive(&self.bounds) == value.as_ref();
        self.bounds = value;
        self.reconfigure();
    }

    #[func]
    fn set_bounds_margin(&mut self, value: f64) {
        if self.host.warnings.is_amount("bounds_margin", value) {
            self.bounds_margin = value;
        }
    }

    #[func]
    fn set_edge_margin(&mut self, value: f64) {
        if self.host.warnings.is_amount("edge_margin", value) {
            self.edge_margin = value;
        }
    }

    #[func]
    fn set_use_safe_area(&mut self, value: bool) {
        self.change(|follow| &mut follow.use_safe_area, value);
    }

    #[func]
    fn get_play_area(&self) -> Option<Gd<Control>> {
        alive(&self.play_area).cloned()
    }

    #[func]
    fn set_play_area(&mut self, value: Option<Gd<Control>>) {
        self.play_area = value;
        self.host.review();
    }

    #[func]
    fn set_tracking(&mut self, value: i32) {
        if self
            .host
            .warnings
            .is_choice("tracking", value, Self::TRACK_DISTANCE)
        {
            self.change(|follow| &mut follow.tracking, value);
        }
    }

    #[func]
    fn set_exclusive(&mut self, value: bool) {
        self.change(|follow| &mut follow.exclusive, value);
    }

    #[func]
    fn set_accepted_distance(&mut self, value: f64) {
        if self.host.warnings.is_amount("accepted_distance", value) {
            self.accepted_distance = value;
        }
    }

    #[func]
    fn set_buffer_time(&mut self, value: f64) {
        if self.host.warnings.is_amount("buffer_time", value) {
            self.buffer_time = value;
        }
    }
}

#[godot_api]
impl INode for TouchFollow {
    fn init(base: Base<Node>) -> Self {
        Self {
            target: None,
            moves_target: PhantomVar::default(),
            speed: PhantomVar::default(),
            relative: PhantomVar::default(),
            sensitivity: PhantomVar::default(),
            offset: PhantomVar::default(),
            action_name: StringName::default(),
            follow_mouse: true,
            enabled: true,
            bounds: None,
            bounds_margin: 0.0,
            edge_margin: 32.0,
            use_safe_area: true,
            play_area: None,
            tracking: Self::TRACK_FINGER,
            exclusive: false,
            accepted_distance: 150.0,
            buffer_time: 0.3,
            arrivals: Arrivals::default(),
            probe: UiProbe::default(),
            tracker: Box::new(FingerTracker::default()),
            tracker_kind: Self::TRACK_FINGER,
            announced: None,
            ended: Shared::default(),
            was_lifted: false,
            auto_fire: AutoFire::default(),
            touch_position: Vec2::ZERO,
            finger: None,
            steering: Steering::new(),
            scene: Scene::default(),
            area: Area::EVERYWHERE,
            are_bounds_laid_out: false,
            is_just_placed: false,
            drive: None,
            host: Host::new(&base, priority::FIRST),
            base,
        }
    }

    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        if hub::with(|hub| hub.input.may_be_pointer(&event)) {
            this.act(|follow| follow.hear(&event, Route::Input));
        }
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        // With a script, or with `_input` off, the node may not have had the event yet.
        let may_be_new = || !this.is_processing_input() || this.get_script().is_some();
        let is_wanted = hub::with(|hub| {
            hub.input.may_be_pointer(&event) && (hub.input.may_be_awaited(&event) || may_be_new())
        });
        if !is_wanted {
            return;
        }
        this.act(|follow| {
            // Any other event has been dealt with in `_input`, or was left out by a script's `_input`.
            if follow.arrivals.is_waiting() || follow.tracking == Self::TRACK_DISTANCE {
                follow.hear(&event, Route::UnhandledInput);
            }
        });
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        this.act(|follow| {
            if follow.host.needs_step() {
                follow.step(delta);
            }
        });
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.hide_if_unused(property);
    }
}
