//! What several nodes share.

pub mod actions;
pub mod axes;
pub mod clock;
pub mod device;
pub mod editor;
pub mod host;
pub mod listener;
pub mod names;
pub mod playback;
pub mod pointer;
pub mod route;
pub mod stroke;
pub mod tap;
pub mod warnings;
pub mod window_tap;
