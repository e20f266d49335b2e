//! Runs Godot, or a game, and keeps what it printed. The engine exits with 0 after most errors, so
//! the log is judged as well as the exit code.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use wait_timeout::ChildExt;

use crate::files;

const TIME_LIMIT: Duration = Duration::from_secs(180);

pub struct EngineLog {
    /// Standard output and standard error, in the order they were written.
    pub text: String,
    /// Set unless the process exited with 0: a crash, a time-out or another exit code.
    pub bad_ending: Option<String>,
}

impl EngineLog {
    pub fn capture(command: &mut Command) -> Result<Self> {
        Self::capture_within(command, TIME_LIMIT)
    }

    pub fn capture_within(command: &mut Command, limit: Duration) -> Result<Self> {
        // A file and not a pipe, which a process that the engine started could hold open.
        let log = tempfile::NamedTempFile::new()?;
        command
            .stdout(log.as_file().try_clone()?)
            .stderr(log.as_file().try_clone()?);
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let bad_ending = match child.wait_timeout(limit)? {
            Some(status) => (!status.success()).then(|| format!("ended with {status}")),
            None => {
                child.kill()?;
                child.wait()?;
                Some(format!("was stopped after {} s", limit.as_secs()))
            }
        };
        Ok(Self {
            text: files::read_text(log.path())?,
            bad_ending,
        })
    }

    /// The text of a run that ended well and logged no problem.
    pub fn clean(self) -> Result<String> {
        if let Some(ending) = self.bad_ending {
            bail!("the engine {ending}\n{}", self.text);
        }
        if let Some(problem) = self.text.lines().find(|line| is_problem(line)) {
            bail!("the engine logged `{problem}`\n{}", self.text);
        }
        Ok(self.text)
    }
}

/// Whether a line reports an error, a warning, a leak, a panic or a crash.
pub fn is_problem(line: &str) -> bool {
    ["ERROR:", "WARNING:"]
        .iter()
        .any(|mark| line.contains(mark))
        || is_fault(line)
}

/// Whether a line reports a problem that no test may expect.
pub fn is_fault(line: &str) -> bool {
    ["SCRIPT ERROR:", "[panic", "panicked at", "handle_crash:"]
        .iter()
        .any(|mark| line.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_problem_spoils_a_run_that_exited_with_0() {
        let judge = |text: &str| {
            EngineLog {
                text: text.into(),
                bad_ending: None,
            }
            .clean()
        };
        assert!(judge("Godot Engine v4.6.3\nno errors\n").is_ok());
        for line in [
            "ERROR: 1 resources still in use at exit",
            "SCRIPT ERROR: Invalid call.",
            "WARNING: ObjectDB instances leaked at exit",
            "thread '<unnamed>' panicked at lib.rs:1:1:",
        ] {
            assert!(judge(line).unwrap_err().to_string().contains(line));
        }
    }

    #[cfg(unix)]
    #[test]
    fn keeps_both_streams_in_order_and_the_exit_code() {
        let script = "echo a; echo b >&2; echo c; exit 3";
        let log = EngineLog::capture(Command::new("sh").args(["-c", script])).unwrap();
        assert_eq!(log.text, "a\nb\nc\n");
        assert_eq!(log.bad_ending.unwrap(), "ended with exit status: 3");
    }

    #[cfg(unix)]
    #[test]
    fn a_process_that_hangs_is_stopped() {
        let log = EngineLog::capture_within(Command::new("sleep").arg("600"), Duration::ZERO);
        assert!(
            log.unwrap()
                .clean()
                .unwrap_err()
                .to_string()
                .contains("was stopped")
        );
    }
}
