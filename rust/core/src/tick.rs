//! Input for a tick loop that runs no tick in some frames and several in others.

mod gather;
mod gathering;
mod state;

pub use gather::Gatherer;
pub use gathering::Gathering;
pub use state::{ActionState, StateError, TickState, round_deadzone};

#[cfg(test)]
mod tests;
