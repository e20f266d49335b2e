//! Finds the release template that a project is exported with.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::godot::Godot;
use crate::platform::System;
use crate::{debian, export, files, repo};

pub const ADVICE: &str = "Install Godot's export templates, with Editor > Manage Export Templates";

/// A template for the web or for Windows: `None` for Godot's own, when that is installed. Debian
/// packages neither, so there a small one is built from its sources, once.
pub fn for_other_system(godot: &Godot, system: System) -> Result<Option<PathBuf>> {
    let (name, file) = match system {
        System::Web => ("web", "web_dlink_nothreads_release.zip"),
        _ => ("windows", "windows_release_x86_64.exe"),
    };
    // Only Godot knows its folder of templates. It names the file that it misses, in any language.
    let empty = tempfile::tempdir()?;
    files::write(&empty.path().join("project.godot"), "config_version=5\n")?;
    let log = export::attempt(
        godot,
        empty.path(),
        system,
        None,
        &empty.path().join("game"),
    )?;
    if !log.text.contains(file) {
        return Ok(None);
    }
    ensure!(debian::is_this_system(), "Godot has no {file}. {ADVICE}");
    let sh = Shell::new()?;
    let tool = repo::xtask("tools/build-godot-template");
    let built = cmd!(sh, "bash {tool} {name}")
        .read()
        .with_context(|| format!("Godot has no {file}, and none could be built. {ADVICE}"))?;
    Ok(Some(built.into()))
}

/// Debian's template for this machine lies beside its editor. `None` is Godot's own.
pub fn for_this_machine(godot: &Godot) -> Option<PathBuf> {
    Some(godot.path.with_file_name("godot-template-release")).filter(|path| path.exists())
}
