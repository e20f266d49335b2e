//! What every class shares.
//!
//! A script may call into a node or free it from any signal, and gdext allows neither while the node is
//! borrowed. So a class first changes its state, and notes in its [`Host`] what may run a script: a
//! signal, a warning, a call into the tree. [`Act::act`] runs those effects after the borrow has ended.

mod act;
mod behavior;
pub mod clock;
mod editor;
mod effects;
mod host;
pub mod hub_nodes;
pub mod names;
mod pad_events;
pub mod priority;
pub mod subscribers;
pub mod warnings;

pub use act::{Act, AnyNode, act_on, as_dyn, callback};
pub use behavior::{Behavior, Notice, Observer};
pub use effects::Effects;
pub use host::{Host, Needs};
