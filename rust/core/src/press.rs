//! Is this event a new press?

/// An axis must fall below this share of its deadzone before it can be pulled again.
const REARM: f32 = 0.75;

/// One thing that a player can hold down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A key, by its place on the keyboard.
    PhysicalKey(i32),
    /// A key, by its meaning in the current layout.
    Key(i32),
    /// A mouse button or a turn of the wheel.
    MouseButton(i32),
    /// A pad's button.
    PadButton(i32),
    /// A stick's or trigger's axis.
    Axis(i32),
    /// An action that a script, a touch button or a replay sends, by its index.
    Action(i32),
}

/// A control on one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// The engine's number for the device.
    pub device: i32,
    /// Which of its controls.
    pub control: Control,
}

/// How far an action is pressed, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    /// With the deadzone taken out.
    pub strength: f32,
    /// As the device reports it.
    pub raw: f32,
}

impl Level {
    /// The stronger of the two.
    pub fn max(self, other: Self) -> Self {
        Self {
            strength: self.strength.max(other.strength),
            raw: self.raw.max(other.raw),
        }
    }
}

/// What an event says of its source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// It went down, with this strength.
    Down(f32),
    /// It went up.
    Up,
    /// An axis moved.
    Axis {
        /// Where it is, from -1 to 1.
        value: f32,
        /// 1 or -1: the way that presses the action.
        direction: f32,
        /// How far it must go to press the action.
        deadzone: f32,
    },
}

impl Reading {
    /// The reading of the same axis at another `value`.
    pub fn at(self, value: f32) -> Self {
        match self {
            Self::Axis {
                direction,
                deadzone,
                ..
            } => Self::Axis {
                value,
                direction,
                deadzone,
            },
            other => other,
        }
    }

    fn level(self) -> Level {
        let (raw, deadzone) = self.raw_and_deadzone();
        let strength = match raw >= deadzone {
            true if deadzone >= 1.0 => 1.0,
            true => (raw - deadzone) / (1.0 - deadzone),
            false => 0.0,
        };
        Level { strength, raw }
    }

    fn is_past(self, share_of_deadzone: f32) -> bool {
        let (raw, deadzone) = self.raw_and_deadzone();
        matches!(self, Self::Down(_)) || (raw > 0.0 && raw >= deadzone * share_of_deadzone)
    }

    fn raw_and_deadzone(self) -> (f32, f32) {
        let (raw, deadzone) = match self {
            Self::Down(strength) => (strength, 0.0),
            Self::Up => (0.0, 0.0),
            Self::Axis {
                value,
                direction,
                deadzone,
            } => (value * direction, deadzone),
        };
        // Written so that NaN gives 0.
        (if raw > 0.0 { raw.min(1.0) } else { 0.0 }, deadzone)
    }
}

#[derive(Clone, Copy, Debug)]
struct Active {
    source: Source,
    reading: Reading,
    held: bool,
    checkable: bool,
}

/// The sources of one action that are not at rest.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    active: Vec<Active>,
}

impl Sources {
    /// Takes in a reading, and says whether it is a new press.
    ///
    /// A `checkable` source is one that [`Self::check`] may ask about.
    pub fn update(&mut self, source: Source, reading: Reading, checkable: bool) -> bool {
        let index = self.active.iter().position(|a| a.source == source);
        let before = index.map(|index| self.active.swap_remove(index));
        let was_held = before.is_some_and(|before| before.held);
        let held = reading.is_past(if was_held { REARM } else { 1.0 });
        if held || reading.level().raw > 0.0 {
            self.active.push(Active {
                source,
                reading,
                held,
                checkable,
            });
        }
        // Down twice means that the release was lost, unless an on-screen stick is changing strength.
        let went_down_again =
            reading == Reading::Down(1.0) && before.is_some_and(|before| before.reading == reading);
        held && (!was_held || went_down_again)
    }

    /// Makes up for releases that never arrived. `position` says where a source is now: an axis's
    /// value, or 1 and 0 for down and up. This can end a hold, but never begins one.
    pub fn check(&mut self, mut position: impl FnMut(Source) -> f32) {
        self.active.retain_mut(|active| {
            if !active.checkable {
                return true;
            }
            let position = position(active.source);
            active.reading = active.reading.at(position);
            active.held &= active.reading.is_past(REARM);
            position != 0.0
        });
    }

    /// Forgets every source.
    pub fn clear(&mut self) {
        self.active.clear();
    }

    /// Whether a press has yet to be released. An axis is released when it re-arms.
    pub fn is_held(&self) -> bool {
        self.active.iter().any(|active| active.held)
    }

    /// The level of the strongest source.
    pub fn level(&self) -> Level {
        let levels = self.active.iter().map(|active| active.reading.level());
        levels.fold(Level::default(), Level::max)
    }
}

#[cfg(test)]
mod tests;
