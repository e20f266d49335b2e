//! Under `--fixed-fps` the engine never sleeps by itself, so the game would run as fast as the machine can.

use super::frame_end::{self, FrameEndHook};
use godot::classes::DisplayServer;
use godot::classes::display_server::VSyncMode;
use godot::prelude::*;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// How much lost time later frames make up for. That evens out a screen whose refresh rate is no
/// multiple of the frame rate. Beyond it the game plays in slow motion, and never rushes afterwards.
const CATCH_UP: Duration = Duration::from_millis(35);

/// Sleeps until real time has caught up with the game's time.
#[derive(Default)]
pub struct RealTime {
    due: Cell<Option<Instant>>,
}

impl RealTime {
    /// Keeps the game at `fps` frames a second, for as long as the result lives.
    pub fn keep(fps: i32) -> FrameEndHook {
        let (real_time, fps) = (Self::default(), f64::from(fps));
        let refresh_rate = DisplayServer::singleton().screen_get_refresh_rate();
        // With V-Sync, a game of 120 steps a second would run at half speed on a 60 Hz screen.
        let is_screen_too_slow = f64::from(refresh_rate) < fps - 1.0;
        frame_end::connect(move || {
            if is_screen_too_slow {
                disable_vsync();
            }
            real_time.wait(1.0 / fps);
        })
    }

    /// Call it after the game has moved on by `seconds`.
    pub fn wait(&self, seconds: f64) {
        let now = Instant::now();
        let due = self.due.get().unwrap_or(now) + Duration::from_secs_f64(seconds);
        std::thread::sleep(due.saturating_duration_since(now));
        self.due
            .set(Some(due.max(now.checked_sub(CATCH_UP).unwrap_or(now))));
    }
}

/// Call it in each frame, as a game's options menu may turn V-Sync on again.
pub fn disable_vsync() {
    thread_local! {
        /// The mode that the driver kept in spite of being asked. It would warn each time.
        static KEPT: Cell<VSyncMode> = const { Cell::new(VSyncMode::DISABLED) };
    }
    let mut display = DisplayServer::singleton();
    if display.window_get_vsync_mode() != KEPT.get() {
        display.window_set_vsync_mode(VSyncMode::DISABLED);
        KEPT.set(display.window_get_vsync_mode());
    }
}
