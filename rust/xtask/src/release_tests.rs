//! Follows both ways that a user gets the addon, from a fresh clone to a running exported game.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::engine_log::EngineLog;
use crate::godot::Godot;
use crate::tally::Tally;
use crate::{addon, cases, dist, export, files, manifest, repo, test_game};

/// Godot exports a Mac game for both processors at once.
const FURTHER_TARGETS: &[&str] = if cfg!(target_os = "macos") {
    &["--target=macos"]
} else {
    &[]
};

pub fn run(tally: &mut Tally) -> Result<()> {
    let godot = Godot::find()?;
    let folder = tempfile::tempdir()?;
    let clone = clone_into(folder.path())?;
    tally.record(
        "a game exported with the zip runs",
        play_with(&godot, |project| unpack_zip(&clone, project)),
    );
    tally.record(
        "a game exported after `install` runs",
        play_with(&godot, |project| {
            Ok(cmd!(clone, "cargo xtask install {project} {FURTHER_TARGETS...}").run()?)
        }),
    );
    tally.record(
        "the editor's asset installer puts the zip into addons",
        install_in_editor(&godot, &clone),
    );
    tally.record(
        "the in-engine tests pass with the zip",
        play_cases(&godot, &clone),
    );
    Ok(())
}

fn install_in_editor(godot: &Godot, clone: &Shell) -> Result<()> {
    let project = tempfile::tempdir()?;
    files::write(&project.path().join("project.godot"), "config_version=5\n")?;
    let mut editor = godot.headless(project.path());
    editor
        .args(["--editor", "-s"])
        .arg(repo::xtask("tools/install_asset.gd"));
    let log = EngineLog::capture(editor.arg("--").arg(build_zip(clone)?))?;
    let manifest = project.path().join(repo::ADDON).join(manifest::FILE);
    let installed = files::list(project.path())?;
    ensure!(
        manifest.is_file(),
        "it installed {installed:?}\n{}",
        log.text
    );
    Ok(())
}

/// The `engine` suite runs on a debug build; the one that ships is optimized, with fewer checks.
fn play_cases(godot: &Godot, clone: &Shell) -> Result<()> {
    let project = clone.current_dir().join("godot_project");
    unpack_zip(clone, &project)?;
    godot.import(&project)?.clean().context("importing")?;
    let mut tally = Tally::default();
    cases::play(godot, &project, &cases::find(&project, "")?, &mut tally)?;
    ensure!(tally.failed.is_empty(), "{}", tally.failed.join(", "));
    Ok(())
}

/// Returns a shell in a clone that has the checkout's uncommitted edits, but no file that git does
/// not track: the build fails when it needs one.
fn clone_into(folder: &Path) -> Result<Shell> {
    let (sh, root) = (Shell::new()?, repo::root());
    sh.change_dir(folder);
    cmd!(
        sh,
        "git -c advice.detachedHead=false clone --quiet file://{root} ."
    )
    .run()?;
    let edits = cmd!(sh, "git -C {root} diff-index --binary HEAD").output()?;
    if !edits.stdout.is_empty() {
        cmd!(sh, "git apply").stdin(edits.stdout).run()?;
    }
    // Kept between runs, but apart: Cargo would take the clone's crates for the checkout's.
    sh.set_var("CARGO_TARGET_DIR", root.join("target/clone"));
    Ok(sh)
}

fn build_zip(clone: &Shell) -> Result<PathBuf> {
    cmd!(clone, "cargo xtask dist {FURTHER_TARGETS...}").run()?;
    Ok(clone.current_dir().join("dist").join(dist::FILE))
}

fn unpack_zip(clone: &Shell, project: &Path) -> Result<()> {
    let zip = File::open(build_zip(clone)?)?;
    zip::ZipArchive::new(zip)?.extract(project)?;
    for file in ["README.md", "LICENSE", "THIRD_PARTY_NOTICES.md"] {
        ensure!(
            project.join(repo::ADDON).join(file).is_file(),
            "the zip lacks {file}"
        );
    }
    addon::register(project)
}

fn play_with(godot: &Godot, add_addon: impl Fn(&Path) -> Result<()>) -> Result<()> {
    let (project, out) = (test_game::prepare(godot, add_addon)?, tempfile::tempdir()?);
    let game = export::release_game(godot, project.path(), out.path())?;
    // The game must stand alone.
    project.close()?;
    test_game::play(game, 60).context("in the exported game")
}
