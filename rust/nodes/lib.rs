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

use godot::prelude::*;

struct SteadyInput;

// SAFETY: the extension keeps to gdext's rules; all its work is on the main thread.
#[gdextension(entry_symbol = steady_input_init)]
unsafe impl ExtensionLibrary for SteadyInput {}
