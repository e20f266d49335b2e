//! The values of `device`, and the numbers of the devices that the addon's own events come from.

use super::warnings::Warnings;

pub const ANY: i32 = -1;
pub const KEYBOARD_MOUSE: i32 = -2;
/// How many pads the engine tells apart.
pub const PADS: usize = 16;

/// The inspector's drop-down.
pub const HINT: &str = "Any:-1,Keyboard and Mouse:-2,\
    Pad 0:0,Pad 1:1,Pad 2:2,Pad 3:3,Pad 4:4,Pad 5:5,Pad 6:6,Pad 7:7";

/// The engine's own mark on a mouse event made from a touch, and the other way round.
pub const EMULATED: i32 = -1;
/// Not -2, as the engine keeps that device's events from scripts.
pub const REPLAYED_KEYS: i32 = -3;
/// Auto-fire uses this and the numbers below it.
pub const AUTO_FIRE: i32 = -16;

pub fn is_valid(warnings: &mut Warnings, device: i32) -> bool {
    let wanted = "DEVICE_ANY, DEVICE_KEYBOARD_MOUSE or a pad's number";
    warnings.require(device >= KEYBOARD_MOUSE, "device", wanted)
}
