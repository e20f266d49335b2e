//! File operations whose errors name the file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads text as editors save it: with or without a byte order mark, and not always in UTF-8.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read(path)?;
    Ok(String::from_utf8_lossy(&bytes)
        .trim_start_matches('\u{feff}')
        .to_owned())
}

/// Writes a new file in place of the old one: overwriting a library crashes a Godot that has it
/// loaded. A file that is already right is left alone, so that Godot does not import it again.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let contents = contents.as_ref();
    let replace = || {
        if path.exists() {
            if fs::read(path)? == contents {
                return Ok(());
            }
            fs::remove_file(path)?;
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, contents)
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

/// The files that Godot sees under `dir`, as sorted relative paths with forward slashes. It skips
/// hidden files, folders with a `.gdignore`, and other projects.
pub fn list(dir: &Path) -> Result<Vec<String>> {
    let is_seen = |entry: &DirEntry| {
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        let holds = |name| entry.path().join(name).exists();
        entry.depth() == 0 || !(is_hidden || holds(".gdignore") || holds("project.godot"))
    };
    let mut paths = Vec::new();
    let walk = WalkDir::new(dir).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_seen) {
        let entry = match entry {
            // A link that dangles or loops leads to no new file.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            entry => entry?,
        };
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(dir)?.to_string_lossy();
            paths.push(path.replace(std::path::MAIN_SEPARATOR, "/"));
        }
    }
    Ok(paths)
}

/// Copies the files that [`list`] finds.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    list(from)?
        .iter()
        .try_for_each(|file| write(&to.join(file), read(&from.join(file))?))
}

#[cfg(test)]
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    for (path, contents) in files {
        write(&dir.path().join(path), contents).unwrap();
    }
    dir
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_what_godot_sees() {
        let dir = folder_with(&[
            ("project.godot", ""),
            ("b/c.gd", ""),
            ("a.gd", ""),
            (".godot/cache.gd", ""),
            ("old/.gdignore", ""),
            ("old/d.gd", ""),
            ("other/project.godot", ""),
        ]);
        assert_eq!(
            list(dir.path()).unwrap(),
            ["a.gd", "b/c.gd", "project.godot"]
        );
    }

    #[cfg(unix)]
    #[test]
    fn follows_links_and_skips_broken_ones() {
        let dir = folder_with(&[]);
        let linked = folder_with(&[("a.gd", "")]);
        for (name, target) in [
            ("linked", linked.path()),
            ("loop", dir.path()),
            ("dangling", Path::new("nowhere")),
        ] {
            std::os::unix::fs::symlink(target, dir.path().join(name)).unwrap();
        }
        assert_eq!(list(dir.path()).unwrap(), ["linked/a.gd"]);
    }

    #[test]
    fn whoever_holds_the_old_file_keeps_its_contents() {
        let dir = folder_with(&[("library", "old")]);
        let path = dir.path().join("library");
        let loaded = fs::File::open(&path).unwrap();
        write(&path, "new").unwrap();
        assert_eq!(std::io::read_to_string(loaded).unwrap(), "old");
        assert_eq!(read_text(&path).unwrap(), "new");
    }
}
