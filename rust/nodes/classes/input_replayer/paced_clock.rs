//! For a recording that was made without `--fixed-fps`: gives each frame the physics steps that it had.
//!
//! Between two frames the engine gets the physics rate and time scale that a [`Pacer`] has chosen. The
//! game gets its own back as soon as the engine has read them.

use godot::classes::Engine;
use godot::prelude::*;
use steady_core::recording::{EngineClock, Pacer, Recording, ScaleChoice};

pub struct PacedClock {
    pacer: Pacer,
    pub scale_choice: ScaleChoice,
    /// The game's own settings, while the engine has the pacer's.
    loan: Option<ClockLoan>,
}

struct ClockLoan {
    game: EngineClock,
    game_jitter_fix: f64,
    lent_scale: f64,
}

impl PacedClock {
    /// For an engine that was started with `--fixed-fps fps`.
    pub fn new(recording: &Recording, fps: i32) -> Self {
        let scale_choice = ScaleChoice::new(recording.schedule(), recording.rate());
        Self {
            pacer: Pacer::new(fps),
            scale_choice,
            loan: None,
        }
    }

    /// Call it before the frame with the index `frame`, whose first step is `step`.
    pub fn lend(&mut self, recording: &Recording, frame: usize, step: i32) {
        let (mut engine, schedule) = (Engine::singleton(), recording.schedule());
        let game = EngineClock {
            rate: engine.get_physics_ticks_per_second(),
            scale: engine.get_time_scale(),
        };
        let scale = self.scale_choice.next(schedule, step, game.scale);
        let left_over = engine.get_physics_interpolation_fraction();
        let lent = self.pacer.next(
            schedule.steps_in(frame),
            EngineClock { scale, ..game },
            left_over,
        );
        self.loan = Some(ClockLoan {
            game,
            game_jitter_fix: engine.get_physics_jitter_fix(),
            lent_scale: lent.scale,
        });
        engine.set_physics_ticks_per_second(lent.rate);
        engine.set_time_scale(lent.scale);
        engine.set_physics_jitter_fix(0.0);
    }

    /// Gives the game its own settings back. Returns false if it had them.
    pub fn give_back(&mut self) -> bool {
        let Some(loan) = self.loan.take() else {
            return false;
        };
        let mut engine = Engine::singleton();
        engine.set_physics_ticks_per_second(loan.game.rate);
        engine.set_physics_jitter_fix(loan.game_jitter_fix);
        if engine.get_time_scale() == loan.lent_scale {
            engine.set_time_scale(loan.game.scale);
        }
        true
    }
}
