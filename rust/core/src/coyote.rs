//! A jump just after leaving a ledge.

use crate::bytes::{BadState, take, take_window};
use crate::window::Window;
use glam::Vec3;

/// The step of the jump and the next. An owner that jumps after moving leaves the ground in the second.
const SETTLING_STEPS: u8 = 2;

/// What a body is doing at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    /// The normal of the surface that it touches.
    pub contact: Option<Vec3>,
    /// Where it is, if there is a body to ask.
    pub position: Option<Vec3>,
}

/// Whether a jump is allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coyote {
    /// Contact as the owner set it, for when there is no body.
    pub grounded: bool,
    window: Window,
    /// Where the body was when the window ran out in the last step. An owner that jumps before it
    /// moves learns of each position a step later than one that jumps after, and may still jump
    /// from this one.
    last_chance: Option<Vec3>,
    /// Steps for which contact is still that from before a jump or a respawn.
    settling: u8,
    spent: bool,
    normal: Vec3,
}

impl Coyote {
    /// Whether a jump is allowed now.
    pub fn is_open(&self, footing: Footing) -> bool {
        let has_not_moved = self.last_chance.is_some() && self.last_chance == footing.position;
        !self.spent && (footing.contact.is_some() || self.window.is_open() || has_not_moved)
    }

    /// Uses the jump up, and says whether there was one.
    pub fn consume(&mut self, footing: Footing) -> bool {
        let open = self.is_open(footing);
        if open {
            self.normal = self.last_normal(footing);
            self.clear();
            self.spent = true;
        }
        open
    }

    /// Drops the grace time, and what is left of the present contact with it.
    pub fn clear(&mut self) {
        self.window.close();
        self.last_chance = None;
        self.settling = SETTLING_STEPS;
    }

    /// Notes contact, however short.
    pub fn touch(&mut self, normal: Vec3, grace: f64) {
        self.normal = normal;
        if self.settling == 0 {
            self.window = Window::with_time_left(grace).unwrap_or_default();
        }
    }

    /// Ends a step that took `delta` seconds on the timer's clock, and says whether the grace time
    /// ran out in it. In a `frozen` step, as in a hit stop, the body had no chance to move.
    pub fn advance(&mut self, footing: Footing, grace: f64, delta: f64, frozen: bool) -> bool {
        let mut ran_out = false;
        if let Some(normal) = footing.contact {
            self.settling = self.settling.saturating_sub((!frozen).into());
            self.touch(normal, grace);
        } else {
            self.settling = 0;
            ran_out = self.window.advance(delta);
        }
        self.spent &= self.settling > 0;
        if delta > 0.0 {
            self.last_chance = footing.position.filter(|_| ran_out);
        }
        ran_out
    }

    /// Whether steps change nothing until there is contact again.
    pub fn is_at_rest(&self) -> bool {
        self.settling == 0 && !self.grounded && !self.window.is_open()
    }

    /// Seconds of grace time that are left.
    pub fn time_left(&self) -> f64 {
        self.window.time_left()
    }

    /// The normal of the surface that is touched, or was last.
    pub fn last_normal(&self, footing: Footing) -> Vec3 {
        footing.contact.unwrap_or(self.normal)
    }

    /// The whole state.
    pub fn save(&self) -> Vec<u8> {
        let flags = [self.grounded, self.spent, self.last_chance.is_some()].map(u8::from);
        let vectors = [self.normal, self.last_chance.unwrap_or_default()];
        let mut bytes = [
            &self.time_left().to_le_bytes()[..],
            &flags,
            &[self.settling],
        ]
        .concat();
        bytes.extend(
            vectors
                .iter()
                .flat_map(Vec3::to_array)
                .flat_map(f32::to_le_bytes),
        );
        bytes
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(mut bytes: &[u8]) -> Result<Self, BadState> {
        let window = take_window(&mut bytes)?;
        let [grounded, spent, has_last_chance, settling] = take(&mut bytes)?;
        let mut number = || take(&mut bytes).map(f32::from_le_bytes);
        let normal = Vec3::new(number()?, number()?, number()?);
        let position = Vec3::new(number()?, number()?, number()?);
        if !bytes.is_empty() || settling > SETTLING_STEPS || !normal.is_finite() {
            return Err(BadState);
        }
        Ok(Self {
            grounded: grounded != 0,
            window,
            last_chance: (has_last_chance != 0).then_some(position),
            settling,
            spent: spent != 0,
            normal,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{STEP, seeded};
    use proptest::prelude::*;

    const FLOOR: Footing = Footing {
        contact: Some(Vec3::Y),
        position: Some(Vec3::ZERO),
    };

    fn air(moves: u32) -> Footing {
        Footing {
            contact: None,
            position: Some(Vec3::X * moves as f32),
        }
    }

    fn landed(grace: f64) -> Coyote {
        let mut coyote = Coyote::default();
        coyote.advance(FLOOR, grace, STEP, false);
        coyote
    }

    #[test]
    fn a_ceiling_gives_the_jump_back_after_a_full_step() {
        let mut coyote = landed(0.1);
        assert!(coyote.consume(FLOOR));
        coyote.advance(FLOOR, 0.1, STEP, false);
        assert!(!coyote.is_open(FLOOR));
        coyote.advance(FLOOR, 0.1, STEP, false);
        assert!(coyote.is_open(FLOOR));
    }

    #[test]
    fn a_hit_stop_is_no_ceiling() {
        let mut coyote = landed(0.1);
        coyote.consume(FLOOR);
        for _ in 0..10 {
            coyote.advance(FLOOR, 0.1, STEP, true);
            assert!(!coyote.is_open(FLOOR));
        }
    }

    #[test]
    fn a_respawn_leaves_no_grace_time() {
        let mut coyote = landed(0.1);
        coyote.clear();
        assert!(coyote.is_open(FLOOR));
        coyote.advance(FLOOR, 0.1, STEP, false);
        assert!(!coyote.is_open(air(1)));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn it_is_open_for_as_many_steps_before_the_move_as_after(millis in 0..400_u32) {
            let grace = f64::from(millis) / 1000.0;
            let mut coyote = landed(grace);
            let (mut before, mut after) = (0, 0);
            for moves in 1..40 {
                after += u32::from(coyote.is_open(air(moves)));
                coyote.advance(air(moves), grace, STEP, false);
                before += u32::from(coyote.is_open(air(moves)));
            }
            prop_assert_eq!([before, after], [(millis * 60).div_ceil(1000); 2]);
        }

        #[test]
        fn one_jump_a_landing_and_the_state_round_trips(
            steps in prop::collection::vec((prop::bool::weighted(0.2), any::<bool>()), 0..80),
        ) {
            let mut coyote = Coyote::default();
            let mut has_jump = false;
            for (moves, (on_floor, jumps)) in (1..).zip(steps) {
                let footing = if on_floor { FLOOR } else { air(moves) };
                has_jump |= on_floor;
                if jumps && coyote.consume(footing) {
                    prop_assert!(std::mem::take(&mut has_jump));
                }
                coyote.advance(footing, 0.1, STEP, false);
                prop_assert_eq!(Coyote::load(&coyote.save()), Ok(coyote));
            }
        }

        #[test]
        fn only_the_right_length_loads(bytes in prop::collection::vec(0..3_u8, 34..38)) {
            let loaded = Coyote::load(&bytes);
            prop_assert_eq!(loaded.is_ok(), bytes.len() == 36);
        }
    }
}
