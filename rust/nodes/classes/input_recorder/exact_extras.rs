//! What a recorder does for an exact recording, beside recording its events.

use super::journal_file::{self, JournalFile};
use super::save_folder::time_stamp;
use crate::classes::input_recording::files;
use crate::exact::frame_end::{self, FrameEndHook};
use crate::exact::{RealTime, SceneWatcher, SeedHooks, error_log, launch};
use crate::game;
use crate::node::Host;
use godot::classes::DisplayServer;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::path::PathBuf;
use steady_core::recording::{FocusChange, RandomTrack, RecordedEvent, Tape, TapeChange};

pub struct ExactExtras {
    seed_hooks: SeedHooks,
    scenes: SceneWatcher,
    journal: Option<JournalFile>,
    /// The first step that the journal has.
    journal_start: i32,
    has_lost_window_focus: bool,
    _hooks: Vec<FrameEndHook>,
}

impl ExactExtras {
    /// `end_frame` must lead to [`Self::end_frame`].
    pub fn new(end_frame: impl Fn() + 'static) -> Self {
        error_log::install();
        if game::now().frame > 0 {
            // A replay does not go through the frames that had these.
            error_log::take(0);
        }
        // First, so that `end_frame` finds the frame's draws counted.
        let seed_hooks = SeedHooks::new(RandomTrack::default());
        let mut hooks = vec![frame_end::connect(end_frame)];
        hooks.extend(launch::fps_to_keep().map(RealTime::keep));
        Self {
            seed_hooks,
            scenes: SceneWatcher::new(),
            journal: None,
            journal_start: 0,
            has_lost_window_focus: false,
            _hooks: hooks,
        }
    }

    /// Call it before the first step, by when the game has set its physics rate and `save_folder`.
    pub fn begin(&mut self, host: &mut Host, tape: &mut Tape, folder: PathBuf) {
        if let Some(problem) = launch::problem() {
            host.warnings.say(&problem);
        }
        self.scenes.skip();
        match JournalFile::create(&folder, &time_stamp(), &tape.take_journal()) {
            Ok(journal) => self.journal = Some(journal),
            Err(cause) => give_up_journal(host, tape, &cause),
        }
        host.then(move || journal_file::recover(&folder));
    }

    /// Call it after the tape has begun a step.
    pub fn begin_step(&mut self, host: &mut Host, tape: &mut Tape) {
        self.seed_hooks.begin_step(tape.steps_begun() - 1);
        self.write_journal(host, tape);
        if tape.steps_begun() % tape.rate() == 0 {
            files::store_in_browser();
        }
    }

    pub fn end_frame(&mut self, host: &mut Host, tape: &mut Tape) {
        if tape.steps_begun() == 0 {
            return;
        }
        for scene in self.scenes.take(tape.steps_begun()) {
            tape.note(TapeChange::Scene(scene));
        }
        self.catch_up(host, tape);
        // With `keep_seconds`, the journal starts anew whenever half of it is forgotten.
        let kept = tape.steps_begun() - tape.steps_forgotten();
        if tape.steps_forgotten() - self.journal_start >= kept.max(tape.rate())
            && let Some(journal) = &mut self.journal
        {
            self.journal_start = tape.steps_forgotten();
            if let Err(cause) = journal.restart(&tape.short_journal()) {
                give_up_journal(host, tape, &cause);
            }
        }
    }

    /// Puts the errors and draws so far on the tape. Call it before a recording is taken from that.
    pub fn catch_up(&mut self, host: &mut Host, tape: &mut Tape) {
        for error in error_log::take(tape.steps_begun()) {
            tape.note(TapeChange::Error(error));
        }
        self.write_journal(host, tape);
    }

    /// Call it before game code runs that may crash.
    pub fn write_journal(&mut self, host: &mut Host, tape: &mut Tape) {
        for entry in self.seed_hooks.track().entries.drain(..) {
            tape.note(TapeChange::Random(entry));
        }
        if let Some(journal) = &mut self.journal
            && let Err(cause) = journal.append(&tape.take_journal())
        {
            give_up_journal(host, tape, &cause);
        }
    }

    /// Records a change of focus that came from the system. A replay repeats the game's own by itself.
    pub fn note_focus(&mut self, tape: &mut Tape, what: NodeNotification) {
        let has_dialog = || {
            game::tree()
                .get_root()
                .is_some_and(|root| !root.get_embedded_subwindows().is_empty())
        };
        let change = match what {
            NodeNotification::APPLICATION_FOCUS_IN => FocusChange::ApplicationIn,
            NodeNotification::APPLICATION_FOCUS_OUT => FocusChange::ApplicationOut,
            NodeNotification::WM_WINDOW_FOCUS_IN
                if std::mem::take(&mut self.has_lost_window_focus) =>
            {
                FocusChange::WindowIn
            }
            NodeNotification::WM_WINDOW_FOCUS_OUT
                if !(has_dialog() && DisplayServer::singleton().window_is_focused()) =>
            {
                self.has_lost_window_focus = true;
                FocusChange::WindowOut
            }
            _ => return,
        };
        tape.push(RecordedEvent::Focus(change));
    }

    /// Ends without saving, because a script has taken the recording or dropped it.
    pub fn discard(self) {
        if let Some(journal) = self.journal {
            journal.remove();
        }
    }

    /// Saves the recording of a game that quits.
    pub fn finish(mut self, tape: Tape) {
        if let (Some(journal), Some(recording)) = (self.journal.take(), tape.interrupt()) {
            journal.finish(&recording);
        }
    }
}

fn give_up_journal(host: &mut Host, tape: &mut Tape, cause: &std::io::Error) {
    tape.end_journal();
    host.warnings.once("journal", || {
        format!("save_folder cannot be written to, so from now on a quit or a crash loses the recording: {cause}.")
    });
}
