//! The engine's side of the core's input layer: events in and out, and the Input Map.

pub mod actions;
pub mod decode;
mod engine;
pub mod hub;
pub mod replayed;
pub mod send;
mod typing;

pub use engine::{Godot, id_of, is_focus_loss, lose_focus};
pub use steady_core::input::{Mode, Route};
