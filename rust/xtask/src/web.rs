//! `cargo xtask demo --web`: the demos in a browser.

use std::collections::BTreeMap;
use std::path::{self, Path};
use std::{fs, thread};

use anyhow::{Context, Result};

use crate::export::CrossExport;
use crate::godot::Godot;
use crate::library::Engine;
use crate::platform::{Platform, System};
use crate::server::Server;
use crate::{files, project, repo};

const ENGINE_FILES: [&str; 4] = ["index.js", "index.wasm", "index.side.wasm", "index.pck"];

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
    let page = web.write(project, out)?;
    let library = Platform::of(System::Web).library();
    let downloads = sizes(out, library.trim_start_matches("bin/"))?;
    files::write(
        &page,
        files::read_text(&page)?.replace("$DOWNLOADS", &downloads),
    )
}

/// A JSON object with the size of each file that the page must download before the game starts.
fn sizes(export: &Path, library: &str) -> Result<String> {
    let mut sizes = BTreeMap::new();
    for name in ENGINE_FILES.into_iter().chain([library]) {
        let file = export.join(name).metadata();
        let file = file.with_context(|| format!("the export has no {name}"))?;
        sizes.insert(name, file.len());
    }
    Ok(serde_json::to_string(&sizes)?)
}
