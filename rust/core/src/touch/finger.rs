use super::pointers::MOST_FINGERS;
use super::{Claim, Finger, Phase, Pointer, Reason, Rules, Touch, TouchTracker, Verdict};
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

#[derive(Clone, Copy, Debug)]
struct Contact {
    finger: Finger,
    standing: Standing,
    origin: Vec2,
}

/// Follows one finger, by its index, until it lifts.
#[derive(Debug, Default)]
pub struct FingerTracker {
    down: Vec<Contact>,
    followed: Option<(Finger, Touch)>,
    patience: Window,
    touches: u64,
}

impl FingerTracker {
    fn contact(&self, finger: Finger) -> Option<Contact> {
        let found = self.down.iter().find(|contact| contact.finger == finger);
        found.copied()
    }

    fn remember(&mut self, contact: Contact) {
        self.down.retain(|known| known.finger != contact.finger);
        if self.down.len() == MOST_FINGERS {
            let followed = self.followed.map(|(finger, _)| finger);
            self.down
                .remove(usize::from(followed == Some(self.down[0].finger)));
        }
        self.down.push(contact);
    }

    fn lift(&mut self, lifted: Finger) {
        let is_lifted = |finger| finger == lifted || lifted == Finger::All;
        self.down.retain(|contact| !is_lifted(contact.finger));
        self.followed.take_if(|(finger, _)| is_lifted(*finger));
    }

    /// The right to a finger that is neither ignored nor followed now.
    fn claim_to(&self, finger: Finger, standing: Standing, patience: f64) -> Option<Claim> {
        let rival = self.followed.filter(|(rival, _)| *rival != finger);
        let rival = rival.and_then(|(rival, _)| self.contact(rival));
        match (standing, rival.map(|rival| rival.standing)) {
            (Standing::Claimed(_), None) => Some(Claim::Return),
            (Standing::Claimed(ours), Some(Standing::Claimed(theirs))) if ours < theirs => {
                Some(Claim::Return)
            }
            (_, None) => Some(Claim::Free),
            _ => (patience > 0.0 && !self.patience.is_open()).then_some(Claim::Takeover),
        }
    }

    /// A finger that may be followed has gone down or moved.
    fn contend(&mut self, contact: Contact, unclamped: Vec2, rules: &Rules) -> Verdict {
        let Contact {
            finger,
            standing,
            origin,
        } = contact;
        if rules.is_taken {
            self.followed.take_if(|(followed, _)| *followed == finger);
            return Verdict::Ignored(Reason::Waiting);
        }
        let position = rules.area.nearest(unclamped);
        if let Some((followed, touch)) = &mut self.followed
            && *followed == finger
        {
            self.patience.open(rules.patience);
            touch.unclamped = unclamped;
            return Verdict::Followed(position - std::mem::replace(&mut touch.position, position));
        }
        if self.claim_to(finger, standing, rules.patience).is_none() {
            return Verdict::Ignored(Reason::Waiting);
        }
        self.touches += 1;
        let serial = self.touches;
        match standing {
            Standing::Claimed(ours) => self.revoke_claims_after(ours),
            _ => self.remember(Contact {
                standing: Standing::Claimed(serial),
                ..contact
            }),
        }
        let touch = Touch {
            serial,
            position,
            origin,
            unclamped,
        };
        self.followed = Some((finger, touch));
        self.patience.open(rules.patience);
        Verdict::Followed(Vec2::ZERO)
    }

    /// Fingers that took over from one that was only resting go back to waiting.
    fn revoke_claims_after(&mut self, claim: u64) {
        for Contact { standing, .. } in &mut self.down {
            if matches!(*standing, Standing::Claimed(later) if later > claim) {
                *standing = Standing::Waiting;
            }
        }
    }
}

/// The standing of a finger that is seen for the first time.
fn first_standing(pointer: Pointer, on_ui: bool, rules: &Rules) -> Standing {
    match (on_ui, rules.area.contains(pointer.position)) {
        (true, _) => Standing::Ignored(Reason::Ui),
        (false, false) => Standing::Ignored(Reason::Margin),
        (false, true) => Standing::Waiting,
    }
}

impl TouchTracker for FingerTracker {
    fn waits_for_ui(&self, pointer: Pointer) -> bool {
        match pointer.phase {
            Phase::Down => true,
            Phase::Move => self.contact(pointer.finger).is_none(),
            Phase::Up => false,
        }
    }

    fn claim(&self, pointer: Pointer, rules: &Rules) -> Option<Claim> {
        let is_press = pointer.phase == Phase::Down;
        // A press of the followed finger is a new touch, unless it is the one that began this touch.
        if let Some((finger, touch)) = self.followed
            && finger == pointer.finger
            && (!is_press || touch.unclamped == pointer.position)
        {
            return Some(Claim::Followed(0.0));
        }
        let known = self.contact(pointer.finger).filter(|_| !is_press);
        match known.map_or_else(
            || first_standing(pointer, false, rules),
            |known| known.standing,
        ) {
            Standing::Ignored(_) => None,
            standing => self.claim_to(pointer.finger, standing, rules.patience),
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
        let contact = self.contact(finger).unwrap_or_else(|| {
            let contact = Contact {
                finger,
                standing: first_standing(pointer, on_ui, rules),
                origin: pointer.position,
            };
            // A drag does not tell where its finger went down, so the next one is judged afresh.
            if pointer.phase == Phase::Down || contact.standing == Standing::Waiting {
                self.remember(contact);
            }
            contact
        });
        match contact.standing {
            Standing::Ignored(reason) => Verdict::Ignored(reason),
            _ => self.contend(contact, pointer.position, rules),
        }
    }

    fn advance(&mut self, delta: f64, _patience: f64) {
        self.patience.advance(delta);
    }

    fn release(&mut self) {
        if let Some((finger, Touch { origin, .. })) = self.followed.take() {
            self.remember(Contact {
                finger,
                standing: Standing::Ignored(Reason::Released),
                origin,
            });
        }
    }

    fn interrupt(&mut self) {
        self.followed = None;
        self.down
            .retain(|contact| matches!(contact.standing, Standing::Ignored(_)));
    }

    fn lose(&mut self, lift: Lift) {
        self.lift(lift.finger);
    }

    fn touch(&self) -> Option<Touch> {
        self.followed.map(|(_, touch)| touch)
    }
}
