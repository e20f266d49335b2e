//! Exports a project for this machine with the release template.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::engine_log::EngineLog;
use crate::files;
use crate::godot::Godot;

/// Exports into `out_dir`, and returns a command that runs the game without a window. This replaces
/// the project's export presets, so give it a scratch copy that is already imported.
pub fn release_game(godot: &Godot, project: &Path, out_dir: &Path) -> Result<Command> {
    let (platform, file) = match std::env::consts::OS {
        "windows" => ("Windows Desktop", "game.exe"),
        "macos" => ("macOS", "game.app"),
        _ => ("Linux", "game"),
    };
    files::write(&project.join("export_presets.cfg"), preset(godot, platform))?;
    let game = out_dir.join(file);
    EngineLog::capture(
        godot
            .headless(project)
            .args(["--export-release", "game"])
            .arg(&game),
    )?
    .clean()
    .context("exporting, which needs the templates from Editor > Manage Export Templates")?;
    let mut command = Command::new(executable(game)?);
    command.arg("--headless").current_dir(out_dir);
    Ok(command)
}

fn preset(godot: &Godot, platform: &str) -> String {
    // Debian's template lies beside its editor. Without one, Godot uses those that it has installed.
    let template = Some(godot.path.with_file_name("godot-template-release"));
    let template = template.filter(|path| path.exists()).unwrap_or_default();
    let architecture = match platform {
        "macOS" => "universal".to_owned(),
        _ => std::env::consts::ARCH.replace("aarch64", "arm64"),
    };
    format!(
        r#"[preset.0]
name="game"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release={template:?}
binary_format/architecture="{architecture}"
application/bundle_identifier="example.game"
codesign/entitlements/disable_library_validation=true
"#
    )
}

fn executable(game: PathBuf) -> Result<PathBuf> {
    if game.is_file() {
        return Ok(game);
    }
    let programs = game.join("Contents/MacOS");
    let name = files::list(&programs)?
        .pop()
        .context("the exported app holds no program")?;
    Ok(programs.join(name))
}
