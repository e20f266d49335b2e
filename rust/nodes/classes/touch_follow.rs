mod area;
mod auto_fire;
mod buttons;
mod following;
mod rigid;
mod sharing;
mod state;
mod steering;
mod target;
mod ui_probe;

use crate::input::decode::to_engine;
use crate::node::host::alive;
use crate::node::{Behavior, Property, act, amount, node_class, property, setting};
use godot::classes::{Control, InputEvent};
use godot::prelude::*;
use state::State;
use steady_core::touch::{Area, Reason};

/// Makes a ship follow one finger until that finger lifts.
///
/// Add it to the ship, and that is all. A second finger, a swipe in from the edge and a tap on a
/// button leave the ship where it is.
///
/// It claims a finger in `_unhandled_input`, keeps up with it in `_input` and moves its target in
/// physics steps. A script that extends it and defines one of those two, or `_physics_process`, calls
/// `feed(event)` or `advance(delta)` in place of `super`.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct TouchFollow {
    /// What moves. Unset means the parent. A `CharacterBody2D` collides on its way, and so does a
    /// `RigidBody2D`, which is steered by its velocity.
    #[export]
    target: Property<State, Option<Gd<Node2D>>>,

    /// If off, the node only reports, and you steer: for 3D, or for motion of your own.
    #[export]
    moves_target: Property<State, bool>,

    /// World units a second. 0 means at once. After a release the target finishes its way.
    #[export(range = (0.0, 5000.0, 1.0, or_greater, suffix = "px/s"))]
    speed: Property<State, f64>,

    /// Moves the target by the finger's motion, wherever the finger is. Set `bounds` to keep it on screen.
    #[export]
    relative: Property<State, bool>,

    /// Scales relative motion.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "×"))]
    sensitivity: Property<State, f64>,

    /// Where the target sits from the finger, in viewport units, so that the finger does not hide it.
    #[export]
    #[var(hint = NONE, hint_string = "suffix:px")]
    offset: Property<State, Vector2>,

    /// If set, this action is held while a finger is followed: auto-fire.
    #[export]
    #[var(hint = INPUT_NAME, hint_string = "loose_mode")]
    action_name: Property<State, StringName>,

    /// Whether the left mouse button is a finger, whatever the project's emulation settings.
    #[export]
    follow_mouse: Property<State, bool>,

    /// Whether it follows fingers. Turning it off ends the touch and stops the target.
    #[export]
    enabled: Property<State, bool>,

    /// Keeps the target inside this Control, with or without a finger. Set its `mouse_filter` to Ignore,
    /// or it takes the touches.
    #[export_group(name = "Bounds")]
    #[export]
    bounds: Property<State, Option<Gd<Control>>>,

    /// How far inside `bounds` the target stays, such as its radius.
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "px"))]
    bounds_margin: Property<State, f64>,

    /// The width of the band along each edge, in viewport units, where the phone's own gestures
    /// start. A finger that goes down there is ignored.
    #[export_group(name = "Area")]
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "px"))]
    edge_margin: Property<State, f64>,

    /// Keeps the area clear of a phone's notch and rounded corners.
    #[export]
    use_safe_area: Property<State, bool>,

    /// Keeps the area inside this Control. Set its `mouse_filter` to Ignore, or it takes the touches.
    #[export]
    play_area: Property<State, Option<Gd<Control>>>,

    /// How fingers are told apart: one of the `TRACK_` constants.
    #[export_group(name = "Fingers")]
    #[export]
    #[var(hint = ENUM, hint_string = "Finger,Distance")]
    tracking: Property<State, i32>,

    /// Two such nodes never follow the same finger. The earlier in the tree takes the first.
    #[export]
    exclusive: Property<State, bool>,

    /// For `TRACK_DISTANCE`: an event counts if it is closer than this to the last one that did.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    accepted_distance: Property<State, f64>,

    /// Seconds that a silent finger keeps its claim, in case its release was lost. The time scale
    /// does not affect it. 0 means for ever.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    buffer_time: Property<State, f64>,
}

#[godot_api(no_typed_signals)]
impl TouchFollow {
    /// Follow one finger, by its index, until it lifts.
    #[constant]
    const TRACK_FINGER: i32 = state::BY_FINGER;
    /// Follow events that are near the last accepted one. For screens whose indices are unreliable.
    #[constant]
    const TRACK_DISTANCE: i32 = state::BY_DISTANCE;
    /// The touch is outside the area, or began there.
    #[constant]
    const IGNORED_MARGIN: i32 = Reason::Margin as i32;
    /// The touch began on a Control or a `TouchScreenButton`.
    #[constant]
    const IGNORED_UI: i32 = Reason::Ui as i32;
    /// Another finger is followed, or another `exclusive` node has this one.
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
    fn is_following() -> bool {
        act(|state: &mut State| state.is_following())
    }

    /// Where the followed finger is, or was last, in viewport units.
    #[func]
    fn get_touch_position() -> Vector2 {
        act(|state: &mut State| to_engine(state.touch_position))
    }

    /// Where the followed finger went down, in viewport units. Zero without a finger.
    #[func]
    fn get_touch_origin() -> Vector2 {
        let touch = act(|state: &mut State| state.tracker.touch());
        touch.map_or(Vector2::ZERO, |touch| to_engine(touch.origin))
    }

    /// The followed finger's way from where it went down, never clamped to the area: a stick, an aim or
    /// a look. Zero without a finger.
    #[func]
    fn get_drag() -> Vector2 {
        let touch = act(|state: &mut State| state.tracker.touch());
        touch.map_or(Vector2::ZERO, |touch| {
            to_engine(touch.unclamped - touch.origin)
        })
    }

    /// Where the target is heading, in world units. Before the first touch, where it is.
    #[func]
    fn get_target_position() -> Vector2 {
        act(State::target_position)
    }

    /// Moves the goal, in world units, as after a respawn. Unless `relative` is on, a followed finger
    /// moves it back.
    #[func]
    fn set_target_position(position: Vector2) {
        act(|state: &mut State| state.set_goal(position));
    }

    /// The rectangle in which fingers count, in viewport units.
    #[func]
    fn get_area() -> Rect2 {
        let Area { min, max } = act(|state: &mut State| state.find_area());
        Rect2::new(to_engine(min), to_engine(max.max(min) - min))
    }

    /// Ends the touch. Its finger is ignored until it lifts.
    #[func]
    fn release() {
        act(State::release);
    }

    /// Hands it an event, in viewport units. One that it has also heard by itself counts once.
    #[func]
    fn feed(event: Option<Gd<InputEvent>>) {
        act(|state: &mut State| state.feed(event));
    }

    /// Lets `delta` seconds pass, and moves the target.
    #[func]
    fn advance(delta: f64) {
        act(|state: &mut State| state.advance(delta));
    }
}

node_class! {
    TouchFollow, |handle| {
        target: Property::new(&handle, |state| alive(&state.target).cloned(), State::set_target),
        moves_target: setting!(handle, steering.moves_target),
        speed: amount!(handle, steering.speed),
        relative: setting!(handle, steering.relative),
        sensitivity: amount!(handle, steering.sensitivity),
        bounds: Property::new(&handle, |state| alive(&state.bounds).cloned(), State::set_bounds),
        bounds_margin: amount!(handle, bounds_margin),
        exclusive: setting!(handle, exclusive),
        offset: Property::new(&handle, |state| to_engine(state.steering.offset), State::set_offset),
        action_name: setting!(handle, action_name),
        follow_mouse: setting!(handle, follow_mouse),
        enabled: setting!(handle, enabled),
        edge_margin: amount!(handle, edge_margin),
        use_safe_area: setting!(handle, use_safe_area),
        play_area: Property::new(&handle, |state| alive(&state.play_area).cloned(), State::set_play_area),
        tracking: setting!(handle, tracking, property::choice::<{ state::BY_DISTANCE }>),
        accepted_distance: amount!(handle, accepted_distance),
        buffer_time: amount!(handle, buffer_time),
    }
}
