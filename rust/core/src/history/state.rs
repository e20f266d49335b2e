//! The history in a rollback state. A turn normally takes three bytes, and a press four.

use super::{ActionChange, History, HistoryEntry, InputChange, PressUse};
use crate::bytes::BadState;
use crate::direction::{Compass, Digit, DigitSet, Turn, TurnKind};
use crate::flicks::Flicks;
use crate::state_codec::{StateReader, StateWriter};

const TURN_KINDS: [TurnKind; 4] = [
    TurnKind::Entered,
    TurnKind::Guessed,
    TurnKind::Passed,
    TurnKind::Found,
];

const ACTION_CHANGES: [ActionChange; 7] = [
    ActionChange::Pressed(PressUse::Free),
    ActionChange::Pressed(PressUse::Taken),
    ActionChange::Pressed(PressUse::InChord),
    ActionChange::Pressed(PressUse::UsedUp),
    ActionChange::Found,
    ActionChange::Released,
    ActionChange::Lost,
];

/// An entry begins with a code. A turn's is its kind times ten plus its digit, where digit 0 says that
/// a set of digits follows. The codes of actions come after those.
const TURN_CODES: usize = TURN_KINDS.len() * 10;
const CODES: usize = TURN_CODES + ACTION_CHANGES.len() * 2;

impl History {
    pub(crate) fn save(&self, writer: &mut StateWriter) {
        self.compass.save(writer);
        writer.count(self.entries.len());
        for (index, entry) in self.entries.iter().enumerate().rev() {
            let newer = self.entries.get(index + 1);
            let shares_frame = newer.is_some_and(|newer| newer.frame == entry.frame);
            writer.count(code_of(entry) * 2 + usize::from(shares_frame));
            if !shares_frame {
                writer.time(match entry.age {
                    Flicks::FOREVER => Flicks::FOREVER,
                    age => age - newer.map_or(Flicks::ZERO, |newer| newer.age),
                });
            }
            match &entry.change {
                InputChange::Turn(turn) if turn.digits.only().is_some() => {}
                InputChange::Turn(turn) => writer.number(turn.digits.0.into()),
                InputChange::Action(action, _) => writer.action(action),
            }
            if has_cause(&entry.change) {
                writer.cause(entry.cause);
            }
        }
    }

    /// The entries get their indices as serials.
    pub(crate) fn load(reader: &mut StateReader) -> Result<Self, BadState> {
        let compass = Compass::load(reader)?;
        let count: u16 = reader.number()?;
        let (mut entries, mut age, mut frame) = (Vec::new(), Flicks::ZERO, u64::from(count));
        for serial in (0..count.into()).rev() {
            let code = reader.index(CODES * 2)?;
            if code % 2 == 0 {
                age += reader.time()?;
                frame = serial;
            }
            let (change, is_unordered) = load_change(code / 2, reader)?;
            let cause = has_cause(&change).then(|| reader.cause()).transpose()?;
            entries.push(HistoryEntry {
                change,
                age,
                cause: cause.unwrap_or_default(),
                serial,
                frame,
                is_unordered,
            });
        }
        entries.reverse();
        Ok(Self {
            entries,
            compass,
            next_serial: count.into(),
            frame: u64::from(count) + 1,
            ..Self::default()
        })
    }
}

fn code_of(entry: &HistoryEntry) -> usize {
    fn index_in<T: PartialEq>(list: &[T], item: T) -> usize {
        list.iter().take_while(|other| **other != item).count()
    }
    match entry.change {
        InputChange::Turn(turn) => {
            let digit = turn.digits.only().map_or(0, Digit::number);
            index_in(&TURN_KINDS, turn.kind) * 10 + usize::from(digit)
        }
        InputChange::Action(_, change) => {
            TURN_CODES + index_in(&ACTION_CHANGES, change) * 2 + usize::from(entry.is_unordered)
        }
    }
}

/// Only what the player did can be part of a move later on.
fn has_cause(change: &InputChange) -> bool {
    match change {
        InputChange::Turn(turn) => turn.kind == TurnKind::Entered,
        InputChange::Action(_, change) => {
            matches!(change, ActionChange::Pressed(_) | ActionChange::Released)
        }
    }
}

/// Gives the change, and whether it is unordered.
fn load_change(code: usize, reader: &mut StateReader) -> Result<(InputChange, bool), BadState> {
    if let Some(code) = code.checked_sub(TURN_CODES) {
        let change = InputChange::Action(reader.action()?, ACTION_CHANGES[code / 2]);
        return Ok((change, code % 2 == 1));
    }
    let digits = match Digit::new((code % 10) as u8) {
        Some(digit) => digit.into(),
        None => DigitSet(reader.number()?),
    };
    Ok((
        InputChange::Turn(Turn::new(digits, TURN_KINDS[code / 10])),
        false,
    ))
}
