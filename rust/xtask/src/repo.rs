//! Where things are in this checkout.

use std::env;
use std::path::PathBuf;
use std::process::Command;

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

pub fn cargo() -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root());
    command
}
