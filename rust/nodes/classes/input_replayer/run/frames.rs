//! The runner's work between two frames. It runs the game's code, so the run is never borrowed for long.

use super::SteadyInputRun;
use crate::classes::input_recording::node_finder::NodeFinder;
use crate::classes::input_replayer::paced_clock::PacedClock;
use crate::classes::input_replayer::{InputReplayer, alarm, behavior};
use crate::exact::{Connection, disable_vsync, frame_end};
use crate::game::{alive, tree};
use crate::input::send;
use crate::node::Act;
use godot::classes::{Engine, InputEvent, InputEventAction, ProjectSettings};
use godot::prelude::*;
use steady_core::recording::Playback;

type RunHandle = Gd<SteadyInputRun>;

/// Hands the run to `work` if it still exists. A closure that held the run itself would keep it alive for ever.
fn weakly(run: &RunHandle, work: fn(RunHandle)) -> impl Fn() + Clone + use<> {
    let id = run.instance_id();
    move || _ = Gd::try_from_instance_id(id).map(work)
}

fn callable(work: impl Fn() + 'static) -> Callable {
    Callable::from_fn("steady_input", move |_| work())
}

/// Live events reach a game before the engine reads the frame's time scale, and no hook lies there. So the
/// runner leaves an event of its own in `Input`'s buffer, the cue, and sends the frame's events when that comes.
///
/// Call this before the hub wakes. The hub then sees the cue last, and keeps it from the scene like any live event.
pub fn listen_for_cue(mut run: RunHandle) {
    let Some(root) = tree().get_root() else {
        return;
    };
    let id = run.instance_id();
    let on_event = Callable::from_fn("steady_input", move |arguments| {
        let event = arguments
            .first()
            .and_then(|event| event.try_to::<Gd<InputEvent>>().ok());
        if let (Some(event), Ok(mut run)) = (event, RunHandle::try_from_instance_id(id))
            && run
                .bind_mut()
                .cue
                .take_if(|cue| *cue == event.instance_id())
                .is_some()
        {
            deliver(run);
        }
    });
    run.bind_mut()
        .connections
        .push(Connection::new(&root, "window_input", on_event));
}

pub fn begin(mut run: RunHandle) {
    run.bind_mut().frame_end = Some(frame_end::connect(weakly(&run, end_frame)));
    if run.bind().recording.fixed_fps().is_some() {
        return prepare_frame(run);
    }
    let paced_clock = PacedClock::new(&run.bind().recording, run.bind().get_fps());
    run.bind_mut().paced_clock = Some(paced_clock);
    lend_clock(run.clone());
    // The clock is lent after all that the game does in the frame: its timers, its new scene and what those defer.
    let lend = callable(weakly(&run, lend_clock));
    let last = callable(move || lend.call_deferred(&[]));
    let on_process = callable(move || alarm::at_end_of_step(tree(), last.clone()));
    let see = callable(weakly(&run, see_time_scale));
    let on_step = callable(move || see.call_deferred(&[]));
    let connections = [
        Connection::new(&tree(), "process_frame", on_process),
        Connection::new(&tree(), "physics_frame", on_step),
    ];
    run.bind_mut().connections.extend(connections);
}

pub fn begin_paced(mut run: RunHandle) {
    if run
        .bind_mut()
        .paced_clock
        .as_mut()
        .is_some_and(PacedClock::give_back)
    {
        enter_frame(&mut run);
        deliver(run);
    }
}

/// Gives the window its recorded size. A headless window has none of its own.
pub fn size_window(run: &mut RunHandle) {
    let setting = |name: &str| {
        ProjectSettings::singleton()
            .get_setting(&format!("display/window/size/{name}"))
            .to()
    };
    let mut state = run.bind_mut();
    let recorded = state
        .recording
        .schedule()
        .window_size(state.step)
        .or(state.window_size);
    let size = recorded.unwrap_or_else(|| ["viewport_width", "viewport_height"].map(setting));
    let is_news = state.window_size.replace(size) != Some(size);
    drop(state);
    if let Some(mut root) = tree().get_root().filter(|_| is_news) {
        root.set_size(Vector2i::from_array(size));
    }
}

fn lend_clock(mut run: RunHandle) {
    let run = &mut *run.bind_mut();
    if let Some(clock) = &mut run.paced_clock {
        clock.lend(&run.recording, run.frame, run.step);
    }
}

fn see_time_scale(mut run: RunHandle) {
    let scale = Engine::singleton().get_time_scale();
    if let Some(clock) = &mut run.bind_mut().paced_clock {
        clock.scale_choice.see(scale);
    }
}

fn end_frame(mut run: RunHandle) {
    realign(&mut run);
    run.clone()
        .upcast::<Object>()
        .emit_signal("frame_ended", &[]);
    disable_vsync();
    {
        let run = &mut *run.bind_mut();
        if let Some((real_time, waited_for)) = &mut run.real_time {
            let steps = run.step - std::mem::replace(waited_for, run.step);
            real_time.wait(f64::from(steps.max(0)) / f64::from(run.recording.rate()));
        }
    }
    if run.bind().paced_clock.is_none() {
        prepare_frame(run);
    }
}

/// Decides which step the frame stands for, now that its arrivals are known, and compares that step's values.
fn realign(run: &mut RunHandle) {
    let (Some(replayer), true) = (replayer_of(run), run.bind().waiter.is_some()) else {
        return;
    };
    let (arrivals, is_last) = replayer.act(|replayer| {
        let arrivals = replayer
            .check
            .as_mut()
            .map(|check| std::mem::take(&mut check.arrivals));
        (arrivals.unwrap_or_default(), replayer.player.is_none())
    });
    let played = run.bind().step;
    let counted = run
        .bind_mut()
        .waiter
        .as_mut()
        .and_then(|waiter| waiter.end_frame(played, arrivals, is_last));
    run.bind_mut().step = counted.unwrap_or(played - 1);
    let Some(counted) = counted else {
        return replayer.act(|replayer| {
            if let Some(player) = &mut replayer.player {
                player.repeat_step();
            }
        });
    };
    let bridge = replayer.act(|replayer| {
        let mut finder = NodeFinder::new(replayer.host.root()?);
        let desync = replayer
            .check
            .as_mut()
            .and_then(|check| check.compare(&mut finder, counted - 1));
        if let Some(desync) = desync.filter(|_| replayer.is_in_sync) {
            replayer.report(desync);
        }
        Some(
            replayer
                .player
                .as_mut()
                .filter(|_| counted > played)?
                .skip_to(counted),
        )
    });
    if let Some(events) = bridge {
        run.bind_mut().cursor.follow(&events);
        send::replaying(u64::MAX, || {
            for event in events {
                behavior::send_event(&replayer, event);
            }
        });
    }
}

/// Under a fixed frame rate: readies the next frame, at the end of the one before.
fn prepare_frame(mut run: RunHandle) {
    let step = run.bind().step;
    if let Some(waiter) = &mut run.bind_mut().waiter {
        waiter.prepare_frame(step);
    }
    enter_frame(&mut run);
    let has_events = |replayer: &mut InputReplayer| {
        replayer
            .player
            .as_ref()
            .is_some_and(Playback::has_events_left)
    };
    if replayer_of(&run).is_some_and(|replayer| replayer.act(has_events)) {
        let cue = InputEventAction::new_gd();
        run.bind_mut().cue = Some(cue.instance_id());
        send::soon(cue.upcast());
    }
}

/// Tells the replayer which steps the next frame has.
fn enter_frame(run: &mut RunHandle) {
    size_window(run);
    let run = &mut *run.bind_mut();
    let schedule = run.recording.schedule();
    let (idle, steps) = (schedule.idle_from(run.frame), schedule.steps_in(run.frame));
    let end = run.step.saturating_add(steps.into());
    if run.recording.exact.is_some() {
        for step in run.step..end {
            run.cursor.follow(run.recording.events(step));
        }
    }
    run.frame += 1;
    run.step = end;
    if let Some(clock) = run.paced_clock.as_mut().filter(|_| steps > 0) {
        clock.scale_choice.begin_steps();
    }
    if let Some(replayer) = alive(&run.replayer) {
        replayer.act(|replayer| {
            if let Some(player) = &mut replayer.player {
                player.begin_frame(end, idle);
            }
        });
    }
}

/// Sends the frame's events. The mouse is put in place for their handlers, and again for the frame.
fn deliver(mut run: RunHandle) {
    let replayer = replayer_of(&run);
    let mut place_cursor = || {
        let correction = run.bind_mut().cursor.correct();
        if let Some(motion) = correction {
            send::unseen(&motion.upcast());
        }
    };
    place_cursor();
    if let Some(replayer) = &replayer {
        behavior::deliver(replayer);
    }
    place_cursor();
}

fn replayer_of(run: &RunHandle) -> Option<Gd<InputReplayer>> {
    alive(&run.bind().replayer).cloned()
}
