//! The logic of Steady Input. It has no engine and no clock: inputs and time are arguments, or come
//! through [`input::Engine`].
//!
//! # Concepts
//!
//! - An **edge** is a press or a release of an action, counted once however often a device reports it.
//!   The [`input::Hub`] sees every event, and a node's [`input::Listener`] hands it its actions' edges.
//! - A **history** lists the recent edges and directions with their ages: [`history::History`].
//! - A **move** is something that the player asks for, such as a jump or a fireball. Its
//!   [`recognizer::Recognizer`] finds it in the history, and its [`buffer::Buffer`] keeps it until the
//!   game takes it or it runs out. [`trigger`], [`combo`] and [`turns`] are the three recognizers.
//! - A **move list** is one listener, one history and the moves that read it. It chooses among them, so
//!   that one press gives one move: [`moves::MoveList`].
//!
//! ```text
//! input -> history -> trigger | combo | turns -> buffer -> moves
//! ```
//!
//! Each of those modules uses only the ones to its left. Beside them stand [`coyote`], [`tick`],
//! [`touch`], [`recording`] and [`timeline`], each with the rules of its own nodes.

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
pub mod recognizer;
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
