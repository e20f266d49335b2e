//! A replay that has the engine to itself, and so can give each frame its recorded steps.

use super::check::Check;
use super::{InputReplayer, alarm, behavior};
use crate::classes::input_recorder::lasting;
use crate::classes::input_recording::{InputRecording, files, fits_project};
use crate::game::{alive, tree};
use crate::node::Act;
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, ProjectSettings, ResourceLoader};
use godot::global::{Error, seed};
use godot::prelude::*;
use std::sync::Arc;
use steady_core::recording::{Clock, Pacer, Recording, ScaleChoice};

/// The part of `replay.gd`, the addon's runner, that a script cannot do. It is not for games.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct SteadyInputRun {
    #[init(val = Arc::new(Recording::empty(1)))]
    recording: Arc<Recording>,
    replayer: Option<Gd<InputReplayer>>,
    #[init(val = Pacer::new(1))]
    pacer: Pacer,
    scale_choice: ScaleChoice,
    /// The frame that begins next, and its first step.
    frame: usize,
    step: i32,
    window_size: Option<[i32; 2]>,
    /// Between two frames, while the engine has the pacer's clock.
    loan: Option<Loan>,
    base: Base<RefCounted>,
}

struct Loan {
    own: Clock,
    own_jitter_fix: f64,
    lent_scale: f64,
}

#[godot_api]
impl SteadyInputRun {
    /// Reads a file. Returns why it cannot be run, or nothing.
    #[func]
    fn open(&mut self, path: GString) -> String {
        // The game may yet add actions, or set its physics rate.
        match files::read(&path, |_| Ok(())) {
            Ok(recording) => self.recording = Arc::new(recording),
            Err(cause) => return format!("it cannot be loaded: {cause}"),
        }
        let exists = |scene: &str| {
            ResourceLoader::singleton()
                .exists_ex(scene)
                .type_hint("PackedScene")
                .done()
        };
        match self.recording.scene() {
            _ if self.recording.watched.is_empty() && self.recording.scene().is_none() => {
                "it watches nothing, and names no scene to start in".to_owned()
            }
            None => "it names no scene to start in, as when keep_seconds has cut its start off"
                .to_owned(),
            Some(scene) if !exists(scene) => format!("its scene {scene} is not in the project"),
            Some(_) if self.recording.step_count() == 0 => "it has no steps".to_owned(),
            Some(_) => String::new(),
        }
    }

    /// The scene to start in.
    #[func]
    fn get_scene(&self) -> String {
        self.recording.scene().unwrap_or_default().to_owned()
    }

    /// What `--fixed-fps` must be.
    #[func]
    fn get_fps(&self) -> i32 {
        self.recording.schedule().per_second(self.recording.rate())
    }

    /// How many steps the frames so far have.
    #[func]
    fn get_step(&self) -> i32 {
        self.step
    }

    /// Whether the recording has a watched path.
    #[func]
    fn is_watching(&self) -> bool {
        !self.recording.watched.is_empty()
    }

    /// A watched path that has no values, or nothing.
    #[func]
    fn get_new_path(&self) -> String {
        let new = self
            .recording
            .watched
            .iter()
            .find(|watched| !watched.has_data());
        new.map(|watched| watched.path.clone()).unwrap_or_default()
    }

    /// Call it before the scene is made.
    #[func]
    fn seed_random_numbers(&self) {
        seed(self.recording.seed().unwrap_or(0).into());
        lasting::use_seed(self.recording.seed());
    }

    /// Gives the window its recorded size, as a headless one has none.
    #[func]
    fn size_window(&mut self) {
        let setting = |name| ProjectSettings::singleton().get_setting(name).to();
        let recorded = self
            .recording
            .schedule()
            .window_size(self.step)
            .or(self.window_size);
        let size = recorded.unwrap_or_else(|| {
            [
                "display/window/size/viewport_width",
                "display/window/size/viewport_height",
            ]
            .map(setting)
        });
        if self.window_size.replace(size) != Some(size)
            && let Some(mut root) = tree().get_root()
        {
            root.set_size(Vector2i::from_array(size));
        }
    }

    /// Starts the replay, before the first frame. Returns why it cannot, or nothing.
    #[func]
    fn begin(&mut self, replayer: Gd<InputReplayer>, collects_values: bool) -> String {
        if let Err(cause) = fits_project(&self.recording) {
            return cause.to_string();
        }
        self.replayer = Some(replayer);
        if let Some(replayer) = &self.replayer {
            replayer.act(|own| {
                own.start_replay(Some(self.recording.clone()));
                own.player
                    .iter_mut()
                    .for_each(|player| player.begin_frame(0, 0));
                own.check
                    .iter_mut()
                    .filter(|_| collects_values)
                    .for_each(Check::collect);
            });
        }
        self.pacer = Pacer::new(self.get_fps());
        self.scale_choice = ScaleChoice::new(self.recording.schedule(), self.recording.rate());

        self.lend_clock();
        let mut this = self.to_gd();
        let lend = Callable::from_linked_fn("lend_clock", &self.to_gd(), move |_| {
            this.bind_mut().lend_clock()
        });
        // After all that the game does in the frame: its timers, its new scene and what those defer.
        let last = Callable::from_fn("last", move |_| lend.call_deferred(&[]));
        let queue = Callable::from_fn("end_frame", move |_| {
            alarm::at_end_of_step(tree(), last.clone());
        });
        tree().connect("process_frame", &queue);
        let mut this = self.to_gd();
        let see = Callable::from_linked_fn("see_time_scale", &self.to_gd(), move |_| {
            this.bind_mut()
                .scale_choice
                .see(Engine::singleton().get_time_scale())
        });
        tree().connect_flags("physics_frame", &see, ConnectFlags::DEFERRED);
        String::new()
    }

    /// Call it once the engine has read the frame's clock. It delivers the frame's events.
    #[func(gd_self)]
    fn begin_frame(mut this: Gd<Self>) {
        let replayer = this.bind_mut().enter_frame();
        replayer.as_ref().map(behavior::deliver);
    }

    /// Writes the values that the replay has collected into the file. Returns why not, or nothing.
    #[func]
    fn accept(&self, path: GString) -> String {
        let mut recording = Recording::clone(&self.recording);
        let take = |own: &mut InputReplayer| own.check.take()?.collected;
        recording.watched = self
            .replayer
            .as_ref()
            .and_then(|replayer| replayer.act(take))
            .unwrap_or(recording.watched);
        if let Some(lost) = recording.watched.iter().find(|watched| !watched.has_data()) {
            return format!(
                "{} never had a value, so nothing was accepted; correct that path in the file",
                lost.path
            );
        }
        match InputRecording::holding(recording).bind().save_json(path) {
            Error::OK => String::new(),
            _ => "its new values could not be saved".to_owned(),
        }
    }
}

impl SteadyInputRun {
    fn lend_clock(&mut self) {
        let (mut engine, schedule) = (Engine::singleton(), self.recording.schedule());
        let own = Clock {
            rate: engine.get_physics_ticks_per_second(),
            scale: engine.get_time_scale(),
        };
        let scale = self.scale_choice.next(schedule, self.step, own.scale);
        let left_over = engine.get_physics_interpolation_fraction();
        let lent = self.pacer.next(
            schedule.steps_in(self.frame),
            Clock { scale, ..own },
            left_over,
        );
        self.loan = Some(Loan {
            own,
            own_jitter_fix: engine.get_physics_jitter_fix(),
            lent_scale: lent.scale,
        });
        engine.set_physics_ticks_per_second(lent.rate);
        engine.set_time_scale(lent.scale);
        engine.set_physics_jitter_fix(0.0);
    }

    fn enter_frame(&mut self) -> Option<Gd<InputReplayer>> {
        let (mut engine, loan) = (Engine::singleton(), self.loan.take()?);
        engine.set_physics_ticks_per_second(loan.own.rate);
        engine.set_physics_jitter_fix(loan.own_jitter_fix);
        if engine.get_time_scale() == loan.lent_scale {
            engine.set_time_scale(loan.own.scale);
        }
        self.size_window();
        let schedule = self.recording.schedule();
        let (idle, steps) = (
            schedule.idle_from(self.frame),
            schedule.steps_in(self.frame),
        );
        (self.frame, self.step) = (self.frame + 1, self.step.saturating_add(steps.into()));
        if steps > 0 {
            self.scale_choice.begin_steps();
        }
        let replayer = alive(&self.replayer)?.clone();
        replayer.act(|own| {
            own.player
                .iter_mut()
                .for_each(|player| player.begin_frame(self.step, idle))
        });
        Some(replayer)
    }
}
