//! Which act of the player completed a move, so that the moves of one press can be told from those
//! of two.

use crate::bytes::{BadState, take};

/// One press, release or end of a hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cause {
    /// Higher for what came later.
    pub moment: u64,
    /// Tells apart the edges of one moment, as a tick has several.
    pub edge: u32,
}

impl Cause {
    /// The only edge of a moment.
    pub fn at(moment: u64) -> Self {
        Self { moment, edge: 0 }
    }

    /// The press or release of an action among the edges of a moment.
    pub fn of_action(moment: u64, action: &str, is_release: bool) -> Self {
        // FNV-1a.
        let hash = action.bytes().fold(0x811C_9DC5_u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
        let edge = hash << 1 | u32::from(is_release);
        Self { moment, edge }
    }

    pub(crate) fn save(self, bytes: &mut Vec<u8>) {
        bytes.extend(self.moment.to_le_bytes());
        bytes.extend(self.edge.to_le_bytes());
    }

    pub(crate) fn load(bytes: &mut &[u8]) -> Result<Self, BadState> {
        Ok(Self {
            moment: u64::from_le_bytes(take(bytes)?),
            edge: u32::from_le_bytes(take(bytes)?),
        })
    }
}

/// What a waiting move was made of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// What completed it.
    pub cause: Cause,
    /// The press behind that: for a tap, the one that began it.
    pub press: Cause,
    /// If it is a combo that ends in actions, the last step's presses other than `press`. A combo
    /// leaves nothing of them to another move, where a jab leaves its hold to a charged attack.
    pub chord: Option<Vec<Cause>>,
}

impl Origin {
    /// A move that began with `press` and was completed by `cause`, which may be the same.
    pub fn new(press: Cause, cause: Cause) -> Self {
        Self {
            cause,
            press,
            chord: None,
        }
    }

    /// Every press of the last step.
    pub fn presses(&self) -> impl Iterator<Item = Cause> {
        self.chord.iter().flatten().copied().chain([self.press])
    }

    /// Whether taking this move uses up the `other`.
    pub fn covers(&self, other: &Self) -> bool {
        self.cause == other.cause
            || (self.chord.is_some() && self.presses().any(|press| press == other.press))
    }

    pub(crate) fn save(&self, bytes: &mut Vec<u8>) {
        self.cause.save(bytes);
        self.press.save(bytes);
        bytes.push(self.chord.as_ref().map_or(0, |chord| chord.len() as u8 + 1));
        for press in self.chord.iter().flatten() {
            press.save(bytes);
        }
    }

    pub(crate) fn load(bytes: &mut &[u8]) -> Result<Self, BadState> {
        let (cause, press) = (Cause::load(bytes)?, Cause::load(bytes)?);
        let [count] = take(bytes)?;
        let chord = (count > 0).then(|| (1..count).map(|_| Cause::load(bytes)).collect());
        Ok(Self {
            cause,
            press,
            chord: chord.transpose()?,
        })
    }
}
