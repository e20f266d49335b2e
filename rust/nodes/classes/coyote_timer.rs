mod behavior;
mod body;

use crate::game::alive;
use crate::node::{Act, Behavior, Host, clock, priority};
use body::{Character, EngineVector};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::coyote::Coyote;

/// Allows a jump just after leaving a ledge, and counts air jumps.
///
/// Add it to a `CharacterBody2D` or `CharacterBody3D`, beside an `InputBuffer`:
///
/// ```gdscript
/// if $CoyoteTimer.consume_with($InputBuffer):
///     velocity.y = JUMP_VELOCITY
/// ```
///
/// The timer allows one jump each time that the character leaves the ground. You may ask before or after
/// `move_and_slide()`. For a double jump, add `elif $CoyoteTimer.consume_air_jump($InputBuffer):`.
///
/// If your script extends this node and defines `_physics_process`, call `advance(delta)` there.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct CoyoteTimer {
    /// Seconds after leaving the ground in which a jump is still allowed.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    grace_time: f64,

    /// How many jumps in the air each landing gives. Only `consume_air_jump()` uses them.
    #[export(range = (0.0, 5.0, 1.0, or_greater))]
    #[var(set)]
    air_jumps: i32,

    /// If the body's velocity lands it within this many seconds, `consume_air_jump()` leaves a press for
    /// the ground, and the air jump is kept.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    landing_time: f64,

    /// What counts as the ground: one of the `CONTACT_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Floor,Wall,Manual")]
    contact: i32,

    /// The `CharacterBody2D` or `CharacterBody3D` to watch. If this is empty, the timer watches its parent.
    /// With `CONTACT_MANUAL`, it tells only where the character is heading.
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

    /// How many air jumps are left. Write it for a pickup. The next landing sets it to `air_jumps` again.
    #[var(get, set)]
    air_jumps_left: PhantomVar<i32>,

    /// Seconds of grace time that are left.
    #[var(get, no_set)]
    time_left: PhantomVar<f64>,

    /// All that the timer remembers. Save and restore it for rollback. Writing it emits no signal.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    coyote: Coyote,
    /// `body`, or else the parent, if that is a character body.
    character: Option<Character>,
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

    /// Emitted when a jump or an air jump is used.
    #[signal]
    fn consumed();
    /// Emitted when the grace time runs out.
    #[signal]
    fn expired();

    /// Whether a jump is allowed: on the ground, or within the grace time.
    #[func]
    fn is_open(&self) -> bool {
        !self.host.refuses_thread() && self.coyote.is_open(self.footing())
    }

    /// If a jump is allowed, uses it up and returns `true`.
    #[func(gd_self)]
    fn consume(this: Gd<Self>) -> bool {
        this.act(Self::jump)
    }

    /// If a jump is allowed and a press waits in `buffer`, uses up both and returns `true`. Otherwise it
    /// changes nothing. `buffer` is an `InputBuffer` or an `InputCombo`.
    #[func(gd_self)]
    fn consume_with(this: Gd<Self>, buffer: Option<Gd<Node>>) -> bool {
        this.act(|timer| timer.jump_with(buffer))
    }

    /// If the character is in the air, a press waits in `buffer` and an air jump is left, uses up both
    /// and returns `true`. A press within `landing_time` of a landing is left for the ground. Ask this
    /// after `consume_with()`, so that a press in the grace time costs no air jump.
    #[func(gd_self)]
    fn consume_air_jump(this: Gd<Self>, buffer: Option<Gd<Node>>) -> bool {
        this.act(|timer| timer.air_jump_with(buffer))
    }

    /// Ends the grace time and the present contact, without a signal. Call it when a spring launches the
    /// body, or on a respawn. A body that does stand on the ground can jump again two steps later.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        this.act(|timer| timer.update(Coyote::clear));
    }

    /// The normal of the floor or wall that the body touches, or touched last: a `Vector2`, or a
    /// `Vector3` for a 3D body. Jump along it for a wall jump.
    #[func]
    fn get_last_normal(&self) -> Variant {
        if self.host.refuses_thread() {
            return Variant::nil();
        }
        let normal = self.coyote.last_normal(self.footing());
        match self.character {
            Some(Character::In3D(_)) => Vector3::from_core(normal).to_variant(),
            _ => Vector2::from_core(normal).to_variant(),
        }
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick, after the
    /// body has moved.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|timer| timer.pass_time(delta));
    }

    #[func]
    fn set_grace_time(&mut self, value: f64) {
        if self.host.warnings.is_amount("grace_time", value) {
            self.grace_time = value;
        }
    }

    #[func]
    fn set_air_jumps(&mut self, value: i32) {
        if self
            .host
            .warnings
            .require(value >= 0, "air_jumps", "0 or more")
        {
            self.air_jumps = value;
        }
    }

    #[func]
    fn set_landing_time(&mut self, value: f64) {
        if self.host.warnings.is_amount("landing_time", value) {
            self.landing_time = value;
        }
    }

    #[func]
    fn set_contact(&mut self, value: i32) {
        if self
            .host
            .warnings
            .is_choice("contact", value, Self::CONTACT_MANUAL)
        {
            self.change(|timer| &mut timer.contact, value);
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
            self.change(|timer| &mut timer.clock, value);
        }
    }

    #[func]
    fn get_grounded(&self) -> bool {
        self.coyote.is_grounded(self.footing())
    }

    #[func]
    fn set_grounded(&mut self, value: bool) {
        if self.watches_body() {
            let message = "grounded comes from the body, so setting it did nothing. To set it \
                yourself, set contact to Manual.";
            self.host.warnings.say(message);
            return;
        }
        self.coyote.set_grounded(value, self.rules());
        self.update_callbacks();
    }

    #[func]
    fn get_air_jumps_left(&self) -> i32 {
        let left = self.coyote.air_jumps_left(self.footing(), self.rules());
        left.try_into().unwrap_or(i32::MAX)
    }

    #[func]
    fn set_air_jumps_left(&mut self, value: i32) {
        if self
            .host
            .warnings
            .require(value >= 0, "air_jumps_left", "0 or more")
        {
            let count = value.unsigned_abs();
            self.update(|coyote, footing, rules| coyote.set_air_jumps_left(count, footing, rules));
        }
    }

    #[func]
    fn get_time_left(&self) -> f64 {
        self.coyote.time_left().seconds()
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
            air_jumps: 1,
            landing_time: 0.05,
            contact: Self::CONTACT_FLOOR,
            body: None,
            clock: clock::PHYSICS,
            frozen: false,
            grounded: PhantomVar::default(),
            air_jumps_left: PhantomVar::default(),
            time_left: PhantomVar::default(),
            state: PhantomVar::default(),
            coyote: Coyote::default(),
            character: None,
            host: Host::new(&base, priority::LATE),
            base,
        }
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        this.act(|timer| {
            if timer.host.needs_step() {
                timer.pass_time(delta);
            }
        });
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            // A timer on the manual clock also works outside the tree.
            NodeNotification::PARENTED => self.configure(),
            NodeNotification::UNPARENTED if self.body.is_none() => self.character = None,
            _ => self.follow_tree(what),
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.hide_if_unused(property);
    }
}
