//! Input for a tick loop that runs no tick in some frames and several in others.

mod backlog;
mod compact;
mod gather;
mod gathering;
mod state;
mod values;

pub use backlog::{Backlog, Overflow};
pub use gather::{Gatherer, Sampling};
pub use gathering::Gathering;
pub use state::{ActionState, StateError, TickState, round_deadzone};
pub use values::{NextValues, Slot, Value, ValueError};

#[cfg(test)]
mod tests;
