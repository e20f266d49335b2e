//! All that the input layer asks of an engine.

use super::{Decoded, Hub, WheelRules};
use crate::action::{Devices, EngineTime, Level, Reading, Source, Stroke};
use std::fmt::Display;

/// How many pads the engine tells apart.
const PADS: i32 = 16;

/// The engine's events, its Input Map and its `Input`.
pub trait Engine: Clone + Default + 'static {
    /// An action's name.
    type Action: Clone + Default + PartialEq + Display;
    /// An input event.
    type Event;

    /// Lends the one hub.
    fn hub<R>(work: impl FnOnce(&mut Hub<Self>) -> R) -> R;
    /// The current frame and physics step.
    fn now() -> EngineTime;
    /// How this system reports a mouse wheel.
    fn wheel_rules() -> WheelRules;

    /// A number that identifies the event object.
    fn id(event: &Self::Event) -> u64;
    /// Reads an event.
    fn decode(event: &Self::Event) -> Decoded<Self>;
    /// Whether the event is bound to the action. An `exact` axis must also lean the bound way.
    fn is_action(event: &Self::Event, action: &Self::Action, exact: bool) -> bool;

    /// The action with this name.
    fn action(name: &str) -> Self::Action;
    /// Whether the action is in the Input Map. The methods below are called only for actions that are.
    fn exists(action: &Self::Action) -> bool;
    /// How far an axis must go to press it.
    fn deadzone(action: &Self::Action) -> f32;
    /// The action's bindings: the stroke of each bound event, and whether it needs a modifier key.
    fn bindings(action: &Self::Action) -> Vec<(Option<Stroke>, bool)>;
    /// `Input.is_action_just_pressed()`.
    fn is_just_pressed(action: &Self::Action) -> bool;
    /// The action's strength, if it is pressed.
    fn level(action: &Self::Action) -> Option<Level>;

    /// Where a key, a button or an axis is: an axis's value, or 1 and 0 for down and up.
    fn value(source: Source) -> f32;
    /// Whether `source` is a key that would go to a text field now. [`Source::POLLED`] is one while the player
    /// types in a window whose events the hub does not see.
    fn is_typed(source: Source) -> bool;

    /// Where a source of `action` is, unless that is at rest: an axis's value, or a strength.
    fn position(source: Source, action: &Self::Action) -> Option<f32> {
        if source.is_known_by_action() {
            Self::exists(action)
                .then(|| Self::level(action))?
                .map(|level| level.strength)
        } else {
            Some(Self::value(source)).filter(|value| *value != 0.0)
        }
    }
}

/// Each control of `action` that is not at rest, with the index of its binding. If the action is pressed
/// past its deadzone although none of its controls is, the list has [`Source::POLLED`].
pub fn held_controls<E: Engine>(action: &E::Action) -> Vec<(Option<i32>, Stroke)> {
    let strength = E::position(Source::POLLED, action);
    let (mut held, mut is_explained) = (Vec::new(), false);
    for (index, (bound, needs_modifier)) in (0..).zip(E::bindings(action)) {
        let Some(bound) = bound else {
            continue;
        };
        let devices = match bound.source.device {
            Devices::ANY => 0..=PADS - 1,
            device => device..=device,
        };
        for source in devices.map(|device| Source {
            device,
            ..bound.source
        }) {
            let reading = match (bound.reading, E::position(source, action)) {
                (Reading::Axis { value: way, .. }, Some(value)) => {
                    let (direction, deadzone) = (way.signum(), E::deadzone(action));
                    is_explained |= value * direction >= deadzone;
                    Reading::Axis {
                        value,
                        direction,
                        deadzone,
                    }
                }
                // Only the action tells whether the modifier is down too, and which Shift key that is.
                (_, Some(_))
                    if strength.is_some()
                        || !(needs_modifier || source.control.other_side().is_some()) =>
                {
                    is_explained = true;
                    Reading::Down(1.0)
                }
                _ => continue,
            };
            held.push((Some(index), Stroke::found(source, reading)));
        }
    }
    if let Some(strength) = strength
        && !is_explained
        && strength >= E::deadzone(action)
    {
        held.push((None, Stroke::found(Source::POLLED, Reading::Down(strength))));
    }
    held
}
