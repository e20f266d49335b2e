//! The logic of Steady Input. It has no engine and no clock: inputs and time are arguments.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod bytes;
pub mod combo;
pub mod coyote;
pub mod poll;
pub mod press;
pub mod recording;
pub mod tick;
pub mod timeline;
pub mod touch;
pub mod window;

pub use glam::{Vec2, Vec3};

#[cfg(test)]
mod testing;
