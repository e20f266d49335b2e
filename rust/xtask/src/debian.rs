//! Unpacks a newer Debian's Godot 4, editor and export template, into the user's cache. It needs no
//! root and installs nothing into the system.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::repo;

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const PACKAGES: [&str; 4] = [
    "godot",
    "godot-template-debug",
    "godot-template-release",
    "patchelf",
];

pub fn is_this_system() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|l| l == "ID=debian"))
}

/// Returns the editor's path. Only the first call downloads.
pub fn unpack_godot() -> Result<PathBuf> {
    let dir = repo::user_cache()?.join(format!("godot-debian-{SUITE}"));
    let stamp = dir.join(".complete");
    if !stamp.exists() {
        println!(
            "Godot was not found; unpacking Debian's into {}",
            dir.display()
        );
        let sh = Shell::new()?;
        sh.create_dir(&dir)?;
        download_into(&sh, &dir)?;
        use_own_libraries(&sh, &dir)?;
        sh.write_file(stamp, "")?;
    }
    Ok(dir.join("usr/bin/godot"))
}

fn download_into(sh: &Shell, dir: &Path) -> Result<()> {
    let format = "$(REPO_URI)";
    let sources = cmd!(
        sh,
        "apt-get indextargets --no-release-info --format {format}"
    )
    .read()?;
    let mirror = main_archive(&sources).context("apt has no source for Debian's main archive")?;

    let work = sh.create_temp_dir()?;
    let work = work.path();
    sh.create_dir(work.join("lists/partial"))?;
    sh.create_dir(work.join("archives/partial"))?;
    let source = format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n");
    sh.write_file(work.join("sources.list"), source)?;
    // An empty package database makes apt download every dependency, the C library included.
    sh.write_file(work.join("status"), "")?;
    let apt = || {
        cmd!(
            sh,
            "apt-get -qq -o Dir::Etc::sourcelist={work}/sources.list -o Dir::Etc::sourceparts=-
                -o Dir::State::lists={work}/lists -o Dir::State::status={work}/status
                -o Dir::Cache={work}"
        )
        .quiet()
    };
    apt().arg("update").run()?;
    apt()
        .args(["install", "--download-only", "--no-install-recommends"])
        .args(PACKAGES)
        .run()?;
    for package in sh.read_dir(work.join("archives"))? {
        if package
            .extension()
            .is_some_and(|extension| extension == "deb")
        {
            cmd!(sh, "dpkg-deb --extract {package} {dir}")
                .quiet()
                .run()?;
        }
    }
    Ok(())
}

/// The mirror that this system already uses.
fn main_archive(sources: &str) -> Option<&str> {
    sources.lines().find(|uri| uri.ends_with("/debian/"))
}

/// Patches the programs rather than starting them through the loader, so that the editor can start
/// itself again.
fn use_own_libraries(sh: &Shell, dir: &Path) -> Result<()> {
    let loader = starting_with(&dir.join("usr/lib"), "ld-linux")
        .next()
        .context("no loader")?;
    let libs = loader.parent().context("the loader has no folder")?;
    let patchelf = || cmd!(sh, "{loader} --library-path {libs} {dir}/usr/bin/patchelf").quiet();
    patchelf()
        .arg("--remove-rpath")
        .args(starting_with(libs, "libpulse"))
        .run()?;
    let rpath = format!("{0}:{0}/pulseaudio", libs.display());
    for program in starting_with(&dir.join("usr/bin"), "godot") {
        patchelf()
            .arg("--set-interpreter")
            .arg(&loader)
            .arg(&program)
            .run()?;
        patchelf()
            .args(["--force-rpath", "--set-rpath", &rpath])
            .arg(&program)
            .run()?;
    }
    Ok(())
}

/// The files, not links, under `dir` whose name starts with `prefix`.
fn starting_with(dir: &Path, prefix: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
    WalkDir::new(dir)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(walkdir::DirEntry::into_path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_archive_is_not_the_security_one() {
        let sources = "http://mirror.example/debian-security/\nhttp://mirror.example/debian/\n";
        assert_eq!(main_archive(sources), Some("http://mirror.example/debian/"));
        assert_eq!(main_archive(""), None);
    }
}
