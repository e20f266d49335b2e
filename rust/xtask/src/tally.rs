//! Counts test results.

use std::fmt;

use anyhow::Result;

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    /// The names of the tests that failed.
    pub failed: Vec<String>,
}

impl Tally {
    pub fn record(&mut self, name: &str, result: Result<()>) {
        match result {
            Ok(()) => {
                println!("ok   {name}");
                self.passed += 1;
            }
            Err(error) => {
                println!("FAIL {name}: {error:#}");
                self.failed.push(name.to_owned());
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for name in &self.failed {
            writeln!(f, "failed: {name}")?;
        }
        write!(f, "{} passed, {} failed", self.passed, self.failed.len())
    }
}
