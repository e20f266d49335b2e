//! Starts and stops the library.

#![allow(unsafe_code, reason = "gdext's entry point is an unsafe trait")]

use crate::exact::{error_log, frame_end, launch};
use crate::input::hub;
use crate::node::hub_nodes;
use godot::classes::Os;
use godot::prelude::*;

struct SteadyInput;

// SAFETY: the extension keeps to gdext's rules, and ships with gdext's checks of them.
// On the web all extensions share their symbols, so the entry has a name of its own.
#[gdextension(entry_symbol = steady_input_init)]
unsafe impl ExtensionLibrary for SteadyInput {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Core => suppress_docs_warning(true),
            InitStage::Scene => {
                suppress_docs_warning(false);
                launch::prepare();
            }
            InitStage::MainLoop => {
                hub_nodes::install();
                launch::begin();
            }
            _ => {}
        }
    }

    fn on_main_loop_frame() {
        frame_end::run();
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            error_log::uninstall();
            hub_nodes::uninstall();
            hub::with(|hub| *hub = Default::default());
        }
    }
}

/// One library serves the editor and exported games, and in a game gdext warns that it has F1 pages.
/// Only this variable turns that off. gdext reads it between the two stages, before any script runs.
fn suppress_docs_warning(suppresses: bool) {
    const VARIABLE: &str = "GDRUST_SUPPRESSED_WARNINGS";
    const WARNING: &str = ",RegisterDocsInExport";
    let os = Os::singleton();
    let value = os.get_environment(VARIABLE).to_string();
    match value.strip_suffix(WARNING) {
        _ if suppresses => os.set_environment(VARIABLE, &(value + WARNING)),
        Some("") => os.unset_environment(VARIABLE),
        Some(before) => os.set_environment(VARIABLE, before),
        None => {}
    }
}
