mod body;
mod state;

use crate::node::buffered::Buffered;
use crate::node::host::alive;
use crate::node::{
    Behavior, Handle, Property, act, amount, clock, node_class, property, setting, this,
};
use godot::prelude::*;
use state::State;

/// Allows a jump just after leaving a ledge.
///
/// Add it to a `CharacterBody2D` or `CharacterBody3D`, beside an `InputBuffer`:
///
/// ```gdscript
/// if $CoyoteTimer.consume_with($InputBuffer):
///     velocity.y = JUMP_VELOCITY
/// ```
///
/// It gives one jump, whether you ask before or after `move_and_slide()`. A script that extends it
/// and defines `_physics_process` calls `advance(delta)` in place of `super`.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct CoyoteTimer {
    /// Seconds after leaving the ground in which a jump is still allowed.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    grace_time: Property<State, f64>,

    /// What counts as the ground: one of the `CONTACT_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Floor,Wall,Manual")]
    contact: Property<State, i32>,

    /// The `CharacterBody2D` or `CharacterBody3D` to watch. Unset means the parent.
    #[export]
    #[var(hint = NODE_TYPE, hint_string = "CharacterBody2D,CharacterBody3D")]
    body: Property<State, Option<Gd<Node>>>,

    /// What counts the grace time down: one of the `CLOCK_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = clock::HINT)]
    clock: Property<State, i32>,

    /// Makes the grace time stand still, for a hit-stop of one character.
    #[export]
    frozen: Property<State, bool>,

    /// Whether there is contact. With `CONTACT_MANUAL`, or without a body, you set it.
    #[var]
    grounded: Property<State, bool>,

    /// Seconds of grace time that are left.
    #[var(no_set)]
    time_left: Property<State, f64>,

    /// The whole state: save and restore it for rollback. Writing it emits no signal.
    #[var]
    state: Property<State, PackedByteArray>,
}

#[godot_api(no_typed_signals)]
impl CoyoteTimer {
    /// The body's floor is the ground.
    #[constant]
    const CONTACT_FLOOR: i32 = state::FLOOR;
    /// A wall that the body touches is the ground, for wall jumps.
    #[constant]
    const CONTACT_WALL: i32 = state::WALL;
    /// You set `grounded`.
    #[constant]
    const CONTACT_MANUAL: i32 = state::MANUAL;
    /// Count down in physics steps, following `Engine.time_scale`.
    #[constant]
    const CLOCK_PHYSICS: i32 = clock::PHYSICS;
    /// Count down in physics steps, whatever the time scale.
    #[constant]
    const CLOCK_UNSCALED: i32 = clock::UNSCALED;
    /// For rollback: only `advance()` moves it.
    #[constant]
    const CLOCK_MANUAL: i32 = clock::MANUAL;

    /// The jump has been taken.
    #[signal]
    fn consumed();
    /// The grace time has run out.
    #[signal]
    fn expired();

    /// Whether a jump is allowed: on the ground, or within the grace time.
    #[func]
    fn is_open() -> bool {
        act(|state: &mut State| state.coyote.is_open(state.footing()))
    }

    /// Takes the jump, and says whether there was one.
    #[func]
    fn consume() -> bool {
        act(|state: &mut State| state.take().map(|waited| state.announce(waited)).is_some())
    }

    /// Takes both the jump and the press that waits in `buffer`, or neither. `buffer` is an
    /// `InputBuffer` or an `InputCombo`.
    #[func]
    fn consume_with(buffer: Option<Gd<Node>>) -> bool {
        let this = this();
        let buffer = buffer.and_then(Handle::of);
        let ask = |question: fn(&mut dyn Buffered) -> bool| {
            buffer
                .as_ref()?
                .act_dyn(|state| state.as_buffered().map(question))
        };
        let is_buffered = ask(|buffer| buffer.is_buffered());
        let waited = this.act(|state: &mut State| {
            let wanted = "an InputBuffer or an InputCombo";
            state
                .host
                .warnings
                .require(is_buffered.is_some(), "consume_with()'s buffer", wanted);
            is_buffered
                .filter(|is_buffered| *is_buffered)
                .and_then(|_| state.take())
        });
        if let Some(waited) = waited {
            ask(|buffer| buffer.consume());
            this.act(|state: &mut State| state.announce(waited));
        }
        waited.is_some()
    }

    /// Drops the grace time without a signal, as for a respawn or a launch.
    #[func]
    fn clear() {
        act(|state: &mut State| state.coyote.clear());
    }

    /// The normal of the floor or wall that the body touches, or touched last: a `Vector2`, or a
    /// `Vector3` for a 3D body. Jump along it for a wall jump.
    #[func]
    fn get_last_normal() -> Variant {
        act(State::last_normal)
    }

    /// Ends a step of `delta` seconds. On `CLOCK_MANUAL`, call it at the end of each tick, after the
    /// body has moved.
    #[func]
    fn advance(delta: f64) {
        act(|state: &mut State| state.advance(delta));
    }
}

node_class! {
    CoyoteTimer, |handle| {
        grace_time: amount!(handle, grace_time),
        contact: setting!(handle, contact, property::choice::<{ state::MANUAL }>),
        body: Property::new(&handle, |state| alive(&state.body).cloned(), State::set_body),
        clock: setting!(handle, clock, property::choice::<{ clock::MANUAL }>),
        frozen: Property::new(&handle, |state| state.frozen, |state, frozen| state.frozen = frozen),
        grounded: Property::new(&handle, |state| state.footing().contact.is_some(), State::set_grounded),
        time_left: Property::read_only(&handle, |state| state.coyote.time_left()),
        state: Property::new(&handle, |state| state.coyote.save().into(), State::load),
    }
}
