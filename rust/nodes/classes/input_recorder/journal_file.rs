//! The file that lets an exact recording survive its game. It grows as the game runs, and becomes a
//! recording when the game quits, or else at the next start.

use super::saving::{free_path, time_stamp};
use crate::classes::input_recording::files;
use godot::prelude::*;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use steady_core::recording::Recording;

const EXTENSION: &str = "unfinished";

/// Dropping it saves the recording.
pub struct JournalFile {
    /// It is locked, so that a second instance of the game does not take it for a crashed one's.
    file: Option<File>,
    path: PathBuf,
}

impl JournalFile {
    pub fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let process = godot::classes::Os::singleton().get_process_id();
        let path = PathBuf::from(free_path(
            folder,
            &time_stamp(),
            &format!(".{process}.{EXTENSION}"),
        ));
        let file = File::options()
            .read(true)
            .write(true)
            .create_new(true)
            .open(&path)?;
        let _some_systems_have_no_locks = file.try_lock();
        Ok(Self {
            file: Some(file),
            path,
        })
    }

    /// Hands `lines` to the system, which keeps them even if the process is killed.
    pub fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        self.file
            .as_mut()
            .map_or(Ok(()), |file| file.write_all(lines))
    }

    /// Deletes it, for a recording that a script has taken or dropped.
    pub fn discard(mut self) {
        self.file = None;
        let _the_next_start_would_recover_it = fs::remove_file(&self.path);
    }
}

impl Drop for JournalFile {
    fn drop(&mut self) {
        if let Some(file) = self.file.take() {
            save(file, &self.path, "_quit.json");
        }
    }
}

/// Saves the recording of each journal in `folder` whose game has crashed or was killed.
pub fn recover(folder: &Path) {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    for path in Vec::from_iter(
        paths.filter(|path| path.extension().is_some_and(|found| found == EXTENSION)),
    ) {
        if let Ok(file) = File::open(&path)
            && !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))
        {
            save(file, &path, "_recovered.json");
        }
    }
}

/// Replaces a journal by its recording. If that fails, the journal stays for the next start.
fn save(mut file: File, path: &Path, ending: &str) {
    let mut write = || {
        let mut lines = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut lines)?;
        if let Some(recording) = Recording::from_journal(&lines) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let stem = name.split('.').next().unwrap_or_default();
            let target = free_path(path.parent().unwrap_or(path), stem, ending);
            files::write(&target, &recording, &recording.metadata)?;
            godot_print!("InputRecorder saved {target}");
        }
        fs::remove_file(path)
    };
    if let Err(cause) = write() {
        godot_error!(
            "InputRecorder: cannot save the recording in \"{}\": {cause}.",
            path.display()
        );
    }
}
