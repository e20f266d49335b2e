//! A queue that a [`KeyPlayer`](super::player::KeyPlayer) plays, without an engine.

use super::STEP;
use super::player::{ACTIONS, KeyFrame};
use crate::action::Edge;
use crate::buffer::{Opening, TimeStep};
use crate::combo::{Combo, ComboTiming};
use crate::direction::{DirectionSetup, SideLevels};
use crate::moves::{Move, MoveId, MoveReport, Recognizer};
use crate::queue::{EventEdges, Occasion, Queue};
use crate::trigger::{ActionTrigger, Trigger};

/// How input reaches the moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Events,
    Ticks,
}

pub struct Fighter {
    pub queue: Queue,
    pub way: Way,
}

pub fn directions() -> DirectionSetup {
    DirectionSetup {
        sides: std::array::from_fn(|side| Some(ACTIONS[side].into())),
        ..DirectionSetup::default()
    }
}

/// `steps` has spaces between them.
pub fn combo(steps: &str, timing: ComboTiming, directions: DirectionSetup) -> Combo {
    let mut combo = Combo::default();
    combo.set_steps(
        steps.split(' ').map(str::to_owned).collect(),
        directions,
        &|_| false,
    );
    combo.timing = timing;
    assert_eq!(combo.error(), None);
    combo
}

impl Fighter {
    /// Each move is a combo's steps, or a trigger and an action: `"tap:a"`. That is its name too, and
    /// its index is its id.
    pub fn new(names: &[&str], timing: ComboTiming, way: Way) -> Self {
        let queue = Queue::default();
        let mut fighter = Self { queue, way };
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
        let mut one = Move::new(self.queue.moves().len() as MoveId, recognizer);
        one.name = name.to_owned();
        self.queue.adopt(Queue::of_one(one), true);
    }

    /// Takes in a frame's input.
    pub fn hear(&mut self, frame: &KeyFrame) {
        let levels = |held: u8| {
            SideLevels::new(
                std::array::from_fn(|side| f32::from(held >> side & 1)),
                |_| 0.0,
            )
        };
        for group in self
            .queue
            .group_ids()
            .into_iter()
            .filter(|_| self.way == Way::Ticks)
        {
            let arrival = (None, Occasion::Tick, Opening::AT_ONCE);
            (self.queue).take_tick(group, |name| frame.state(name), levels(frame.held), arrival);
        }
        for event in frame.events.iter().filter(|_| self.way == Way::Events) {
            let edge = if event.is_press() {
                Edge::Press(0)
            } else {
                Edge::Release
            };
            let edges = [(ACTIONS[event.key.ilog2() as usize].into(), edge)];
            for group in self.queue.group_ids() {
                let input = EventEdges {
                    edges: &edges,
                    levels: levels(event.held),
                    moved_sides: event.key & 0b1111,
                    is_stick: false,
                    begins_report: false,
                    frame: event.frame,
                };
                (self.queue).take_event(
                    group,
                    input,
                    Occasion::Event(event.serial),
                    Opening::Event(None),
                );
            }
        }
        self.queue.settle();
    }

    /// Lets a step pass. As in the engine, a history that listens for events may sleep through it.
    pub fn advance(&mut self) {
        for id in self.queue.group_ids() {
            if self.way == Way::Ticks || self.queue.group(id).unwrap().is_awake {
                self.queue.advance(
                    id,
                    TimeStep {
                        seconds: STEP,
                        step: None,
                    },
                );
            }
        }
    }

    pub fn play(&mut self, frame: &KeyFrame) {
        self.hear(frame);
        self.advance();
    }

    pub fn reports(&mut self) -> Vec<(MoveId, MoveReport)> {
        std::iter::from_fn(|| self.queue.next_report()).collect()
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
        let id = self.queue.consume(|_| true)?;
        Some(self.queue.get(id).name.clone())
    }
}
