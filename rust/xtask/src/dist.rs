//! Packs the addon into a zip, laid out for Godot's asset store.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::platform::{self, Platform};
use crate::{addon, files, library, manifest, repo};

pub const FILE: &str = concat!("steady_input-", env!("CARGO_PKG_VERSION"), ".zip");
/// Godot's asset installer strips a zip's only top folder, which would be `addons`.
const SECOND_TOP_ENTRY: &str = "steady_input.txt";
const ITS_TEXT: &str = "Steady Input is in addons/steady_input. You can delete this file: it only \
    keeps\nGodot's asset installer from dropping the addons folder from the paths.\n";

/// The platforms whose library is in the addon folder.
pub fn prebuilt(addon: &Path) -> Vec<Platform> {
    let is_built = |platform: &Platform| addon.join(platform.library()).is_file();
    platform::ALL.into_iter().filter(is_built).collect()
}

/// Writes the zip into `out_dir`, with the libraries of these platforms alone, and returns its path.
pub fn pack(addon: &Path, platforms: &[Platform], out_dir: &Path) -> Result<PathBuf> {
    ensure!(
        !platforms.is_empty(),
        "{} holds no library to pack",
        addon.join("bin").display()
    );
    for platform in platforms {
        library::check_size(addon, platform)?;
    }
    let held = addon::files_for(addon, platforms)?;
    let is_held = |path: &str| held.iter().any(|file| file == path);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in &held {
        let source = addon.join(file);
        let contents = if file == manifest::FILE {
            manifest::listing_only(&files::read_text(&source)?, is_held).into_bytes()
        } else {
            files::read(&source)?
        };
        zip.start_file(
            format!("{}/{file}", repo::ADDON),
            SimpleFileOptions::default(),
        )?;
        zip.write_all(&contents)?;
    }
    zip.start_file(SECOND_TOP_ENTRY, SimpleFileOptions::default())?;
    zip.write_all(ITS_TEXT.as_bytes())?;
    let path = out_dir.join(FILE);
    files::write(&path, zip.finish()?.into_inner())?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::folder_with;

    const LINUX: &str = "bin/libsteady_input.linux.x86_64.so";
    const WINDOWS: &str = "bin/steady_input.windows.x86_64.dll";
    const WEB: &str = "bin/steady_input.web.wasm32.nothreads.wasm";

    #[test]
    fn the_zip_holds_and_lists_only_the_platforms_asked_for() {
        let whole = manifest::read().unwrap();
        let addon = folder_with(&[(manifest::FILE, &whole), (LINUX, "stale"), (WINDOWS, "dll")]);
        let out = folder_with(&[]);
        let windows = Platform::select(&["windows".into()]).unwrap();
        let path = pack(addon.path(), &windows, out.path()).unwrap();

        let mut zip = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
        zip.extract(out.path()).unwrap();
        let unpacked = out.path().join(repo::ADDON);
        assert_eq!(files::list(&unpacked).unwrap(), [WINDOWS, manifest::FILE]);
        let listed = files::read_text(&unpacked.join(manifest::FILE)).unwrap();
        assert!(listed.contains(WINDOWS) && listed.matches("bin/").count() == 1);
    }

    #[test]
    fn a_library_over_its_limit_is_refused() {
        for (library, size, is_packed) in [
            (LINUX, 7_000_000, true),
            (LINUX, 7_000_001, false),
            (WEB, 2_000_000, true),
            (WEB, 2_000_001, false),
        ] {
            let addon = folder_with(&[(library, &"0".repeat(size))]);
            let result = pack(
                addon.path(),
                &prebuilt(addon.path()),
                folder_with(&[]).path(),
            );
            assert_eq!(result.is_ok(), is_packed);
        }
    }

    #[test]
    fn a_zip_without_a_library_is_refused() {
        let addon = folder_with(&[]);
        let error = pack(addon.path(), &prebuilt(addon.path()), addon.path()).unwrap_err();
        assert!(error.to_string().contains("holds no library"));
    }
}
