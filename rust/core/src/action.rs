//! From what keys, buttons and axes report to the presses and releases of an action.

mod control;
mod ledger;
mod presses;
mod tracker;
mod view;

pub use control::{Control, Devices, Level, Reading, Side, Source, Stroke};
pub use ledger::Moment;
pub use presses::{SERIALS_PER_EVENT, When};
pub use tracker::{Edge, Tracker};
pub use view::View;

#[cfg(test)]
mod tests;
