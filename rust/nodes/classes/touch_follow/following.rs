//! From a pointer event to the tracker's verdict and the signals.

use super::TouchFollow;
use super::buttons;
use crate::input::decode::to_engine;
use crate::input::{Godot, Route};
use crate::node::Behavior;
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::input::Lift;
use steady_core::shared::lock;
use steady_core::timeline::Outcome;
use steady_core::touch::{Arrival, Finger, Phase, Pointer, Rules, Touch, Verdict};

/// Why a touch ends, if it does.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// The player lifted the finger.
    Lift,
    /// The system took the finger away, or the game paused or lost focus.
    Cancel,
    /// The game's script ended the touch, or the tracker gave the finger up.
    Other,
}

impl Ending {
    fn of_release(is_cancelled: bool) -> Self {
        if is_cancelled {
            Self::Cancel
        } else {
            Self::Lift
        }
    }
}

/// Where an event has ended up.
#[derive(Clone, Copy, PartialEq)]
enum Landing {
    /// On a Control or a TouchScreenButton.
    Ui,
    Scene,
}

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
                self.judge_waiting();
                if !self.tracker.waits_for_ui(pointer) {
                    self.judge(pointer, Landing::Scene);
                } else if is_early {
                    self.arrivals.wait::<Godot>(event, pointer);
                } else {
                    self.judge_unhandled(id, pointer);
                }
            }
            _ => {}
        }
    }

    /// Judges the events that were waiting: one that the UI must have taken, and the cancels whose
    /// fingers have not returned.
    pub fn judge_waiting(&mut self) {
        if let Some(pointer) = self.arrivals.take_swallowed() {
            self.judge(pointer, Landing::Ui);
        }
        for cancel in self.arrivals.take_cancels() {
            self.judge(cancel, Landing::Scene);
        }
    }

    /// Takes in a lift that the hub reports, because a script may keep the release event from the node.
    pub fn lose(&mut self, lift: Lift) {
        if self.arrivals.has_missed(lift) {
            self.judge_waiting();
            self.tracker.lose(lift);
            self.announce(Ending::of_release(lift.is_cancelled));
        }
    }

    /// Ends the touch because events will be missed.
    pub fn interrupt(&mut self, ending: Ending) {
        self.arrivals.interrupt();
        for cancel in self.arrivals.take_cancels() {
            self.tracker.handle(cancel, false, &self.rules());
        }
        self.finger = None;
        self.tracker.interrupt();
        self.announce(ending);
    }

    /// Whether the signals so far describe the tracker's touch.
    pub fn is_announced(&self) -> bool {
        let serial = |touch: Option<Touch>| touch.map(|touch| touch.serial);
        serial(self.tracker.touch()) == serial(self.announced)
    }

    /// Brings auto-fire and the signals in line with the tracker.
    pub fn announce(&mut self, ending: Ending) {
        let touch = self.tracker.touch();
        let action = Some(&self.action_name).filter(|action| touch.is_some() && !action.is_empty());
        self.auto_fire.hold(action, ending == Ending::Cancel);
        if self.is_announced() {
            return;
        }
        if let Some(ended) = std::mem::replace(&mut self.announced, touch) {
            self.was_lifted = ending == Ending::Lift;
            self.host.mark(|lane| _ = lane.close(Outcome::Followed));
            self.emit_about(Some(ended), |this| this.signals().touch_ended().emit());
        }
        if let Some(touch) = touch {
            self.host.mark(|lane| lane.open(Outcome::Followed));
            let position = to_engine(touch.position);
            self.emit_about(None, move |this| {
                this.signals().touch_started().emit(position)
            });
        }
    }

    /// Emits a signal whose handlers see `ended` in `get_drag()`, or else the current touch.
    fn emit_about(&mut self, ended: Option<Touch>, emit: impl FnOnce(Gd<Self>) + 'static) {
        let shown = self.ended.clone();
        self.emit_inside(emit, move |emit| {
            let outer = std::mem::replace(&mut *lock(&shown), ended);
            emit();
            *lock(&shown) = outer;
        });
    }

    fn judge_unhandled(&mut self, event: InstanceId, pointer: Pointer) {
        let is_on_button =
            |viewport| buttons::is_on_button(event, to_engine(pointer.position), viewport);
        if self.scene.viewport.as_ref().is_some_and(is_on_button) {
            self.judge(pointer, Landing::Ui);
        } else {
            self.judge(pointer, Landing::Scene);
        }
    }

    fn judge(&mut self, pointer: Pointer, landing: Landing) {
        // For the drags of a followed finger, once at the end of each frame is enough.
        if pointer.phase != Phase::Move || self.announced.is_none() {
            self.look_around();
        }
        let rules = Rules {
            is_taken: self.is_taken(pointer),
            ..self.rules()
        };
        let verdict = self.tracker.handle(pointer, landing == Landing::Ui, &rules);
        let is_same_touch = self.is_announced();
        if let (Verdict::Followed(motion), Some(touch)) = (verdict, self.tracker.touch()) {
            self.touch_position = touch.position;
            self.finger = Some(pointer.finger);
            self.aim(motion, !is_same_touch);
        }
        if is_same_touch {
            self.announced = self.tracker.touch();
        } else if pointer.phase == Phase::Up {
            self.announce(Ending::of_release(pointer.is_cancelled));
        } else {
            self.announce(Ending::Other);
        }
        match verdict {
            Verdict::Followed(_) if is_same_touch => {
                let position = to_engine(self.touch_position);
                self.emit(move |this| this.signals().touch_moved().emit(position));
            }
            Verdict::Ignored(reason) => {
                self.host.mark(|lane| lane.note(Outcome::Ignored(reason)));
                let position = to_engine(pointer.position);
                self.emit(move |this| this.signals().touch_ignored().emit(position, reason as i32));
            }
            _ => {}
        }
    }
}
