//! Starts the game again with `--fixed-fps`. Nothing else makes the deltas of `_process` constant, and
//! the engine reads that option only from its command line.

use super::RealTime;
use crate::game;
use godot::classes::{EngineDebugger, Os};
use godot::prelude::*;
use std::cell::Cell;
use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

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

/// Whether [`begin`] is keeping the game to real time.
pub fn is_restarted() -> bool {
    LAUNCH.get() == Launch::Restarted
}

/// The process's arguments, from the program's name on. `OS.get_cmdline_args()` lacks the engine's own.
pub fn command_line() -> Vec<String> {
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
pub fn restart_with_fixed_fps() {
    let has_begun = game::tree()
        .get_root()
        .is_none_or(|root| root.is_node_ready());
    if !IS_DESKTOP || has_begun || LAUNCH.get() != Launch::Plain || fixed_fps().is_some() {
        return;
    }
    LAUNCH.set(Launch::Restarted);
    let fps = game::physics_rate();
    if has_option("--editor-pid") && EngineDebugger::singleton().is_active() {
        // The editor's debugger, its Stop button and its Game view work only with a process that it started.
        EngineDebugger::singleton().send_message(RESTART_MESSAGE, &varray![fps]);
        std::thread::sleep(EDITOR_TIMEOUT);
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
        None if !IS_DESKTOP => {
            "This platform cannot do that, so a replay may differ. Record on a desktop.".to_owned()
        }
        None => format!(
            "The game could not be restarted for that, so a replay may differ. Put this recorder in the main scene \
             or in an autoload, or start the game with `--fixed-fps {rate}`."
        ),
    };
    Some(format!(
        "exact needs one physics step in each frame. {advice}"
    ))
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
