//! From a pointer event to the tracker's verdict and the signals.

use super::TouchFollow;
use super::buttons;
use crate::input::decode::to_engine;
use crate::input::{Godot, Route};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::input::Lift;
use steady_core::timeline::Outcome;
use steady_core::touch::{Arrival, Finger, Phase, Pointer, Rules, Verdict};

impl TouchFollow {
    pub fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if !self.enabled {
            return;
        }
        let id = event.instance_id_unchecked();
        let is_early = route == Route::Input || self.probe.is_early(id);
        let counts = |pointer: Pointer| {
            (self.follow_mouse || pointer.finger != Finger::Mouse)
                && (pointer.phase == Phase::Up || pointer.position.is_finite())
        };
        match self.arrivals.hear::<Godot>(event, route, is_early) {
            Some(Arrival::Passed(pointer)) => self.judge_unhandled(id, pointer),
            Some(Arrival::New(pointer)) if counts(pointer) => {
                self.judge_swallowed();
                match self.tracker.waits_for_ui(pointer) {
                    false => self.judge(pointer, false),
                    true if is_early => self.arrivals.wait(pointer),
                    true => self.judge_unhandled(id, pointer),
                }
            }
            _ => {}
        }
    }

    pub fn judge_swallowed(&mut self) {
        if let Some(pointer) = self.arrivals.take_swallowed() {
            self.judge(pointer, true);
        }
    }

    /// Takes in a finger's lift, in case that does not reach the node.
    pub fn lose(&mut self, lift: Lift) {
        if self.arrivals.has_missed(lift) {
            self.judge_swallowed();
            self.tracker.lose(lift);
            self.announce();
        }
    }

    /// Ends the touch because events will be missed.
    pub fn interrupt(&mut self) {
        self.arrivals.take_swallowed();
        self.finger = None;
        self.tracker.interrupt();
        self.announce();
    }

    /// Brings auto-fire and the signals in line with the tracker.
    pub fn announce(&mut self) {
        let touch = self.tracker.touch();
        self.auto_fire.hold(
            touch
                .and(Some(&self.action_name))
                .filter(|action| !action.is_empty()),
        );
        let before = std::mem::replace(&mut self.announced, touch.map(|touch| touch.serial));
        if before.is_some() && before != self.announced {
            self.host.mark(|lane| _ = lane.close(Outcome::Followed));
            self.host.emit("touch_ended", &[]);
        }
        if let Some(touch) = touch.filter(|_| before != self.announced) {
            self.host.mark(|lane| lane.open(Outcome::Followed));
            self.host
                .emit("touch_started", vslice![to_engine(touch.position)]);
        }
    }

    fn judge_unhandled(&mut self, event: InstanceId, pointer: Pointer) {
        let is_on_button =
            |viewport| buttons::is_on_button(event, to_engine(pointer.position), viewport);
        self.judge(
            pointer,
            self.scene.viewport.as_ref().is_some_and(is_on_button),
        );
    }

    fn judge(&mut self, pointer: Pointer, on_ui: bool) {
        // While a finger is followed, the end of each frame does this.
        if pointer.phase != Phase::Move || self.announced.is_none() {
            self.look_around();
        }
        let rules = Rules {
            is_taken: self.is_taken(pointer),
            ..self.rules()
        };
        let verdict = self.tracker.handle(pointer, on_ui, &rules);
        let is_same_touch = self.tracker.touch().map(|touch| touch.serial) == self.announced;
        if let (Verdict::Followed(motion), Some(touch)) = (verdict, self.tracker.touch()) {
            (self.touch_position, self.finger) = (touch.position, Some(pointer.finger));
            self.aim(motion, !is_same_touch);
        }
        if !is_same_touch {
            self.announce();
        }
        match verdict {
            Verdict::Followed(_) if is_same_touch => self
                .host
                .emit("touch_moved", vslice![to_engine(self.touch_position)]),
            Verdict::Ignored(reason) => {
                self.host.mark(|lane| lane.note(Outcome::Ignored(reason)));
                let position = to_engine(pointer.position);
                self.host
                    .emit("touch_ignored", vslice![position, reason as i32]);
            }
            _ => {}
        }
    }
}
