//! Makes `get_mouse_position()` answer under the runner as it did for the tester. In a window it asks the
//! system, and without one it asks `Input`.

use crate::game;
use crate::input::replayed::vector;
use godot::classes::input::MouseMode;
use godot::classes::{DisplayServer, Input, InputEventMouseMotion};
use godot::prelude::*;
use steady_core::recording::{ClickEvent, MotionEvent, Point, RecordedEvent};

#[derive(Default)]
pub struct ReplayedCursor {
    /// Where the mouse is to be, in viewport units.
    wanted: Option<Point>,
    /// Where the last mouse event was.
    last_event: Option<Point>,
    warped_to: Option<Point>,
}

impl ReplayedCursor {
    /// Takes in the events of the next frame.
    pub fn follow(&mut self, events: &[RecordedEvent]) {
        for event in events {
            match *event {
                RecordedEvent::Motion(MotionEvent { at, .. })
                | RecordedEvent::Click(ClickEvent { at, .. }) => {
                    self.wanted = Some(at);
                    self.last_event = Some(at);
                }
                RecordedEvent::Cursor(at) => self.wanted = Some(at),
                RecordedEvent::Touch(_) | RecordedEvent::Drag(..) => self.wanted = None,
                _ => {}
            }
        }
    }

    /// Moves the system's pointer, or returns an event that corrects `Input`. Pass that to `send::unseen`.
    pub fn correct(&mut self) -> Option<Gd<InputEventMouseMotion>> {
        let (root, at) = (game::tree().get_root()?, vector(self.wanted?));
        if root.get_mouse_position() == at {
            return None;
        }
        let to_pixels = root.get_final_transform();
        if DisplayServer::singleton().get_name() != "headless" {
            let is_news = std::mem::replace(&mut self.warped_to, self.wanted) != self.wanted;
            if is_news && Input::singleton().get_mouse_mode() != MouseMode::CAPTURED {
                Input::singleton().warp_mouse((to_pixels * at).round());
            }
            return None;
        }
        // `Input` takes the global position. Controls go by the other one, which must not change what is hovered.
        let mut motion = InputEventMouseMotion::new_gd();
        motion.set_global_position(exact_pixels(to_pixels, at));
        motion.set_position(
            self.last_event
                .map_or(-Vector2::ONE, |last| to_pixels * vector(last)),
        );
        Some(motion)
    }
}

/// The position in pixels that gives exactly `at` when the engine converts it back.
fn exact_pixels(to_pixels: Transform2D, at: Vector2) -> Vector2 {
    let (near, back) = (to_pixels * at, to_pixels.affine_inverse());
    let around = |value: f32| [value, value.round(), value.next_up(), value.next_down()];
    let mut candidates = around(near.x)
        .into_iter()
        .flat_map(|x| around(near.y).map(|y| Vector2::new(x, y)));
    candidates
        .find(|pixels| back * *pixels == at)
        .unwrap_or(near)
}
