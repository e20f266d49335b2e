use super::body::Body;
use crate::node::editor::in_editor;
use crate::node::host::{LATE, alive};
use crate::node::{Behavior, Callbacks, Host, clock};
use godot::prelude::*;
use steady_core::Vec3;
use steady_core::coyote::{Coyote, Footing};
use steady_core::timeline::{Lane, Outcome};

pub const FLOOR: i32 = 0;
pub const WALL: i32 = 1;
pub const MANUAL: i32 = 2;

pub struct State {
    pub grace_time: f64,
    pub contact: i32,
    pub body: Option<Gd<Node>>,
    pub clock: i32,
    pub frozen: bool,
    pub coyote: Coyote,
    pub host: Host,
    /// In the tree, the body is looked for only when it may have changed.
    found: Option<Body>,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            grace_time: 0.1,
            contact: FLOOR,
            body: None,
            clock: clock::PHYSICS,
            frozen: false,
            coyote: Coyote::default(),
            host: Host::new(base, LATE),
            found: None,
        }
    }

    pub fn footing(&self) -> Footing {
        let manual = Footing {
            contact: self.coyote.grounded.then_some(Vec3::ZERO),
            position: None,
        };
        self.watched()
            .map_or(manual, |body| body.footing(self.contact == WALL))
    }

    /// Takes the jump if there is one, and gives the grace time that had passed.
    pub fn take(&mut self) -> Option<f64> {
        let (footing, left) = (self.footing(), self.coyote.time_left());
        let waited = if footing.contact.is_some() {
            0.0
        } else {
            self.grace_time - left
        };
        self.coyote.consume(footing).then_some(waited)
    }

    pub fn announce(&mut self, waited: f64) {
        self.host
            .mark(|lane| lane.settle(Outcome::Consumed(waited)));
        self.host.emit("consumed");
    }

    pub fn last_normal(&mut self) -> Variant {
        let Vec3 { x, y, z } = self.coyote.last_normal(self.footing());
        match self.watched() {
            Some(Body::Solid(_)) => Vector3::new(x, y, z).to_variant(),
            _ => Vector2::new(x, y).to_variant(),
        }
    }

    pub fn advance(&mut self, delta: f64) {
        if !self.host.warnings.is_amount("advance()'s delta", delta) {
            return;
        }
        let seconds = match self.clock {
            _ if self.frozen => 0.0,
            clock::UNSCALED => clock::lapse(&self.host.node, self.clock, delta).seconds,
            _ => delta,
        };
        if self.coyote.advance(
            self.footing(),
            self.grace_time,
            seconds,
            delta == 0.0 || self.frozen,
        ) {
            self.host.mark(|lane| lane.settle(Outcome::Unused));
            self.host.emit("expired");
        }
    }

    pub fn set_body(&mut self, body: Option<Gd<Node>>) {
        self.body = body;
        <dyn Behavior>::reconfigure(self);
    }

    pub fn set_grounded(&mut self, grounded: bool) {
        if self.watched().is_some() {
            let message = "grounded comes from the body. Set contact to Manual to write it.";
            return self.host.warnings.say(message);
        }
        self.coyote.grounded = grounded;
        if grounded {
            self.coyote.touch(Vec3::ZERO, self.grace_time);
        }
    }

    pub fn load(&mut self, state: PackedByteArray) {
        let loaded = Coyote::load(state.as_slice());
        self.host
            .warnings
            .require(loaded.is_ok(), "state", "one read from a CoyoteTimer");
        self.coyote = loaded.unwrap_or(self.coyote);
    }

    fn watched(&self) -> Option<Body> {
        match self.host.is_running() {
            true => self.found.as_ref().and_then(Body::if_alive),
            false => self.find_body(),
        }
    }

    fn find_body(&self) -> Option<Body> {
        Body::of(match self.body {
            _ if self.contact == MANUAL || !self.host.is_alive() => return None,
            Some(_) => alive(&self.body)?.clone(),
            None => self.host.node.get_parent()?,
        })
    }
}

impl Behavior for State {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn physics_process(&mut self, delta: f64) {
        self.advance(delta);
    }

    fn callbacks(&self) -> Callbacks {
        let is_busy = !self.coyote.is_at_rest() || self.found.is_some();
        Callbacks {
            physics: is_busy && self.clock != clock::MANUAL,
            ..Callbacks::default()
        }
    }

    fn configure(&mut self) {
        self.found = self.find_body();
    }

    fn problems(&self) -> Vec<String> {
        // In a game, a timer without a body may be one whose owner sets `grounded`.
        let needs_body = self.contact != MANUAL && (in_editor() || alive(&self.body).is_some());
        let problem = "There is no body to watch. Make this a child of a CharacterBody2D or \
            CharacterBody3D, set body to one, or set contact to Manual and write grounded.";
        // The editor keeps a deleted node alive, for undo.
        let is_deleted =
            in_editor() && alive(&self.body).is_some_and(|body| !body.is_inside_tree());
        Vec::from_iter(
            (needs_body && (is_deleted || self.watched().is_none())).then(|| problem.to_owned()),
        )
    }

    fn unused(&self) -> Vec<&'static str> {
        Vec::from_iter((self.contact == MANUAL).then_some("body"))
    }

    fn look(&mut self, lane: &mut Lane) -> bool {
        let is_in_grace = self.coyote.time_left() > 0.0 && self.footing().contact.is_none();
        lane.follow(is_in_grace, Outcome::Open, Outcome::Unused);
        true
    }
}
