//! The journal of an exact recording: a line for each change of its tape, appended to a file as the game
//! runs. After a crash, making those changes again gives the recording back.

use super::{Recording, Tape, TapeChange};
use std::io::BufRead;

impl Recording {
    /// The recording that a journal holds, up to its first damaged line. `None` if that has no step.
    pub fn from_journal(journal: impl BufRead) -> Option<Self> {
        let mut changes = journal
            .lines()
            .map_while(|line| serde_json::from_str(&line.ok()?).ok());
        let TapeChange::Exact { rate, fixed_fps } = changes.next()? else {
            return None;
        };
        let mut tape = Tape::exact(rate, fixed_fps);
        tape.end_journal();
        for change in changes {
            if matches!(change, TapeChange::Frame(_)) {
                tape.repeat_values();
            }
            tape.note(change);
        }
        tape.interrupt()
    }
}

impl Tape {
    /// A journal that has only what `keep_seconds` has kept. The lines that follow go on from there.
    /// Ask between two frames, once the start is forgotten.
    pub fn short_journal(&self) -> Vec<u8> {
        let kept = self.recording();
        let mut copy = Self::exact(kept.rate(), kept.fixed_fps());
        copy.note(TapeChange::StartForgotten);
        if kept.exact.as_ref().is_some_and(|exact| exact.secret_typing) {
            copy.note(TapeChange::SecretTyping);
        }
        for step in 0..kept.step_count() {
            for event in kept.events(step) {
                copy.push(event.clone());
            }
            copy.begin_step(0.0);
            for watched in &kept.watched {
                if let Some(value) = watched.after(step) {
                    copy.push_value(&watched.path, value.clone());
                }
            }
        }
        copy.end_frame(1.0);
        for event in self.waiting_events() {
            copy.push(event.clone());
        }
        copy.take_journal()
    }
}
