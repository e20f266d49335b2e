//! The Godot side of Steady Input. docs/architecture.md follows an event through it.
//!
//! The doc comments of classes and their members are the editor's F1 pages.

mod calls;
mod classes;
mod input;
mod node;

use godot::prelude::*;

struct SteadyInput;

// SAFETY: the extension keeps to gdext's rules, and ships with its checks of them.
// The engine enters by `steady_input_init` in calls/registration.rs. On the web all extensions share
// their symbols, so this one has a name of its own too.
#[gdextension(entry_symbol = steady_input_init_gdext)]
unsafe impl ExtensionLibrary for SteadyInput {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::MainLoop {
            input::hooks::install();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            input::hub::with(|hub| *hub = Default::default());
        }
    }
}
