//! What a recorder does for an exact recording, beside recording its events.

use super::journal_file::{self, JournalFile};
use crate::classes::input_recording::files;
use crate::exact::frame_end::{self, FrameEndHook};
use crate::exact::{RealTime, Reseeder, SceneWatcher, launch};
use crate::game;
use crate::node::Host;
use godot::classes::DisplayServer;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::path::PathBuf;
use steady_core::recording::{FocusChange, MOST_BYTES, RecordedEvent, Tape};

pub struct ExactExtras {
    reseeder: Reseeder,
    scenes: SceneWatcher,
    journal: Option<JournalFile>,
    has_lost_window_focus: bool,
    _hooks: Vec<FrameEndHook>,
}

impl ExactExtras {
    /// `end_frame` must lead to [`Self::end_frame`].
    pub fn new(seed: i32, end_frame: impl Fn() + 'static) -> Self {
        let mut hooks = vec![frame_end::connect(end_frame)];
        hooks.extend(
            launch::fixed_fps()
                .filter(|_| !launch::is_restarted())
                .map(RealTime::keep),
        );
        Self {
            reseeder: Reseeder::new(seed, false),
            scenes: SceneWatcher::new(),
            journal: None,
            has_lost_window_focus: false,
            _hooks: hooks,
        }
    }

    /// Call it before the first step, by when the game has set its physics rate and `save_folder`.
    pub fn begin(&mut self, host: &mut Host, tape: &mut Tape, folder: PathBuf) {
        launch::problem().inspect(|problem| host.warnings.say(problem));
        self.scenes.skip();
        match JournalFile::create(&folder) {
            Ok(journal) => self.journal = Some(journal),
            Err(cause) => give_up_journal(host, tape, &cause),
        }
        host.then(move || journal_file::recover(&folder));
    }

    /// Call it after the tape has begun a step.
    pub fn begin_step(&mut self, host: &mut Host, tape: &mut Tape, keep_seconds: f64) {
        self.reseeder.begin_step(tape.steps_begun() - 1);
        self.write_journal(host, tape);
        if keep_seconds == 0.0 && tape.estimated_bytes() > MOST_BYTES + MOST_BYTES / 4 {
            // No file could hold more. The margin is for the error of the estimate.
            tape.end_journal();
        }
        if tape.steps_begun() % tape.rate() == 0 {
            files::store_in_browser();
        }
    }

    pub fn end_frame(&mut self, host: &mut Host, tape: &mut Tape) {
        if tape.steps_begun() > 0 {
            self.scenes
                .take(tape.steps_begun())
                .into_iter()
                .for_each(|scene| tape.note_scene(scene));
            self.write_journal(host, tape);
        }
    }

    /// Call it before game code runs that may crash.
    pub fn write_journal(&mut self, host: &mut Host, tape: &mut Tape) {
        if let Some(Err(cause)) = self
            .journal
            .as_mut()
            .map(|journal| journal.append(&tape.take_journal()))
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
        self.journal.into_iter().for_each(JournalFile::discard);
    }
}

fn give_up_journal(host: &mut Host, tape: &mut Tape, cause: &std::io::Error) {
    tape.end_journal();
    host.warnings.once("journal", || {
        format!("save_folder cannot be written to, so from now on a quit or a crash loses the recording: {cause}.")
    });
}
