//! The runner's temporary folder, in which each replay gets a copy of `user://`.

use crate::classes::input_recorder::{journal_file, save_folder};
use crate::classes::input_recording::files;
use godot::classes::Os;
use godot::prelude::*;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const PREFIX: &str = "steady_input_replay_";
/// The file whose lock shows that the folder's runner is alive.
const LOCK: &str = "lock";
/// A link that leads back to its own folder would make a copy endless.
const DEEPEST: usize = 32;
/// How each file that the recorder writes begins.
const RECORDING_START: &[u8] = b"{\n  \"format\": ";

/// Dropping it deletes the folder.
pub struct ScratchFolder {
    pub path: PathBuf,
    lock: Option<File>,
}

impl ScratchFolder {
    /// Also deletes the folders that killed runners have left.
    pub fn create() -> io::Result<Self> {
        let os = Os::singleton();
        let parent = files::on_disk(&os.get_temp_dir());
        for path in files::paths_in(&parent) {
            if files::name_of(&path).starts_with(PREFIX)
                && files::open_if_abandoned(&path.join(LOCK)).is_some()
            {
                remove(&path);
            }
        }
        let path = parent.join(format!(
            "{PREFIX}{}_{:x}",
            os.get_process_id(),
            godot::global::randi()
        ));
        fs::create_dir(&path)?;
        let mut folder = Self { path, lock: None };
        let lock = folder.lock.insert(File::create(folder.path.join(LOCK))?);
        files::lock(lock);
        lock.write_all(b"\n")?;
        Ok(folder)
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        // Windows deletes no folder that has an open file.
        self.lock = None;
        remove(&self.path);
    }
}

pub fn remove(folder: &Path) {
    let _the_next_runner_tries_again = fs::remove_dir_all(folder);
}

/// Copies what is in `from`, but for the recorder's own files, and adds each file to `copied`. Links are
/// followed, because the game would write through a copied link into the original.
pub fn copy(from: &Path, to: &Path, depth: usize, copied: &mut Vec<PathBuf>) -> Result<(), String> {
    let refusal = |path: &Path, cause| format!("{} could not be copied: {cause}", path.display());
    if depth > DEEPEST {
        return Err(refusal(
            from,
            io::Error::other("its links lead in a circle"),
        ));
    }
    fs::create_dir_all(to).map_err(|cause| refusal(from, cause))?;
    if !from.exists() {
        return Ok(());
    }
    for entry in fs::read_dir(from)
        .map_err(|cause| refusal(from, cause))?
        .flatten()
    {
        let (path, target) = (entry.path(), to.join(entry.file_name()));
        if path.is_dir() {
            copy(&path, &target, depth + 1, copied)?;
        } else if path.is_file() && !is_the_recorders(&path) {
            fs::copy(&path, target).map_err(|cause| refusal(&path, cause))?;
            copied.push(path);
        }
    }
    Ok(())
}

/// A game may name its own files by the time too, so the name alone does not tell.
fn is_the_recorders(path: &Path) -> bool {
    let name = files::name_of(path);
    let begins_as_recording = || {
        let mut start = [0; RECORDING_START.len()];
        File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
            && start == RECORDING_START
    };
    let is_in_use = name.ends_with(journal_file::ENDING) || name.ends_with(".tmp");
    save_folder::stamp_of(name).is_some() && (is_in_use || begins_as_recording())
}
