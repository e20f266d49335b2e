//! Finds a Rust with the standard library of another platform.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::platform::{Platform, System};
use crate::{conda, linker, repo};

/// The web build's flags are unstable, and 1.95.0 cannot compile its standard library with them.
const PINNED: &str = "1.94.0";

/// Takes rustup's. For the two systems that the tests run, conda-forge's stands in where rustup
/// can fetch nothing. If neither has it, Cargo says what is missing.
pub fn choose(command: &mut Command, platform: &Platform) -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(repo::root());
    let target = platform.rust_target;
    if platform.system == System::Web {
        // The standard library needs the flags in .cargo/config.toml too.
        compile_standard_library(command, "std,panic_abort");
        command.arg("-Zbuild-std-features=optimize_for_size");
        command.env("RUSTUP_TOOLCHAIN", PINNED);
        let install = cmd!(sh, "rustup toolchain install {PINNED} --no-self-update");
        let install = install.args(["--profile=minimal", "--component=rust-src"]);
        if !succeeds(install)
            && !succeeds(cmd!(sh, "rustup run {PINNED} rustc -V"))
            && conda::is_available()
        {
            use_conda(command)?;
        }
    } else if !succeeds(cmd!(sh, "rustup target add {target}"))
        && *platform == Platform::of(System::Windows)
        && !has_standard_library(&sh, target)
        && conda::is_available()
    {
        compile_standard_library(command, "std");
        compile_start_up_objects(&sh, &use_conda(command)?, target)?;
    }
    Ok(())
}

fn succeeds(command: xshell::Cmd) -> bool {
    command
        .quiet()
        .ignore_stdout()
        .ignore_stderr()
        .run()
        .is_ok()
}

fn has_standard_library(sh: &Shell, target: &str) -> bool {
    let folder = cmd!(sh, "rustc --print target-libdir --target {target}").read();
    folder.is_ok_and(|folder| Path::new(&folder).exists())
}

fn compile_standard_library(command: &mut Command, crates: &str) {
    command.arg(format!("-Zbuild-std={crates}"));
    command.env("RUSTC_BOOTSTRAP", "1");
}

fn use_conda(command: &mut Command) -> Result<PathBuf> {
    // Build scripts would be linked with conda-forge's own compiler, and against its C library.
    let host = Platform::host()?;
    command.env(linker::variable(&host), which::which("cc")?);
    let packages = [&format!("rust={PINNED}"), &format!("rust-src={PINNED}")];
    conda::provide(
        command,
        &format!("rust-{PINNED}"),
        &packages.map(String::as_str),
    )
}

/// MinGW links two objects around every Rust library, and `-Zbuild-std` leaves them out.
fn compile_start_up_objects(sh: &Shell, rust: &Path, target: &str) -> Result<()> {
    let rustlib = rust.join("lib/rustlib");
    let folder = sh.create_dir(rustlib.join(target).join("lib"))?;
    for name in ["rsbegin", "rsend"] {
        let source = rustlib.join(format!("src/rust/library/rtstartup/{name}.rs"));
        cmd!(
            sh,
            "{rust}/bin/rustc --target {target} --emit obj -o {folder}/{name}.o {source}"
        )
        .env("RUSTC_BOOTSTRAP", "1")
        .quiet()
        .run()?;
    }
    Ok(())
}
