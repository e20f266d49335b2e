//! Reading the rollback states of the timer and the combo.

use crate::window::Window;

/// The bytes are not a state that was read from the same kind of node with the same settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it was not read from a node like this one")]
pub struct BadState;

/// Takes the next `N` bytes off `bytes`.
pub(crate) fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], BadState> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(BadState)?;
    *bytes = rest;
    Ok(*taken)
}

pub(crate) fn take_window(bytes: &mut &[u8]) -> Result<Window, BadState> {
    Window::with_time_left(f64::from_le_bytes(take(bytes)?)).ok_or(BadState)
}
