//! Compiles the extension into the addon's bin folder.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::platform::{Platform, System};
use crate::{files, linker, repo};

/// The web build's flags are unstable, and 1.95.0 cannot compile its standard library with them.
const WEB_TOOLCHAIN: &str = "1.94.0";

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

pub fn build(platforms: &[Platform], profile: Profile) -> Result<()> {
    // A missing linker is reported before the first build, which takes minutes.
    let commands: Result<Vec<_>> = platforms
        .iter()
        .map(|platform| cargo_build(platform, profile))
        .collect();
    for (platform, mut command) in platforms.iter().zip(commands?) {
        if !platform.is_host() {
            add_standard_library(platform);
        }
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

fn cargo_build(platform: &Platform, profile: Profile) -> Result<Command> {
    let mut command = repo::cargo();
    command.args(["build", "--package", "steady_input"]);
    command.arg("--message-format=json-render-diagnostics");
    if let Profile::Release = profile {
        command.arg("--release");
    }
    if !platform.is_host() {
        command.args(["--target", platform.rust_target]);
        command.env(linker::variable(platform), linker::find(platform)?);
    }
    if platform.system == System::Web {
        // The standard library needs the flags in .cargo/config.toml too.
        command.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
        command.env("RUSTUP_TOOLCHAIN", WEB_TOOLCHAIN);
    }
    Ok(command)
}

fn add_standard_library(platform: &Platform) {
    let mut rustup = Command::new("rustup");
    rustup.current_dir(repo::root()).arg("--quiet");
    if platform.system == System::Web {
        rustup.args(["toolchain", "install", WEB_TOOLCHAIN, "--no-self-update"]);
        rustup.args(["--profile=minimal", "--component=rust-src"]);
    } else {
        rustup.args(["target", "add", platform.rust_target]);
    }
    // Rust may not be rustup's. If the library is missing, Cargo says so next.
    let _ = rustup.status();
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
