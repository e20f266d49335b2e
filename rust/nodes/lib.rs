//! The Godot side of Steady Input: engine events in, core calls out.
//!
//! The doc comments of classes and their members are the editor's F1 pages.

mod coyote_timer;
mod input_buffer;
mod input_combo;
mod input_recorder;
mod input_recording;
mod input_replayer;
mod input_timeline;
mod support;
mod tick_input;
mod touch_follow;

use godot::classes::Os;
use godot::prelude::*;

struct SteadyInput;

// SAFETY: the extension keeps to gdext's rules. A release build does not check that an object is
// alive, so each node that is kept and is not the keeper's own is checked before use.
#[gdextension(entry_symbol = steady_input_init)]
unsafe impl ExtensionLibrary for SteadyInput {
    fn on_stage_init(stage: InitStage) {
        // One binary serves the editor and exported games, where gdext would warn of its F1 pages.
        if stage == InitStage::Core {
            const SUPPRESSED: &str = "GDRUST_SUPPRESSED_WARNINGS";
            let others = Os::singleton().get_environment(SUPPRESSED);
            Os::singleton().set_environment(SUPPRESSED, &format!("{others},RegisterDocsInExport"));
        }
    }
}
