//! The engine's side of the core's input layer: its hooks, and its events in and out.

pub mod actions;
pub mod decode;
mod engine;
pub mod hooks;
pub mod hub;
pub mod replayed;
pub mod send;

pub use engine::{Godot, id_of, instance_id, tree};
pub use steady_core::input::{Mode, Route};

pub type Delivery = steady_core::input::Delivery<Godot>;
