//! The classes that users see. A class's file has its properties, signals, methods and callbacks, and
//! its `behavior.rs` forwards those to the core.

mod buffered;
mod coyote_timer;
#[allow(
    non_snake_case,
    reason = "gdext names the accessors of `_buffer_timer` after it"
)]
mod input_buffer;
mod input_combo;
mod input_direction;
mod input_queue;
mod input_recorder;
mod input_recording;
mod input_replayer;
mod input_timeline;
mod tick_input;
mod touch_follow;
