//! Runs `cargo test` and counts its results.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::repo;
use crate::tally::Tally;

pub fn run(tally: &mut Tally) -> Result<()> {
    let mut cargo = repo::cargo()
        .args([
            "test",
            "--workspace",
            "--exclude",
            "steady_input",
            "--no-fail-fast",
        ])
        .args(["--", "--color", "never"])
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot run cargo")?;
    let failed_before = tally.failed.len();
    for line in BufReader::new(cargo.stdout.take().context("cargo has no output")?).lines() {
        let line = line?;
        println!("{line}");
        count(&line, tally);
    }
    // A compile error or an abort fails no test by name.
    let status = cargo.wait()?;
    ensure!(
        status.success() || tally.failed.len() > failed_before,
        "cargo test ended with {status}"
    );
    Ok(())
}

fn count(line: &str, tally: &mut Tally) {
    match line
        .strip_prefix("test ")
        .and_then(|rest| rest.rsplit_once(" ... "))
    {
        Some((_, "ok")) => tally.passed += 1,
        Some((name, "FAILED")) => tally.failed.push(name.to_owned()),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_each_test_once() {
        let output =
            "test a ... ok\ntest b ... FAILED\ntest c ... ignored\ntest result: FAILED. 1 passed";
        let mut tally = Tally::default();
        for line in output.lines() {
            count(line, &mut tally);
        }
        assert_eq!(tally.to_string(), "failed: b\n1 passed, 1 failed");
    }
}
