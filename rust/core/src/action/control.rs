//! The things that a player can hold down, and what they report.

/// The engine's number for where a key is: 0 for most, 1 for a left modifier and 2 for a right one.
pub type Side = u8;

/// One thing that a player can hold down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A key, by its place on the keyboard.
    PhysicalKey(i32, Side),
    /// A key, by its meaning in the current layout.
    Key(i32, Side),
    /// A mouse button or a turn of the wheel.
    MouseButton(i32),
    /// A pad's button.
    PadButton(i32),
    /// A stick's or trigger's axis.
    Axis(i32),
    /// A replayed key or pad button, by its place among the action's bindings.
    Binding(i32, Side),
    /// An action that a script or a touch button sends, by its index.
    Action(i32),
    /// An action that `Input` has pressed although no event said so.
    Polled,
}

impl Control {
    /// The same key, whichever side of the keyboard it is on.
    pub(crate) fn on_no_side(self) -> Self {
        match self {
            Self::PhysicalKey(code, _) => Self::PhysicalKey(code, 0),
            Self::Key(code, _) => Self::Key(code, 0),
            other => other,
        }
    }

    /// The same modifier key on the keyboard's other side.
    pub fn other_side(self) -> Option<Self> {
        match self {
            Self::PhysicalKey(code, side @ 1..=2) => Some(Self::PhysicalKey(code, 3 - side)),
            Self::Key(code, side @ 1..=2) => Some(Self::Key(code, 3 - side)),
            _ => None,
        }
    }
}

/// A control on one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// A pad's number, or a negative one for anything else.
    pub device: i32,
    /// Which of its controls.
    pub control: Control,
}

impl Source {
    /// What `Input.action_press()` holds.
    pub const POLLED: Self = Self {
        device: 0,
        control: Control::Polled,
    };

    /// The mouse's left button.
    pub const LEFT_BUTTON: Self = Self::on_keyboard(Control::MouseButton(1));

    /// A control of the keyboard or the mouse.
    pub const fn on_keyboard(control: Control) -> Self {
        Self {
            device: Devices::KEYBOARD_MOUSE,
            control,
        }
    }

    /// Whether it is an action that nobody gave a device, such as a touch button's. Those say 0.
    pub fn is_anonymous(self) -> bool {
        self.device == 0 && matches!(self.control, Control::Action(-1) | Control::Polled)
    }

    pub(super) fn is_key(self) -> bool {
        match self.control {
            Control::PhysicalKey(..) | Control::Key(..) => true,
            Control::Binding(..) => self.device < 0,
            _ => false,
        }
    }

    pub(crate) fn is_on_pad(self) -> bool {
        use Control::{Axis, Binding, PadButton};
        self.device >= 0 && matches!(self.control, PadButton(_) | Axis(_) | Binding(..))
    }

    /// Whether `Input` has no state for this control, so that only its action tells if it is down.
    pub(crate) fn is_known_by_action(self) -> bool {
        self.is_sent() || matches!(self.control, Control::Binding(..))
    }

    pub(crate) fn is_sent(self) -> bool {
        matches!(self.control, Control::Action(_) | Control::Polled)
    }
}

/// The devices whose input counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Devices {
    /// [`Self::ANY`], [`Self::KEYBOARD_MOUSE`] or a pad's number.
    pub device: i32,
    /// Whether the keyboard and mouse count beside a pad.
    pub with_keyboard: bool,
}

impl Devices {
    /// Every device.
    pub const ANY: i32 = -1;
    /// All but the pads.
    pub const KEYBOARD_MOUSE: i32 = -2;

    /// One `device` alone.
    pub fn only(device: i32) -> Self {
        Self {
            device: Self::number(device),
            with_keyboard: false,
        }
    }

    /// Godot 4.7 numbers the keyboard 16 and the mouse 32, where earlier versions say 0 for both.
    pub fn number(device: i32) -> i32 {
        match device {
            16 | 32 => Self::KEYBOARD_MOUSE,
            other => other,
        }
    }

    /// Whether the keyboard and mouse are among them.
    pub fn has_keyboard(self) -> bool {
        self.with_keyboard || Self::number(self.device) < 0
    }

    /// Whether `source` is on one of them.
    pub fn has(self, source: Source) -> bool {
        let is_keyboard = source.device < 0 || source.is_anonymous();
        self.device == Self::ANY
            || self.device == source.device
            || (is_keyboard && self.has_keyboard())
    }
}

impl Default for Devices {
    fn default() -> Self {
        Self::only(Self::ANY)
    }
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
    /// A wheel turned. The value is the event's `factor` at first, and then the presses that it counts as.
    Turn(f32),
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
    pub(crate) fn at(self, value: f32) -> Self {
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

    /// Whether the control is up or centred after it.
    pub(crate) fn is_at_rest(self) -> bool {
        matches!(self, Self::Up | Self::Axis { value: 0.0, .. })
    }

    /// Whether this reading makes `Input` count the action as pressed.
    pub(crate) fn presses(self) -> bool {
        matches!(self, Self::Turn(_)) || self.is_past(1.0)
    }

    pub(super) fn level(self) -> Level {
        let (raw, deadzone) = self.raw_and_deadzone();
        let strength = if raw < deadzone {
            0.0
        } else if deadzone >= 1.0 {
            1.0
        } else {
            (raw - deadzone) / (1.0 - deadzone)
        };
        Level { strength, raw }
    }

    pub(super) fn is_past(self, share_of_deadzone: f32) -> bool {
        let (raw, deadzone) = self.raw_and_deadzone();
        matches!(self, Self::Down(_)) || (raw > 0.0 && raw >= deadzone * share_of_deadzone)
    }

    fn raw_and_deadzone(self) -> (f32, f32) {
        let (raw, deadzone) = match self {
            Self::Down(strength) => (strength, 0.0),
            Self::Up | Self::Turn(_) => (0.0, 0.0),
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

/// One report of one control: a key going down, an axis moving, a wheel turning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// The control that reports.
    pub source: Source,
    /// The control's new state.
    pub reading: Reading,
    /// Whether it only corrects what is held, as an echo or a cancel does. It is then no act of the player.
    pub is_correction: bool,
    /// Whether `Input` knows of it, and so can tell later whether it is still down.
    pub is_checkable: bool,
    /// Whether a replay made it.
    pub is_replayed: bool,
}

impl Stroke {
    /// A stroke that the player made, and that `Input` is not asked about later.
    pub fn new(source: Source, reading: Reading) -> Self {
        Self {
            source,
            reading,
            is_correction: false,
            is_checkable: false,
            is_replayed: false,
        }
    }

    /// A control that `Input` says is down, although no event for it was heard.
    pub fn found(source: Source, reading: Reading) -> Self {
        Self {
            is_correction: true,
            is_checkable: true,
            ..Self::new(source, reading)
        }
    }
}
