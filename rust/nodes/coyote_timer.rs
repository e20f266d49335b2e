mod body;

use crate::input_buffer::InputBuffer;
use crate::input_combo::InputCombo;
use crate::support::clock;
use crate::support::editor::{hide_unused, in_editor};
use crate::support::host::{Callbacks, Host, Hosted, LATE, alive, emit};
use body::Body;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::Vec3;
use steady_core::coyote::{Coyote, Footing};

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
#[class(init, tool, base = Node)]
pub struct CoyoteTimer {
    /// Seconds after leaving the ground in which a jump is still allowed.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.1)]
    grace_time: f64,

    /// What counts as the ground: one of the `CONTACT_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Floor,Wall,Manual")]
    contact: i32,

    /// The `CharacterBody2D` or `CharacterBody3D` to watch. Unset means the parent.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "CharacterBody2D,CharacterBody3D")]
    body: Option<Gd<Node>>,

    /// What counts the grace time down: one of the `CLOCK_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = clock::HINT)]
    clock: i32,

    /// Whether there is contact. With `CONTACT_MANUAL`, or without a body, you set it.
    #[var(get, set)]
    grounded: PhantomVar<bool>,

    /// Seconds of grace time that are left.
    #[var(get, no_set)]
    time_left: PhantomVar<f64>,

    /// The whole state: save and restore it for rollback. Writing it emits no signal.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    coyote: Coyote,
    #[init(val = Host::new(&base, LATE))]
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
    /// You set `grounded`.
    #[constant]
    const CONTACT_MANUAL: i32 = 2;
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
    fn is_open(&self) -> bool {
        self.coyote.is_open(self.footing())
    }

    /// Takes the jump, and says whether there was one.
    #[func]
    fn consume(&mut self) -> bool {
        let taken = self.take();
        if taken {
            emit!(self, consumed);
        }
        taken
    }

    /// Takes both the jump and the press that waits in `buffer`, or neither. `buffer` is an
    /// `InputBuffer` or an `InputCombo`.
    #[func]
    fn consume_with(&mut self, buffer: Option<Gd<Node>>) -> bool {
        let is_buffer = |node: &Gd<Node>| {
            node.clone().try_cast::<InputBuffer>().is_ok()
                || node.clone().try_cast::<InputCombo>().is_ok()
        };
        let Some(buffer) = buffer.filter(is_buffer) else {
            let wanted = "an InputBuffer or an InputCombo";
            return self
                .host
                .warnings
                .require(false, "consume_with()'s buffer", wanted);
        };
        if !self.ask(&buffer, InputBuffer::is_buffered, |combo| {
            combo.is_buffered()
        }) || !self.take()
        {
            return false;
        }
        self.ask(&buffer, InputBuffer::consume, InputCombo::consume);
        emit!(self, consumed);
        true
    }

    /// Drops the grace time without a signal, as for a respawn or a launch.
    #[func]
    fn clear(&mut self) {
        self.coyote.clear();
        self.refresh();
    }

    /// The normal of the floor or wall that the body touches, or touched last: a `Vector2`, or a
    /// `Vector3` for a 3D body. Jump along it for a wall jump.
    #[func]
    fn get_last_normal(&self) -> Variant {
        let Vec3 { x, y, z } = self.coyote.last_normal(self.footing());
        match self.watched() {
            Some(Body::Solid(_)) => Vector3::new(x, y, z).to_variant(),
            _ => Vector2::new(x, y).to_variant(),
        }
    }

    /// Ends a step of `delta` seconds. On `CLOCK_MANUAL`, call it at the end of each tick, after the
    /// body has moved.
    #[func]
    fn advance(&mut self, delta: f64) {
        if !self.host.warnings.is_amount("advance()'s delta", delta) {
            return;
        }
        let elapsed = clock::elapsed(&self.host.node, self.clock, delta);
        let ran_out = self
            .coyote
            .advance(self.footing(), self.grace_time, elapsed, delta == 0.0);
        self.refresh();
        if ran_out {
            emit!(self, expired);
        }
    }

    #[func]
    fn set_grace_time(&mut self, seconds: f64) {
        if self.host.warnings.is_amount("grace_time", seconds) {
            self.grace_time = seconds;
        }
    }

    #[func]
    fn set_contact(&mut self, contact: i32) {
        if self.host.warnings.is_choice(
            "contact",
            contact,
            Self::CONTACT_FLOOR..=Self::CONTACT_MANUAL,
        ) {
            self.contact = contact;
            self.review_mode();
        }
    }

    #[func]
    fn get_body(&self) -> Option<Gd<Node>> {
        alive(&self.body).cloned()
    }

    #[func]
    fn set_body(&mut self, body: Option<Gd<Node>>) {
        self.body = body;
        self.review();
    }

    #[func]
    fn set_clock(&mut self, clock: i32) {
        if clock::is_valid(&mut self.host.warnings, clock) {
            self.clock = clock;
            self.refresh();
        }
    }

    #[func]
    fn get_grounded(&self) -> bool {
        self.footing().contact.is_some()
    }

    #[func]
    fn set_grounded(&mut self, grounded: bool) {
        if self.watched().is_some() {
            let message = "grounded comes from the body. Set contact to Manual to write it.";
            return self.host.warnings.once("grounded", || message.to_owned());
        }
        self.coyote.grounded = grounded;
        if grounded {
            self.coyote.touch(Vec3::ZERO, self.grace_time);
        }
        self.refresh();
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
    fn set_state(&mut self, state: PackedByteArray) {
        let loaded = Coyote::load(state.as_slice());
        self.host
            .warnings
            .require(loaded.is_ok(), "state", "one read from a CoyoteTimer");
        self.coyote = loaded.unwrap_or(self.coyote);
        self.refresh();
    }
}

impl CoyoteTimer {
    fn watched(&self) -> Option<Body> {
        if self.contact == Self::CONTACT_MANUAL {
            return None;
        }
        let node = match self.body {
            Some(_) => self.get_body(),
            None => self.host.node.get_parent(),
        };
        Body::of(node?)
    }

    fn footing(&self) -> Footing {
        let manual = Footing {
            contact: self.coyote.grounded.then_some(Vec3::ZERO),
            position: None,
        };
        self.watched().map_or(manual, |body| {
            body.footing(self.contact == Self::CONTACT_WALL)
        })
    }

    fn take(&mut self) -> bool {
        let taken = self.coyote.consume(self.footing());
        if taken {
            self.refresh();
        }
        taken
    }

    /// Calls one of the two on `buffer`, whose signal handlers may call back in.
    fn ask(
        &mut self,
        buffer: &Gd<Node>,
        of_buffer: fn(&mut InputBuffer) -> bool,
        of_combo: fn(&mut InputCombo) -> bool,
    ) -> bool {
        let _reentrant = self.base_mut();
        match buffer.clone().try_cast() {
            Ok(mut buffer) => of_buffer(&mut Gd::bind_mut(&mut buffer)),
            Err(combo) => of_combo(&mut combo.cast::<InputCombo>().bind_mut()),
        }
    }
}

impl Hosted for CoyoteTimer {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        Callbacks {
            physics: self.clock != clock::MANUAL
                && (!self.coyote.is_at_rest() || self.watched().is_some()),
            ..Callbacks::default()
        }
    }

    fn problems(&self) -> Vec<String> {
        // In a game, a timer without a body may be one whose owner sets `grounded`.
        let needs_body =
            self.contact != Self::CONTACT_MANUAL && (in_editor() || self.get_body().is_some());
        let problem = "There is no body to watch. Make this a child of a CharacterBody2D or \
            CharacterBody3D, set body to one, or set contact to Manual and write grounded.";
        // The editor keeps a deleted node alive, for undo.
        let is_deleted = in_editor() && self.get_body().is_some_and(|body| !body.is_inside_tree());
        Vec::from_iter(
            (needs_body && (is_deleted || self.watched().is_none())).then(|| problem.to_owned()),
        )
    }
}

#[godot_api]
impl INode for CoyoteTimer {
    fn physics_process(&mut self, delta: f64) {
        if self.host.is_running() && self.clock != clock::MANUAL {
            self.advance(delta);
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_unused(property, &[("body", self.contact != Self::CONTACT_MANUAL)]);
    }
}
