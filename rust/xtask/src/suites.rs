//! `cargo xtask test`: runs the suites and sums them up.

use std::process::ExitCode;

use clap::ValueEnum;

use crate::tally::Tally;
use crate::{cases, release_tests, rust_tests, virtual_pads, web_tests, windows_tests};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Suite {
    /// The tests of the core and of xtask
    Rust,
    /// The case files under godot_project/tests
    Engine,
    /// Virtual pads that come through Godot's own driver; needs a Linux Godot that links SDL3, as Debian's does
    Pads,
    /// Games exported with what `dist` and `install` give in a fresh clone; needs export templates
    Release,
    /// A web export in Chromium, with the browser's own keys, mouse and fingers; needs Node.js
    Web,
    /// The node tests and a game, exported for Windows and run under Wine
    Windows,
    /// The node tests, on the library that is already in addons/steady_input/bin
    Prebuilt,
}

pub fn run(suites: &[Suite], case_filter: &str) -> ExitCode {
    let mut tally = Tally::default();
    for suite in suites {
        let result = match suite {
            Suite::Rust => rust_tests::run(&mut tally),
            Suite::Engine => cases::run(case_filter, &mut tally),
            Suite::Pads => cases::run(virtual_pads::CASES, &mut tally),
            Suite::Release => release_tests::run(&mut tally),
            Suite::Web => web_tests::run(&mut tally),
            Suite::Windows => windows_tests::run(&mut tally),
            Suite::Prebuilt => cases::run_on_prebuilt(&mut tally),
        };
        if result.is_err() {
            tally.record(&format!("{suite:?} suite"), result);
        }
    }
    println!("{tally}");
    if tally.failed.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
