//! A queue that a [`KeyPlayer`](super::player::KeyPlayer) plays, without an engine.

use super::STEP;
use super::player::{ACTIONS, KeyFrame};
use crate::action::Edge;
use crate::buffer::{ArmedBy, TimeStep};
use crate::combo::{Combo, ComboTiming};
use crate::direction::{DirectionSetup, SideLevels};
use crate::flicks::Flicks;
use crate::input::next_serial;
use crate::input::tests::Toy;
use crate::moves::{EventInput, Move, MoveId, MoveList, MoveReport, UnorderedInput};
use crate::recognizer::Recognizer;
use crate::trigger::{ActionTrigger, Trigger};

/// How input reaches the moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Events,
    Ticks,
}

pub struct Fighter {
    pub list: MoveList<Toy>,
    pub way: Way,
}

pub fn directions() -> DirectionSetup {
    DirectionSetup {
        sides: std::array::from_fn(|side| Some(ACTIONS[side].into())),
        ..DirectionSetup::default()
    }
}

/// `steps` has spaces between them. A `!` before them makes the combo exclusive.
pub fn combo(steps: &str, timing: ComboTiming, directions: DirectionSetup) -> Combo {
    let mut combo = Combo::default();
    combo.is_exclusive = steps.starts_with('!');
    let steps = steps.trim_start_matches('!');
    combo.set_steps(steps.split(' ').map(str::to_owned).collect(), directions);
    combo.timing = timing;
    assert_eq!(combo.error(), None);
    combo
}

impl Fighter {
    /// Each move is a combo's steps, or a trigger and an action: `"tap:a"`. That is its name too, and
    /// its index is its id.
    pub fn new(names: &[&str], timing: ComboTiming, way: Way) -> Self {
        let list = MoveList::default();
        let mut fighter = Self { list, way };
        for name in names {
            let Some((trigger, action)) = name.split_once(':') else {
                fighter.add(name, combo(name, timing, directions()));
                continue;
            };
            let mut buffer = ActionTrigger::default();
            buffer.action = Some(action.into());
            buffer.trigger = match trigger {
                "press" => Trigger::Press,
                "release" => Trigger::Release,
                "tap" => Trigger::Tap,
                _ => Trigger::Hold,
            };
            fighter.add(name, buffer);
        }
        fighter
    }

    pub fn add(&mut self, name: &str, recognizer: impl Recognizer) {
        let mut member = Move::new(self.list.moves().len() as MoveId, recognizer);
        member.name = name.to_owned();
        self.list.push(member);
    }

    /// Takes in a frame's input.
    pub fn hear(&mut self, frame: &KeyFrame) {
        let levels = |held: u8| {
            SideLevels::new(
                std::array::from_fn(|side| f32::from(held >> side & 1)),
                |_| 0.0,
            )
        };
        if self.way == Way::Ticks {
            let input = UnorderedInput {
                states: ACTIONS.map(|name| (name.into(), frame.state(name))).into(),
                levels: levels(frame.held),
            };
            self.list.take_unordered(&input, None, ArmedBy::AT_ONCE);
        }
        for event in frame.events.iter().filter(|_| self.way == Way::Events) {
            let edge = if event.is_press() {
                Edge::Press(0)
            } else {
                Edge::Release
            };
            let input = EventInput {
                edges: vec![(ACTIONS[event.key.ilog2() as usize].into(), edge)],
                levels: levels(event.held),
                moved_sides: event.key & 0b1111,
                is_stick: false,
                begins_report: false,
                frame: event.frame,
                serial: next_serial(),
            };
            self.list.take_event(&input, ArmedBy::Event(None));
        }
        self.list.begin_step();
    }

    /// Lets a step pass. As in the engine, a list that listens for events may sleep through it.
    pub fn advance(&mut self) {
        if self.way == Way::Ticks || self.list.needs().steps {
            self.list.advance(TimeStep::of(Flicks::from_seconds(STEP)));
        }
    }

    pub fn play_all(&mut self, frames: &[KeyFrame]) {
        for frame in frames {
            self.play(frame);
        }
    }

    pub fn play(&mut self, frame: &KeyFrame) {
        self.hear(frame);
        self.advance();
    }

    pub fn reports(&mut self) -> Vec<(MoveId, MoveReport)> {
        std::iter::from_fn(|| self.list.next_report()).collect()
    }

    /// The moves that have been armed since the last call.
    pub fn armed(&mut self) -> Vec<MoveId> {
        let mut reports = self.reports();
        reports.retain(|(_, report)| {
            matches!(report, MoveReport::Armed(_) | MoveReport::ArmedAgain(_))
        });
        reports.into_iter().map(|(id, _)| id).collect()
    }

    pub fn consume(&mut self) -> Option<String> {
        let id = self.list.consume(|_| true)?;
        Some(self.list.get(id).name.clone())
    }
}
