//! From an engine's events to each node's edges, once for all nodes. docs/architecture.md has the way.

mod channel;
mod delivery;
mod engine;
mod held_inputs;
mod hub;
mod listener;
mod replayed;

pub use delivery::{Decoded, Delivery, EventOrigin, Route};
pub use engine::Engine;
pub(crate) use engine::held_controls;
pub use held_inputs::{HeldInputs, Lift};
pub use hub::Hub;
pub use listener::{Heard, Listener, Mode};
pub use replayed::{AUTO_FIRE, Replayed};

#[cfg(test)]
mod tests;
