//! The part of the runner, `replay.gd`, that a script cannot do. Its replay has the engine to itself.

mod frames;
mod results;

use super::cursor::ReplayedCursor;
use super::paced_clock::PacedClock;
use super::waiting::LoadWaiter;
use super::{InputReplayer, check::ValueCheck};
use crate::classes::input_recorder::lasting;
use crate::classes::input_recording::{files, fits_project};
use crate::exact::frame_end::FrameEndHook;
use crate::exact::{Connection, RealTime, Reseeder, launch};
use crate::node::Act;
use godot::classes::{ProjectSettings, ResourceLoader};
use godot::global::seed;
use godot::prelude::*;
use std::sync::Arc;
use steady_core::recording::{MOST_SHIFT, Recording, SHIFT_PROOF};

// Plain comments, because doc comments would make an F1 page.
#[derive(GodotClass)]
#[class(init, internal, base = RefCounted)]
pub struct SteadyInputRun {
    #[init(val = Arc::new(Recording::empty(1)))]
    recording: Arc<Recording>,
    replayer: Option<Gd<InputReplayer>>,
    // The index of the next frame, and how many steps the frames before it have.
    frame: usize,
    step: i32,
    window_size: Option<[i32; 2]>,
    // For a recording that was made without `--fixed-fps`.
    paced_clock: Option<PacedClock>,
    // For an exact recording with one step a frame.
    waiter: Option<LoadWaiter>,
    cursor: ReplayedCursor,
    // The event whose arrival tells that the engine is handing out the next frame's input.
    cue: Option<InstanceId>,
    // With `--show`: the clock, and the step that it has waited for.
    real_time: Option<(RealTime, i32)>,
    // It seeds for the game's `_ready`, before the replayer starts.
    first_reseeder: Option<Reseeder>,
    connections: Vec<Connection>,
    frame_end: Option<FrameEndHook>,
    base: Base<RefCounted>,
}

// A method that can fail returns the cause, or an empty string.
#[godot_api]
impl SteadyInputRun {
    #[signal]
    fn frame_ended();

    #[func]
    fn open(&mut self, path: GString) -> String {
        // The game may yet add actions, or set its physics rate, so `begin` checks those.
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
            None if self.recording.watched.is_empty() => {
                "it watches nothing, and names no scene to start in".to_owned()
            }
            None => "it names no scene to start in, as when keep_seconds has cut its start off"
                .to_owned(),
            Some(scene) if !exists(scene) => format!("its scene {scene} is not in the project"),
            Some(_) if self.recording.step_count() == 0 => "it has no steps".to_owned(),
            Some(_) => String::new(),
        }
    }

    // Replaces a file by `text`. If that fails, the file stays whole.
    #[func]
    fn replace(&self, path: GString, text: String) -> String {
        let path = ProjectSettings::singleton()
            .globalize_path(&path)
            .to_string();
        let cause = files::replace_file(&path, &text).err();
        cause
            .map(|cause| format!("its new values could not be saved: {cause}"))
            .unwrap_or_default()
    }

    #[func]
    fn get_command_line(&self) -> PackedStringArray {
        launch::command_line().iter().map(GString::from).collect()
    }

    #[func]
    fn get_scene(&self) -> String {
        self.recording.scene().unwrap_or_default().to_owned()
    }

    // The `--fixed-fps` that the game's process needs.
    #[func]
    fn get_fps(&self) -> i32 {
        let mean = || self.recording.schedule().per_second(self.recording.rate());
        self.recording.fixed_fps().unwrap_or_else(mean)
    }

    // How many steps have been played.
    #[func]
    fn get_step(&self) -> i32 {
        self.step.min(self.recording.step_count())
    }

    // The runner's pipe to this process closes when the runner ends, however it ends. A thread waits for
    // that, because the game may be frozen.
    #[func]
    fn end_with_parent_process(&self) {
        std::thread::spawn(|| {
            let _either_way_it_is_closed =
                std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            std::process::abort();
        });
    }

    // Call it before the scene is made.
    #[func(gd_self)]
    fn prepare(this: Gd<Self>) {
        launch::note_runner();
        let recorded_seed = this.bind().recording.seed();
        seed(recorded_seed.unwrap_or(0).into());
        lasting::use_seed(recorded_seed);
        frames::listen_for_cue(this);
    }

    // Call it as the root enters the tree, before the game does.
    #[func(gd_self)]
    fn enter_tree(mut this: Gd<Self>) {
        let recording = this.bind().recording.clone();
        let seed = recording.seed().filter(|_| recording.exact.is_some());
        this.bind_mut().first_reseeder = seed.map(|seed| Reseeder::new(seed, true));
        frames::size_window(&mut this);
    }

    // Starts the replay, before the first frame.
    #[func(gd_self)]
    fn begin(mut this: Gd<Self>, replayer: Gd<InputReplayer>, is_real_time: bool) -> String {
        let recording = this.bind().recording.clone();
        if let Err(cause) = fits_project(&recording) {
            return cause.to_string();
        }
        let has_one_step_a_frame = recording.fixed_fps() == Some(recording.rate());
        replayer.act(|own| {
            own.start_replay(Some(recording.clone()));
            own.player
                .iter_mut()
                .for_each(|player| player.begin_frame(0, 0));
            own.check.iter_mut().for_each(ValueCheck::collect);
            own.check
                .iter_mut()
                .for_each(|check| check.is_deferred = has_one_step_a_frame);
        });
        {
            let mut own = this.bind_mut();
            (own.replayer, own.first_reseeder) = (Some(replayer), None);
            own.waiter = has_one_step_a_frame.then(|| LoadWaiter::new(&recording));
            own.real_time = is_real_time.then(Default::default);
        }
        frames::begin(this);
        String::new()
    }

    // For a recording that was made without `--fixed-fps`: call it once the engine has read a frame's clock.
    #[func(gd_self)]
    fn begin_paced_frame(this: Gd<Self>) {
        frames::begin_paced(this);
    }

    // What the runner has learned about the game.
    #[func]
    fn set_habits(&mut self, may_wait: bool, uses_threads: bool, polls_mouse: bool) {
        self.cursor.is_polled = polls_mouse;
        if let Some(waiter) = &mut self.waiter {
            (waiter.may_repeat, waiter.sync.game_uses_threads) = (may_wait, uses_threads);
        }
    }

    #[func]
    fn has_waited_in_vain(&self) -> bool {
        self.waiter
            .as_ref()
            .is_some_and(LoadWaiter::has_waited_in_vain)
    }

    #[func]
    fn get_notes(&self) -> PackedStringArray {
        self.waiter
            .iter()
            .flat_map(|waiter| &waiter.notes)
            .map(GString::from)
            .collect()
    }

    // Whether enough steps have followed the first difference for `get_shift`.
    #[func]
    fn is_shift_known(&self) -> bool {
        self.first_difference()
            .is_some_and(|(step, _)| self.step - step > MOST_SHIFT + SHIFT_PROOF)
    }
}
