pub mod files;
mod metadata;
pub mod node_finder;
pub mod probe;
pub mod values;

use crate::game::physics_rate;
use crate::input::actions;
use godot::global::Error;
use godot::prelude::*;
use metadata::Notes;
use std::fs::File;
use std::io;
use std::sync::Arc;
use steady_core::recording::{FileFault, Metadata, Recording};

/// A play-through that an `InputRecorder` made and an `InputReplayer` can play.
///
/// It holds the player's input for each physics step, and the values of the watched properties. If the
/// recorder had `exact` on, it holds every key, so it also holds the text that the player typed, apart from
/// what went into a `secret` field.
///
/// ```gdscript
/// $InputRecorder.stop().save_json("user://bug.json")
/// $InputReplayer.play(InputRecording.load_json("user://bug.json"))
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct InputRecording {
    /// How many physics steps it lasts.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    step_count: PhantomVar<i32>,

    /// The game's own notes, such as a level or a version. They are saved as JSON, with integers exact.
    /// An entry that JSON cannot hold is left out, with a warning.
    #[var(get, set, usage_flags = [EDITOR])]
    metadata: PhantomVar<Notes>,

    /// The scene in which the recording began. It is empty if `keep_seconds` has cut the start off.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    scene_path: PhantomVar<GString>,

    /// The number that, passed to `seed()`, gives the global random numbers that the game had as the recording
    /// began. It is -1 if the recorder had neither `autostart` nor `exact` on.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    random_seed: PhantomVar<i64>,

    /// The text that `save_json()` writes. Scenes and resource files keep the recording in it.
    #[var(get, set, usage_flags = [STORAGE])]
    json: PhantomVar<GString>,

    #[init(val = Arc::new(Recording::empty(physics_rate())))]
    pub recording: Arc<Recording>,
    /// Scripts change it in place, so it is read only when the text is made.
    notes: VarDictionary,
    base: Base<Resource>,
}

#[godot_api]
impl InputRecording {
    /// Reads a recording's file. If the file cannot be used, this logs the cause and returns `null`. That
    /// happens if it is damaged, is over 1 GiB, needs a newer Steady Input, was made at another physics
    /// rate, or names an action that the project lacks.
    #[func]
    fn load_json(path: GString) -> Option<Gd<Self>> {
        let read = files::read(&path, fits_project)
            .inspect_err(|cause| godot_error!("InputRecording: cannot load \"{path}\": {cause}."));
        read.ok().map(Self::holding)
    }

    /// Writes the recording to `path`, whose folder must exist. If that fails, it logs the cause, and
    /// an earlier file at `path` stays whole.
    #[func]
    fn save_json(&self, path: GString) -> Error {
        let metadata = self.json_metadata();
        let write = |file: &mut File| self.recording.write_json(&metadata, file);
        let Err(cause) = files::replace(&files::on_disk(&path), write) else {
            return Error::OK;
        };
        godot_error!("InputRecording: cannot save \"{path}\": {cause}.");
        match cause.kind() {
            io::ErrorKind::NotFound => Error::ERR_FILE_BAD_PATH,
            io::ErrorKind::PermissionDenied => Error::ERR_FILE_NO_PERMISSION,
            _ => Error::ERR_FILE_CANT_WRITE,
        }
    }

    /// How many physics steps it lasts.
    #[func]
    fn get_step_count(&self) -> i32 {
        self.recording.step_count()
    }

    #[func]
    fn get_metadata(&self) -> Notes {
        Notes(self.notes.clone())
    }

    #[func]
    fn set_metadata(&mut self, metadata: Notes) {
        self.notes = metadata.0;
    }

    #[func]
    fn get_scene_path(&self) -> GString {
        self.recording.scene().unwrap_or_default().into()
    }

    #[func]
    fn get_random_seed(&self) -> i64 {
        self.recording.seed().map_or(-1, |seed| seed.0)
    }

    #[func]
    fn get_json(&self) -> GString {
        GString::from(&self.recording.to_json(&self.json_metadata()))
    }

    #[func]
    fn set_json(&mut self, text: GString) {
        // Whether the project can play it is asked by `play()`, so that a scene always opens whole.
        match Recording::from_json(text.to_string().as_bytes(), |_| Ok(())) {
            Ok(recording) => self.hold(recording),
            Err(cause) => {
                // Through this guard a script's `Logger` can read the recording.
                let _guard = self.base_mut();
                godot_error!("InputRecording: json was refused: {cause}.");
            }
        }
    }
}

impl InputRecording {
    pub fn holding(recording: Recording) -> Gd<Self> {
        let mut resource = Self::new_gd();
        resource.bind_mut().hold(recording);
        resource
    }

    fn hold(&mut self, recording: Recording) {
        self.notes = metadata::from_json(&recording.metadata);
        self.recording = Arc::new(recording);
    }

    fn json_metadata(&self) -> Metadata {
        let (metadata, left_out) = metadata::to_json(&self.notes);
        if !left_out.is_empty() {
            godot_warn!(
                "InputRecording: metadata \"{}\" was left out, as it is not JSON. Use text keys, and null, \
                 booleans, finite numbers, text, arrays and dictionaries.",
                left_out.join("\", \"")
            );
        }
        metadata
    }
}

pub fn fits_project(recording: &Recording) -> Result<(), FileFault> {
    // The engine would read a name only up to a NUL.
    recording.check(physics_rate(), |action| {
        !action.contains('\0') && actions::exists(&action.into())
    })
}
