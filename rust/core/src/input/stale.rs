//! What `Input` wrongly believes to be down after the app has been in the background.
//!
//! Android and iOS release nothing when an app leaves the screen, and the real releases then go to
//! another app.

use super::{Engine, held_controls};
use crate::action::Source;

/// The controls that were down when the app went to the background, each with its action.
#[derive(Default)]
pub struct StaleControls<E: Engine>(Vec<(E::Action, Source)>);

impl<E: Engine> StaleControls<E> {
    /// Finds all that holds any of `actions` now.
    pub fn of(actions: &[E::Action]) -> Self {
        let mut stale = Vec::new();
        for action in actions {
            let held = held_controls::<E>(action).into_iter();
            stale.extend(held.map(|(_, stroke)| (action.clone(), stroke.source)));
        }
        Self(stale)
    }

    /// Whether `source` is stale. A sent action has no control of its own, so it is known by `action`.
    pub fn has(&self, source: Source, action: Option<&E::Action>) -> bool {
        self.0
            .iter()
            .any(|stale| is_same::<E>(stale, source, action))
    }

    /// Trusts `Input` again about a control that has just sent an event.
    pub fn refresh(&mut self, source: Source, action: Option<&E::Action>) {
        self.0.retain(|stale| !is_same::<E>(stale, source, action));
    }

    /// Forgets the controls that `Input` has released by now.
    pub fn check(&mut self) {
        self.0
            .retain(|(action, source)| E::position(*source, action).is_some());
    }
}

fn is_same<E: Engine>(
    (stale_action, stale): &(E::Action, Source),
    source: Source,
    action: Option<&E::Action>,
) -> bool {
    if source.is_known_by_action() {
        *stale == Source::POLLED && action == Some(stale_action)
    } else {
        // A binding does not say which Shift key is down.
        stale.device == source.device && stale.control.on_no_side() == source.control.on_no_side()
    }
}
