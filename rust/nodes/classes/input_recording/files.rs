//! Reading and writing a recording's file.

use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess, Os};
use godot::global::error_string;
use godot::prelude::*;
use std::io::{self, Write};
use steady_core::recording::{FileFault, MOST_BYTES, Metadata, Recording};

pub fn read(
    path: &GString,
    check: fn(&Recording) -> Result<(), FileFault>,
) -> Result<Recording, Box<dyn std::error::Error>> {
    let open_error = || error_string(FileAccess::get_open_error().ord().into()).to_string();
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(open_error)?;
    let length = file.get_length();
    if length > MOST_BYTES {
        return Err(FileFault::TooLarge(length).into());
    }
    Ok(Recording::from_json(
        file.get_buffer(length as i64).as_slice(),
        check,
    )?)
}

/// Writes `recording` to `path` on the disk. What would not fit the size limit is left off its end, with a warning.
pub fn write(path: &str, recording: &Recording, metadata: &Metadata) -> io::Result<()> {
    let (text, steps) = recording.to_json_within(metadata, MOST_BYTES);
    replace_file(path, &text)?;
    if steps < recording.step_count() {
        godot_warn!(
            "InputRecording: \"{path}\" has only the first {steps} of {} steps, because a file may have at most 64 MiB.",
            recording.step_count()
        );
    }
    Ok(())
}

/// Not through `FileAccess`, which does not report a full disk, or `DirAccess`, which on Windows
/// deletes the earlier file before it renames.
pub fn replace_file(path: &str, text: &str) -> io::Result<()> {
    if text.len() as u64 > MOST_BYTES {
        return Err(io::Error::other(FileFault::TooLarge(text.len() as u64)));
    }
    let draft = format!("{path}.{}.tmp", Os::singleton().get_process_id());
    let mut file = std::fs::File::create(&draft)?;
    let written = file
        .write_all(text.as_bytes())
        .and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| std::fs::rename(&draft, path))
        .inspect(|()| store_in_browser())
        .inspect_err(|_| {
            let _the_first_error_matters = std::fs::remove_file(&draft);
        })
}

/// On the web, files are in memory, and the engine stores only those that it saw being written.
pub fn store_in_browser() {
    // By name, because gdext has no binding of this class.
    if cfg!(target_family = "wasm")
        && let Some(mut bridge) = Engine::singleton().get_singleton("JavaScriptBridge")
    {
        bridge.call("force_fs_sync", &[]);
    }
}
