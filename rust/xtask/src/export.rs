//! Exports a project with a release template. This replaces the project's export presets, so give
//! it a scratch copy that is already imported.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::engine_log::EngineLog;
use crate::godot::Godot;
use crate::library::{self, Engine, Profile};
use crate::platform::{Platform, System};
use crate::{addon, files, repo, template};

/// Exports for this machine into `out_dir`, and returns a command that runs the game without a
/// window.
pub fn release_game(godot: &Godot, project: &Path, out_dir: &Path) -> Result<Command> {
    let system = Platform::host()?.system;
    let template = template::for_this_machine(godot);
    let game = write(godot, project, system, template.as_deref(), out_dir)
        .with_context(|| format!("exporting. {}", template::ADVICE))?;
    let mut command = Command::new(executable(game)?);
    command.arg("--headless").current_dir(out_dir);
    Ok(command)
}

/// The template and the libraries for exports to the web or to Windows.
pub struct CrossExport<'a> {
    godot: &'a Godot,
    platform: Platform,
    template: Option<PathBuf>,
}

impl<'a> CrossExport<'a> {
    pub fn prepare(godot: &'a Godot, system: System, engine: Engine) -> Result<Self> {
        let template = template::for_other_system(godot, system)?;
        let platform = Platform::of(system);
        library::build(&[platform], Profile::Release, engine)?;
        // The editor needs this machine's library to export a scene that has one of the nodes.
        library::build(&[Platform::host()?], Profile::Debug, Engine::Whole)?;
        Ok(Self {
            godot,
            platform,
            template,
        })
    }

    pub fn add_addon(&self, project: &Path) -> Result<()> {
        addon::copy_into(project, &[Platform::host()?, self.platform])
    }

    /// Exports into `out_dir`, and returns the file to open.
    pub fn write(&self, project: &Path, out_dir: &Path) -> Result<PathBuf> {
        let template = self.template.as_deref();
        write(self.godot, project, self.platform.system, template, out_dir).context("exporting")
    }
}

/// Without a template, Godot takes its own.
fn write(
    godot: &Godot,
    project: &Path,
    system: System,
    template: Option<&Path>,
    out_dir: &Path,
) -> Result<PathBuf> {
    let game = out_dir.join(match system {
        System::Windows => "game.exe",
        System::Macos => "game.app",
        System::Web => "index.html",
        _ => "game",
    });
    attempt(godot, project, system, template, &game)?.clean()?;
    Ok(game)
}

pub fn attempt(
    godot: &Godot,
    project: &Path,
    system: System,
    template: Option<&Path>,
    game: &Path,
) -> Result<EngineLog> {
    let preset = preset(system, template.unwrap_or(Path::new("")))?;
    files::write(&project.join("export_presets.cfg"), preset)?;
    let mut command = godot.headless(project);
    EngineLog::capture(command.args(["--export-release", "game"]).arg(game))
}

/// Each platform ignores the options of the others.
fn preset(system: System, template: &Path) -> Result<String> {
    let platform = match system {
        System::Windows => "Windows Desktop",
        System::Macos => "macOS",
        System::Web => "Web",
        _ => "Linux",
    };
    let page = repo::xtask("web/page.html");
    let host = Platform::host()?;
    let architecture = match system {
        System::Macos => "universal",
        _ if system == host.system && host.name.ends_with("arm64") => "arm64",
        _ => "x86_64",
    };
    Ok(format!(
        r#"[preset.0]
name="game"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter="*.txt"
exclude_filter=""

[preset.0.options]
custom_template/release={template:?}
binary_format/architecture="{architecture}"
application/bundle_identifier="example.game"
application/modify_resources=false
codesign/entitlements/disable_library_validation=true
variant/extensions_support=true
variant/thread_support=false
html/custom_html_shell={page:?}
"#
    ))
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
