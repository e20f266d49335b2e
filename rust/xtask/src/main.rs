//! `cargo xtask`: builds, tests and packages the addon.

mod addon;
mod bench;
mod cases;
mod clashes;
mod conda;
mod debian;
mod dist;
mod engine_log;
mod export;
mod files;
mod godot;
mod godot_config;
mod library;
mod linker;
mod manifest;
#[cfg(test)]
mod notices;
mod parallel;
mod platform;
mod project;
mod release_tests;
mod repo;
mod rust_tests;
mod server;
mod suites;
mod tally;
mod template;
mod test_game;
mod toolchain;
mod virtual_pads;
mod web;
mod web_tests;
mod windows_tests;
mod wine;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser};

use crate::bench::Benchmark;
use crate::godot::Godot;
use crate::library::{Engine, Profile};
use crate::platform::Platform;
use crate::suites::Suite;

/// Builds, tests and packages Steady Input.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the library into addons/steady_input
    Build {
        /// Optimize it
        #[arg(long)]
        release: bool,
        #[command(flatten)]
        targets: Targets,
    },
    /// Build, and open the demos
    Demo {
        /// Open their project in the editor instead
        #[arg(long)]
        editor: bool,
        /// Export them for the web instead, and serve them on this machine
        #[arg(long, conflicts_with = "editor")]
        web: bool,
        /// With --web: the port to serve on
        #[arg(long, requires = "web", default_value_t = 8060)]
        port: u16,
        /// With --web: write the export into this folder, and do not serve it
        #[arg(long, requires = "web", conflicts_with = "port")]
        out: Option<PathBuf>,
    },
    /// Run the tests
    Test {
        /// Run only the in-engine case files whose path contains this
        #[arg(conflicts_with = "suite")]
        filter: Option<String>,
        /// The suites to run
        #[arg(long, value_delimiter = ',', default_value = "rust,engine")]
        suite: Vec<Suite>,
    },
    /// Measure the nodes beside plain GDScript, in a release export
    Bench {
        /// Run only this benchmark
        only: Option<Benchmark>,
        /// Run only the rows whose title contains this
        #[arg(default_value = "", hide_default_value = true)]
        filter: String,
    },
    /// Put the addon into a Godot project, optimized, for this machine and any further targets
    Install {
        /// The folder that holds project.godot
        project_dir: PathBuf,
        #[command(flatten)]
        targets: Targets,
    },
    /// Write dist/steady_input-VERSION.zip, for this machine and any further targets
    Dist {
        #[command(flatten)]
        targets: Targets,
        /// Build nothing, and pack every library that is in addons/steady_input/bin
        #[arg(long, conflicts_with_all = ["target", "trimmed"])]
        prebuilt: bool,
    },
}

#[derive(Args)]
struct Targets {
    /// A system (android), a platform (linux.arm64) or a Rust target; may be repeated
    #[arg(long, value_delimiter = ',')]
    target: Vec<String>,
    /// Build for a custom export template that lacks some of the engine's classes
    #[arg(long)]
    trimmed: bool,
}

impl Targets {
    /// The editor needs this machine's library, whatever a game is exported for.
    fn with_host(&self) -> Result<Vec<Platform>> {
        let host = [Platform::host()?.name.to_owned()];
        Platform::select(&[&self.target[..], &host].concat())
    }

    fn engine(&self) -> Engine {
        if self.trimmed {
            Engine::Trimmed
        } else {
            Engine::Whole
        }
    }
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    match task {
        Task::Build { release, targets } => {
            let mut platforms = Platform::select(&targets.target)?;
            if platforms.is_empty() {
                platforms.push(Platform::host()?);
            }
            let profile = if release {
                Profile::Release
            } else {
                Profile::Debug
            };
            library::build(&platforms, profile, targets.engine())?;
        }
        Task::Demo {
            web: true,
            out: Some(out),
            ..
        } => web::write_demos(&out)?,
        Task::Demo {
            web: true, port, ..
        } => web::serve_demos(port)?,
        Task::Demo { editor, .. } => {
            let (godot, project) = (Godot::find()?, repo::godot_project());
            // A complaint about the user's own editor set-up is no reason to withhold the demos.
            if let Err(problem) = project::prepare(&godot, &project, Profile::Debug)?.clean() {
                eprintln!("warning: while importing the demos, {problem}");
            }
            godot.open(&project, editor)?;
        }
        Task::Test { filter, suite } => {
            return Ok(match filter {
                Some(filter) => suites::run(&[Suite::Engine], &filter),
                None => suites::run(&suite, ""),
            });
        }
        Task::Bench { only, filter } => bench::run(only, &filter)?,
        Task::Install {
            project_dir,
            targets,
        } => project::install(&project_dir, &targets.with_host()?, targets.engine())?,
        Task::Dist { targets, prebuilt } => {
            let platforms = if prebuilt {
                dist::prebuilt(&repo::addon())
            } else {
                let platforms = targets.with_host()?;
                library::build(&platforms, Profile::Release, targets.engine())?;
                platforms
            };
            let zip = dist::pack(&repo::addon(), &platforms, &repo::root().join("dist"))?;
            println!("Wrote {}", zip.display());
        }
    }
    Ok(ExitCode::SUCCESS)
}
