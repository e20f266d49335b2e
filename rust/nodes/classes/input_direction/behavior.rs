//! Brings an `InputDirection`'s settings to the core's `TurnRecognizer`, and its turns to the script.

use super::InputDirection;
use crate::classes::buffered::{Allowed, MoveSettings};
use crate::input::{Godot, Route, actions};
use crate::node::{Behavior, Host, Needs, Notice};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::action::Devices;
use steady_core::cause::MoveRequest;
use steady_core::direction::{Digit, DirectionSetup, Socd, Ways};
use steady_core::flicks::Flicks;
use steady_core::moves::{MoveId, MoveList, MoveReport, Policy, QueueSettings};
use steady_core::timeline::Lane;
use steady_core::trigger::RepeatRate;
use steady_core::turns::{TurnRecognizer, direction_of};

impl InputDirection {
    /// Each action with the name of its property.
    fn actions(&self) -> [(&str, Option<&StringName>); 4] {
        let all = [
            ("left_action", &self.left_action),
            ("right_action", &self.right_action),
            ("up_action", &self.up_action),
            ("down_action", &self.down_action),
        ];
        all.map(|(property, action)| (property, Some(action).filter(|name| !name.is_empty())))
    }

    fn directions(&self) -> DirectionSetup {
        DirectionSetup {
            sides: self
                .actions()
                .map(|(_, action)| action.map(|name| name.to_string().into())),
            socd: Socd::Last,
            ways: if self.ways == Self::WAYS_EIGHT {
                Ways::Eight
            } else {
                Ways::Four
            },
        }
    }

    pub fn emit_report(node: Gd<Node>, report: &MoveReport) {
        if let MoveReport::Armed(detail) | MoveReport::ArmedAgain(detail) = report {
            let direction = vector_of(direction_of(*detail));
            node.cast::<Self>().signals().turned().emit(direction);
        }
    }

    /// Asks the recognizer, which also gets the direction that is held now. A disabled node knows nothing.
    pub fn ask_turns<R: Default>(&self, question: impl FnOnce(&TurnRecognizer, Digit) -> R) -> R {
        self.common.ask(|list, id| {
            let turns = list.get(id).recognizer().filter(|_| self.enabled);
            turns.map_or_else(R::default, |turns| question(turns, list.direction(id)))
        })
    }

    /// The direction of the turn that `find` picks from those that are `allowed`.
    pub fn oldest_turn(
        &self,
        allowed: &Allowed<Vector2i>,
        find: impl FnOnce(
            &mut MoveList<Godot>,
            MoveId,
            &dyn Fn(&MoveRequest) -> bool,
        ) -> Option<MoveRequest>,
    ) -> Vector2i {
        let wanted = "null or an array of directions, such as Vector2i.UP";
        let is_direction = |way: &Vector2i| way.x.unsigned_abs() <= 1 && way.y.unsigned_abs() <= 1;
        let is_valid = allowed.is_readable()
            && allowed
                .list()
                .is_none_or(|list| list.iter().all(is_direction));
        let warnings = &self.common.list.host.warnings;
        if !warnings.require(is_valid, "allowed", wanted) {
            return Vector2i::ZERO;
        }
        let direction = |turn: &MoveRequest| vector_of(direction_of(turn.detail));
        let is_allowed = |turn: &_| {
            allowed
                .list()
                .is_none_or(|list| list.contains(&direction(turn)))
        };
        let oldest = self.common.ask(|list, id| find(list, id, &is_allowed));
        oldest.as_ref().map_or(Vector2i::ZERO, direction)
    }
}

pub fn vector_of(digit: Digit) -> Vector2i {
    let (x, y) = digit.vector();
    Vector2i::new(x.into(), y.into())
}

#[godot_dyn]
impl Behavior for InputDirection {
    fn host(&mut self) -> &mut Host {
        &mut self.common.list.host
    }

    fn needs(&self) -> Needs {
        self.common.needs()
    }

    fn configure(&mut self) {
        let settings = MoveSettings {
            buffer_time: self.buffer_time,
            devices: Devices {
                device: self.device,
                with_keyboard: self.with_keyboard,
            },
            clock: self.clock,
            poll_input: self.poll_input,
            frozen: self.frozen,
            ..MoveSettings::default()
        };
        let directions = self.directions();
        let repeat = self.repeat.then(|| RepeatRate {
            hold_time: Flicks::from_seconds(self.hold_time),
            repeat_time: Flicks::from_seconds(self.repeat_time),
        });
        self.common
            .configure(settings, |turns: &mut TurnRecognizer| {
                turns.repeat = repeat;
                turns.chord_time = Flicks::from_seconds(self.chord_time);
                turns.memory = Flicks::from_seconds(self.buffer_time);
                std::mem::replace(&mut turns.directions, directions) != turns.directions
            });
        // A full queue would refuse the new turn. A full buffer drops the oldest.
        let in_order = QueueSettings {
            policy: Policy::Order,
            capacity: usize::MAX,
            ..QueueSettings::default()
        };
        self.common.change(|list, id| {
            list.configure(in_order);
            list.get_mut(id).buffer.capacity = self.capacity as usize;
        });
    }

    fn notice(&mut self, notice: Notice) {
        self.common.notice(notice);
    }

    fn hear_early(&mut self, event: &Gd<InputEvent>) {
        self.common.hear(event, Route::Input);
    }

    fn problems(&self) -> Vec<String> {
        self.actions()
            .into_iter()
            .filter_map(|(property, action)| actions::missing(property, action?))
            .chain(actions::repeated(
                "the four action properties",
                &self.directions(),
            ))
            .chain(self.common.polling_problem())
            .collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        let times = ["hold_time", "repeat_time"]
            .into_iter()
            .filter(|_| !self.repeat);
        let chord = (self.ways == Self::WAYS_FOUR).then_some("chord_time");
        self.common.unused().chain(times).chain(chord).collect()
    }

    fn draw_lane(&mut self, lane: &mut Lane) -> bool {
        self.common.draw_lane(lane);
        true
    }
}
