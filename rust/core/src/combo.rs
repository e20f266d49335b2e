//! Recognizing a sequence of presses and directions.

mod chord;
mod direction;
mod matcher;
mod notation;
mod step;

pub use direction::{Digit, Levels, Socd, is_tilted};
pub use matcher::{Batch, Failure, Input, Matcher, Progress, Settings};
pub use notation::{Directions, FORMS, Sequence, StepError};
pub use step::{ActionSet, members};

#[cfg(test)]
mod oracle;
#[cfg(test)]
mod tests;
