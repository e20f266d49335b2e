//! Input for a tick loop that runs no tick in some frames and several in others.

mod gather;
mod state;

pub use gather::Gatherer;
pub use state::{ActionState, StateError, TickState, round_deadzone};

#[cfg(test)]
mod tests;
