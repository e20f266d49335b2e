//! The part of the runner, `replay.gd`, that a script cannot do. Its replay has the engine to itself.

mod frames;
mod results;
mod scratch;

use super::cursor::ReplayedCursor;
use super::paced_clock::PacedClock;
use super::waiting::{LoadWaiter, Waiting};
use super::{InputReplayer, behavior};
use crate::classes::input_recorder::hidden_recorder;
use crate::classes::input_recording::{files, fits_project};
use crate::exact::frame_end::FrameEndHook;
use crate::exact::{Connection, RealTime, SeedHooks, launch};
use crate::node::Act;
use godot::classes::ResourceLoader;
use godot::global::seed;
use godot::prelude::*;
use scratch::ScratchFolder;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use steady_core::recording::{MOST_SHIFT, Recording, SHIFT_PROOF, ScriptError};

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
    // They begin before the game's `_ready`, and so before the replayer.
    seed_hooks: Option<Rc<SeedHooks>>,
    // The script errors of the recording, and those that this run has had.
    recorded_errors: BTreeSet<ScriptError>,
    errors: BTreeSet<ScriptError>,
    // In the runner's own process.
    scratch: Option<ScratchFolder>,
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
        let errors = self.recording.exact.iter().flat_map(|exact| &exact.errors);
        self.recorded_errors = errors.cloned().collect();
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

    // Replaces a file by a copy of another. If that fails, the file stays whole.
    #[func]
    fn replace(&self, path: GString, source: String) -> String {
        let copy = |file: &mut _| std::io::copy(&mut std::fs::File::open(source)?, file).map(drop);
        results::save_problem(files::replace(&files::on_disk(&path), copy))
    }

    // Makes the temporary folder, which lasts as long as this object.
    #[func]
    fn make_scratch_folder(&mut self) -> String {
        match ScratchFolder::create() {
            Ok(folder) => self.scratch = Some(folder),
            Err(cause) => return format!("no temporary folder could be made: {cause}"),
        }
        String::new()
    }

    #[func]
    fn get_scratch_folder(&self) -> String {
        let path = self
            .scratch
            .as_ref()
            .map(|folder| folder.path.to_string_lossy());
        path.unwrap_or_default().replace('\\', "/")
    }

    // Empties the folder `home`, and copies `user_data` to `target` inside it. Returns the `problem`, and the `files`.
    #[func]
    fn fill_home(&self, home: String, user_data: String, target: String) -> VarDictionary {
        scratch::remove(home.as_ref());
        let mut copied = Vec::new();
        let problem = scratch::copy(user_data.as_ref(), target.as_ref(), 0, &mut copied).err();
        let names = copied
            .iter()
            .filter_map(|path| path.strip_prefix(&user_data).ok());
        let names: PackedStringArray = names
            .map(|name| GString::from(&*name.to_string_lossy()))
            .collect();
        vdict! { "problem" => problem.unwrap_or_default(), "files" => &names }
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
    fn end_with_parent_process(&self, scratch_folder: String) {
        std::thread::spawn(move || {
            let _either_way_it_is_closed =
                std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            scratch::remove(scratch_folder.as_ref());
            std::process::abort();
        });
    }

    // Call it before the scene is made. No recording has the numbers that are drawn then, so a run that looks
    // for what the game does not repeat `varies` them. Only an exact replay is sure to be seeded again.
    #[func(gd_self)]
    fn prepare(this: Gd<Self>, varies: bool) {
        launch::note_runner();
        let recorded_seed = this.bind().recording.seed();
        let varies = varies && this.bind().recording.exact.is_some();
        seed(recorded_seed.map_or(0, |recorded| recorded.0) ^ i64::from(varies));
        hidden_recorder::use_seed(recorded_seed);
        frames::listen_for_cue(this);
    }

    // Call it as the root enters the tree, before the game does.
    #[func(gd_self)]
    fn enter_tree(mut this: Gd<Self>) {
        let seed_hooks = behavior::seed_hooks_for(&this.bind().recording);
        this.bind_mut().seed_hooks = seed_hooks;
        frames::size_window(&mut this);
    }

    // Starts the replay, before the first frame.
    #[func(gd_self)]
    fn begin(
        mut this: Gd<Self>,
        replayer: Gd<InputReplayer>,
        is_real_time: bool,
        tolerance: f64,
        waiting: Waiting,
    ) -> String {
        let recording = this.bind().recording.clone();
        if let Err(cause) = fits_project(&recording) {
            return cause.to_string();
        }
        let has_one_step_a_frame = recording.fixed_fps() == Some(recording.rate());
        let seed_hooks = this.bind().seed_hooks.clone();
        replayer.act(|replayer| {
            replayer.start_replay(Some(recording.clone()), seed_hooks);
            if let Some(player) = &mut replayer.player {
                player.begin_frame(0, 0);
            }
            if let Some(check) = &mut replayer.check {
                check.collect();
                check.is_deferred = has_one_step_a_frame;
                check.tolerance = tolerance;
            }
        });
        {
            let mut run = this.bind_mut();
            run.replayer = Some(replayer);
            run.waiter = has_one_step_a_frame.then(|| LoadWaiter::new(&recording));
            run.set_waiting(waiting);
            run.real_time = is_real_time.then(Default::default);
        }
        frames::begin(this);
        String::new()
    }

    // For a recording that was made without `--fixed-fps`: call it once the engine has read a frame's clock.
    #[func(gd_self)]
    fn begin_paced_frame(this: Gd<Self>) {
        frames::begin_paced(this);
    }

    #[func]
    fn set_waiting(&mut self, waiting: Waiting) {
        if let Some(waiter) = &mut self.waiter {
            waiter.set_waiting(waiting);
        }
    }

    #[func]
    fn get_guesses(&self) -> PackedStringArray {
        let guesses = self.waiter.iter().flat_map(LoadWaiter::guesses);
        guesses.map(|guess| GString::from(&guess)).collect()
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

    // Whether enough steps have followed the first difference for the `shift` of `get_difference`.
    #[func]
    fn is_shift_known(&self) -> bool {
        self.first_difference()
            .is_some_and(|(step, _)| self.step - step > MOST_SHIFT + SHIFT_PROOF)
    }
}
