//! The Godot side of Steady Input. docs/architecture.md follows an event through it.
//!
//! The doc comments of classes and their members are the editor's F1 pages.

mod classes;
mod input;
mod node;

use godot::classes::Os;
use godot::prelude::*;

struct SteadyInput;

// SAFETY: the extension keeps to gdext's rules, and ships with its checks of them.
#[gdextension(entry_symbol = steady_input_init)]
unsafe impl ExtensionLibrary for SteadyInput {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Core => hush_docs_warning(true),
            InitStage::Scene => hush_docs_warning(false),
            InitStage::MainLoop => input::hooks::install(),
            _ => {}
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            input::hub::with(|hub| *hub = Default::default());
        }
    }
}

/// One library serves the editor and exported games, where gdext would warn of its F1 pages. Only this
/// variable turns that off. gdext reads it between the two stages, so no script ever sees it changed.
fn hush_docs_warning(hushes: bool) {
    const VARIABLE: &str = "GDRUST_SUPPRESSED_WARNINGS";
    const WARNING: &str = ",RegisterDocsInExport";
    let os = Os::singleton();
    let value = os.get_environment(VARIABLE).to_string();
    match value.strip_suffix(WARNING) {
        _ if hushes => os.set_environment(VARIABLE, &(value + WARNING)),
        Some("") => os.unset_environment(VARIABLE),
        Some(before) => os.set_environment(VARIABLE, before),
        None => {}
    }
}
