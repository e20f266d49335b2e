//! The Godot side of Steady Input. docs/architecture.md follows an event through it.
//!
//! - [`classes`] has the nodes that users see. Their doc comments are the editor's F1 pages.
//! - [`node`] has what those classes share, and the hidden nodes that tell them of steps and events.
//! - [`exact`] controls the engine's frame rate and random numbers for an exact recording.
//! - [`input`] decodes and sends the engine's events.
//! - [`game`] asks the engine about the running game.
//!
//! Each of these modules uses only the ones below it.

#![deny(unsafe_code)]

mod classes;
mod entry;
mod exact;
mod game;
mod input;
mod node;
