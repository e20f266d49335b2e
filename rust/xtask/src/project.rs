//! Makes a Godot project ready to use the addon: a user's, or this checkout's.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::engine_log::EngineLog;
use crate::godot::Godot;
use crate::library::{self, Profile};
use crate::platform::Platform;
use crate::{addon, clashes, manifest, repo};

pub fn install(project: &Path, platforms: &[Platform]) -> Result<()> {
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
    library::build(platforms, Profile::Release)?;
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
    library::build(&host, profile)?;
    addon::copy_into(project, &host)?;
    godot.import(project)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{self, folder_with};

    #[test]
    fn a_folder_that_is_no_project_is_refused() {
        let error = install(folder_with(&[]).path(), &[]).unwrap_err();
        assert!(error.to_string().contains("holds no project.godot"));
    }

    #[test]
    fn a_clash_is_refused_before_anything_is_written() {
        let project = folder_with(&[("project.godot", ""), ("a.gd", "class_name InputBuffer")]);
        let error = install(project.path(), &[]).unwrap_err();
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
