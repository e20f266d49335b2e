//! Tools from conda-forge, for a machine that has micromamba and lacks them otherwise. They are
//! kept in the user's cache, where tools/build-godot-template finds the same Emscripten.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::repo;

pub fn is_available() -> bool {
    which::which("micromamba").is_ok()
}

/// Gives the command Emscripten, and returns `emcc`.
pub fn emscripten(command: &mut Command) -> Result<PathBuf> {
    let emscripten = provide(command, "emscripten-4.0.9", &["emscripten=4.0.9"])?;
    // The Binaryen that comes with it is too old for an optimized link.
    let binaryen = provide(command, "binaryen-121", &["binaryen=121"])?;
    command.env("EM_BINARYEN_ROOT", binaryen);
    Ok(emscripten.join("bin/emcc"))
}

/// Puts the packages first on the command's PATH, and returns their folder. Only the first call
/// downloads.
pub fn provide(command: &mut Command, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = repo::user_cache()?.join(name);
    // micromamba writes this file last.
    let history = prefix.join("conda-meta/history").metadata();
    if !history.is_ok_and(|file| file.len() > 0) {
        let sh = Shell::new()?;
        cmd!(
            sh,
            "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge {packages...}"
        )
        .run()?;
    }
    let path = match command.get_envs().find(|(name, _)| *name == "PATH") {
        Some((_, path)) => path.map(ToOwned::to_owned),
        None => env::var_os("PATH"),
    };
    let path = path.context("PATH is not set")?;
    let folders = [prefix.join("bin")]
        .into_iter()
        .chain(env::split_paths(&path));
    command.env("PATH", env::join_paths(folders)?);
    Ok(prefix)
}
