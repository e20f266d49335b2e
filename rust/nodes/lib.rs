//! The Godot side of Steady Input: engine events in, core calls out.

use godot::prelude::*;

struct SteadyInput;

// SAFETY: the extension keeps to gdext's rules; all its work is on the main thread.
#[gdextension(entry_symbol = steady_input_init)]
unsafe impl ExtensionLibrary for SteadyInput {}
