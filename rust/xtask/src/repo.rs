//! Where things are in this checkout, and on this machine.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

/// The addon's folder, both in this checkout and in a Godot project.
pub const ADDON: &str = "addons/steady_input";

pub fn root() -> PathBuf {
    // Read at run time, so that a checkout can be moved together with its target folder.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").expect("run this as `cargo xtask`");
    let mut path = PathBuf::from(xtask);
    path.pop();
    path.pop();
    path
}

pub fn addon() -> PathBuf {
    root().join(ADDON)
}

pub fn godot_project() -> PathBuf {
    root().join("godot_project")
}

/// A file or folder beside this crate's sources.
pub fn xtask(path: &str) -> PathBuf {
    root().join("rust/xtask").join(path)
}

/// Where downloaded tools are kept, for every checkout.
pub fn user_cache() -> Result<PathBuf> {
    env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("neither XDG_CACHE_HOME nor HOME is set")
}

pub fn cargo() -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root());
    command
}
