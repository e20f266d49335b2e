//! Brings the body's contact, a buffer's press and the passing time to the core's `Coyote`.

use super::CoyoteTimer;
use super::body::Character;
use crate::classes::buffered::with_move;
use crate::game::{alive, checked, in_editor};
use crate::node::{Behavior, Host, Needs, clock};
use godot::prelude::*;
use steady_core::buffer::Buffer;
use steady_core::coyote::{Coyote, Footing, JumpRules, StepTime, Surface, WaitingPress};
use steady_core::flicks::Flicks;
use steady_core::timeline::{Lane, Outcome};

impl CoyoteTimer {
    pub fn footing(&self) -> Footing<'_> {
        match self.character.as_ref().and_then(Character::body) {
            Some(body) if self.contact == Self::CONTACT_FLOOR => {
                Footing::Watched(body, Surface::Floor)
            }
            Some(body) if self.contact == Self::CONTACT_WALL => {
                Footing::Watched(body, Surface::Wall)
            }
            body => Footing::Manual(body),
        }
    }

    pub fn rules(&self) -> JumpRules {
        JumpRules {
            grace_time: Flicks::from_seconds(self.grace_time),
            air_jumps: self.air_jumps.unsigned_abs(),
            landing_time: Flicks::from_seconds(self.landing_time),
        }
    }

    /// Calls `work` with the core's timer, and with what that must know of the node.
    pub fn update<R>(&mut self, work: impl FnOnce(&mut Coyote, Footing, JumpRules) -> R) -> R {
        let mut coyote = self.coyote;
        let result = work(&mut coyote, self.footing(), self.rules());
        self.coyote = coyote;
        result
    }

    /// Takes the jump from the ground, if there is one.
    pub fn jump(&mut self) -> bool {
        let waited = self.update(Coyote::jump);
        if let Some(waited) = waited {
            self.report_jump(Outcome::Consumed(waited.seconds()));
        }
        waited.is_some()
    }

    /// For `consume_with()`.
    pub fn jump_with(&mut self, buffer: Option<Gd<Node>>) -> bool {
        self.use_press(
            buffer,
            "consume_with()'s buffer",
            |coyote, footing, rules, _| {
                let waited = coyote.jump(footing, rules)?;
                Some(Outcome::Consumed(waited.seconds()))
            },
        )
    }

    /// For `consume_air_jump()`.
    pub fn air_jump_with(&mut self, buffer: Option<Gd<Node>>) -> bool {
        self.use_press(
            buffer,
            "consume_air_jump()'s buffer",
            |coyote, footing, rules, press| {
                coyote
                    .air_jump(footing, rules, press)
                    .then_some(Outcome::AirJump)
            },
        )
    }

    /// If a press waits in `buffer` and `jump` gives a jump for it, takes the press too. Both are gone
    /// before either node emits a signal, so that no handler can use one of them again.
    fn use_press(
        &mut self,
        buffer: Option<Gd<Node>>,
        argument_name: &str,
        jump: fn(&mut Coyote, Footing, JumpRules, WaitingPress) -> Option<Outcome>,
    ) -> bool {
        let mut coyote = self.coyote;
        let mut outcome = None;
        let gives_jump = |buffer: &Buffer| {
            outcome = jump(
                &mut coyote,
                self.footing(),
                self.rules(),
                WaitingPress::of(buffer),
            );
            outcome.is_some()
        };
        let is_move = checked(buffer)
            .and_then(|node| with_move(node, |buffer| buffer.consume_if(&self.host, gives_jump)))
            .is_some();
        let wanted = "an InputBuffer or an InputCombo";
        self.host.warnings.require(is_move, argument_name, wanted);
        let Some(outcome) = outcome else {
            return false;
        };
        self.coyote = coyote;
        self.report_jump(outcome);
        true
    }

    fn report_jump(&mut self, outcome: Outcome) {
        self.host.mark(|lane| lane.settle(outcome.clone()));
        self.emit(|this| this.signals().consumed().emit());
    }

    pub fn pass_time(&mut self, delta: f64) {
        if !self.host.warnings.is_amount("advance()'s delta", delta) {
            return;
        }
        let time = self.step_time(delta);
        if self.update(|coyote, footing, rules| coyote.advance(footing, rules, time)) {
            self.host.mark(|lane| lane.settle(Outcome::Unused));
            self.emit(|this| this.signals().expired().emit());
        }
    }

    fn step_time(&self, delta: f64) -> StepTime {
        if self.frozen {
            return StepTime::default();
        }
        let game = Flicks::from_seconds(delta);
        let clock = if self.clock == clock::UNSCALED {
            clock::time_step(&self.host.node, delta).unscaled
        } else {
            game
        };
        StepTime { clock, game }
    }

    pub fn watches_body(&self) -> bool {
        matches!(self.footing(), Footing::Watched(..))
    }

    pub fn find_character(&self) -> Option<Character> {
        let node = match self.body {
            Some(_) => alive(&self.body).cloned(),
            None => self.host.node.get_parent(),
        };
        node.and_then(Character::of)
    }
}

#[godot_dyn]
impl Behavior for CoyoteTimer {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn needs(&self) -> Needs {
        let has_body_to_watch = self.character.is_some() && self.contact != Self::CONTACT_MANUAL;
        Needs {
            physics: (has_body_to_watch || !self.coyote.is_at_rest())
                && self.clock != clock::MANUAL,
            ..Needs::default()
        }
    }

    fn configure(&mut self) {
        self.character = self.find_character();
    }

    fn problems(&self) -> Vec<String> {
        let body = alive(&self.body);
        // In a game, a timer without a body may be one whose owner sets `grounded`.
        let needs_body = self.contact != Self::CONTACT_MANUAL && (in_editor() || body.is_some());
        // The editor keeps a deleted node alive, for undo.
        let is_deleted = in_editor() && body.is_some_and(|body| !body.is_inside_tree());
        if needs_body && (is_deleted || self.find_character().is_none()) {
            let problem = "There is no body to watch. Make this a child of a CharacterBody2D or \
                CharacterBody3D, set body to one, or set contact to Manual and write grounded.";
            return vec![problem.to_owned()];
        }
        Vec::new()
    }

    fn draw_lane(&mut self, lane: &mut Lane) -> bool {
        lane.follow(self.coyote.is_in_grace(), Outcome::Open, Outcome::Unused);
        true
    }
}
