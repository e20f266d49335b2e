//! What the classes that are moves share with each other, and with `InputQueue`.

mod allowed;
mod common;
mod list;
mod problems;

pub use allowed::Allowed;
pub use common::{BufferedMove, MoveSettings};
pub use list::{ListHost, hear_unhandled};

use super::input_buffer::InputBuffer;
use super::input_combo::InputCombo;
use godot::prelude::*;

/// Lends the move of an `InputBuffer` or an `InputCombo`. For any other node it returns `None`.
pub fn with_move<R>(node: Gd<Node>, work: impl FnOnce(&BufferedMove) -> R) -> Option<R> {
    match node.try_cast::<InputBuffer>() {
        Ok(buffer) => Some(work(&buffer.bind().common)),
        Err(node) => Some(work(&node.try_cast::<InputCombo>().ok()?.bind().common)),
    }
}
