//! The logic of Steady Input. It has no engine and no clock: inputs and time are arguments, or come
//! through [`input::Engine`].

#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod action;
pub mod buffer;
pub mod bytes;
pub mod cause;
pub mod combo;
pub mod coyote;
pub mod direction;
pub mod flicks;
pub mod history;
pub mod input;
pub mod moves;
pub mod queue;
pub mod recording;
pub mod shared;
pub mod state_codec;
pub mod tick;
pub mod timeline;
pub mod touch;
pub mod trigger;
pub mod turns;
pub mod window;

pub use glam::{Affine2, Vec2, Vec3};

#[cfg(test)]
mod testing;
