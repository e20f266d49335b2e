//! Input for a tick loop that runs no tick in some frames and several in others.

mod compact;
mod gather;
mod gathering;
mod state;
mod values;

pub use gather::{Gatherer, Sampling};
pub use gathering::Gathering;
pub use state::{ActionState, StateError, TickState, round_deadzone};
pub use values::{NextValues, Slot, Value, ValueError};

#[cfg(test)]
mod tests;
