//! Makes a Godot project ready to use the addon: a user's, or this checkout's.

use std::path::Path;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::engine_log::EngineLog;
use crate::godot::Godot;
use crate::library::{self, Engine, Profile};
use crate::platform::Platform;
use crate::{addon, clashes, files, manifest, repo};

pub fn install(project: &Path, platforms: &[Platform], engine: Engine) -> Result<()> {
    ensure!(
        project.join("project.godot").is_file(),
        "{} holds no project.godot; give the folder of a Godot project",
        project.display()
    );
    let clashes = clashes::find(project, &manifest::classes(&manifest::read()?))?;
    ensure!(
        clashes.is_empty(),
        "nothing was installed, because the project uses names of the addon's classes. \
         Remove or rename:\n  {}",
        clashes.join("\n  ")
    );
    // The same library goes into the user's exported game.
    library::build(platforms, Profile::Release, engine)?;
    addon::copy_into(project, platforms)?;
    println!(
        "Installed {}. If the project is open, reload it.",
        project.join(repo::ADDON).display()
    );
    Ok(())
}

/// Builds the addon for this machine, puts it into a project of ours, and imports that.
pub fn prepare(godot: &Godot, project: &Path, profile: Profile) -> Result<EngineLog> {
    let host = [Platform::host()?];
    library::build(&host, profile, Engine::Whole)?;
    addon::copy_into(project, &host)?;
    godot.import(project)
}

/// Adds to a project's settings. Godot merges a section that appears twice.
pub fn add_settings(project: &Path, settings: &str) -> Result<()> {
    let path = project.join("project.godot");
    files::write(&path, files::read_text(&path)? + "\n" + settings)
}

/// Copies some folders of godot_project, with its settings, to where they can be changed.
pub fn copy_of_ours(folders: &[&str]) -> Result<TempDir> {
    let (ours, copy) = (repo::godot_project(), tempfile::tempdir()?);
    for folder in folders {
        files::copy_folder(&ours.join(folder), &copy.path().join(folder))?;
    }
    let settings = files::read(&ours.join("project.godot"))?;
    files::write(&copy.path().join("project.godot"), settings)?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::folder_with;

    #[test]
    fn a_folder_that_is_no_project_is_refused() {
        let error = install(folder_with(&[]).path(), &[], Engine::Whole).unwrap_err();
        assert!(error.to_string().contains("holds no project.godot"));
    }

    #[test]
    fn a_clash_is_refused_before_anything_is_written() {
        let project = folder_with(&[("project.godot", ""), ("a.gd", "class_name InputBuffer")]);
        let error = install(project.path(), &[], Engine::Whole).unwrap_err();
        assert!(
            error
                .to_string()
                .contains("`class_name InputBuffer`, in a.gd")
        );
        assert_eq!(
            files::list(project.path()).unwrap(),
            ["a.gd", "project.godot"]
        );
    }
}
