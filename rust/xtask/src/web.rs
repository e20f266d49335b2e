//! `cargo xtask demo --web`: the demos in a browser.

use std::collections::BTreeMap;
use std::path::{self, Path};
use std::{fs, thread};

use anyhow::{Context, Result};
use serde_json::json;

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
    let downloads = downloads(out, library.trim_start_matches("bin/"))?;
    files::write(
        &page,
        files::read_text(&page)?.replace("$DOWNLOADS", &downloads),
    )
}

/// A JSON object with the size and checksum of each file that the page must download before the game starts.
fn downloads(export: &Path, library: &str) -> Result<String> {
    let mut downloads = BTreeMap::new();
    for name in ENGINE_FILES.into_iter().chain([library]) {
        let bytes = files::read(&export.join(name))?;
        downloads.insert(
            name,
            json!({"size": bytes.len(), "crc32": crc32fast::hash(&bytes)}),
        );
    }
    Ok(serde_json::to_string(&downloads)?)
}
