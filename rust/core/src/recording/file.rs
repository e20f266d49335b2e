//! A recording as JSON text.

use super::{Count, FORMAT, Recording};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The size of the largest file: 64 MiB.
pub const MOST_BYTES: u64 = 64 << 20;

/// Why a recording cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// It has this many bytes, which is over [`MOST_BYTES`].
    #[error("it has {0} bytes, and the limit is 64 MiB")]
    TooLarge(u64),
    /// It is not UTF-8.
    #[error("it is not UTF-8 text: {0}")]
    NotText(std::str::Utf8Error),
    /// It ends too soon. The parser's words say where.
    #[error("it is truncated: {0}")]
    Truncated(String),
    /// It is not JSON, or not a recording's. The parser's words say where.
    #[error("it is damaged, or no recording: {0}")]
    Damaged(String),
    /// A later version wrote it.
    #[error(
        "it has format {0}, and this version reads formats 1 to {FORMAT}; a newer format needs a newer Steady Input"
    )]
    OtherFormat(i32),
    /// A step is listed twice, too late or past the end.
    #[error("step {0} is out of order, or not below step_count")]
    MisplacedStep(i32),
    /// It was made at another physics rate.
    #[error(
        "it was recorded at {recorded} physics ticks per second, and the project runs at {rate}"
    )]
    OtherRate {
        /// The recording's.
        recorded: i32,
        /// The project's.
        rate: i32,
    },
    /// It names an action that the project lacks.
    #[error("its action {0:?} is not in the Input Map")]
    MissingAction(String),
}

/// A [`Fault`] in a file, with its line and column if it has some and does not tell them itself.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{fault}{}", place.map(|(line, column)| format!(" (line {line} column {column})")).unwrap_or_default())]
pub struct Refusal {
    /// What is wrong.
    pub fault: Fault,
    /// Where.
    pub place: Option<(usize, usize)>,
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { fault, place: None }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        match error.is_eof() {
            true => Self::Truncated(error.to_string()),
            false => Self::Damaged(error.to_string()),
        }
    }
}

/// What every format, however new, has in common.
#[derive(Deserialize)]
#[serde(expecting = "a recording")]
struct Versioned {
    format: Count,
}

impl Recording {
    /// The file's text, with a line for each step and for each run of ticks.
    pub fn to_json(&self) -> String {
        let lists = self
            .ticks
            .iter()
            .map(|list| lines(list.iter().map(compact), "    "));
        format!(
            "{{\n  \"format\": {},\n  \"physics_ticks_per_second\": {},\n  \"step_count\": {},\n  \
             \"steps\": {},\n  \"ticks\": {}\n}}\n",
            self.format.get(),
            self.physics_ticks_per_second.get(),
            self.step_count(),
            lines(self.steps.iter().map(compact), "  "),
            lines(lists, "  "),
        )
    }

    /// Reads a file, which must also pass `check`.
    pub fn from_json(
        bytes: &[u8],
        check: impl FnOnce(&Self) -> Result<(), Fault>,
    ) -> Result<Self, Refusal> {
        let text = str::from_utf8(bytes).map_err(Fault::NotText)?;
        let text = text.trim_start_matches('\u{FEFF}');
        let checked = Self::parse(text).and_then(|recording| check(&recording).map(|()| recording));
        checked.map_err(|fault| Refusal {
            place: place_of(&fault, text),
            fault,
        })
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        // Without half a number at its end, a file that was cut there reads as truncated.
        let format = serde_json::from_str::<Versioned>(text.trim_end_matches(['-', '.', 'e']))?
            .format
            .get();
        if !(1..=FORMAT).contains(&format) {
            return Err(Fault::OtherFormat(format));
        }
        // Each format only adds to the one before.
        let recording: Self = serde_json::from_str(text)?;
        let mut earliest = 0;
        for step in recording.steps.iter().map(|entry| entry.step.get()) {
            if !(earliest..recording.step_count()).contains(&step) {
                return Err(Fault::MisplacedStep(step));
            }
            earliest = step + 1;
        }
        Ok(recording)
    }
}

fn compact(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("a recording holds nothing that JSON cannot")
}

/// A JSON array with a line for each item.
fn lines(items: impl Iterator<Item = String>, indent: &str) -> String {
    let mut text = String::from("[");
    for item in items {
        let comma = if text.len() > 1 { "," } else { "" };
        text.extend([comma, "\n  ", indent, &item]);
    }
    if text.len() > 1 {
        text.extend(["\n", indent]);
    }
    text + "]"
}

/// The line and column of the field that is at fault.
fn place_of(fault: &Fault, text: &str) -> Option<(usize, usize)> {
    let (key, wanted): (_, Value) = match fault {
        Fault::OtherFormat(format) => ("\"format\"", (*format).into()),
        Fault::MisplacedStep(step) => ("\"step\"", (*step).into()),
        Fault::OtherRate { recorded, .. } => ("\"physics_ticks_per_second\"", (*recorded).into()),
        Fault::MissingAction(name) => ("\"name\"", name.as_str().into()),
        _ => return None,
    };
    let has_wanted_value = |at: &usize| {
        let rest = text[at + key.len()..]
            .trim_start()
            .strip_prefix(':')
            .unwrap_or_default();
        let mut value = serde_json::Deserializer::from_str(rest);
        match wanted.as_f64() {
            Some(number) => f64::deserialize(&mut value).is_ok_and(|found| found == number),
            None => String::deserialize(&mut value).is_ok_and(|found| wanted == found),
        }
    };
    let before = &text[..text
        .match_indices(key)
        .map(|(at, _)| at)
        .find(has_wanted_value)?];
    let line = before.rsplit('\n').next()?;
    Some((before.matches('\n').count() + 1, line.chars().count() + 1))
}
