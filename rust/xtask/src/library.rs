//! Compiles the extension into the addon's bin folder.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::platform::{Platform, System};
use crate::{files, linker, repo, toolchain};

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

/// The engine that a library is for.
#[derive(Clone, Copy)]
pub enum Engine {
    /// One with every class, as Godot's own editor and templates are.
    Whole,
    /// Also a custom template that lacks some: a method is looked up when it is first called.
    Trimmed,
}

pub fn build(platforms: &[Platform], profile: Profile, engine: Engine) -> Result<()> {
    // A missing linker is reported before the first build, which takes minutes.
    let commands: Result<Vec<_>> = platforms
        .iter()
        .map(|platform| cargo_build(platform, profile, engine))
        .collect();
    for (platform, mut command) in platforms.iter().zip(commands?) {
        let output = command
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(
            output.status.success(),
            "the build for {} failed",
            platform.name
        );
        let built = find_artifact(&String::from_utf8_lossy(&output.stdout), platform)
            .with_context(|| format!("cargo reported no library for {}", platform.name))?;
        files::write(
            &repo::addon().join(platform.library()),
            files::read(&built)?,
        )?;
        println!("Built {}/{}", repo::ADDON, platform.library());
    }
    Ok(())
}

fn cargo_build(platform: &Platform, profile: Profile, engine: Engine) -> Result<Command> {
    let mut command = repo::cargo();
    command.args(["build", "--package", "steady_input"]);
    command.arg("--message-format=json-render-diagnostics");
    command.arg(match (profile, platform.system) {
        (Profile::Debug, _) => "--profile=dev",
        (Profile::Release, System::Web) => "--profile=web",
        (Profile::Release, _) => "--profile=release",
    });
    if let Engine::Trimmed = engine {
        command.args(["--no-default-features", "--features=trimmed"]);
    }
    if !platform.is_host() {
        command.args(["--target", platform.rust_target]);
        linker::choose(&mut command, platform)?;
        toolchain::choose(&mut command, platform)?;
    }
    Ok(command)
}

/// Refuses a library that has outgrown what the docs promise.
pub fn check_size(addon: &Path, platform: &Platform) -> Result<()> {
    let limit = match platform.system {
        System::Linux => 7_000_000,
        System::Web => 2_000_000,
        _ => return Ok(()),
    };
    let library = platform.library();
    let size = addon.join(&library).metadata()?.len();
    ensure!(
        size <= limit,
        "{library} has {size} bytes, over the limit of {limit}. Was it built without --release?"
    );
    Ok(())
}

/// Cargo's messages say where the library is, whatever its target folder is set to.
fn find_artifact(messages: &str, platform: &Platform) -> Option<PathBuf> {
    messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == "steady_input")
        .filter_map(|message| message["filenames"].as_array().cloned())
        .flatten()
        .filter_map(|file| file.as_str().map(PathBuf::from))
        .find(|file| file.extension() == Some(platform.library_extension().as_ref()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_artifact_is_our_library_and_not_a_macro_or_an_import_library() {
        let messages = r#"{"target":{"name":"godot_macros"},"filenames":["macros.dll"]}
            {"target":{"name":"steady_input"},"filenames":["ours.dll.lib","ours.dll"]}
            {"reason":"build-finished"}"#;
        let windows = Platform::select(&["windows".into()]).unwrap()[0];
        assert_eq!(find_artifact(messages, &windows), Some("ours.dll".into()));
    }
}
