//! What every class shares.

mod behavior;
pub mod buffered;
mod class;
pub mod clock;
pub mod editor;
pub mod handle;
pub mod host;
pub mod names;
pub mod property;
pub mod warnings;

pub use behavior::{Behavior, Notice, Step};
pub(crate) use class::node_class;
pub use handle::{Handle, act, this};
pub use host::{Callbacks, Host};
pub use property::Property;
pub(crate) use property::{amount, setting};
