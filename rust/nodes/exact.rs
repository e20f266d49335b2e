//! What an exact recording and its replay need from the engine: a fixed frame rate, real time, the
//! same random numbers, and a list of the scenes that arrive.

mod connection;
#[cfg(not(target_family = "wasm"))]
mod editor;
pub mod frame_end;
pub mod launch;
mod real_time;
mod reseeder;
mod scene_watcher;

pub use connection::Connection;
pub use real_time::{RealTime, disable_vsync};
pub use reseeder::Reseeder;
pub use scene_watcher::SceneWatcher;
