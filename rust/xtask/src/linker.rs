//! Finds the linker for a platform other than this machine's, or says what to install.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::conda;
use crate::platform::{Platform, System};

/// The oldest Android that Godot 4.5 runs on.
const ANDROID_API: u32 = 24;

/// The environment variable that tells Cargo the linker of a platform.
pub fn variable(platform: &Platform) -> String {
    format!(
        "CARGO_TARGET_{}_LINKER",
        platform.rust_target.to_uppercase().replace('-', "_")
    )
}

/// Tells a Cargo command the platform's linker, unless the environment already does.
pub fn choose(command: &mut Command, platform: &Platform) -> Result<()> {
    if env::var_os(variable(platform)).is_some() {
        return Ok(());
    }
    let on_path = |program: &str, advice: &str| {
        which::which(program)
            .ok()
            .with_context(|| format!("`{program}` is not on PATH. {advice}"))
    };
    let linker = match platform.system {
        System::Linux => {
            let gnu = platform.rust_target.replace("-unknown", "");
            let package = gnu.replace('_', "-");
            let advice = format!("Install a cross compiler (Debian: gcc-{package})");
            on_path(&format!("{gnu}-gcc"), &advice)
        }
        System::Windows if platform.rust_target.ends_with("gnullvm") => on_path(
            "aarch64-w64-mingw32-clang",
            "Install llvm-mingw, or build on Windows on Arm",
        ),
        System::Windows => on_path(
            "x86_64-w64-mingw32-gcc",
            "Install MinGW-w64 (Debian: gcc-mingw-w64-x86-64)",
        ),
        System::Macos | System::Ios => {
            on_path("xcrun", "Build on a Mac with Xcode").map(|_| "cc".into())
        }
        System::Web if which::which("emcc").is_err() && conda::is_available() => {
            conda::emscripten(command)
        }
        System::Web => on_path("emcc", "Install Emscripten, as docs/platforms.md says"),
        System::Android => find_ndk(|name| env::var_os(name).map(PathBuf::from))
            .and_then(|ndk| ndk_clang(&ndk, platform)),
    };
    let linker = linker.with_context(|| format!("cannot build {}", platform.name))?;
    command.env(variable(platform), linker);
    Ok(())
}

fn find_ndk(variable: impl Fn(&str) -> Option<PathBuf>) -> Result<PathBuf> {
    let newest_in_sdk = || {
        let versions = variable("ANDROID_HOME")?.join("ndk").read_dir().ok()?;
        versions.flatten().map(|entry| entry.path()).max()
    };
    variable("ANDROID_NDK_HOME")
        .or_else(|| variable("ANDROID_NDK_ROOT"))
        .or_else(newest_in_sdk)
        .context(
            "no Android NDK was found. Install \"NDK (Side by side)\" in Android Studio's SDK \
             Manager, then set ANDROID_HOME to the SDK's folder or ANDROID_NDK_HOME to the NDK's",
        )
}

fn ndk_clang(ndk: &Path, platform: &Platform) -> Result<PathBuf> {
    // The NDK's folder says x86_64 on Apple silicon too.
    let host = format!("{}-x86_64", env::consts::OS.replace("macos", "darwin"));
    let suffix = if cfg!(windows) { ".cmd" } else { "" };
    let clang = ndk.join(format!(
        "toolchains/llvm/prebuilt/{host}/bin/{}{ANDROID_API}-clang{suffix}",
        platform.rust_target
    ));
    ensure!(
        clang.is_file(),
        "{} is missing. Set ANDROID_NDK_HOME to the folder of an Android NDK, r25 or later",
        clang.display()
    );
    Ok(clang)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::folder_with;

    #[test]
    fn a_named_ndk_wins_over_the_newest_in_the_sdk() {
        let sdk = folder_with(&[("ndk/28.1.13356709/x", ""), ("ndk/26.3.11579264/x", "")]);
        let only_sdk = |name: &str| (name == "ANDROID_HOME").then(|| sdk.path().to_owned());
        assert_eq!(
            find_ndk(only_sdk).unwrap(),
            sdk.path().join("ndk/28.1.13356709")
        );
        let both = |name: &str| only_sdk(name).or(Some(name.into()));
        assert_eq!(find_ndk(both).unwrap(), Path::new("ANDROID_NDK_HOME"));
    }

    #[test]
    fn a_missing_or_empty_ndk_says_what_to_install() {
        assert!(
            find_ndk(|_| None)
                .unwrap_err()
                .to_string()
                .contains("SDK Manager")
        );
        let android = Platform::select(&["android.arm64".into()]).unwrap()[0];
        let error = ndk_clang(folder_with(&[]).path(), &android)
            .unwrap_err()
            .to_string();
        assert!(error.contains("aarch64-linux-android24-clang"), "{error}");
    }
}
