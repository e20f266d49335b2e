//! Runs the node tests and the test game as Windows exports, under Wine. The library is the trimmed
//! one, since the template that is built on Debian lacks 3D.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::engine_log::EngineLog;
use crate::export::CrossExport;
use crate::godot::Godot;
use crate::library::Engine;
use crate::platform::System;
use crate::tally::Tally;
use crate::wine::Wine;
use crate::{cases, files, parallel, project, test_game};

/// The template is not optimized.
const TIME_LIMIT: Duration = Duration::from_secs(600);

/// A case file whose code has one of these marks is left out, for the reason beside it.
const LEFT_OUT: [(&str, &str); 4] = [
    ("3D.", "the template has no 3D"),
    ("RegEx.", "the template has no RegEx"),
    ("OS.execute", "it starts the editor"),
    ("Thread", "the trimmed library has no threads"),
];

/// A template takes no script on its command line, so the runner is the project's main loop. The
/// tests read their scenes as text.
const SETTINGS: &str = r#"[application]
run/main_loop_type="CaseRunner"
run/main_scene="res://empty.tscn"
run/flush_stdout_on_print=true

[editor]
export/convert_text_resources_to_binary=false
"#;
const RUNNER: &str = "class_name CaseRunner\nextends \"res://tests/harness/runner.gd\"\n";
const EMPTY_SCENE: &str = "[gd_scene format=3]\n[node name=\"Empty\" type=\"Node\"]\n";

pub fn run(tally: &mut Tally) -> Result<()> {
    let (godot, wine) = (Godot::find()?, Wine::find()?);
    let windows = CrossExport::prepare(&godot, System::Windows, Engine::Trimmed)?;
    let wine = Wine::start(wine)?;
    tally.record(
        "a game exported for Windows runs",
        play_game(&godot, &windows, &wine),
    );
    play_cases(&godot, &windows, &wine, tally)
}

fn play_game(godot: &Godot, windows: &CrossExport, wine: &Wine) -> Result<()> {
    let project = test_game::prepare(godot, |project| windows.add_addon(project))?;
    let out = tempfile::tempdir()?;
    test_game::play(
        wine.headless(&windows.write(project.path(), out.path())?),
        60,
    )
}

fn play_cases(godot: &Godot, windows: &CrossExport, wine: &Wine, tally: &mut Tally) -> Result<()> {
    let (copy, out) = (
        project::copy_of_ours(&["demos", "tests/harness", "tests/nodes"])?,
        tempfile::tempdir()?,
    );
    let project = copy.path();
    project::add_settings(project, SETTINGS)?;
    files::write(&project.join("case_runner.gd"), RUNNER)?;
    files::write(&project.join("empty.tscn"), EMPTY_SCENE)?;
    windows.add_addon(project)?;
    godot.import(project)?.clean().context("importing")?;
    let game = windows.write(project, out.path())?;

    let mut runs = Vec::new();
    for case in cases::find(project, "tests/nodes")? {
        match reason_to_leave_out(&files::read_text(&project.join(&case))?) {
            Some(reason) => println!("left out on Windows: {case}, because {reason}"),
            // The rules are the same on every system, so the lowest of a file's frame rates will do.
            None => runs.push((cases::frame_rates(&case)[0], case)),
        }
    }
    let run = |(fps, case): &(u32, String)| {
        let mut command = wine.headless(&game);
        command.args(["--fixed-fps", &fps.to_string()]);
        command.args(["--", &format!("res://{case}")]);
        EngineLog::capture_within(&mut command, TIME_LIMIT)
    };
    parallel::run(&runs, run, |(fps, case), log| {
        cases::record(&log, &format!("windows {case}"), *fps, tally)
    })
}

fn reason_to_leave_out(source: &str) -> Option<&'static str> {
    let code = || {
        source
            .lines()
            .filter(|line| !line.trim_start().starts_with('#'))
    };
    let found = LEFT_OUT
        .iter()
        .find(|(mark, _)| code().any(|line| line.contains(mark)));
    found.map(|(_, reason)| *reason)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_leaves_a_file_out_and_a_comment_does_not() {
        assert!(reason_to_leave_out("\tadd(Node3D.new())\n").is_some());
        assert!(reason_to_leave_out("## Not in 3D.\n\tadd(Node2D.new())\n").is_none());
    }
}
