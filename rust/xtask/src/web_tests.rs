//! Plays the demos and the nodes in Chromium. The tests themselves are in rust/xtask/web.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::engine_log::EngineLog;
use crate::platform::{Platform, System};
use crate::server::Server;
use crate::tally::Tally;
use crate::{cases, files, library, project, repo, web};

const TIME_LIMIT: Duration = Duration::from_secs(20 * 60);
const PROBE: &str = "[autoload]\nProbe=\"*res://probe/probe.gd\"\n";

pub fn run(tally: &mut Tally) -> Result<()> {
    let chromium = ["chromium", "chromium-browser", "google-chrome"]
        .iter()
        .find_map(|name| which::which(name).ok())
        .context("Chromium is not on PATH (Debian: chromium)")?;
    let npm = which::which("npm").context("npm is not on PATH. Install Node.js 18 or later")?;
    let sh = Shell::new()?;
    sh.change_dir(repo::xtask("web"));
    cmd!(sh, "{npm} ci --silent --ignore-scripts --no-audit").run()?;

    let (project, out) = (project::copy_of_ours(&["demos"])?, tempfile::tempdir()?);
    files::copy_folder(&repo::xtask("web/probe"), &project.path().join("probe"))?;
    project::add_settings(project.path(), PROBE)?;
    web::export(project.path(), out.path())?;
    tally.record(
        "the web library is within its size limit",
        library::check_size(&repo::addon(), &Platform::of(System::Web)),
    );

    // One physics step a frame, however slowly the machine draws.
    let page = files::read_text(&out.path().join("index.html"))?;
    let stepped = page.replace(r#""args":[]"#, r#""args":["--fixed-fps","60"]"#);
    ensure!(stepped != page, "Godot's page has no list of arguments");
    files::write(&out.path().join("stepped.html"), stepped)?;

    let server = Server::start(out.path(), 0)?;
    let mut node = Command::new("node");
    node.arg(repo::xtask("web/run.mjs"))
        .arg(chromium)
        .arg(server.url());
    cases::record(
        &EngineLog::capture_within(&mut node, TIME_LIMIT)?,
        "web",
        60,
        tally,
    );
    Ok(())
}
