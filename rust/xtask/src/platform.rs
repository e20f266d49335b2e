//! The platforms that the library is built for.

use std::env::consts;

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Linux,
    Windows,
    Macos,
    Android,
    Ios,
    Web,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    pub system: System,
    /// Godot's feature tags, which are also the manifest's key.
    pub name: &'static str,
    pub rust_target: &'static str,
}

/// It needs a toolchain that few have, so `windows` does not include it.
const WINDOWS_ARM: &str = "windows.arm64";

pub const ALL: [Platform; 10] = [
    Platform::new(System::Linux, "linux.x86_64", "x86_64-unknown-linux-gnu"),
    Platform::new(System::Linux, "linux.arm64", "aarch64-unknown-linux-gnu"),
    Platform::new(System::Windows, "windows.x86_64", "x86_64-pc-windows-gnu"),
    Platform::new(System::Windows, WINDOWS_ARM, "aarch64-pc-windows-gnullvm"),
    Platform::new(System::Macos, "macos.x86_64", "x86_64-apple-darwin"),
    Platform::new(System::Macos, "macos.arm64", "aarch64-apple-darwin"),
    Platform::new(System::Android, "android.x86_64", "x86_64-linux-android"),
    Platform::new(System::Android, "android.arm64", "aarch64-linux-android"),
    Platform::new(System::Ios, "ios.arm64", "aarch64-apple-ios"),
    Platform::new(
        System::Web,
        "web.wasm32.nothreads",
        "wasm32-unknown-emscripten",
    ),
];

impl Platform {
    const fn new(system: System, name: &'static str, rust_target: &'static str) -> Self {
        Self {
            system,
            name,
            rust_target,
        }
    }

    pub fn host() -> Result<Self> {
        let host = ALL.into_iter().find(Self::is_host);
        host.with_context(|| format!("{} on {} is not supported", consts::OS, consts::ARCH))
    }

    /// The first platform of a system: the web's only one, or Windows on x86_64.
    pub fn of(system: System) -> Self {
        let first = ALL.into_iter().find(|platform| platform.system == system);
        first.expect("each system has a platform")
    }

    pub fn is_host(&self) -> bool {
        self.name
            == format!(
                "{}.{}",
                consts::OS,
                consts::ARCH.replace("aarch64", "arm64")
            )
    }

    /// The platforms that `--target` values stand for, each once.
    pub fn select(targets: &[String]) -> Result<Vec<Self>> {
        for target in targets {
            ensure!(
                ALL.iter().any(|platform| platform.answers_to(target)),
                "unknown target `{target}`; choose from {}, or a whole system such as android",
                ALL.map(|platform| platform.name).join(", ")
            );
        }
        let is_wanted = |platform: &Self| targets.iter().any(|target| platform.answers_to(target));
        Ok(ALL.into_iter().filter(is_wanted).collect())
    }

    fn answers_to(&self, target: &str) -> bool {
        let is_in_group = self.name.starts_with(&format!("{target}.")) && self.name != WINDOWS_ARM;
        target == self.name || target == self.rust_target || is_in_group
    }

    pub fn library_extension(&self) -> &'static str {
        match self.system {
            System::Linux | System::Android => "so",
            System::Windows => "dll",
            System::Macos | System::Ios => "dylib",
            System::Web => "wasm",
        }
    }

    /// The library's path in the addon. An export puts libraries side by side, so names differ.
    pub fn library(&self) -> String {
        let prefix = if matches!(self.system, System::Windows | System::Web) {
            ""
        } else {
            "lib"
        };
        format!(
            "bin/{prefix}steady_input.{}.{}",
            self.name,
            self.library_extension()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn select(targets: &[&str]) -> Result<Vec<&'static str>> {
        let targets: Vec<_> = targets.iter().map(ToString::to_string).collect();
        Ok(Platform::select(&targets)?
            .iter()
            .map(|platform| platform.name)
            .collect())
    }

    #[test]
    fn a_target_is_a_system_a_platform_or_a_rust_target() {
        assert_eq!(
            select(&["android"]).unwrap(),
            ["android.x86_64", "android.arm64"]
        );
        assert_eq!(select(&["linux.arm64"]).unwrap(), ["linux.arm64"]);
        assert_eq!(
            select(&["aarch64-apple-ios", "ios"]).unwrap(),
            ["ios.arm64"]
        );
    }

    #[test]
    fn windows_on_arm_is_built_only_by_name() {
        assert_eq!(select(&["windows"]).unwrap(), ["windows.x86_64"]);
        assert_eq!(select(&["windows.arm64"]).unwrap(), ["windows.arm64"]);
    }

    #[test]
    fn an_unknown_target_lists_the_known_ones() {
        for target in ["win", "", "linux.arm"] {
            let error = select(&["web", target]).unwrap_err().to_string();
            assert!(error.contains(&format!("`{target}`")) && error.contains("windows.x86_64"));
        }
    }
}
