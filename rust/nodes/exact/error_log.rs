//! Hears the game's script errors, for an exact recording. The engine only prints them, and goes on.

#![allow(
    clippy::too_many_arguments,
    reason = "the engine gives `log_error` that many"
)]

use godot::classes::logger::ErrorType;
use godot::classes::{ILogger, Os, ScriptBacktrace};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Mutex;
use steady_core::recording::ScriptError;
use steady_core::shared::lock;

/// The engine logs from any thread, and a trimmed library may be called only from the main one.
const IS_POSSIBLE: bool = cfg!(any(feature = "threads", target_family = "wasm"));
/// Bounds the list while no recorder takes from it.
const MOST_ERRORS: usize = 1000;

/// The file and the message of each error that has not been taken.
static ERRORS: Mutex<BTreeSet<(String, String)>> = Mutex::new(BTreeSet::new());

thread_local! {
    static LOGGER: RefCell<Option<Gd<SteadyInputLogger>>> = const { RefCell::new(None) };
}

pub fn install() {
    if IS_POSSIBLE && LOGGER.with_borrow(Option::is_none) {
        let logger = SteadyInputLogger::new_gd();
        Os::singleton().add_logger(&logger);
        LOGGER.set(Some(logger));
    }
}

pub fn uninstall() {
    if let Some(logger) = LOGGER.take() {
        Os::singleton().remove_logger(&logger);
    }
}

/// The errors since the last call, as errors of the frame in which `steps_begun` steps have begun.
pub fn take(steps_begun: i32) -> BTreeSet<ScriptError> {
    let errors = std::mem::take(&mut *lock(&ERRORS)).into_iter();
    errors
        .map(|(file, message)| ScriptError::new(steps_begun, &file, &message))
        .collect()
}

#[derive(GodotClass)]
#[class(init, internal, base = Logger)]
struct SteadyInputLogger;

#[godot_api]
impl ILogger for SteadyInputLogger {
    #[func(gd_self)]
    fn log_error(
        _this: Gd<Self>,
        _function: GString,
        file: GString,
        _line: i32,
        code: GString,
        rationale: GString,
        _editor_notify: bool,
        error_type: i32,
        _backtraces: Array<Gd<ScriptBacktrace>>,
    ) {
        let message = if rationale.is_empty() {
            code
        } else {
            rationale
        }
        .to_string();
        let is_script_error =
            error_type == ErrorType::SCRIPT.ord() || ScriptError::is_exception(&message);
        let mut errors = lock(&ERRORS);
        if is_script_error && errors.len() < MOST_ERRORS {
            errors.insert((file.to_string(), message));
        }
    }
}
