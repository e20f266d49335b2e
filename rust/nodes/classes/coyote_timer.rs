mod behavior;
mod body;

use super::buffered::{BufferedMove, with_move};
use crate::game::{alive, checked};
use crate::node::{Act, Behavior, Host, clock, priority};
use body::Body;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::coyote::Coyote;

/// Allows a jump just after leaving a ledge.
///
/// Add it to a `CharacterBody2D` or `CharacterBody3D`, beside an `InputBuffer`:
///
/// ```gdscript
/// if $CoyoteTimer.consume_with($InputBuffer):
///     velocity.y = JUMP_VELOCITY
/// ```
///
/// The timer allows one jump each time that the character leaves the ground. You may ask before or after
/// `move_and_slide()`.
///
/// If your script extends this node and defines `_physics_process`, call `advance(delta)` there.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct CoyoteTimer {
    /// Seconds after leaving the ground in which a jump is still allowed.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    grace_time: f64,

    /// What counts as the ground: one of the `CONTACT_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Floor,Wall,Manual")]
    contact: i32,

    /// The `CharacterBody2D` or `CharacterBody3D` to watch. If this is empty, the timer watches its parent.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "CharacterBody2D,CharacterBody3D")]
    body: Option<Gd<Node>>,

    /// What counts the grace time down: one of the `CLOCK_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = clock::HINT)]
    clock: i32,

    /// Makes the grace time stand still, as when one character freezes after a hit.
    #[export]
    frozen: bool,

    /// Whether the character is on the ground. With `CONTACT_MANUAL`, or without a body, you set this yourself.
    #[var(get, set)]
    grounded: PhantomVar<bool>,

    /// Seconds of grace time that are left.
    #[var(get, no_set)]
    time_left: PhantomVar<f64>,

    /// All that the timer remembers. Save and restore it for rollback. Writing it emits no signal.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    coyote: Coyote,
    /// The body that is watched while the node is running.
    found_body: Option<Body>,
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl CoyoteTimer {
    /// The body's floor is the ground.
    #[constant]
    const CONTACT_FLOOR: i32 = 0;
    /// A wall that the body touches is the ground, for wall jumps.
    #[constant]
    const CONTACT_WALL: i32 = 1;
    /// You set `grounded` yourself.
    #[constant]
    const CONTACT_MANUAL: i32 = 2;
    /// Count down in physics steps, following `Engine.time_scale`.
    #[constant]
    const CLOCK_PHYSICS: i32 = clock::PHYSICS;
    /// Count down in physics steps, whatever the time scale.
    #[constant]
    const CLOCK_UNSCALED: i32 = clock::UNSCALED;
    /// Count down only when you call `advance()`. This is for rollback.
    #[constant]
    const CLOCK_MANUAL: i32 = clock::MANUAL;

    /// Emitted when the jump is used.
    #[signal]
    fn consumed();
    /// Emitted when the grace time runs out.
    #[signal]
    fn expired();

    /// Whether a jump is allowed: on the ground, or within the grace time.
    #[func(gd_self)]
    fn is_open(this: Gd<Self>) -> bool {
        this.act(|own| own.coyote.is_open(own.footing()))
    }

    /// If a jump is allowed, uses it up and returns `true`.
    #[func(gd_self)]
    fn consume(this: Gd<Self>) -> bool {
        this.act(|own| {
            own.take_jump()
                .map(|waited| own.emit_consumed(waited))
                .is_some()
        })
    }

    /// If a jump is allowed and a press waits in `buffer`, uses up both and returns `true`. Otherwise it
    /// changes nothing. `buffer` is an `InputBuffer` or an `InputCombo`.
    #[func(gd_self)]
    fn consume_with(this: Gd<Self>, buffer: Option<Gd<Node>>) -> bool {
        this.act(|timer| {
            let is_open = timer.coyote.is_open(timer.footing());
            // The signals wait until both are taken, so that no handler can use either again.
            let take_press =
                |buffer: &BufferedMove| is_open && buffer.consume_if(&timer.host, |_| true);
            let has_press = checked(buffer).and_then(|buffer| with_move(buffer, take_press));
            let wanted = "an InputBuffer or an InputCombo";
            timer
                .host
                .warnings
                .given(has_press, "consume_with()'s buffer", wanted)
                == Some(true)
                && timer
                    .take_jump()
                    .map(|waited| timer.emit_consumed(waited))
                    .is_some()
        })
    }

    /// Ends the grace time without a signal. Call it when a spring launches the body, or on a respawn.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        this.act(|own| own.coyote.clear());
    }

    /// The normal of the floor or wall that the body touches, or touched last: a `Vector2`, or a
    /// `Vector3` for a 3D body. Jump along it for a wall jump.
    #[func(gd_self)]
    fn get_last_normal(this: Gd<Self>) -> Variant {
        this.act(Self::last_normal)
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick, after the
    /// body has moved.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|own| own.pass_time(delta));
    }

    #[func]
    fn set_grace_time(&mut self, value: f64) {
        if self.host.warnings.is_amount("grace_time", value) {
            self.grace_time = value;
        }
    }

    #[func]
    fn set_contact(&mut self, value: i32) {
        if self
            .host
            .warnings
            .is_choice("contact", value, Self::CONTACT_MANUAL)
        {
            self.change(|own| &mut own.contact, value);
        }
    }

    #[func]
    fn get_body(&self) -> Option<Gd<Node>> {
        alive(&self.body).cloned()
    }

    #[func]
    fn set_body(&mut self, value: Option<Gd<Node>>) {
        self.body = value;
        self.reconfigure();
    }

    #[func]
    fn set_clock(&mut self, value: i32) {
        if self.host.warnings.is_choice("clock", value, clock::MANUAL) {
            self.change(|own| &mut own.clock, value);
        }
    }

    #[func]
    fn get_grounded(&self) -> bool {
        self.footing().contact.is_some()
    }

    #[func]
    fn set_grounded(&mut self, value: bool) {
        self.write_grounded(value);
        self.update_callbacks();
    }

    #[func]
    fn get_time_left(&self) -> f64 {
        self.coyote.time_left()
    }

    #[func]
    fn get_state(&self) -> PackedByteArray {
        self.coyote.save().into()
    }

    #[func]
    fn set_state(&mut self, value: PackedByteArray) {
        let loaded = Coyote::load(value.as_slice());
        self.host
            .warnings
            .require(loaded.is_ok(), "state", "one read from a CoyoteTimer");
        self.coyote = loaded.unwrap_or(self.coyote);
        self.update_callbacks();
    }
}

#[godot_api]
impl INode for CoyoteTimer {
    fn init(base: Base<Node>) -> Self {
        Self {
            grace_time: 0.1,
            contact: Self::CONTACT_FLOOR,
            body: None,
            clock: clock::PHYSICS,
            frozen: false,
            grounded: PhantomVar::default(),
            time_left: PhantomVar::default(),
            state: PhantomVar::default(),
            coyote: Coyote::default(),
            found_body: None,
            host: Host::new(&base, priority::LATE),
            base,
        }
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        this.act(|own| {
            if own.host.needs_step() {
                own.pass_time(delta);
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
