//! A matcher's rollback state, as bytes.

use super::stages::{Charge, Stage, Stages};
use super::{Change, Hands, Matcher, Motion, State, Turn};
use crate::bytes::{BadState, take, take_window};
use crate::cause::Cause;
use crate::combo::direction::Aim;
use crate::combo::{ActionSet, Digit};
use crate::window::Window;

impl Matcher {
    /// Appends all that it remembers.
    pub(crate) fn save(&self, bytes: &mut Vec<u8>) {
        let state = &self.state;
        let hands = state.hands;
        let turn = state.turn.change;
        let sets = [
            hands.held,
            hands.counted,
            hands.lifted,
            turn.pressed,
            turn.released,
        ];
        bytes.extend(sets.iter().flat_map(|set| set.to_le_bytes()));
        bytes.extend([
            hands.direction.number(),
            state.pointing.number(),
            state.turn.motion.is_some().into(),
        ]);
        turn.cause.save(bytes);
        state.aim.save(bytes);
        state.presses.save(bytes);
        for stage in state.stages.all() {
            let building = match stage.charge {
                Charge::Building(window) => window,
                _ => Window::default(),
            };
            bytes.extend(stage.window.time_left().to_le_bytes());
            bytes.extend(stage.kept.to_le_bytes());
            bytes.extend(building.time_left().to_le_bytes());
            bytes.push((stage.charge == Charge::Full).into());
        }
    }

    /// Reads what [`Self::save`] wrote for a sequence of this size.
    pub(crate) fn load(&mut self, bytes: &mut &[u8]) -> Result<(), BadState> {
        let mut sets = [0; 5];
        for set in &mut sets {
            *set = self.take_set(bytes)?;
        }
        let [held, counted, lifted, pressed, released] = sets;
        let (direction, pointing) = (Digit::load(bytes)?, Digit::load(bytes)?);
        let [is_turning] = take(bytes)?;
        let cause = Cause::load(bytes)?;
        self.state = State {
            hands: Hands {
                held,
                counted,
                lifted,
                direction,
            },
            pointing,
            turn: Turn::default(),
            aim: Aim::load(bytes)?,
            presses: self.state.presses.load(bytes)?,
            stages: (0..self.facing().steps.len())
                .map(|index| self.take_stage(index, bytes))
                .collect::<Result<_, _>>()
                .map(Stages::new)?,
        };
        let change = Change {
            pressed,
            released,
            cause,
        };
        if is_turning != 0 {
            // Its frame is over, so nothing joins it.
            let (motion, frame) = (Some(Motion::Stick), u64::MAX);
            self.state.turn = Turn {
                change,
                motion,
                frame,
                ..Turn::default()
            };
            self.weigh_turn();
        }
        Ok(())
    }

    fn take_set(&self, bytes: &mut &[u8]) -> Result<ActionSet, BadState> {
        let set = ActionSet::from_le_bytes(take(bytes)?);
        let is_ours = u64::from(set) >> self.sequence.actions().len() == 0;
        is_ours.then_some(set).ok_or(BadState)
    }

    fn take_stage(&self, index: usize, bytes: &mut &[u8]) -> Result<Stage, BadState> {
        let (window, kept) = (take_window(bytes)?, self.take_set(bytes)?);
        let charge = match (take_window(bytes)?, take(bytes)?) {
            (building, [0]) if building.is_open() => Charge::Building(building),
            (_, [0]) => Charge::Idle,
            _ => Charge::Full,
        };
        let is_last = index + 1 == self.facing().steps.len();
        let can_charge = self.facing().steps[index].is_charge();
        if (is_last && window.is_open()) || (charge != Charge::Idle && !can_charge) {
            return Err(BadState);
        }
        Ok(Stage {
            window,
            kept,
            charge,
        })
    }
}
