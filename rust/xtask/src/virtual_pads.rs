//! Gives a Godot process SDL's virtual joysticks, so that a test's pad comes through the engine's own driver.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{files, repo};

/// The case files that need the pads.
pub const CASES: &str = "tests/pads/";

/// Compiles the library that plugs the pads in, and returns its path.
pub fn build(folder: &Path) -> Result<PathBuf> {
    let source = repo::xtask("tools/virtual_pads.c");
    let library = folder.join("virtual_pads.so");
    let sh = Shell::new()?;
    cmd!(
        sh,
        "cc -O1 -Wall -Wextra -Werror -shared -fPIC -o {library} {source}"
    )
    .quiet()
    .run()
    .context("the virtual pads need Linux and a C compiler")?;
    Ok(library)
}

/// Makes `godot` load `library`, and read its orders from a new file in `folder`.
pub fn attach(godot: &mut Command, library: &Path, folder: &Path) -> Result<()> {
    let orders = folder.join("pads.txt");
    files::write(&orders, "")?;
    // The library takes itself out of LD_PRELOAD, and a test may want it for a game that it starts.
    godot
        .env("LD_PRELOAD", library)
        .env("PADS_LIBRARY", library);
    godot.env("PADS_FILE", orders);
    Ok(())
}
