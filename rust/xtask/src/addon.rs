//! Copies the addon into a Godot project.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::platform::Platform;
use crate::{files, godot_config, manifest, repo};

/// The files in an addon folder, without the libraries of other platforms: those may be left from
/// an older or a debug build.
pub fn files_for(addon: &Path, platforms: &[Platform]) -> Result<Vec<String>> {
    let is_wanted = |file: &String| platforms.iter().any(|platform| platform.library() == *file);
    let mut files = files::list(addon)?;
    files.retain(|file| !file.starts_with("bin/") || is_wanted(file));
    Ok(files)
}

/// Writes the addon's own files and deletes none. Libraries for other platforms that the project
/// already has stay listed.
pub fn copy_into(project: &Path, platforms: &[Platform]) -> Result<()> {
    let (source, destination) = (repo::addon(), project.join(repo::ADDON));
    ensure!(
        destination.canonicalize().ok() != Some(source.canonicalize()?),
        "{} is this checkout's own addon folder; `cargo xtask build` updates it",
        destination.display()
    );
    for file in files_for(&source, platforms)?
        .iter()
        .filter(|file| *file != manifest::FILE)
    {
        files::write(&destination.join(file), files::read(&source.join(file))?)?;
    }
    let held = manifest::listing_only(&manifest::read()?, |path| destination.join(path).exists());
    files::write(&destination.join(manifest::FILE), held)?;
    register(project)
}

/// Lists the addon among the extensions that the project loads at start-up. Without that, a first
/// headless import can abort (godotengine/godot#111048).
pub fn register(project: &Path) -> Result<()> {
    let settings = files::read_text(&project.join("project.godot"))?;
    let is_visible = godot_config::section(&settings, "application")
        .any(|entry| entry == ("config/use_hidden_project_data_directory", "false"));
    let path = project
        .join(if is_visible { "godot" } else { ".godot" })
        .join("extension_list.cfg");
    let list = if path.exists() {
        files::read_text(&path)?
    } else {
        String::new()
    };
    let ours = format!("res://{}/{}", repo::ADDON, manifest::FILE);
    let mut extensions: Vec<_> = list.lines().collect();
    if !extensions.contains(&ours.as_str()) {
        extensions.push(&ours);
    }
    files::write(&path, extensions.join("\n") + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::folder_with;

    #[test]
    fn installing_twice_loses_nothing_of_the_users() {
        let games_files = [
            ("project.godot", "config_version=5\r\n"),
            ("addons/steady_input/notes.txt", "mine"),
            ("addons/other/other.gdextension", "theirs"),
        ];
        let project = folder_with(&games_files);
        let path = |file: &str| project.path().join(file);
        let list = path(".godot/extension_list.cfg");
        files::write(&list, "res://addons/other/other.gdextension").unwrap();
        files::write(
            &path("addons/steady_input/bin/libsteady_input.ios.arm64.dylib"),
            "",
        )
        .unwrap();

        copy_into(project.path(), &[]).unwrap();
        copy_into(project.path(), &[]).unwrap();

        for (file, contents) in games_files {
            assert_eq!(files::read_text(&path(file)).unwrap(), contents);
        }
        assert_eq!(
            files::read_text(&list).unwrap(),
            "res://addons/other/other.gdextension\nres://addons/steady_input/steady_input.gdextension\n"
        );
        let manifest = files::read_text(&path(repo::ADDON).join(manifest::FILE)).unwrap();
        assert!(manifest.contains("ios.arm64"));
        for (_, library) in godot_config::section(&manifest, "libraries") {
            assert!(path(repo::ADDON).join(library).exists(), "{library}");
        }
    }

    #[test]
    fn the_extension_list_follows_the_projects_data_folder() {
        let settings = "[application]\nconfig/use_hidden_project_data_directory=false\n";
        let project = folder_with(&[("project.godot", settings)]);
        register(project.path()).unwrap();
        assert!(project.path().join("godot/extension_list.cfg").exists());
    }

    #[test]
    fn the_addon_is_not_copied_onto_itself() {
        assert!(
            copy_into(&repo::root(), &[])
                .unwrap_err()
                .to_string()
                .contains("own addon folder")
        );
    }
}
