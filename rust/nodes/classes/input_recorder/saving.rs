//! Saving a recording when a tester presses an action.

use crate::classes::input_recording::InputRecording;
use crate::input::{Godot, actions};
use godot::classes::{FileAccess, Input, ProjectSettings, Time};
use godot::global::Error;
use godot::prelude::*;
use steady_core::recording::{Capture, Recording};

#[derive(Clone)]
pub struct Saving {
    pub action: StringName,
    pub folder: GString,
}

impl Default for Saving {
    fn default() -> Self {
        Self {
            action: StringName::default(),
            folder: "user://recordings".into(),
        }
    }
}

impl Saving {
    /// Whether the action was pressed in this frame, and not as a letter of some text.
    pub fn is_asked_for(&self) -> bool {
        !self.action.is_empty()
            && actions::exists(&self.action)
            && Input::singleton().is_action_just_pressed(&self.action)
            && !Godot::is_typing()
    }

    /// Writes a new file that is named by the time, and gives its path on the disk.
    pub fn save(&self, recording: Recording) -> Option<GString> {
        let time = Time::singleton()
            .get_datetime_string_from_system()
            .to_string();
        let stem = time.replace(':', "-").replace('T', "_");
        let name = |count| match count {
            1 => format!("{stem}.json"),
            _ => format!("{stem}_{count}.json"),
        };
        let mut paths = (1..).map(|count| self.folder.path_join(&name(count)));
        let path = paths.find(|path| !FileAccess::file_exists(path))?;
        let on_disk = |path: &GString| ProjectSettings::singleton().globalize_path(path);
        let _the_save_says_why = std::fs::create_dir_all(on_disk(&self.folder).to_string());
        let error = InputRecording::holding(recording)
            .bind()
            .save_json(path.clone());
        (error == Error::OK).then(|| on_disk(&path))
    }
}
