//! Reading and writing a recording's file.
//!
//! A file is written as a draft, `NAME.NUMBER.tmp`, which gets its name once it is whole. That is not done
//! through `FileAccess`, which does not report a full disk, or `DirAccess`, which on Windows deletes the
//! earlier file before it renames.

use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess, Os, ProjectSettings};
use godot::global::error_string;
use godot::prelude::*;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use steady_core::recording::{FileFault, MOST_BYTES, Recording};

/// The place on the disk of a path such as `user://run.json`.
pub fn on_disk(path: &GString) -> PathBuf {
    ProjectSettings::singleton()
        .globalize_path(path)
        .to_string()
        .into()
}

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
    let bytes = file.get_buffer(length as i64);
    Ok(Recording::from_json(bytes.as_slice(), check)?)
}

/// Has `write` fill the file at `path`. If that fails, an earlier file stays whole.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    remove_drafts(path.parent().unwrap_or(path), |name| name == name_of(path));
    let draft = draft_of(path, Os::singleton().get_process_id());
    finish_draft(File::create(&draft)?, &draft, path, write)
}

/// Writes `recording` to the first of `paths` that is free, and returns that.
pub fn write_new(
    paths: impl Iterator<Item = PathBuf>,
    recording: &Recording,
) -> io::Result<PathBuf> {
    for path in paths {
        // Only one process can create this draft, and so only one can find the name free.
        let draft = draft_of(&path, 0);
        match File::create_new(&draft) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            Ok(_) if path.exists() => fs::remove_file(&draft)?,
            file => {
                let write = |file: &mut File| recording.write_json(&recording.metadata, file);
                return finish_draft(file?, &draft, &path, write).map(|()| path);
            }
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// Deletes the drafts that killed games have left in `folder`, of the files whose name `is_ours`.
pub fn remove_drafts(folder: &Path, is_ours: impl Fn(&str) -> bool) {
    for path in paths_in(folder) {
        let parts = name_of(&path)
            .strip_suffix(".tmp")
            .and_then(|rest| rest.rsplit_once('.'));
        if parts.is_some_and(|(name, number)| number.parse::<u32>().is_ok() && is_ours(name))
            && let Some(_locked) = open_if_abandoned(&path)
        {
            let _the_next_save_tries_again = fs::remove_file(&path);
        }
    }
}

/// Tells other processes that `file` is in use, until it is closed. Call it before writing.
pub fn lock(file: &File) {
    let _some_systems_have_no_locks = file.lock();
}

/// The file, unless another process has [locked](lock) it. An empty one may be about to be locked.
pub fn open_if_abandoned(path: &Path) -> Option<File> {
    let file = File::open(path).ok()?;
    let is_written = file.metadata().ok()?.len() > 0;
    (is_written && !matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file)
}

/// What is in `folder`, or nothing if that cannot be read.
pub fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

pub fn name_of(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
}

fn draft_of(path: &Path, number: i32) -> PathBuf {
    format!("{}.{number}.tmp", path.display()).into()
}

fn finish_draft(
    mut file: File,
    draft: &Path,
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    lock(&file);
    let result = write(&mut file).and_then(|()| {
        let length = file.metadata()?.len();
        if length > MOST_BYTES {
            return Err(io::Error::other(FileFault::TooLarge(length)));
        }
        file.sync_all()?;
        fs::rename(draft, path)
    });
    if result.is_err() {
        let _the_first_error_matters = fs::remove_file(draft);
    }
    store_in_browser();
    result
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
