//! Starts the game again with `--fixed-fps`. Nothing else makes the deltas of `_process` constant, and
//! the engine reads that option only from its command line.

use super::{RealTime, error_log};
use crate::game;
use godot::classes::file_access::ModeFlags;
use godot::classes::{DisplayServer, EngineDebugger, FileAccess, Os};
use godot::prelude::*;
use std::cell::Cell;
use std::ffi::OsString;
use std::process::Command;
use std::time::{Duration, Instant};

/// The environment variable that tells a game that it has been restarted. It then never restarts again.
pub(super) const RESTARTED: &str = "STEADY_INPUT_RESTARTED";
/// The debugger message that asks the editor for a restart. Its one argument is the frame rate.
pub(super) const RESTART_MESSAGE: &str = "steady_input:restart";
/// How long a game waits for the editor to end it.
const EDITOR_TIMEOUT: Duration = Duration::from_secs(5);
const IS_DESKTOP: bool = cfg!(any(
    target_os = "linux",
    target_os = "windows",
    target_os = "macos"
));

/// How this process came to run.
#[derive(Clone, Copy, PartialEq)]
enum Launch {
    Plain,
    /// It is the restarted game, or a restart has failed.
    Restarted,
    /// The runner has started it, to replay a file.
    Runner,
}

thread_local! {
    static LAUNCH: Cell<Launch> = const { Cell::new(Launch::Plain) };
}

/// Call it before any script runs. An exact recording may follow, and it needs the errors from before its start.
pub fn prepare() {
    if fixed_fps().is_some() && !game::in_editor() {
        error_log::install();
    }
}

/// Call it as the game starts. A restarted game keeps to real time until it quits, even after its
/// recording has stopped.
pub fn begin() {
    let os = Os::singleton();
    if os.has_environment(RESTARTED) {
        os.unset_environment(RESTARTED);
        LAUNCH.set(Launch::Restarted);
        std::mem::forget(fixed_fps().map(RealTime::keep));
    }
}

pub fn note_runner() {
    LAUNCH.set(Launch::Runner);
}

pub fn is_under_runner() -> bool {
    LAUNCH.get() == Launch::Runner
}

/// The frame rate that a recorder must keep the game to. [`begin`] does that for a restarted game, and a script
/// that the engine was started with runs as fast as it would without a recorder.
pub fn fps_to_keep() -> Option<i32> {
    fixed_fps().filter(|_| LAUNCH.get() != Launch::Restarted && !runs_script())
}

/// The process's arguments, from the program's name on. `OS.get_cmdline_args()` lacks the engine's own.
pub fn command_line() -> Vec<String> {
    // An app has no arguments of its own. Those of its export preset are in this file.
    if cfg!(target_os = "android")
        && let Some(mut file) = FileAccess::open("res://_cl_", ModeFlags::READ)
    {
        return (0..file.get_32())
            .map(|_| file.get_pascal_string().to_string())
            .collect();
    }
    let arguments = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    arguments.collect()
}

/// The value of `--fixed-fps`.
pub fn fixed_fps() -> Option<i32> {
    let options = engine_options();
    let given = options.windows(2).rfind(|pair| pair[0] == "--fixed-fps");
    let movie_default = has_option("--write-movie").then_some(60);
    given
        .and_then(|pair| pair[1].parse().ok())
        .filter(|fps| *fps > 0)
        .or(movie_default)
}

/// Restarts the game if it lacks `--fixed-fps` and has not begun to play. If that works, this does not return.
/// It may run the game's handlers of window messages.
pub fn restart_with_fixed_fps() {
    let has_begun = game::tree()
        .get_root()
        .is_none_or(|root| root.is_node_ready());
    let is_plain = LAUNCH.get() == Launch::Plain && !runs_script();
    if !IS_DESKTOP || has_begun || !is_plain || fixed_fps().is_some() {
        return;
    }
    LAUNCH.set(Launch::Restarted);
    let fps = game::physics_rate();
    if has_option("--editor-pid") && EngineDebugger::singleton().is_active() {
        // The editor's debugger, its Stop button and its Game view work only with a process that it started.
        EngineDebugger::singleton().send_message(RESTART_MESSAGE, &varray![fps]);
        let start = Instant::now();
        while start.elapsed() < EDITOR_TIMEOUT {
            // On Windows, an editor that embeds this window waits until it answers.
            DisplayServer::singleton().force_process_and_drop_events();
            std::thread::sleep(Duration::from_millis(10));
        }
    } else if !has_option("--remote-debug") {
        // If this fails, `problem` says what to do.
        let _ = replace_process(fps);
    }
}

/// Why the game does not run one physics step a frame, with the fix.
pub fn problem() -> Option<String> {
    let rate = game::physics_rate();
    let advice = match fixed_fps() {
        Some(fps) if fps == rate => return None,
        Some(fps) => format!(
            "The game runs at a fixed {fps} frames and {rate} physics ticks a second. Set Physics Ticks per \
             Second in Project Settings, and start the game with `--fixed-fps {rate}` or without that option."
        ),
        None => format!("Without that, a replay may differ. {}", fix(rate)),
    };
    Some(format!(
        "exact needs one physics step in each frame. {advice}"
    ))
}

/// How the game can get `--fixed-fps`, which a restart has not given it.
fn fix(rate: i32) -> String {
    let option = format!("`--fixed-fps {rate}`");
    if cfg!(target_os = "android") {
        format!("Add {option} to Command Line > Extra Args in the export preset.")
    } else if !IS_DESKTOP {
        "Record on a desktop.".to_owned()
    } else if runs_script() || has_option("--remote-debug") && !has_option("--editor-pid") {
        format!(
            "A game that runs with `-s` or a remote debugger is not restarted, so start it with {option}."
        )
    } else if LAUNCH.get() != Launch::Restarted {
        format!(
            "Put this recorder in the main scene or in an autoload, or start the game with {option}."
        )
    } else if has_option("--editor-pid") {
        format!(
            "In Debug > Customize Run Instances, turn off Override Main Run Args, or add {option} to the \
             instance's Launch Arguments."
        )
    } else {
        format!("The game could not be restarted, so start it with {option}.")
    }
}

/// Such a script is often a test run, whose exit code a restart would lose.
fn runs_script() -> bool {
    has_option("-s") || has_option("--script")
}

fn engine_options() -> Vec<String> {
    let is_option = |argument: &String| argument != "--" && argument != "++";
    command_line().into_iter().take_while(is_option).collect()
}

fn has_option(name: &str) -> bool {
    engine_options().iter().any(|option| option == name)
}

fn replace_process(fps: i32) -> std::io::Result<()> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    // The engine has already moved into that folder, so a relative path would now lead elsewhere.
    if let Some(index) = engine_options()
        .iter()
        .rposition(|option| option == "--path")
        && let Some(path) = arguments.get_mut(index + 1)
    {
        *path = std::env::current_dir()?.into();
    }
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(["--fixed-fps", &fps.to_string()])
        .args(arguments.iter().skip(1))
        .env(RESTARTED, "1");
    run_instead(command)
}

/// The new game keeps the process's id, so a terminal or a launcher goes on waiting for it.
#[cfg(target_os = "linux")]
fn run_instead(mut command: Command) -> std::io::Result<()> {
    Err(std::os::unix::process::CommandExt::exec(&mut command))
}

/// This process is killed, because quitting would first run a frame of the game and its `_exit_tree`.
#[cfg(not(target_os = "linux"))]
fn run_instead(mut command: Command) -> std::io::Result<()> {
    command.spawn()?;
    let mut os = Os::singleton();
    let own_id = os.get_process_id();
    os.kill(own_id);
    Ok(())
}
