use super::pointers::MOST_FINGERS;
use super::{Finger, Phase, Pointer, Reason, Rules, Touch, Tracker, Verdict};
use crate::input::Lift;
use crate::window::Window;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Standing {
    Ignored(Reason),
    Waiting,
    /// Followed, or displaced while silent. A lower number is an earlier claim, and wins.
    Claimed(u64),
}

/// Follows one finger, by its index, until it lifts.
#[derive(Debug, Default)]
pub struct FingerTracker {
    down: Vec<(Finger, Standing)>,
    followed: Option<(Finger, Touch)>,
    claim: Window,
    touches: u64,
}

impl FingerTracker {
    fn standing(&self, finger: Finger) -> Option<Standing> {
        let found = self.down.iter().find(|(known, _)| *known == finger);
        found.map(|(_, standing)| *standing)
    }

    fn set_standing(&mut self, finger: Finger, standing: Standing) {
        self.down.retain(|(known, _)| *known != finger);
        if self.down.len() == MOST_FINGERS {
            let followed = self.followed.map(|(finger, _)| finger);
            self.down
                .remove(usize::from(followed == Some(self.down[0].0)));
        }
        self.down.push((finger, standing));
    }

    fn lift(&mut self, lifted: Finger) {
        let is_lifted = |finger| finger == lifted || lifted == Finger::All;
        self.down.retain(|(finger, _)| !is_lifted(*finger));
        self.followed.take_if(|(finger, _)| is_lifted(*finger));
    }

    /// A finger that may be followed has gone down or moved.
    fn contend(&mut self, finger: Finger, position: Vec2, patience: f64) -> Verdict {
        if let Some((followed, touch)) = &mut self.followed
            && *followed == finger
        {
            self.claim.open(patience);
            return Verdict::Followed(position - std::mem::replace(&mut touch.position, position));
        }
        if let Some((rival, _)) = self.followed {
            let claims = (self.standing(finger), self.standing(rival));
            let came_first = matches!(
                claims,
                (Some(Standing::Claimed(ours)), Some(Standing::Claimed(theirs))) if ours < theirs
            );
            let rival_is_silent = patience > 0.0 && !self.claim.is_open();
            if !came_first && !rival_is_silent {
                return Verdict::Ignored(Reason::Waiting);
            }
        }
        self.touches += 1;
        let serial = self.touches;
        match self.standing(finger) {
            Some(Standing::Claimed(ours)) => self.revoke_claims_after(ours),
            _ => self.set_standing(finger, Standing::Claimed(serial)),
        }
        self.followed = Some((finger, Touch { serial, position }));
        self.claim.open(patience);
        Verdict::Followed(Vec2::ZERO)
    }

    /// Fingers that took over from one that was only resting go back to waiting.
    fn revoke_claims_after(&mut self, claim: u64) {
        for (_, standing) in &mut self.down {
            if matches!(*standing, Standing::Claimed(later) if later > claim) {
                *standing = Standing::Waiting;
            }
        }
    }
}

impl Tracker for FingerTracker {
    fn waits_for_ui(&self, pointer: Pointer) -> bool {
        match pointer.phase {
            Phase::Down => true,
            Phase::Move => self.standing(pointer.finger).is_none(),
            Phase::Up => false,
        }
    }

    fn handle(&mut self, pointer: Pointer, on_ui: bool, rules: &Rules) -> Verdict {
        let finger = pointer.finger;
        if pointer.phase != Phase::Move {
            // A press of a known finger means that its release was lost.
            self.lift(finger);
        }
        if pointer.phase == Phase::Up {
            return Verdict::Lifted;
        }
        let standing = self.standing(finger).unwrap_or_else(|| {
            let standing = match (on_ui, rules.area.contains(pointer.position)) {
                (true, _) => Standing::Ignored(Reason::Ui),
                (false, false) => Standing::Ignored(Reason::Margin),
                (false, true) => Standing::Waiting,
            };
            // A drag does not tell where its finger went down, so the next one is judged afresh.
            if pointer.phase == Phase::Down || standing == Standing::Waiting {
                self.set_standing(finger, standing);
            }
            standing
        });
        match standing {
            Standing::Ignored(reason) => Verdict::Ignored(reason),
            _ => self.contend(finger, rules.area.nearest(pointer.position), rules.patience),
        }
    }

    fn advance(&mut self, delta: f64, _patience: f64) {
        self.claim.advance(delta);
    }

    fn release(&mut self) {
        if let Some((finger, _)) = self.followed.take() {
            self.set_standing(finger, Standing::Ignored(Reason::Released));
        }
    }

    fn interrupt(&mut self) {
        self.followed = None;
        self.down
            .retain(|(_, standing)| matches!(standing, Standing::Ignored(_)));
    }

    fn lose(&mut self, lift: Lift) {
        self.lift(lift.finger);
    }

    fn touch(&self) -> Option<Touch> {
        self.followed.map(|(_, touch)| touch)
    }
}
