//! Whether a character may jump: on the ground, just after leaving it, or in the air.
//!
//! The engine's word for "on the ground" lags behind what a script does. It stays true for some steps
//! after a jump with a wind-up or a long ground ray, and after a spring or a respawn it stays true
//! until the body next moves. So a jump and a `clear()` each leave a [`Lock`], behind which the old
//! contact gives no jump.

mod body;
mod manual;
mod state;
#[cfg(test)]
mod tests;

pub use body::{Body, Footing, Hit, Surface};

use crate::buffer::Buffer;
use crate::flicks::Flicks;
use glam::Vec3;
use manual::ManualContact;

/// The time on the ground after which a jump that never lifted the body is given back.
const TAKE_OFF_TIME: Flicks = Flicks::from_millis(200);

/// The step of a `clear()` and the next. A body that a spring launches after its move leaves the
/// ground in the second.
const STEPS_AFTER_CLEAR: u8 = 2;

/// Why contact with the ground gives no jump. A step that ends in the air removes any lock.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Lock {
    /// The body has jumped, and has stayed on the ground for this long since.
    TakingOff(Flicks),
    /// `clear()` was called, and the lock holds for this many more steps.
    Cleared(u8),
    /// `clear()` was called, and an owner that sets `grounded` in every step has not done so since.
    /// Its script may be switched off for a respawn.
    AwaitingOwner,
}

/// The time that one step takes. Both are zero for a frozen character.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepTime {
    /// On the timer's clock, which counts the grace time.
    pub clock: Flicks,
    /// On the game's clock, by which the body moves.
    pub game: Flicks,
}

/// A press that waits in a buffer.
#[derive(Clone, Copy, Debug)]
pub struct WaitingPress {
    /// How long ago it was made.
    pub waited: Flicks,
    /// How much longer it will wait.
    pub time_left: Flicks,
}

impl WaitingPress {
    /// The newest press of a buffer that has one.
    pub fn of(buffer: &Buffer) -> Self {
        let time_left = Flicks::from_seconds(buffer.time_left());
        Self {
            waited: buffer.duration - time_left,
            time_left,
        }
    }
}

/// The settings of a timer.
#[derive(Clone, Copy, Debug)]
pub struct JumpRules {
    /// How long after leaving the ground a jump is still allowed.
    pub grace_time: Flicks,
    /// How many air jumps each landing gives.
    pub air_jumps: u32,
    /// A press is no air jump if the body lands within this time.
    pub landing_time: Flicks,
}

/// All that a timer remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coyote {
    /// Contact as the owner set it, for a [`Footing::Manual`].
    manual: ManualContact,
    /// Whether the present contact has been counted as a landing.
    has_landed: bool,
    /// The normal of the surface that was touched last.
    normal: Vec3,
    grace_left: Flicks,
    /// Where the body was when the grace time ran out in the last step. An owner that jumps before it
    /// moves learns of each position a step later than one that jumps after, and may still jump
    /// from this one.
    last_chance: Option<Vec3>,
    lock: Option<Lock>,
    /// The body's real velocity at the last `clear()`, until the body is seen to have moved. While the
    /// two are the same, its contact may be that from before a respawn.
    velocity_at_clear: Option<[u32; 3]>,
    /// The time since the last `clear()`, until the next landing.
    since_clear: Option<Flicks>,
    /// `None` if none has been used or given since the last landing.
    air_jumps_left: Option<u32>,
    /// The length of the last step in which the body could move.
    step: Flicks,
}

impl Coyote {
    /// Whether the body touches the ground.
    pub fn is_grounded(&self, footing: Footing) -> bool {
        match footing {
            Footing::Manual(_) => self.manual.is_grounded(),
            Footing::Watched(body, surface) => {
                body.touches(surface) && (self.has_moved(body) || body::rests_on(body, surface))
            }
        }
    }

    /// Sets the contact of a [`Footing::Manual`]. However short it is, it gives the grace time.
    pub fn set_grounded(&mut self, grounded: bool, rules: JumpRules) {
        self.manual.set(grounded);
        if self.lock == Some(Lock::AwaitingOwner) {
            self.lock = Some(Lock::Cleared(STEPS_AFTER_CLEAR));
        }
        if grounded {
            self.touch(Vec3::ZERO, rules);
        }
    }

    /// Whether a jump from the ground is allowed now.
    pub fn is_open(&self, footing: Footing) -> bool {
        let has_last_chance =
            || self.last_chance.is_some() && self.last_chance == footing.position();
        self.lock.is_none()
            && (self.grace_left > Flicks::ZERO || self.is_grounded(footing) || has_last_chance())
    }

    /// Uses up the jump from the ground, if there is one. Returns the grace time that had passed.
    pub fn jump(&mut self, footing: Footing, rules: JumpRules) -> Option<Flicks> {
        if !self.is_open(footing) {
            return None;
        }
        if self.note_contact(footing, rules) {
            self.lock = Some(Lock::TakingOff(Flicks::ZERO));
        } else {
            self.has_landed = false;
        }
        let waited = rules.grace_time - self.grace_left;
        self.end_grace();
        Some(waited)
    }

    /// Uses up an air jump for `press`, and says whether it did.
    pub fn air_jump(&mut self, footing: Footing, rules: JumpRules, press: WaitingPress) -> bool {
        if self.note_contact(footing, rules) || footing.is_on_unwatched_floor() {
            return false;
        }
        let left = self.air_jumps_left.unwrap_or(rules.air_jumps);
        // The press must still wait in the step after the landing, or it would be lost.
        let longest_wait = rules.landing_time.min(press.time_left - self.step);
        let lands_soon = |body| body::lands_within(body, longest_wait.seconds());
        if left == 0
            || self.is_from_before_clear(press, footing)
            || footing.body().is_some_and(lands_soon)
        {
            return false;
        }
        self.air_jumps_left = Some(left - 1);
        self.has_landed = false;
        self.end_grace();
        true
    }

    /// How many air jumps are left.
    pub fn air_jumps_left(&self, footing: Footing, rules: JumpRules) -> u32 {
        // The body may have landed since the last step ended.
        let mut present = *self;
        present.note_contact(footing, rules);
        present.air_jumps_left.unwrap_or(rules.air_jumps)
    }

    /// Sets the air jumps that are left until the next landing.
    pub fn set_air_jumps_left(&mut self, count: u32, footing: Footing, rules: JumpRules) {
        self.note_contact(footing, rules);
        self.air_jumps_left = Some(count);
    }

    /// Drops the grace time and the present contact. A landing on a spring still gives the air jumps.
    pub fn clear(&mut self, footing: Footing, rules: JumpRules) {
        self.note_contact(footing, rules);
        self.end_grace();
        self.has_landed = false;
        self.lock = match footing {
            Footing::Manual(_) if self.manual.is_set_in_every_step() => Some(Lock::AwaitingOwner),
            _ => Some(Lock::Cleared(STEPS_AFTER_CLEAR)),
        };
        self.since_clear = Some(Flicks::ZERO);
        self.velocity_at_clear = match footing {
            Footing::Watched(body, surface) if body.touches(surface) => Some(velocity_bits(body)),
            _ => None,
        };
    }

    /// Ends a step, and says whether the grace time ran out in it.
    pub fn advance(&mut self, footing: Footing, rules: JumpRules, time: StepTime) -> bool {
        if self.velocity_at_clear.is_some()
            && footing.body().is_none_or(|body| self.has_moved(body))
        {
            self.velocity_at_clear = None;
        }
        self.manual.end_step();
        if time.game > Flicks::ZERO {
            self.step = time.game;
        }
        if let Some(since_clear) = &mut self.since_clear {
            *since_clear += time.clock;
        }
        if self.is_grounded(footing) {
            self.lock = self.lock.and_then(|lock| lock.after(time.game, footing));
            self.touch(footing.normal(), rules);
            return false;
        }
        self.lock = None;
        self.has_landed = false;
        if time.clock == Flicks::ZERO {
            return false;
        }
        let runs_out = self.grace_left > Flicks::ZERO && time.clock.reaches(self.grace_left);
        if runs_out {
            self.grace_left = Flicks::ZERO;
            self.last_chance = footing.position();
        } else {
            self.grace_left = self.grace_left - time.clock;
            self.last_chance = None;
        }
        runs_out
    }

    /// Whether steps change nothing that matters until there is contact again.
    pub fn is_at_rest(&self) -> bool {
        self.lock.is_none()
            && !self.manual.is_grounded()
            && !self.has_landed
            && self.grace_left == Flicks::ZERO
    }

    /// Whether the last step ended in the air, with grace time left.
    pub fn is_in_grace(&self) -> bool {
        !self.has_landed && self.grace_left > Flicks::ZERO
    }

    /// The grace time that is left.
    pub fn time_left(&self) -> Flicks {
        self.grace_left
    }

    /// The normal of the surface that is touched, or was last.
    pub fn last_normal(&self, footing: Footing) -> Vec3 {
        if self.is_grounded(footing) {
            footing.normal()
        } else {
            self.normal
        }
    }

    /// Takes in a contact that has begun since the last step, and says whether there is contact.
    fn note_contact(&mut self, footing: Footing, rules: JumpRules) -> bool {
        let is_grounded = self.is_grounded(footing);
        if is_grounded {
            self.touch(footing.normal(), rules);
        }
        is_grounded
    }

    fn touch(&mut self, normal: Vec3, rules: JumpRules) {
        self.normal = normal;
        if self.lock.is_some() {
            return;
        }
        self.grace_left = rules.grace_time;
        self.last_chance = None;
        if !self.has_landed {
            self.has_landed = true;
            self.air_jumps_left = None;
            self.since_clear = None;
        }
    }

    fn end_grace(&mut self) {
        self.grace_left = Flicks::ZERO;
        self.last_chance = None;
    }

    /// Whether `move_and_slide()` is known to have run since the last `clear()`.
    fn has_moved(&self, body: &dyn Body) -> bool {
        self.velocity_at_clear
            .is_none_or(|bits| bits != velocity_bits(body))
    }

    /// Such a press was meant for the ground. As an air jump it would cut a spring's bounce short.
    fn is_from_before_clear(&self, press: WaitingPress, footing: Footing) -> bool {
        // Within one step the order is not known, so there only a launch is protected.
        self.since_clear.is_some_and(|since_clear| {
            press.waited >= since_clear
                && (press.waited > Flicks::ZERO || footing.body().is_some_and(body::is_rising))
        })
    }
}

impl Lock {
    /// What is left of the lock after a step of `length` that ended on the ground.
    fn after(self, length: Flicks, footing: Footing) -> Option<Self> {
        match (self, footing) {
            _ if length == Flicks::ZERO => Some(self),
            (Self::AwaitingOwner, Footing::Manual(_)) => Some(self),
            (Self::AwaitingOwner, Footing::Watched(..)) => None,
            (Self::TakingOff(time), _) => {
                let time = time + length;
                let has_stayed = time.reaches(TAKE_OFF_TIME);
                (!has_stayed).then_some(Self::TakingOff(time))
            }
            // A ground ray still reaches the spring for some steps after the launch.
            (Self::Cleared(_), Footing::Manual(Some(body))) if body::is_rising(body) => {
                Some(Self::TakingOff(length))
            }
            (Self::Cleared(steps), _) => (steps > 1).then(|| Self::Cleared(steps - 1)),
        }
    }
}

/// As bits, because a move in a step of no length leaves NaN, which must equal itself.
fn velocity_bits(body: &dyn Body) -> [u32; 3] {
    body.real_velocity().to_array().map(f32::to_bits)
}
