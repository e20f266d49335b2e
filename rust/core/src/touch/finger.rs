//! Tracking by finger: follow one finger, by its index, until it lifts.

use super::pointers::{MOST_FINGERS, TAP_DISTANCE};
use super::{Claim, Finger, Phase, Pointer, Reason, Rules, Touch, TouchTracker, Verdict};
use crate::input::Lift;
use crate::window::Window;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Status {
    /// It is ignored until it lifts.
    Ignored(Reason),
    /// It could be followed, but another finger is.
    Waiting,
    /// It is followed, or was until another finger took over. The number is its touch's serial:
    /// of two such fingers, the earlier one wins.
    Claimed(u64),
}

/// A finger that is down, as far as the tracker knows.
#[derive(Clone, Copy, Debug)]
struct Contact {
    finger: Finger,
    status: Status,
    origin: Vec2,
    position: Vec2,
    /// Where it was at the followed finger's last event. A takeover is measured from here.
    takeover_start: Vec2,
    /// The window's size at its last event.
    window_size: Vec2,
}

impl Contact {
    fn new(pointer: Pointer, on_ui: bool, rules: &Rules) -> Self {
        Self {
            finger: pointer.finger,
            status: match (on_ui, rules.area.contains(pointer.position)) {
                (true, _) => Status::Ignored(Reason::Ui),
                (false, false) => Status::Ignored(Reason::Margin),
                (false, true) => Status::Waiting,
            },
            origin: pointer.position,
            position: pointer.position,
            takeover_start: pointer.position,
            window_size: rules.window_size,
        }
    }

    /// Takes in a drag, and returns how far the finger moved inside the area.
    fn move_to(&mut self, position: Vec2, rules: &Rules) -> Vec2 {
        // A resized or turned window gives a still finger new coordinates, which is no motion.
        if std::mem::replace(&mut self.window_size, rules.window_size) != rules.window_size {
            let jump = position - self.position;
            self.origin += jump;
            self.takeover_start += jump;
            self.position = position;
        }
        let before = std::mem::replace(&mut self.position, position);
        rules.area.nearest(position) - rules.area.nearest(before)
    }
}

/// Follows one finger, by its index, until it lifts.
#[derive(Debug, Default)]
pub struct FingerTracker {
    down: Vec<Contact>,
    followed: Option<(Finger, Touch)>,
    /// Open until the followed finger has been silent for `buffer_time`.
    silence: Window,
    touches: u64,
}

impl FingerTracker {
    fn contact(&self, finger: Finger) -> Option<Contact> {
        let found = self.down.iter().find(|contact| contact.finger == finger);
        found.copied()
    }

    fn contact_mut(&mut self, finger: Finger) -> Option<&mut Contact> {
        self.down
            .iter_mut()
            .find(|contact| contact.finger == finger)
    }

    fn followed_finger(&self) -> Option<Finger> {
        self.followed.map(|(finger, _)| finger)
    }

    fn remember(&mut self, contact: Contact) {
        if let Some(known) = self.contact_mut(contact.finger) {
            return *known = contact;
        }
        if self.down.len() == MOST_FINGERS {
            let is_oldest_followed = self.followed_finger() == Some(self.down[0].finger);
            self.down.remove(usize::from(is_oldest_followed));
        }
        self.down.push(contact);
    }

    fn lift(&mut self, lifted: Finger) {
        let is_lifted = |finger| finger == lifted || lifted == Finger::All;
        self.down.retain(|contact| !is_lifted(contact.finger));
        self.followed.take_if(|(finger, _)| is_lifted(*finger));
    }

    /// Lets `finger` carry on the mouse's touch. False if the tracker knows no mouse.
    fn replace_mouse_by(&mut self, finger: Finger) -> bool {
        self.lift(finger);
        if let Some((followed @ Finger::Mouse, _)) = &mut self.followed {
            *followed = finger;
        }
        let mouse = self.contact_mut(Finger::Mouse);
        mouse.map(|mouse| mouse.finger = finger).is_some()
    }

    /// The tracker's claim to a finger that is neither ignored nor followed now.
    fn claim_to(&self, contact: Contact, rules: &Rules) -> Option<Claim> {
        let rival = self
            .followed_finger()
            .filter(|rival| *rival != contact.finger);
        let rival = rival.and_then(|rival| self.contact(rival));
        match (contact.status, rival.map(|rival| rival.status)) {
            (Status::Claimed(_), None) => Some(Claim::Return),
            (Status::Claimed(ours), Some(Status::Claimed(theirs))) if ours < theirs => {
                Some(Claim::Return)
            }
            (_, None) => Some(Claim::Free),
            _ => {
                let is_rival_silent = rules.buffer_time > 0.0 && !self.silence.is_open();
                let drag = contact.position.distance(contact.takeover_start);
                (is_rival_silent && drag > TAP_DISTANCE).then_some(Claim::Takeover)
            }
        }
    }

    /// Judges a finger that is not ignored, and has just gone down or moved by `motion`.
    fn follow_if_allowed(&mut self, contact: Contact, motion: Vec2, rules: &Rules) -> Verdict {
        let finger = contact.finger;
        if rules.is_taken {
            self.followed.take_if(|(followed, _)| *followed == finger);
            return Verdict::Ignored(Reason::Waiting);
        }
        let (serial, motion) = match self.followed {
            Some((followed, touch)) if followed == finger => (touch.serial, motion),
            _ if self.claim_to(contact, rules).is_some() => (self.begin_touch(contact), Vec2::ZERO),
            _ => return Verdict::Ignored(Reason::Waiting),
        };
        let touch = Touch {
            serial,
            position: rules.area.nearest(contact.position),
            origin: contact.origin,
            unclamped: contact.position,
        };
        self.followed = Some((finger, touch));
        self.silence.open(rules.buffer_time);
        for other in &mut self.down {
            other.takeover_start = other.position;
        }
        Verdict::Followed(motion)
    }

    /// Returns the new touch's serial.
    fn begin_touch(&mut self, contact: Contact) -> u64 {
        self.touches += 1;
        if let Status::Claimed(ours) = contact.status {
            // This finger was only resting, so those that took over from it go back to waiting.
            for Contact { status, .. } in &mut self.down {
                if matches!(*status, Status::Claimed(later) if later > ours) {
                    *status = Status::Waiting;
                }
            }
        } else {
            let status = Status::Claimed(self.touches);
            self.remember(Contact { status, ..contact });
        }
        self.touches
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
        if let Some((finger, touch)) = self.followed {
            // A press of the followed finger is a new touch, unless it began this very touch.
            let is_same_touch = !is_press || touch.unclamped == pointer.position;
            if (finger == pointer.finger && is_same_touch)
                || (finger == Finger::Mouse && pointer.replaces_mouse)
            {
                return Some(Claim::Followed(0.0));
            }
        }
        let known = self.contact(pointer.finger).filter(|_| !is_press);
        let mut contact = known.unwrap_or_else(|| Contact::new(pointer, false, rules));
        contact.move_to(pointer.position, rules);
        match contact.status {
            Status::Ignored(_) => None,
            _ => self.claim_to(contact, rules),
        }
    }

    fn handle(&mut self, pointer: Pointer, on_ui: bool, rules: &Rules) -> Verdict {
        let finger = pointer.finger;
        let continues_mouse = pointer.replaces_mouse && self.replace_mouse_by(finger);
        if pointer.phase != Phase::Move && !continues_mouse {
            // A press of a known finger means that its release was lost.
            self.lift(finger);
        }
        if pointer.phase == Phase::Up {
            return Verdict::Lifted;
        }
        let known = self.contact(finger);
        let mut contact = known.unwrap_or_else(|| Contact::new(pointer, on_ui, rules));
        let motion = contact.move_to(pointer.position, rules);
        if let Status::Ignored(reason) = contact.status {
            // A drag does not tell where its finger went down, so the next one is judged afresh.
            if pointer.phase == Phase::Down {
                self.remember(contact);
            }
            return Verdict::Ignored(reason);
        }
        self.remember(contact);
        self.follow_if_allowed(contact, motion, rules)
    }

    fn advance(&mut self, delta: f64, _buffer_time: f64) {
        self.silence.advance(delta);
    }

    fn release(&mut self) {
        let followed = self.followed.take();
        if let Some(contact) = followed.and_then(|(finger, _)| self.contact_mut(finger)) {
            contact.status = Status::Ignored(Reason::Released);
        }
    }

    fn interrupt(&mut self) {
        self.followed = None;
        self.down
            .retain(|contact| matches!(contact.status, Status::Ignored(_)));
    }

    fn lose(&mut self, lift: Lift) {
        self.lift(lift.finger);
    }

    fn touch(&self) -> Option<Touch> {
        self.followed.map(|(_, touch)| touch)
    }
}
