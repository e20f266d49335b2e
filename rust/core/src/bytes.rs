//! Reading rollback states, and hashing bytes alike on every peer.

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

/// What [`fnv32`] gives for no bytes.
pub(crate) const FNV32_START: u32 = 0x811C_9DC5;

/// Continues a 32-bit FNV-1a `hash`. Unlike the standard library's hash, it is the same on every peer.
pub(crate) fn fnv32(hash: u32, bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes.into_iter().fold(hash, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

/// The 64-bit FNV-1a hash.
pub(crate) fn fnv64(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}
