//! The events of a recording. Files that users have saved depend on every name here.

use super::{Real, Whole};
use crate::action::Control;
use serde::{Deserialize, Serialize};

/// A place or a motion, in viewport units.
pub type Point = [Real; 2];
pub(super) type Finger = Whole<{ i32::MIN }, { i32::MAX }>;
pub(super) type Pad = Whole<0, 255>;
/// The engine keeps 32 bindings apart.
pub(super) type Binding = Whole<0, 31>;
pub(super) type KeySide = Whole<0, 2>;
/// The bits above these are modifiers in the engine.
type KeyCode = Whole<0, 0x7F_FFFF>;
pub(super) type AxisIndex = Whole<0, 9>;
pub(super) type MouseButton = Whole<1, 9>;
/// Shift is 1, Alt 2, Ctrl 4 and Meta 8.
type Modifiers = Whole<0, 15>;

/// One thing that the player did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "an event")]
pub enum RecordedEvent {
    /// A key or a pad's button, as an action that it is bound to.
    Action(ActionEvent),
    /// A key, as the engine reported it. Only exact recordings have it.
    Key(KeyEvent),
    /// A pad's button. Only exact recordings have it.
    Button(PadButtonEvent),
    /// A stick or a trigger.
    Axis(AxisEvent),
    /// A finger going down or up.
    Touch(TouchEvent),
    /// A finger's index and its new x and y. It is the commonest event, and so the shortest.
    /// The last item is how far it moved, in viewport units and in screen pixels.
    Drag(
        Finger,
        Real,
        Real,
        #[serde(default, skip_serializing_if = "is_default")] Option<[Point; 2]>,
    ),
    /// A mouse button or the wheel.
    Click(ClickEvent),
    /// The mouse moving.
    Motion(MotionEvent),
    /// Where `get_mouse_position()` found the mouse, if the last mouse event left it elsewhere.
    Cursor(Point),
    /// The system gave the game the focus, or took it away.
    Focus(FocusChange),
    /// The frames between the last key, button, axis or touch and the next. 2 is two or more.
    Frames(Whole<0, 2>),
    /// The game was paused here, which ends a touch. What follows happened in the pause.
    Pause,
    /// That pause ended.
    Resume,
}

/// What a key, button or finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PressState {
    /// It went down.
    Down,
    /// It was down already when the recording began or resumed.
    Held,
    /// It went up.
    Up,
    /// The system took it away.
    Cancel,
}

impl PressState {
    /// Whether it is down afterwards.
    pub fn is_down(self) -> bool {
        matches!(self, Self::Down | Self::Held)
    }
}

/// See [`RecordedEvent::Action`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionEvent {
    /// Its name in the Input Map.
    pub name: String,
    /// What it did.
    pub state: PressState,
    /// Which pad, unless it was the keyboard or a script.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pad: Option<Pad>,
    /// Which of its bindings, so that letting go of one key does not release another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub binding: Option<Binding>,
    /// For a modifier key, 1 is the left one and 2 the right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: KeySide,
    /// Whether a script sent it with that `binding`, so that it is no key or button.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sent: bool,
    /// How hard.
    #[serde(default = "full", skip_serializing_if = "is_full")]
    pub strength: Real,
    /// Whether it was handled before `_unhandled_input`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swallowed: bool,
}

/// See [`RecordedEvent::Key`]. The three codes are those of the engine's `InputEventKey`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyEvent {
    /// The key's meaning in the tester's layout.
    #[serde(default, skip_serializing_if = "is_default")]
    pub code: KeyCode,
    /// The key's place on the keyboard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub physical: KeyCode,
    /// What is printed on the key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: KeyCode,
    /// What it did. A `Cancel` is a release that `Input` knew of, though no event reported it.
    pub state: PressState,
    /// The character that it typed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<char>,
    /// Whether the system repeated a key that is held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub echo: bool,
    /// For a modifier key, 1 is the left one and 2 the right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: KeySide,
    /// The modifier keys that were down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Modifiers,
}

impl KeyEvent {
    /// Its `code`, or else its `physical` one.
    pub fn any_code(&self) -> i32 {
        match self.code.get() {
            0 => self.physical.get(),
            code => code,
        }
    }

    /// The key, as `Input` is asked about it.
    pub(super) fn control(&self) -> Control {
        let side = self.side.get() as u8;
        match self.physical.get() {
            0 => Control::Key(self.code.get(), side),
            physical => Control::PhysicalKey(physical, side),
        }
    }
}

/// See [`RecordedEvent::Button`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PadButtonEvent {
    /// Which pad. A script may send a button from pad -1.
    pub pad: Whole<-1, 255>,
    /// The engine's number for the button.
    pub button: Whole<0, 127>,
    /// What it did. A `Cancel` is as for a key.
    pub state: PressState,
}

/// See [`RecordedEvent::Focus`]. Each stands for one of the engine's notifications.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FocusChange {
    /// `NOTIFICATION_WM_WINDOW_FOCUS_IN`
    WindowIn,
    /// `NOTIFICATION_WM_WINDOW_FOCUS_OUT`
    WindowOut,
    /// `NOTIFICATION_APPLICATION_FOCUS_IN`
    ApplicationIn,
    /// `NOTIFICATION_APPLICATION_FOCUS_OUT`
    ApplicationOut,
}

/// See [`RecordedEvent::Axis`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AxisEvent {
    /// Which pad.
    pub pad: Pad,
    /// Which of its axes.
    pub axis: AxisIndex,
    /// Where it is, from -1 to 1.
    pub value: Real,
    /// Whether it was found there, as when the recording began or resumed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: bool,
}

/// See [`RecordedEvent::Touch`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TouchEvent {
    /// The finger's index.
    pub finger: Finger,
    /// What it did.
    pub state: PressState,
    /// Where.
    pub at: Point,
    /// Whether it is the second tap of a double tap.
    #[serde(default, skip_serializing_if = "is_default")]
    pub double: bool,
}

/// See [`RecordedEvent::Click`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClickEvent {
    /// The engine's number for the button.
    pub button: MouseButton,
    /// What it did.
    pub state: PressState,
    /// Where.
    pub at: Point,
    /// Whether it is the second click of a double click.
    #[serde(default, skip_serializing_if = "is_default")]
    pub double: bool,
    /// How far the wheel turned.
    #[serde(default = "full", skip_serializing_if = "is_full")]
    pub factor: Real,
    /// How many presses that turn counted as, unless that is `factor`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub presses: Option<Whole<0, 64>>,
    /// The modifier keys that were down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Modifiers,
}

/// See [`RecordedEvent::Motion`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MotionEvent {
    /// Where it is now.
    pub at: Point,
    /// How far it moved.
    pub by: Point,
    /// The same in screen pixels, if that differs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pixels: Option<Point>,
    /// How fast it moved, in viewport units a second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Point,
    /// The engine's mask of the buttons that were down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub buttons: Whole<0, 511>,
    /// The modifier keys that were down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Modifiers,
}

impl RecordedEvent {
    /// Whether it only restores what was down already, and is no press.
    pub fn is_held(&self) -> bool {
        match self {
            Self::Axis(axis) => axis.held,
            _ => self.state() == Some(PressState::Held),
        }
    }

    /// Whether it lets go of a key, a button or a finger.
    pub fn is_release(&self) -> bool {
        self.state().is_some_and(|state| !state.is_down())
    }

    /// Whether it is the release of a key or pad button that the scene never got an event for.
    pub fn is_lost_release(&self) -> bool {
        matches!(self, Self::Key(_) | Self::Button(_)) && self.state() == Some(PressState::Cancel)
    }

    /// Whether it is a finger's or the mouse's.
    pub fn is_pointer(&self) -> bool {
        matches!(
            self,
            Self::Touch(_) | Self::Drag(..) | Self::Click(_) | Self::Motion(_)
        )
    }

    pub(super) fn can_press(&self) -> bool {
        self.state().is_some() || matches!(self, Self::Axis(_))
    }

    /// What it did, if it is a key, a button or a finger.
    pub fn state(&self) -> Option<PressState> {
        match self {
            Self::Action(ActionEvent { state, .. })
            | Self::Key(KeyEvent { state, .. })
            | Self::Button(PadButtonEvent { state, .. })
            | Self::Touch(TouchEvent { state, .. })
            | Self::Click(ClickEvent { state, .. }) => Some(*state),
            _ => None,
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn full() -> Real {
    Real::ONE
}

fn is_full(value: &Real) -> bool {
    *value == Real::ONE
}
