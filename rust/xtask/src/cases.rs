//! Runs the in-engine case files under godot_project/tests, each in a Godot process of its own,
//! on all cores.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use crate::engine_log::{self, EngineLog};
use crate::godot::Godot;
use crate::library::Profile;
use crate::platform::Platform;
use crate::tally::Tally;
use crate::{addon, files, parallel, project, repo, virtual_pads};

/// The name under which a problem outside any test is reported.
const WHOLE_FILE: &str = "(whole file)";

/// Otherwise a freed object stays intact on Linux, and using it goes unnoticed.
const SPOIL_FREED_MEMORY: &str = "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0";

/// The environment variable by which Godot finds the folder that has `user://`.
const USER_DATA_VARIABLE: &str = if cfg!(windows) {
    "APPDATA"
} else if cfg!(target_os = "macos") {
    "HOME"
} else {
    "XDG_DATA_HOME"
};

pub fn run(filter: &str, tally: &mut Tally) -> Result<()> {
    let project = repo::godot_project();
    let cases = find(&project, filter)?;
    let godot = Godot::find()?;
    let import = project::prepare(&godot, &project, Profile::Debug)?;
    tally.record("godot_project imports", import.clean().map(drop));
    play(&godot, &project, &cases, tally)
}

/// Runs the node tests without building, so that the file under test is the one that will ship.
pub fn run_on_prebuilt(tally: &mut Tally) -> Result<()> {
    let (project, host) = (repo::godot_project(), Platform::host()?);
    let library = repo::addon().join(host.library());
    ensure!(library.is_file(), "{} is missing", library.display());
    let godot = Godot::find()?;
    addon::copy_into(&project, &[host])?;
    let import = godot.import(&project)?;
    tally.record("godot_project imports", import.clean().map(drop));
    play(&godot, &project, &find(&project, "tests/nodes/")?, tally)
}

/// Runs case files of an imported project, with whichever build of the addon it has.
pub fn play(godot: &Godot, project: &Path, cases: &[String], tally: &mut Tally) -> Result<()> {
    let runs: Vec<_> = cases
        .iter()
        .flat_map(|case| frame_rates(case).iter().map(move |fps| (case, *fps)))
        .collect();
    let needs_pads = |case: &String| case.starts_with(virtual_pads::CASES);
    let scratch = tempfile::tempdir()?;
    let pads = if cases.iter().any(needs_pads) {
        Some(virtual_pads::build(scratch.path())?)
    } else {
        None
    };
    let run = |&(case, fps): &(&String, u32)| {
        let mut command = godot.headless(project);
        command.args(["--fixed-fps", &fps.to_string()]);
        command.args(["-s", "tests/harness/runner.gd"]);
        command.args(["--", &format!("res://{case}")]);
        if case.contains("/freeing") {
            command.env("GLIBC_TUNABLES", SPOIL_FREED_MEMORY);
        }
        // Each run has a `user://` of its own, as several write there at once.
        let data = tempfile::tempdir()?;
        command.env(USER_DATA_VARIABLE, data.path());
        if let Some(library) = &pads {
            virtual_pads::attach(&mut command, library, data.path())?;
        }
        EngineLog::capture(&mut command)
    };
    parallel::run(&runs, run, |(case, fps), log| {
        record(&log, case, *fps, tally)
    })
}

/// Counts the tests in what a runner printed for one file.
pub fn record(log: &EngineLog, case: &str, fps: u32, tally: &mut Tally) {
    for (test, result) in judge(log) {
        tally.record(&format!("{case} {test} @{fps}"), result);
    }
}

/// Paths, from the project's folder, of the scripts that define a test and match the filter. The pads'
/// files need a special Godot, so only a filter that names their folder finds them.
pub fn find(project: &Path, filter: &str) -> Result<Vec<String>> {
    let mut cases = Vec::new();
    for file in files::list(&project.join("tests"))? {
        let path = format!("tests/{file}");
        let is_in_suite =
            path.starts_with(virtual_pads::CASES) == filter.contains(virtual_pads::CASES);
        if is_in_suite && path.ends_with(".gd") && format!("godot_project/{path}").contains(filter)
        {
            let source = files::read_text(&project.join(&path))?;
            if source.lines().any(|line| line.starts_with("func test_")) {
                cases.push(path);
            }
        }
    }
    ensure!(
        !cases.is_empty(),
        "no case file under godot_project/tests has `{filter}` in its path"
    );
    Ok(cases)
}

pub fn frame_rates(case: &str) -> &'static [u32] {
    if case.ends_with("_rates.gd") {
        &[20, 30, 60, 144, 240]
    } else {
        &[60]
    }
}

/// Reads the runner's output. The runner judges the warnings and errors during a test, since it
/// knows which are expected; everything before, between and after the tests is judged here.
fn judge(log: &EngineLog) -> Vec<(&str, Result<()>)> {
    let mut results = Vec::new();
    let mut running = None;
    let mut during: Vec<&str> = Vec::new();
    let mut outside = Vec::new();
    for line in log.text.lines() {
        let Some(test) = running else {
            running = line.strip_prefix("run ");
            outside.extend(running.is_none().then_some(line));
            continue;
        };
        let problem = if line.strip_prefix("ok ") == Some(test) {
            during
                .iter()
                .copied()
                .find(|line| engine_log::is_fault(line))
        } else if let Some(why) = line.strip_prefix(&format!("FAIL {test}: ")) {
            Some(why)
        } else {
            during.push(line);
            continue;
        };
        results.push((
            test,
            problem.map_or(Ok(()), |problem| failure(problem, &during)),
        ));
        running = None;
        during.clear();
    }

    let ending = format!(
        "the engine {}",
        log.bad_ending.as_deref().unwrap_or("quit early")
    );
    if let Some(test) = running {
        results.push((test, failure(&ending, &during)));
    } else if outside.iter().any(|line| engine_log::is_problem(line)) {
        results.push((
            WHOLE_FILE,
            failure("a problem was logged outside the tests", &outside),
        ));
    } else if results.is_empty() {
        results.push((WHOLE_FILE, failure("no test ran", &outside)));
    } else if !outside.contains(&"done")
        || log.bad_ending.is_some() && results.iter().all(|(_, result)| result.is_ok())
    {
        results.push((WHOLE_FILE, failure(&ending, &outside)));
    }
    results
}

fn failure(problem: &str, lines: &[&str]) -> Result<()> {
    let excerpt: String = lines
        .iter()
        .take(40)
        .flat_map(|line| ["\n    ", line])
        .collect();
    Err(anyhow!("{problem}{excerpt}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::folder_with;

    /// One line for each result: the test's name, and the first line of its failure.
    fn verdicts(text: &str, bad_ending: Option<&str>) -> Vec<String> {
        let log = EngineLog {
            text: text.into(),
            bad_ending: bad_ending.map(Into::into),
        };
        let describe = |(test, result): (&str, Result<()>)| match result {
            Ok(()) => test.to_owned(),
            Err(error) => format!("{test}: {}", error.to_string().lines().next().unwrap()),
        };
        judge(&log).into_iter().map(describe).collect()
    }

    #[test]
    fn the_runner_judges_each_test() {
        let text = "Godot\nrun a\nWARNING: expected\nok a\nrun b\nFAIL b: got 1\ndone\n";
        assert_eq!(verdicts(text, Some("ended with 1")), ["a", "b: got 1"]);
    }

    #[test]
    fn a_panic_that_the_runner_missed_fails_the_test() {
        let text = "run a\nthread 'x' panicked at a.rs\nok a\ndone\n";
        assert_eq!(verdicts(text, None), ["a: thread 'x' panicked at a.rs"]);
    }

    #[test]
    fn an_error_at_start_up_or_a_leak_at_exit_fails_the_file() {
        let wanted = ["a", "(whole file): a problem was logged outside the tests"];
        assert_eq!(
            verdicts("ERROR: no library\nrun a\nok a\ndone\n", None),
            wanted
        );
        assert_eq!(
            verdicts("run a\nok a\ndone\nWARNING: instances leaked\n", None),
            wanted
        );
    }

    #[test]
    fn a_run_that_is_cut_short_never_passes() {
        assert_eq!(
            verdicts("run a\n", Some("was stopped")),
            ["a: the engine was stopped"]
        );
        assert_eq!(
            verdicts("run a\nok a\n", None),
            ["a", "(whole file): the engine quit early"]
        );
        assert_eq!(verdicts("done\n", None), ["(whole file): no test ran"]);
        assert_eq!(
            verdicts("run a\nok a\ndone\n", Some("crashed")),
            ["a", "(whole file): the engine crashed"]
        );
    }

    #[test]
    fn a_case_file_defines_a_test_and_matches_the_filter() {
        let case = "extends Node\nfunc test_a():\n";
        let project = folder_with(&[
            ("tests/nodes/buffer.gd", case),
            ("tests/nodes/support.gd", "# no func test_ here\n"),
            ("tests/demos/menu.gd", case),
            ("tests/pads/sticks.gd", case),
        ]);
        assert_eq!(
            find(project.path(), "tests/pads/").unwrap(),
            ["tests/pads/sticks.gd"]
        );
        assert_eq!(find(project.path(), "").unwrap().len(), 2);
        assert_eq!(
            find(project.path(), "nodes").unwrap(),
            ["tests/nodes/buffer.gd"]
        );
        assert!(find(project.path(), "support").is_err());
    }
}
