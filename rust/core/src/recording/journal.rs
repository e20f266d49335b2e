//! The journal of an exact recording: a line for each change of its tape, appended to a file as the game
//! runs. After a crash, making those changes again gives the recording back.

use super::{EngineClock, RecordedEvent, Recording, SceneArrival, Tape, WatchedValue};
use serde::{Deserialize, Serialize};

/// One change of a [`Tape`], named after the method that made it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum JournalEntry {
    Exact { rate: i32, fixed_fps: Option<i32> },
    Start(String, Option<i32>),
    Clock([i32; 2], i32, f64),
    Step(f64),
    Frame(f64),
    Event(RecordedEvent),
    Value(String, WatchedValue),
    Scene(SceneArrival),
    SecretTyping,
}

impl Recording {
    /// The recording that a journal holds, up to its first damaged line. `None` if that has no step.
    pub fn from_journal(journal: &[u8]) -> Option<Self> {
        let mut entries = serde_json::Deserializer::from_slice(journal)
            .into_iter()
            .map_while(Result::ok);
        let JournalEntry::Exact { rate, fixed_fps } = entries.next()? else {
            return None;
        };
        let mut tape = Tape::exact(rate, fixed_fps);
        tape.end_journal();
        let mut keep_seconds = 0.0;
        for entry in entries {
            match entry {
                JournalEntry::Exact { .. } => break,
                JournalEntry::Start(scene, seed) => tape.note_start(&scene, seed),
                JournalEntry::Clock(size, rate, scale) => {
                    tape.note_step(size, EngineClock { rate, scale })
                }
                JournalEntry::Step(seconds) => {
                    keep_seconds = seconds;
                    tape.begin_step(seconds);
                }
                JournalEntry::Frame(time_scale) => {
                    tape.repeat_values();
                    tape.end_frame(time_scale);
                }
                JournalEntry::Event(event) => tape.push(event),
                JournalEntry::Value(path, value) => tape.push_value(&path, value),
                JournalEntry::Scene(arrival) => tape.note_scene(arrival),
                JournalEntry::SecretTyping => tape.note_secret_typing(),
            }
        }
        // The last event may be the one that crashed the game, so it gets a step to be replayed in.
        if tape.steps_begun() > 0 && tape.waiting_events() > 0 {
            tape.begin_step(keep_seconds);
        }
        Some(tape.finish()).filter(|recording| recording.step_count() > 0)
    }
}
