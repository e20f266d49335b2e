//! Brings the body's contact and the passing time to the core's `Coyote`.

use super::CoyoteTimer;
use super::body::Body;
use crate::game::{alive, in_editor};
use crate::node::{Behavior, Host, Needs, clock};
use godot::prelude::*;
use steady_core::Vec3;
use steady_core::coyote::Footing;
use steady_core::timeline::{Lane, Outcome};

impl CoyoteTimer {
    pub fn footing(&self) -> Footing {
        let manual = Footing {
            contact: self.coyote.grounded.then_some(Vec3::ZERO),
            position: None,
        };
        self.watched().map_or(manual, |body| {
            body.footing(self.contact == Self::CONTACT_WALL)
        })
    }

    /// Takes the jump if there is one, and returns the grace time that had passed.
    pub fn take_jump(&mut self) -> Option<f64> {
        let (footing, left) = (self.footing(), self.coyote.time_left());
        let waited = if footing.contact.is_some() {
            0.0
        } else {
            self.grace_time - left
        };
        self.coyote.consume(footing).then_some(waited)
    }

    pub fn emit_consumed(&mut self, waited: f64) {
        self.host
            .mark(|lane| lane.settle(Outcome::Consumed(waited)));
        self.emit(|this| this.signals().consumed().emit());
    }

    pub fn last_normal(&mut self) -> Variant {
        let Vec3 { x, y, z } = self.coyote.last_normal(self.footing());
        match self.watched() {
            Some(Body::In3D(_)) => Vector3::new(x, y, z).to_variant(),
            _ => Vector2::new(x, y).to_variant(),
        }
    }

    pub fn pass_time(&mut self, delta: f64) {
        if !self.host.warnings.is_amount("advance()'s delta", delta) {
            return;
        }
        let seconds = match self.clock {
            _ if self.frozen => 0.0,
            clock::UNSCALED => clock::time_step(&self.host.node, delta).unscaled.seconds(),
            _ => delta,
        };
        if self.coyote.advance(
            self.footing(),
            self.grace_time,
            seconds,
            delta == 0.0 || self.frozen,
        ) {
            self.host.mark(|lane| lane.settle(Outcome::Unused));
            self.emit(|this| this.signals().expired().emit());
        }
    }

    pub fn write_grounded(&mut self, grounded: bool) {
        if self.watched().is_some() {
            let message = "grounded comes from the body, so setting it did nothing. To set it yourself, set contact to Manual.";
            return self.host.warnings.say(message);
        }
        self.coyote.grounded = grounded;
        if grounded {
            self.coyote.touch(Vec3::ZERO, self.grace_time);
        }
    }

    fn watched(&self) -> Option<Body> {
        match self.host.is_running() {
            true => self.found_body.as_ref().and_then(Body::if_alive),
            false => self.find_body(),
        }
    }

    fn find_body(&self) -> Option<Body> {
        Body::of(match self.body {
            _ if self.contact == Self::CONTACT_MANUAL => return None,
            Some(_) => alive(&self.body)?.clone(),
            None => self.host.node.get_parent()?,
        })
    }
}

#[godot_dyn]
impl Behavior for CoyoteTimer {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn needs(&self) -> Needs {
        let is_busy = !self.coyote.is_at_rest() || self.found_body.is_some();
        Needs {
            physics: is_busy && self.clock != clock::MANUAL,
            ..Needs::default()
        }
    }

    fn configure(&mut self) {
        self.found_body = self.find_body();
    }

    fn problems(&self) -> Vec<String> {
        // In a game, a timer without a body may be one whose owner sets `grounded`.
        let needs_body =
            self.contact != Self::CONTACT_MANUAL && (in_editor() || alive(&self.body).is_some());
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
        Vec::from_iter((self.contact == Self::CONTACT_MANUAL).then_some("body"))
    }

    fn draw_lane(&mut self, lane: &mut Lane) -> bool {
        let is_in_grace = self.coyote.time_left() > 0.0 && self.footing().contact.is_none();
        lane.follow(is_in_grace, Outcome::Open, Outcome::Unused);
        true
    }
}
