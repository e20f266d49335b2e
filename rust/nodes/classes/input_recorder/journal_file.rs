//! The file that lets an exact recording survive its game. It grows as the game runs. If the game is
//! killed or crashes, it becomes a recording at the next start.

use super::save_folder;
use crate::classes::input_recording::files;
use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use steady_core::recording::Recording;

pub const ENDING: &str = ".unfinished";

thread_local! {
    /// This process's own journals. Their locks do not protect them on Android or the web, which have none.
    static OPEN: RefCell<Vec<PathBuf>> = RefCell::default();
}

pub struct JournalFile {
    /// It is locked, so that a second instance of the game does not take it for a crashed one's.
    file: File,
    path: PathBuf,
    folder: PathBuf,
    stamp: String,
}

impl JournalFile {
    /// A new journal that begins with `lines`, for a recording that began at the time `stamp`.
    pub fn create(folder: &Path, stamp: &str, lines: &[u8]) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        for path in save_folder::paths_for(folder, stamp, ENDING) {
            let mut file = match File::create_new(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => continue,
                file => file?,
            };
            files::lock(&file);
            file.write_all(lines)?;
            OPEN.with_borrow_mut(|open| open.push(path.clone()));
            return Ok(Self {
                file,
                path,
                folder: folder.to_owned(),
                stamp: stamp.to_owned(),
            });
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// Hands `lines` to the system, which keeps them even if the process is killed.
    pub fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        self.file.write_all(lines)
    }

    /// Goes on in a new file that has only `lines`. The old one is deleted once that is written.
    pub fn restart(&mut self, lines: &[u8]) -> io::Result<()> {
        let new = Self::create(&self.folder, &self.stamp, lines)?;
        std::mem::replace(self, new).remove();
        Ok(())
    }

    /// Replaces it by the finished `recording`. If that fails, it stays for the next start.
    pub fn finish(self, recording: &Recording) {
        if save_folder::save(&self.folder, &self.stamp, "_quit.json", recording).is_some() {
            self.remove();
        }
    }

    pub fn remove(self) {
        let _the_next_start_would_recover_it = fs::remove_file(&self.path);
        OPEN.with_borrow_mut(|open| open.retain(|path| *path != self.path));
        files::store_in_browser();
    }
}

/// Saves the recording of each journal in `folder` whose game has crashed or was killed.
pub fn recover(folder: &Path) {
    save_folder::remove_drafts(folder);
    for path in files::paths_in(folder) {
        let name = files::name_of(&path);
        if let Some(stamp) = save_folder::stamp_of(name)
            && name.ends_with(ENDING)
            && !OPEN.with_borrow(|open| open.contains(&path))
            && let Some(file) = files::open_if_abandoned(&path)
        {
            let save = |recording| {
                save_folder::save(folder, stamp, "_recovered.json", &recording).is_some()
            };
            if Recording::from_journal(BufReader::new(&file)).is_none_or(save) {
                let _the_next_start_tries_again = fs::remove_file(&path);
            }
        }
    }
}
