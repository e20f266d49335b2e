//! The files in a recorder's `save_folder`. Each is named by a date and time.

use crate::classes::input_recording::files;
use godot::classes::Time;
use godot::prelude::*;
use std::path::{Path, PathBuf};
use steady_core::recording::Recording;

/// The form of a time stamp, with 0 for any digit.
const STAMP: &str = "0000-00-00_00-00-00";

/// The local time, as it stands in a file's name.
pub fn time_stamp() -> String {
    let time = Time::singleton()
        .get_datetime_string_from_system()
        .to_string();
    time.replace(':', "-").replace('T', "_")
}

/// The time stamp that a file's name begins with.
pub fn stamp_of(name: &str) -> Option<&str> {
    let stamp = name.get(..STAMP.len())?;
    (stamp.replace(|letter: char| letter.is_ascii_digit(), "0") == STAMP).then_some(stamp)
}

/// The paths to try for a new file. All but the first have a number before their `ending`.
pub fn paths_for(folder: &Path, stamp: &str, ending: &str) -> impl Iterator<Item = PathBuf> {
    (1..u32::MAX).map(move |count| {
        let number = if count == 1 {
            String::new()
        } else {
            format!("_{count}")
        };
        format!("{}/{stamp}{number}{ending}", folder.display()).into()
    })
}

/// Writes a new file, and logs its path or else the cause of the failure.
pub fn save(folder: &Path, stamp: &str, ending: &str, recording: &Recording) -> Option<PathBuf> {
    remove_drafts(folder);
    let paths = paths_for(folder, stamp, ending);
    std::fs::create_dir_all(folder)
        .and_then(|()| files::write_new(paths, recording))
        .inspect(|path| godot_print!("InputRecorder saved {}", path.display()))
        .inspect_err(|cause| {
            godot_error!(
                "InputRecorder: cannot save in \"{}\": {cause}.",
                folder.display()
            )
        })
        .ok()
}

/// Deletes what games that were killed while they saved have left.
pub fn remove_drafts(folder: &Path) {
    files::remove_drafts(folder, |name| {
        stamp_of(name).is_some() && name.ends_with(".json")
    });
}
