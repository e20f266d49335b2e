//! The game in rust/xtask/game, which uses every node and checks its own outcome.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::engine_log::EngineLog;
use crate::godot::Godot;
use crate::{files, repo};

/// A scratch copy, ready to export.
pub fn prepare(godot: &Godot, add_addon: impl Fn(&Path) -> Result<()>) -> Result<TempDir> {
    let project = tempfile::tempdir()?;
    files::copy_folder(&repo::xtask("game"), project.path())?;
    add_addon(project.path())?;
    godot.import(project.path())?.clean().context("importing")?;
    // This run also saves the recording that the export then carries in res://.
    play(godot.headless(project.path()), 5).context("before the export")?;
    Ok(project)
}

pub fn play(mut game: Command, fps: u32) -> Result<()> {
    game.args(["--fixed-fps", &fps.to_string(), "--quit-after", "3600"]);
    let text = EngineLog::capture(&mut game)?.clean()?;
    ensure!(
        text.contains("played to the end"),
        "the game stopped early\n{text}"
    );
    Ok(())
}
