mod checking;
mod exact;
mod random;

use super::*;
use crate::testing::seeded;
use crate::tick::TickState;
use proptest::prelude::*;
use serde_json::json;

impl Recording {
    fn text(&self) -> String {
        self.to_json(&self.metadata)
    }
}

fn event(value: Json) -> RecordedEvent {
    serde_json::from_value(value).unwrap()
}

fn load(text: &str) -> Result<Recording, Refusal> {
    Recording::from_json(text.as_bytes(), |recording| {
        recording.check(60, |name| name != "gone")
    })
}

fn any_event() -> impl Strategy<Value = RecordedEvent> {
    let state = || prop::sample::select(&["down", "held", "up", "cancel"][..]);
    let number = || prop_oneof![Just(0.0_f32), -2000.0..2000.0_f32];
    let point = move || [number(), number()];
    let name = prop::sample::select(&["jump", "down", "a \"b\"\\\n é 跳"][..]);
    let index = || prop::option::of(0..2);
    prop_oneof![
        (name, state(), index(), index(), any::<bool>()).prop_map(|(name, state, pad, binding, swallowed)| {
            json!({"action": {"name": name, "state": state, "pad": pad, "binding": binding, "swallowed": swallowed}})
        }),
        (65..68, state(), prop::option::of(any::<char>())).prop_map(|(code, state, text)| json!({"key": {"physical": code, "state": state, "text": text}})),
        (0..2, state()).prop_map(|(button, state)| json!({"button": {"pad": 0, "button": button, "state": state}})),
        (0..2, number()).prop_map(|(axis, value)| json!({"axis": {"pad": 0, "axis": axis, "value": value / 2000.0}})),
        (-1..3, state(), point()).prop_map(|(finger, state, at)| json!({"touch": {"finger": finger, "state": state, "at": at}})),
        (0..3, point()).prop_map(|(finger, [x, y])| json!({"drag": [finger, x, y]})),
        (1..4, state(), point()).prop_map(|(button, state, at)| json!({"click": {"button": button, "state": state, "at": at}})),
        (point(), point(), 0..4).prop_map(|(at, by, buttons)| json!({"motion": {"at": at, "by": by, "buttons": buttons}})),
    ]
    .prop_map(event)
}

/// For each step: the events before it, and whether its tick has a press.
fn any_play() -> impl Strategy<Value = Vec<(Vec<RecordedEvent>, bool)>> {
    prop::collection::vec(
        (prop::collection::vec(any_event(), 0..4), any::<bool>()),
        1..20,
    )
}

fn tick(actions: &[&str], pressed: bool) -> TickState {
    let mut state = TickState::new(actions);
    let mut bytes = state.bytes().to_vec();
    bytes[10] = u8::from(pressed) << 5;
    state.load(&bytes).unwrap();
    state
}

fn record(play: &[(Vec<RecordedEvent>, bool)], keep_seconds: f64) -> Recording {
    record_on(Tape::new(60), play, keep_seconds).recording()
}

fn record_on(mut tape: Tape, play: &[(Vec<RecordedEvent>, bool)], keep_seconds: f64) -> Tape {
    tape.note(TapeChange::Start(
        "res://level.tscn".into(),
        Some(Seed(i64::MIN + 7)),
    ));
    for (events, pressed) in play {
        for event in events {
            tape.push(event.clone());
        }
        if *pressed {
            tape.end_frame(1.0);
        }
        let scale = if *pressed { 0.1 } else { 1.0 };
        tape.note(TapeChange::Clock([640, 360], 60, scale));
        tape.begin_step(keep_seconds);
        tape.push_value(
            "/root/Level/Player:position",
            WatchedValue::row("Vector2", &[events.len() as f64 / 3.0, -1e-9]).unwrap(),
        );
        if events.len() != 1 {
            tape.end_frame(1.0);
        }
        tape.push_tick(7, tick(&["jump"], *pressed).bytes());
    }
    tape
}

fn holds_after<'a>(events: impl IntoIterator<Item = &'a RecordedEvent>) -> HeldEvents {
    let mut holds = HeldEvents::default();
    for event in events {
        holds.apply(event);
    }
    holds
}

const SAMPLE: &str = r#"{
  "format": 4,
  "physics_ticks_per_second": 60,
  "step_count": 5,
  "steps": [
    {"step":1,"events":[{"action":{"name":"jump","state":"down","binding":0}}]},
    {"step":3,"events":[{"drag":[0,1.5,2.0]}]}
  ],
  "ticks": [
    [
      [5,"00ff"]
    ]
  ]
}
"#;

#[test]
fn the_text_has_a_line_for_each_step() {
    assert_eq!(load(SAMPLE).unwrap().text(), SAMPLE);
}

#[test]
fn an_older_format_loads_whole_and_is_saved_in_the_newest() {
    for format in 1..FORMAT {
        let text = SAMPLE.replace("\"format\": 4", &format!("\"format\": {format}"));
        assert_eq!(load(&text).unwrap().text(), SAMPLE);
    }
}

#[test]
fn a_refusal_names_its_cause_and_place() {
    let cases = [
        (
            "\"format\": 4",
            "\"format\": 5, \"new\": 0",
            "format 5",
            "line 2 column 3",
        ),
        (": 60", ": 30", "at 30 physics ticks", "line 3 column 3"),
        (
            "\"jump\"",
            "\"gone\"",
            "\"gone\" is not in the Input Map",
            "line 6 column 36",
        ),
        (
            "\"step\":3",
            "\"step\":0",
            "step 0 is out of order",
            "line 7 column 6",
        ),
        ("\"step\":3", "\"step\":5", "step 5", "line 7 column 6"),
        ("\"binding\":0", "\"binding\":32", "from 0 to 31", "line 6"),
        ("\"binding\"", "\"bindnig\"", "bindnig", "line 6"),
        ("1.5", "1e39", "1e39", "line 7"),
        ("00ff", "0g", "'g'", "line 11"),
        ("]\n}\n", "", "truncated", "line 13"),
    ];
    for (good, bad, cause, place) in cases {
        let message = load(&SAMPLE.replace(good, bad)).unwrap_err().to_string();
        assert!(
            message.contains(cause) && message.contains(place),
            "{bad}: {message}"
        );
    }
}

#[test]
fn events_that_no_step_saw_are_left_out() {
    let mut tape = Tape::new(60);
    tape.push(event(json!({"drag": [0, 1, 2]})));
    assert_eq!(tape.recording(), Recording::empty(60));
}

#[test]
fn each_reader_gets_the_first_free_list_for_its_actions() {
    let mut tape = Tape::new(60);
    for (writer, action, pressed) in [(1, "jump", false), (2, "fire", true), (3, "jump", true)] {
        tape.push_tick(writer, tick(&[action], pressed).bytes());
    }
    let (recording, mut player) = (tape.recording(), TickPlayer::default());
    let pressed = [
        (4, "fire"),
        (5, "jump"),
        (6, "jump"),
        (7, "jump"),
        (4, "fire"),
    ]
    .map(|(reader, action)| {
        let mut state = tick(&[action], false);
        player.replace(&recording, reader, &mut state);
        state.action(0).just_pressed
    });
    assert_eq!(pressed, [true, false, true, false, false]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_file_loads_the_same_however_it_was_resaved(play in any_play()) {
        let recording = record(&play, 0.0);
        let text = recording.text();
        // A `Json` sorts keys.
        let resaved = format!("{:#}", serde_json::from_str::<Json>(&text).unwrap());
        let with_fractions = resaved.replace("0,\n", "0e0,\n");
        for text in [format!("\u{FEFF}{}", text.replace('\n', "\r\n")), text, resaved, with_fractions] {
            prop_assert_eq!(&load(&text).unwrap(), &recording);
        }
    }

    #[test]
    fn a_file_cut_anywhere_is_refused(play in any_play(), cut: prop::sample::Index) {
        let text = record(&play, 0.0).text();
        let bytes = &text.as_bytes()[..cut.index(text.trim_end().len())];
        let fault = Recording::from_json(bytes, |_| Ok(())).unwrap_err().fault;
        prop_assert!(matches!(fault, FileFault::Truncated(_) | FileFault::NotText(_)), "{}", fault);
    }

    #[test]
    fn a_damaged_file_is_refused_or_is_a_sound_recording(
        play in any_play(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), b'-'..=b'9']), 1..3),
    ) {
        let mut bytes = record(&play, 0.0).text().into_bytes();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        match Recording::from_json(&bytes, |_| Ok(())) {
            Ok(loaded) => prop_assert_eq!(Recording::from_json(loaded.text().as_bytes(), |_| Ok(())), Ok(loaded)),
            Err(refusal) => {
                let is_placed = refusal.to_string().contains(" column ");
                prop_assert!(is_placed || matches!(refusal.fault, FileFault::NotText(_)), "{}", refusal);
            }
        }
    }

    #[test]
    fn the_kept_end_has_the_same_events_ticks_and_holds(play in any_play(), kept in 1..25_usize) {
        let recording = record(&play, kept as f64 / 60.0);
        let end = &play[play.len().saturating_sub(kept)..];
        prop_assert_eq!(recording.step_count() as usize, end.len());
        prop_assert_eq!(recording.scene().is_some(), end.len() == play.len());
        let mut player = TickPlayer::default();
        for (step, (events, pressed)) in (0..).zip(end) {
            let replayed = recording.events(step);
            prop_assert!(replayed.ends_with(events) && (step == 0 || replayed == events));
            let value = WatchedValue::row("Vector2", &[events.len() as f64 / 3.0, -1e-9]);
            prop_assert_eq!(recording.watched[0].after(step), value.as_ref());
            let mut state = tick(&["jump"], !pressed);
            player.replace(&recording, 1, &mut state);
            prop_assert_eq!(state, tick(&["jump"], *pressed));
        }
        let replayed = holds_after((0..recording.step_count()).flat_map(|step| recording.events(step)));
        let played = holds_after(play.iter().flat_map(|(events, _)| events));
        prop_assert_eq!(replayed.restoring(), played.restoring());
    }

    #[test]
    fn a_replay_knows_which_events_were_in_one_frame_or_the_next(
        play in prop::collection::vec((any_event(), 0..4_u64, any::<bool>()), 0..40),
    ) {
        let (mut tape, mut frame, mut live) = (Tape::new(60), 0, Vec::new());
        for (event, gap, ends_step) in play {
            frame += gap;
            live.extend(event.can_press().then_some(frame));
            tape.push_in_frame(event, frame);
            if ends_step {
                tape.begin_step(0.0);
            }
        }
        tape.begin_step(0.0);
        let (recording, mut frames, mut replayed) = (tape.recording(), FrameGaps::after(0), Vec::new());
        for step in 0..recording.step_count() {
            frames.begin_step();
            for event in recording.events(step) {
                replayed.extend(Some(frames.frame_of(event)).filter(|_| event.can_press()));
            }
        }
        let gaps = |frames: &[u64]| frames.windows(2).map(|pair| (pair[1] - pair[0]).min(2)).collect::<Vec<_>>();
        prop_assert_eq!(gaps(&replayed), gaps(&live));
    }

    #[test]
    fn a_replay_knows_whether_a_drag_shared_its_frame_with_the_press_beside_it(
        play in prop::collection::vec((any_event(), 0..4_u64, any::<bool>()), 0..40),
    ) {
        let (mut tape, mut frame, mut live) = (Tape::new(60), 0, Vec::new());
        for (event, gap, begins_step) in play {
            // The engine hands a frame's events over before its first step.
            if begins_step && gap > 0 {
                tape.begin_step(0.0);
            }
            frame += gap;
            live.push((event.can_press(), tape.steps_begun(), frame));
            tape.push_in_frame(event, frame);
        }
        tape.begin_step(0.0);
        let (recording, mut frames, mut replayed) = (tape.recording(), FrameGaps::after(0), Vec::new());
        for step in 0..recording.step_count() {
            frames.begin_step();
            for event in recording.events(step) {
                replayed.extend(Some(frames.frame_of(event)).filter(|_| !matches!(event, RecordedEvent::Frames(_))));
            }
        }
        for (live, replayed) in live.windows(2).zip(replayed.windows(2)) {
            if live[0].0 || live[1].0 || live[0].1 != live[1].1 {
                prop_assert_eq!(replayed[0] == replayed[1], live[0].2 == live[1].2);
            }
        }
    }

    #[test]
    fn releasing_leaves_nothing_held(events in prop::collection::vec(any_event(), 0..40)) {
        let releases = holds_after(&events).releasing(|_| true);
        let holds = holds_after(events.iter().chain(&releases));
        prop_assert!(events.iter().all(|event| !holds.has(event)));
    }
}
