//! What an exact recording adds, the journal, and what the runner works out.

use super::*;
use std::sync::Arc;

const PATH: &str = "/root/Level:n";

fn watched(values: &[i64]) -> WatchedHistory {
    let mut watched = WatchedHistory::new(PATH.to_owned());
    for (step, value) in (0..).zip(values) {
        watched.push(
            step,
            if *value < 0 {
                WatchedValue::Missing
            } else {
                WatchedValue::Int(*value)
            },
        );
    }
    watched
}

fn scene(step: i32, file: &str, current: bool) -> SceneArrival {
    ArrivalFilter::default()
        .keep(step, file.to_owned(), current)
        .unwrap()
}

/// An exact recording whose frames have these numbers of steps.
fn with_frames(fixed_fps: Option<i32>, frames: &[u8]) -> Recording {
    let mut tape = Tape::exact(60, fixed_fps);
    for steps in frames {
        for _ in 0..*steps {
            tape.begin_step(0.0);
        }
        tape.end_frame(1.0);
    }
    tape.recording()
}

fn sync(values: &[i64], scenes: Vec<SceneArrival>, suspects_threads: bool) -> LoadSync {
    let mut recording = with_frames(Some(60), &[1; 10]);
    recording.watched = vec![watched(values)];
    recording.exact.as_mut().unwrap().scenes = scenes;
    let mut sync = LoadSync::new(Arc::new(recording));
    sync.suspects_threads = suspects_threads;
    sync
}

#[test]
fn fixed_fps_is_kept_only_if_a_replay_gets_the_same_frames_from_it() {
    assert_eq!(with_frames(Some(60), &[1, 1, 1]).fixed_fps(), Some(60));
    assert_eq!(
        with_frames(Some(60), &[1, 1, 1]).schedule(),
        &Schedule::default()
    );
    assert_eq!(with_frames(Some(30), &[1, 2, 2]).fixed_fps(), Some(30));
    assert_eq!(with_frames(Some(60), &[0, 1, 1]).fixed_fps(), None);
    assert_eq!(with_frames(None, &[1, 1, 1]).fixed_fps(), None);
}

#[test]
fn a_scene_outside_the_project_or_out_of_order_is_refused() {
    let mut recording = with_frames(Some(60), &[1; 5]);
    recording.exact.as_mut().unwrap().scenes = vec![
        scene(2, "res://a.tscn", true),
        scene(4, "res://b.tscn", false),
    ];
    let text = recording.text();
    assert_eq!(load(&text).unwrap(), recording);
    for (good, bad, cause) in [
        ("res://b", "user://b", "no scene file under res://"),
        ("b.tscn", "b.gd", "no scene file under res://"),
        ("\"step\":4", "\"step\":1", "step 1 is out of order"),
        ("\"step\":4", "\"step\":6", "step 6"),
        ("\"fixed_fps\": 60", "\"fixed_fps\": 0", "from 1 to"),
    ] {
        let message = load(&text.replace(good, bad)).unwrap_err().to_string();
        assert!(
            message.contains(cause) && message.contains("line"),
            "{message}"
        );
    }
}

#[test]
fn only_the_first_instance_of_a_scene_is_kept_until_the_current_scene_changes() {
    let mut filter = ArrivalFilter::default();
    let kept = [
        ("res://shot.tscn", false),
        ("res://shot.tscn", false),
        ("res://car.glb", false),
        ("res://a.tscn", true),
        ("res://a.tscn", true),
        ("res://shot.tscn", false),
    ]
    .map(|(file, current)| filter.keep(0, file.to_owned(), current).is_some());
    assert_eq!(kept, [true, false, false, true, true, true]);
}

#[test]
fn an_error_is_known_by_its_step_its_script_and_its_words() {
    let error = ScriptError::new(3, "res://a.gd", "No jump in <Node#-12>.\n   at line 4");
    assert_eq!(
        error,
        ScriptError::new(3, "C:\\a.gd", "No jump in <Node#7>.\n   at Other")
    );
    assert_ne!(
        error,
        ScriptError::new(4, "res://a.gd", "No jump in <Node#-12>.")
    );
    assert_ne!(
        error,
        ScriptError::new(3, "res://b.gd", "No jump in <Node#-12>.")
    );
    assert_ne!(
        error,
        ScriptError::new(3, "res://a.gd", "No fire in <Node#-12>.")
    );
    assert!(!serde_json::to_string(&error).unwrap().contains("jump"));
}

#[test]
fn a_journal_that_was_left_by_format_3_is_recovered() {
    let journal = r#"{"exact":{"rate":60,"fixed_fps":60}}
        {"start":["res://a.tscn",7]}
        {"clock":[[640,360],60,1.0]}
        {"step":0.0}
        {"value":["/root/A:n",5]}
        {"frame":1.0}"#;
    let recording = Recording::from_journal(journal.as_bytes()).unwrap();
    assert_eq!(
        (recording.seed(), recording.step_count()),
        (Some(Seed(7)), 1)
    );
    assert_eq!(recording.watched[0].after(0), Some(&WatchedValue::Int(5)));
}

#[test]
fn the_event_before_a_crash_gets_a_step() {
    let mut tape = Tape::exact(60, Some(60));
    tape.begin_step(0.0);
    tape.end_frame(1.0);
    let key = event(json!({"key": {"code": 65, "state": "down"}}));
    tape.push(key.clone());
    let recording = Recording::from_journal(&*tape.take_journal()).unwrap();
    assert_eq!(
        (recording.step_count(), recording.events(1)),
        (2, &[key][..])
    );
}

#[test]
fn a_path_that_never_had_a_value_stays_in_the_file() {
    let mut tape = Tape::new(60);
    tape.begin_step(0.0);
    tape.push_value(PATH, WatchedValue::Missing);
    let watched = tape.recording().watched;
    assert_eq!((watched.len(), watched[0].has_data()), (1, false));
}

#[test]
fn a_value_is_found_early_or_late() {
    let recorded = watched(&[0, 0, 0, 5, 6, 6, 6, 6, 6]);
    assert_eq!(
        recorded.shift_of(&watched(&[0, 0, 0, 0, 0, 5, 6, 6, 6]), 3, 0.0),
        Some(2)
    );
    assert_eq!(
        recorded.shift_of(&watched(&[0, 0, 5, 6, 6, 6, 6, 6, 6]), 2, 0.0),
        Some(-1)
    );
    assert_eq!(
        recorded.shift_of(&watched(&[0, 0, 0, 0, 5, 7, 7, 7, 7]), 3, 0.0),
        None
    );
    assert_eq!(recorded.shift_of(&watched(&[0; 9]), 3, 0.0), None);
}

#[test]
fn a_node_that_comes_or_goes_is_no_change_of_its_value() {
    assert!(!watched(&[-1, 4, -1, 4]).changes());
    assert!(watched(&[4, -1, 5]).changes());
}

#[test]
fn the_inputs_before_a_step_count_a_run_of_motions_once() {
    let key = |echo| event(json!({"key": {"code": 65, "state": "down", "echo": echo}}));
    let motion = |x| event(json!({"motion": {"at": [x, 0], "by": [1, 0]}}));
    let play =
        [key(false), key(true), motion(1), motion(2), key(false)].map(|event| (vec![event], false));
    assert_eq!(
        record(&play, 0.0).inputs_before(3, 3),
        [(0, &key(false)), (3, &motion(2))]
    );
    assert_eq!(record(&play, 0.0).inputs_before(4, 1), [(4, &key(false))]);
}

#[test]
fn a_late_scene_is_waited_for_only_if_a_thread_may_be_loading_it() {
    let level = TreeArrival::Scene("res://level.tscn".to_owned(), false);
    let expecting = || sync(&[0; 10], vec![scene(4, level.name(), false)], true);
    assert_eq!(expecting().end_frame(4, &[]), Realignment::None);
    let mut threaded = expecting();
    threaded.find_threaded_files(|_| true);
    assert_eq!(
        (threaded.due_next(2).count(), threaded.due_next(3).count()),
        (0, 1)
    );
    assert_eq!(threaded.end_frame(3, &[]), Realignment::None);
    assert_eq!(
        threaded.end_frame(4, &[]),
        Realignment::Repeat(level.clone())
    );
    assert_eq!(threaded.end_frame(4, &[level]), Realignment::None);
}

#[test]
fn an_early_node_is_skipped_to_only_past_steps_with_nothing_to_check() {
    let node = || TreeArrival::WatchedNode(PATH.to_owned());
    let values = [1, -1, -1, -1, -1, -1, 2];
    assert_eq!(
        sync(&values, vec![], true).end_frame(3, &[node()]),
        Realignment::SkipTo(7, node())
    );
    assert_eq!(
        sync(&values, vec![], true).end_frame(1, &[node()]),
        Realignment::None
    );
    assert_eq!(
        sync(&values, vec![], false).end_frame(3, &[node()]),
        Realignment::None
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_journal_gives_the_recording_back(play in any_play(), kept in 0..25_u8) {
        let mut tape = record_on(Tape::exact(60, Some(60)), &play, f64::from(kept) / 60.0);
        tape.note(TapeChange::Scene(scene(1, "res://a.tscn", true)));
        tape.note(TapeChange::Error(ScriptError::new(1, "res://a.gd", "Oh")));
        tape.note(TapeChange::SecretTyping);
        tape.end_frame(1.0);
        prop_assert_eq!(Recording::from_journal(&*tape.take_journal()), Some(tape.recording()));
    }

    #[test]
    fn a_journal_that_is_cut_anywhere_gives_a_sound_start(play in any_play(), cut: prop::sample::Index) {
        let journal = record_on(Tape::exact(60, None), &play, 0.0).take_journal();
        if let Some(recording) = Recording::from_journal(&journal[..cut.index(journal.len())]) {
            prop_assert_eq!(&load(&recording.text()).unwrap(), &recording);
            for (step, (events, _)) in (0..recording.step_count()).zip(&play) {
                prop_assert!(events.starts_with(recording.events(step)));
            }
        }
    }

    #[test]
    fn a_short_journal_goes_on_as_the_whole_one_does(before in any_play(), after in any_play(), kept in 1..5_u8) {
        let (play, seconds) = ([&before[..]; 5].concat(), f64::from(kept) / 60.0);
        let mut tape = record_on(Tape::exact(60, None), &play, seconds);
        tape.note(TapeChange::SecretTyping);
        tape.end_frame(1.0);
        let (mut journal, whole) = (tape.short_journal(), tape.take_journal());
        prop_assert!(before.len() < 5 || journal.len() < whole.len());
        let mut tape = record_on(tape, &after, seconds);
        tape.end_frame(1.0);
        journal.extend(tape.take_journal());
        prop_assert_eq!(Recording::from_journal(&*journal), Some(tape.recording()));
    }

    #[test]
    fn a_skip_leaves_held_what_the_skipped_steps_did(play in any_play(), from: prop::sample::Index) {
        let (recording, from) = (Arc::new(record(&play, 0.0)), from.index(play.len()));
        let events = |steps: usize| play[..steps].iter().flat_map(|(events, _)| events);
        let mut player = Playback::new(recording, 0);
        for _ in 0..from {
            player.begin_step();
        }
        player.holds = holds_after(events(from));
        let bridge = player.skip_to(play.len() as i32);
        let (skipped, played) = (holds_after(events(from).chain(&bridge)), holds_after(events(play.len())));
        prop_assert!(events(play.len()).filter(|event| !event.is_pointer()).all(|event| skipped.has(event) == played.has(event)));
    }
}
