//! Finds the Godot editor, and starts it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::debian;
use crate::engine_log::EngineLog;

const OLDEST_VERSION: (u32, u32) = (4, 5);
const ADVICE: &str = "Install Godot 4.5 or later from https://godotengine.org/download, then set \
    GODOT4_BIN to its executable (on macOS, Godot.app/Contents/MacOS/Godot) or put it on PATH as \
    `godot`";

pub struct Godot {
    pub path: PathBuf,
}

impl Godot {
    /// Looks at `GODOT4_BIN`, then PATH. Debian, which may package only Godot 3, gets a private copy.
    pub fn find() -> Result<Self> {
        let path = if let Some(chosen) = env::var_os("GODOT4_BIN").filter(|path| !path.is_empty()) {
            which::which(&chosen).ok().with_context(|| {
                format!(
                    "GODOT4_BIN is {}, which is not a program. {ADVICE}",
                    chosen.display()
                )
            })?
        } else if let Ok(path) = which::which("godot4").or_else(|_| which::which("godot")) {
            path
        } else if debian::is_this_system() {
            debian::unpack_godot()
                .with_context(|| format!("{ADVICE}. Unpacking Debian's failed"))?
        } else {
            bail!("Godot was not found. {ADVICE}");
        };
        let output = Command::new(&path).arg("--version").output();
        let output = output.with_context(|| format!("cannot run {}", path.display()))?;
        check_version(&path, &String::from_utf8_lossy(&output.stdout))?;
        Ok(Self { path })
    }

    pub fn headless(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.arg("--headless").arg("--path").arg(project);
        command
    }

    pub fn import(&self, project: &Path) -> Result<EngineLog> {
        EngineLog::capture(self.headless(project).arg("--import"))
    }

    /// Runs the project, or edits it, in a window until the user closes that.
    pub fn open(&self, project: &Path, editor: bool) -> Result<()> {
        let mut command = Command::new(&self.path);
        let status = command
            .arg("--path")
            .arg(project)
            .args(editor.then_some("--editor"))
            .status()?;
        ensure!(status.success(), "Godot ended with {status}");
        Ok(())
    }
}

fn check_version(path: &Path, output: &str) -> Result<()> {
    let parse = |line: &str| {
        let mut numbers = line.trim().split('.').map(str::parse::<u32>);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    };
    let path = path.display();
    let (major, minor) = output
        .lines()
        .find_map(parse)
        .with_context(|| format!("`{path} --version` printed no Godot version. {ADVICE}"))?;
    ensure!(
        (major, minor) >= OLDEST_VERSION,
        "{path} is Godot {major}.{minor}, which is too old. {ADVICE}"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(output: &str) -> Result<(), String> {
        check_version(Path::new("godot"), output).map_err(|error| error.to_string())
    }

    #[test]
    fn accepts_4_5_and_later() {
        for output in [
            "4.5.stable.official.876b29033\r\n",
            "a warning\n4.10.1.rc1\n",
            "5.0.dev",
        ] {
            assert_eq!(verdict(output), Ok(()), "{output}");
        }
    }

    #[test]
    fn anything_else_says_what_to_install() {
        for (output, cause) in [
            ("4.4.1.stable", "is Godot 4.4, which is too old"),
            ("3.6.stable", "is Godot 3.6, which is too old"),
            ("usage: cat", "printed no Godot version"),
        ] {
            let error = verdict(output).unwrap_err();
            assert!(
                error.contains(cause) && error.contains("Install Godot 4.5"),
                "{error}"
            );
        }
    }
}
