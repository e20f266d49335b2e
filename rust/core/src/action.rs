//! Decides when an action is pressed and released, from what its keys, buttons and axes report.

mod control;
mod polled_presses;
mod presses;
mod seen_edges;
mod tracker;

pub use control::{Control, Devices, Level, Reading, Side, Source, Stroke};
pub use polled_presses::EngineTime;
pub use presses::{EventStamp, SERIALS_PER_EVENT};
pub use seen_edges::SeenEdges;
pub use tracker::{ActionTracker, Edge};

#[cfg(test)]
mod tests;
