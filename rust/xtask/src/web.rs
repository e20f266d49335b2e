//! `cargo xtask demo --web`: the demos in a browser.

use std::path::{self, Path};
use std::{fs, thread};

use anyhow::{Context, Result};

use crate::export::CrossExport;
use crate::godot::Godot;
use crate::library::Engine;
use crate::platform::System;

use crate::server::Server;
use crate::{project, repo};

/// Serves until the process is ended.
pub fn serve_demos(port: u16) -> Result<()> {
    let out = repo::root().join("target/demos");
    // A port that is taken is reported before the build, which takes minutes.
    let server = Server::start(&out, port).context("choose another port with --port")?;
    write_demos(&out)?;
    println!("Open {} in a browser. Ctrl+C stops.", server.url());
    loop {
        thread::park();
    }
}

pub fn write_demos(out: &Path) -> Result<()> {
    let out = path::absolute(out)?;
    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
    export(project::copy_of_ours(&["demos"])?.path(), &out)?;
    println!("Wrote the demos to {}", out.display());
    Ok(())
}

pub fn export(project: &Path, out: &Path) -> Result<()> {
    let godot = Godot::find()?;
    let web = CrossExport::prepare(&godot, System::Web, Engine::Whole)?;
    web.add_addon(project)?;
    godot.import(project)?.clean().context("importing")?;
    web.write(project, out).map(drop)
}
