//! Holding an action without disturbing the keys that are bound to it.

use crate::input::{actions, hub, id_of, send};
use godot::classes::InputEventAction;
use godot::prelude::*;
use steady_core::input::AUTO_FIRE;

#[derive(Default)]
pub struct AutoFire {
    pressed: Option<Gd<InputEventAction>>,
}

impl AutoFire {
    /// Holds `wanted`, and releases any other action. A cancelled release arms no tap and no release trigger.
    pub fn hold(&mut self, wanted: Option<&StringName>, is_cancelled: bool) {
        if let Some(pressed) = self
            .pressed
            .take_if(|pressed| Some(&pressed.get_action()) != wanted)
        {
            hub::with(|hub| hub.auto_fire_devices.remove(&pressed.get_device()));
            let mut release = pressed.duplicate_resource();
            release.set_pressed(false);
            if is_cancelled {
                // An InputEventAction has no `canceled` of its own.
                hub::with(|hub| hub.input.held.cancelled_releases.push(id_of(&release)));
            }
            send::soon(release.upcast());
        }
        if let Some(action) =
            wanted.filter(|action| self.pressed.is_none() && actions::exists(action))
        {
            let device = hub::with(|hub| {
                (i32::MIN..=AUTO_FIRE).rfind(|device| hub.auto_fire_devices.insert(*device))
            });
            let press = self.pressed.insert(InputEventAction::new_gd());
            press.set_action(action);
            press.set_pressed(true);
            press.set_event_index(actions::spare_index(action));
            press.set_device(device.unwrap_or(AUTO_FIRE));
            send::soon(press.clone().upcast());
        }
    }
}
