//! Recognizing a sequence of presses.

mod matcher;
mod steps;

pub use matcher::Matcher;
pub use steps::{ActionSet, Sequence, StepError};

#[cfg(test)]
mod tests;
