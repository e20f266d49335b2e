//! What an exact recording and its replay need from the engine: a fixed frame rate, real time, the
//! same random numbers, and lists of the scenes that arrive and of the script errors.

mod connection;
#[cfg(not(target_family = "wasm"))]
mod editor;
pub mod error_log;
pub mod frame_end;
pub mod generator;
pub mod launch;
mod real_time;
mod scene_watcher;
mod seed_hooks;

pub use connection::Connection;
pub use real_time::{RealTime, disable_vsync};
pub use scene_watcher::SceneWatcher;
pub use seed_hooks::SeedHooks;
