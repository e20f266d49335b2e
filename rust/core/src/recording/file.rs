//! Reading a recording from its JSON text.

use super::{Count, FORMAT, Recording, is_project_scene};
use serde::Deserialize;
use serde_json::Value as Json;

/// Why a recording cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FileFault {
    /// It has this many bytes, which is over [`MOST_BYTES`](super::MOST_BYTES).
    #[error("it has {0} bytes, and the limit is 1 GiB")]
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
    /// Its scene may lie outside the project, or is another kind of file.
    #[error("its scene {0:?} is no scene file under res://")]
    ForeignScene(String),
    /// What it watches is no property of a node in the tree.
    #[error("its watched path {0:?} is not of the form \"/root/Node:property\"")]
    OddPath(String),
    /// The values of this watched path are out of order, or past the end.
    #[error("the steps of its watched path {0:?} are out of order, or past its end or step_count")]
    MisplacedValue(String),
    /// Its frames hold another number of steps than it has, or its changes are out of order.
    #[error("its schedule is out of order, or its frames do not add up to step_count")]
    OtherSchedule,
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

/// A [`FileFault`] in a file, with its line and column if it has some and does not tell them itself.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{fault}{}", place.map(|(line, column)| format!(" (line {line} column {column})")).unwrap_or_default())]
pub struct Refusal {
    /// What is wrong.
    pub fault: FileFault,
    /// Where.
    pub place: Option<(usize, usize)>,
}

impl From<FileFault> for Refusal {
    fn from(fault: FileFault) -> Self {
        Self { fault, place: None }
    }
}

impl From<serde_json::Error> for FileFault {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            Self::Truncated(error.to_string())
        } else {
            Self::Damaged(error.to_string())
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
    /// Reads a file, which must also pass `check`.
    pub fn from_json(
        bytes: &[u8],
        check: impl FnOnce(&Self) -> Result<(), FileFault>,
    ) -> Result<Self, Refusal> {
        let text = str::from_utf8(bytes).map_err(FileFault::NotText)?;
        let text = text.trim_start_matches('\u{FEFF}');
        let checked = Self::parse(text).and_then(|recording| check(&recording).map(|()| recording));
        checked.map_err(|fault| Refusal {
            place: place_of(&fault, text),
            fault,
        })
    }

    fn parse(text: &str) -> Result<Self, FileFault> {
        // Without half a number at its end, a file that was cut there reads as truncated.
        let format = serde_json::from_str::<Versioned>(text.trim_end_matches(['-', '.', 'e']))?
            .format
            .get();
        if !(1..=FORMAT).contains(&format) {
            return Err(FileFault::OtherFormat(format));
        }
        let recording: Self = serde_json::from_str(text)?;
        let mut earliest = 0;
        for step in recording.steps.iter().map(|entry| entry.step.get()) {
            if !(earliest..recording.step_count()).contains(&step) {
                return Err(FileFault::MisplacedStep(step));
            }
            earliest = step + 1;
        }
        recording
            .check_scenes_values_and_frames()
            .map(|()| recording)
    }

    fn check_scenes_values_and_frames(&self) -> Result<(), FileFault> {
        let arrivals = self.exact.as_ref().map_or(&[][..], |exact| &exact.scenes);
        let mut scenes = self
            .scene()
            .into_iter()
            .chain(arrivals.iter().map(|arrival| &*arrival.file));
        if let Some(scene) = scenes.find(|scene| !is_project_scene(scene)) {
            return Err(FileFault::ForeignScene(scene.to_owned()));
        }
        let mut earliest = 0;
        for step in arrivals.iter().map(|arrival| arrival.step.get()) {
            if !(earliest..=self.step_count()).contains(&step) {
                return Err(FileFault::MisplacedStep(step));
            }
            earliest = step;
        }
        for watched in &self.watched {
            if !watched.has_sound_path() {
                return Err(FileFault::OddPath(watched.path.clone()));
            }
            if !watched.is_in_order(self.step_count()) {
                return Err(FileFault::MisplacedValue(watched.path.clone()));
            }
        }
        if !self.schedule.fits(self.step_count()) {
            return Err(FileFault::OtherSchedule);
        }
        Ok(())
    }
}

/// The line and column of the field that is at fault.
fn place_of(fault: &FileFault, text: &str) -> Option<(usize, usize)> {
    let (key, wanted): (_, Json) = match fault {
        FileFault::OtherFormat(format) => ("\"format\"", (*format).into()),
        FileFault::MisplacedStep(step) => ("\"step\"", (*step).into()),
        FileFault::OtherRate { recorded, .. } => {
            ("\"physics_ticks_per_second\"", (*recorded).into())
        }
        FileFault::MissingAction(name) => ("\"name\"", name.as_str().into()),
        FileFault::ForeignScene(scene) => {
            let place = |key| place_of_field(text, key, &scene.as_str().into());
            return place("\"scene\"").or_else(|| place("\"file\""));
        }
        FileFault::OddPath(path) | FileFault::MisplacedValue(path) => {
            ("\"path\"", path.as_str().into())
        }
        FileFault::OtherSchedule => return place_at(text, text.find("\"schedule\"")?),
        _ => return None,
    };
    place_of_field(text, key, &wanted)
}

fn place_of_field(text: &str, key: &str, wanted: &Json) -> Option<(usize, usize)> {
    let has_wanted_value = |at: &usize| {
        let rest = text[at + key.len()..]
            .trim_start()
            .strip_prefix(':')
            .unwrap_or_default();
        let mut value = serde_json::Deserializer::from_str(rest);
        match wanted.as_f64() {
            Some(number) => f64::deserialize(&mut value).is_ok_and(|found| found == number),
            None => String::deserialize(&mut value).is_ok_and(|found| *wanted == found),
        }
    };
    let mut places = text.match_indices(key).map(|(at, _)| at);
    place_at(text, places.find(has_wanted_value)?)
}

fn place_at(text: &str, at: usize) -> Option<(usize, usize)> {
    let before = &text[..at];
    let line = before.rsplit('\n').next()?;
    Some((before.matches('\n').count() + 1, line.chars().count() + 1))
}
