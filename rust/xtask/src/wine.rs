//! Runs Windows games under Wine, in a Windows folder of their own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use xshell::{Shell, cmd};

use crate::repo;

pub struct Wine {
    program: PathBuf,
    prefix: TempDir,
}

impl Wine {
    pub fn find() -> Result<PathBuf> {
        which::which("wine").context("Wine is not on PATH (Debian: wine, wine64)")
    }

    pub fn start(program: PathBuf) -> Result<Self> {
        let wine = Self {
            program,
            prefix: tempfile::tempdir()?,
        };
        // Without a server that stays, each run would start Windows anew.
        let mut server = wine.command(Path::new("wineserver"));
        server
            .arg("--persistent=60")
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        server.status().context("cannot run wineserver")?;
        let mut boot = wine.command(&wine.program);
        let status = boot.arg("wineboot").stderr(Stdio::null()).status()?;
        ensure!(status.success(), "wineboot ended with {status}");

        let sh = Shell::new()?;
        let source = repo::xtask("tools/process_prng.c");
        let shim = wine
            .prefix
            .path()
            .join("drive_c/windows/system32/bcryptprimitives.dll");
        if !shim.exists() {
            cmd!(
                sh,
                "x86_64-w64-mingw32-gcc -shared -o {shim} {source} -ladvapi32"
            )
            .quiet()
            .run()?;
        }
        Ok(wine)
    }

    /// A command that runs the game without a window.
    pub fn headless(&self, game: &Path) -> Command {
        let mut command = self.command(&self.program);
        command.arg(game).arg("--headless");
        command
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("WINEPREFIX", self.prefix.path());
        command.env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8");
        // No offer to install .NET or a browser, and no entries in the user's menus.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // This ends the processes of our own prefix, and no others.
        for flag in ["--kill", "--wait"] {
            let _may_have_ended = self.command(Path::new("wineserver")).arg(flag).status();
        }
    }
}
