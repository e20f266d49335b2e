//! Physics priorities that make results independent of a node's place in the tree.

/// Before all the addon's other nodes.
pub const HUB: i32 = FIRST - 1;
/// Before the nodes that gather input.
pub const FIRST: i32 = EARLY - 1;
/// Before the game's scripts.
pub const EARLY: i32 = -1_000_000;
/// After the game's scripts.
pub const LATE: i32 = 1_000_000;
