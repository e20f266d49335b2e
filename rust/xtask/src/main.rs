//! `cargo xtask`: builds, tests and packages the addon.

mod addon;
mod cases;
mod clashes;
mod debian;
mod engine_log;
mod files;
mod godot;
mod godot_config;
mod library;
mod linker;
mod manifest;
mod platform;
mod project;
mod repo;
mod rust_tests;
mod suites;
mod tally;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser};

use crate::godot::Godot;
use crate::library::Profile;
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
    },
    /// Run the tests
    Test {
        /// Run only the in-engine case files whose path contains this
        #[arg(conflicts_with = "suite")]
        filter: Option<String>,
        /// Run only this suite
        #[arg(long)]
        suite: Option<Suite>,
    },
    /// Build an optimized library, and copy the addon into a Godot project
    Install {
        /// The folder that holds project.godot
        project_dir: PathBuf,
    },
}

#[derive(Args)]
struct Targets {
    /// A system (android), a platform (linux.arm64) or a Rust target; may be repeated
    #[arg(long, value_delimiter = ',')]
    target: Vec<String>,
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
            library::build(&platforms, profile)?;
        }
        Task::Demo { editor } => {
            let godot = Godot::find()?;
            let project = project::prepare_demos(&godot, Profile::Debug)?;
            godot.open(&project, editor)?;
        }
        Task::Test { filter, suite } => return Ok(suites::run(suite, filter.as_deref())),
        Task::Install { project_dir } => project::install(&project_dir)?,
    }
    Ok(ExitCode::SUCCESS)
}
