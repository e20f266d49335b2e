//! What a recording keeps so that a replay can check itself.

use super::*;

/// A file of three steps with more `fields`.
fn load_with(fields: &str) -> Result<Recording, Refusal> {
    load(&format!(
        r#"{{"format": 2, "physics_ticks_per_second": 60, "step_count": 3, "steps": [], "ticks": [], {fields}}}"#
    ))
}

fn any_value() -> impl Strategy<Value = WatchedValue> {
    let odd = prop::sample::select(&[f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.0][..]);
    let number = prop_oneof![any::<f64>(), any::<f32>().prop_map(f64::from), odd];
    let row = |name| move |numbers: [f64; 3]| WatchedValue::row(name, &numbers).unwrap();
    let leaf = prop_oneof![
        prop::sample::select(vec![
            WatchedValue::Missing,
            WatchedValue::Unstorable,
            WatchedValue::Null,
            WatchedValue::Bool(true)
        ]),
        any::<i64>().prop_map(WatchedValue::Int),
        number.clone().prop_map(WatchedValue::Float),
        prop::sample::select(&["", "NaN", "é \"\n"][..])
            .prop_map(|text| WatchedValue::Text(text.into())),
        prop::array::uniform3(number).prop_map(row("Vector3")),
        any::<[i32; 3]>()
            .prop_map(|whole| whole.map(f64::from))
            .prop_map(row("Vector3i")),
    ];
    leaf.prop_recursive(2, 8, 2, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3)
                .prop_map(|items| WatchedValue::List(items.into())),
            prop::array::uniform2(inner).prop_map(|pair| WatchedValue::Pairs(pair.into())),
        ]
    })
}

#[test]
fn values_differ_by_their_last_bit_or_their_type() {
    let vector = |name, x: f32| WatchedValue::row(name, &[x.into(), 0.0]).unwrap();
    let values = [
        vector("Vector2", 1.0),
        vector("Vector2", 1.0_f32.next_up()),
        vector("Vector2i", 1.0),
        WatchedValue::Float(1.0),
        WatchedValue::Float(1.0_f64.next_up()),
        WatchedValue::Int(i64::MAX),
        WatchedValue::Int(i64::MAX - 1),
        WatchedValue::Bool(true),
        WatchedValue::Null,
        WatchedValue::Missing,
    ];
    for value in &values {
        assert_eq!(
            values.iter().filter(|other| *other == value).count(),
            1,
            "{value:?}"
        );
    }
    assert_eq!(WatchedValue::Int(3), WatchedValue::Float(3.0));
    let pairs = |items: [i64; 4]| WatchedValue::Pairs(items.map(WatchedValue::Int).into());
    assert_eq!(pairs([1, 2, 3, 4]), pairs([3, 4, 1, 2]));
    assert_ne!(pairs([1, 2, 3, 4]), pairs([3, 2, 1, 4]));
}

#[test]
fn the_text_of_values_stays_as_released() {
    let text = r#"[null,true,3,0.5,"a",{"float":"-inf"},{"none":"missing"},{"none":"unstorable"},{"Vector2":[0.1,"NaN"]},{"Vector2i":[1,2]},{"Dictionary":["a",[1]]}]"#;
    let value: WatchedValue = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&value).unwrap(), text);
}

#[test]
fn the_integers_of_metadata_stay_exact() {
    let metadata = r#"{"big":9007199254740993,"least":-9223372036854775808,"real":2.0}"#;
    let recording = load_with(&format!(r#""metadata": {metadata}"#)).unwrap();
    assert!(recording.text().contains(metadata));
}

#[test]
fn a_file_can_name_only_a_scene_in_the_project() {
    let load_scene = |scene: &str| load_with(&format!(r#""scene": {}"#, json!(scene)));
    for scene in ["res://a.tscn", "res://é 1/a..b.scn"] {
        assert_eq!(load_scene(scene).unwrap().scene(), Some(scene));
    }
    for scene in [
        "user://a.tscn",
        "/a.tscn",
        "a.tscn",
        "uid://b1",
        "res://../a.tscn",
        "res://a/.. /a.tscn",
        "res://..\\a.tscn",
        "res:///a.tscn",
        "res://C:/a.tscn",
        "res://a.gd",
        "res://a.gd\0.tscn",
        "res://a.tres::b.tscn",
    ] {
        let refusal = load_scene(scene).unwrap_err();
        assert_eq!(refusal.fault, FileFault::ForeignScene(scene.into()));
        assert!(refusal.place.is_some());
    }
}

#[test]
fn a_fault_in_what_is_watched_or_scheduled_is_named() {
    let watched = |rest: &str| format!(r#""watched": [{{"path": "/root/A:b", {rest}}}]"#);
    let cases = [
        (watched(r#""end": 4"#), "past its end or step_count"),
        (watched(r#""end": 1, "values": [[1, 0]]"#), "past its end"),
        (
            watched(r#""end": 3, "values": [[1, 0], [1, 2]]"#),
            "out of order",
        ),
        (
            watched(r#""values": [[0, {"Object": ["Node"]}]]"#),
            "no watched value",
        ),
        (
            watched(r#""values": [[0, {"Vector2": [1]}]]"#),
            "no watched value",
        ),
        (
            watched(r#""values": [[0, {"Dictionary": [1]}]]"#),
            "no watched value",
        ),
        (
            r#""watched": [{"path": "Playback:b"}]"#.into(),
            "not of the form",
        ),
        (
            r#""watched": [{"path": "/root/A"}]"#.into(),
            "not of the form",
        ),
        (r#""schedule": {"frames": ["11"]}"#.into(), "do not add up"),
        (r#""schedule": {"frames": ["1-2"]}"#.into(), "'-'"),
        (r#""metadata": 3"#.into(), "expected a map"),
    ];
    for (fields, cause) in cases {
        let message = load_with(&fields).unwrap_err().to_string();
        assert!(
            message.contains(cause) && message.contains("line 1"),
            "{message}"
        );
    }
}

#[test]
fn only_the_steps_that_were_seen_to_their_end_have_a_value() {
    let mut tape = Tape::new(60);
    for is_seen in [false, true, true, false] {
        tape.begin_step(0.0);
        if is_seen {
            tape.push_value("/root:a", WatchedValue::Null);
        }
    }
    let [watched] = &tape.recording().watched[..] else {
        panic!("one path was watched");
    };
    assert_eq!(
        [0, 1, 2, 3].map(|step| watched.after(step).is_some()),
        [false, true, true, false]
    );
}

#[test]
fn a_time_scale_is_the_recorded_one_only_for_a_while_and_where_timers_set_it() {
    // Step 1 begins a hit stop, which ends before step 4. The replayed game stays at 7.
    let scales = |ends_in_step: bool| {
        let mut tape = Tape::new(24);
        for step in 0..8 {
            let scale = if (2..4).contains(&step) { 0.1 } else { 1.0 };
            tape.note(TapeChange::Clock([1, 1], 24, scale));
            tape.begin_step(0.0);
            let is_stopped = (1..4 - i32::from(ends_in_step)).contains(&step);
            tape.end_frame(if is_stopped { 0.1 } else { 1.0 });
        }
        let schedule = tape.recording().schedule;
        let mut choice = ScaleChoice::new(&schedule, 24);
        (0..8)
            .map(|step| choice.next(&schedule, step, 7.0))
            .collect::<Vec<_>>()
    };
    assert_eq!(scales(true), [7.0; 8]);
    assert_eq!(scales(false), [1.0, 1.0, 7.0, 0.1, 1.0, 1.0, 7.0, 7.0]);
}

#[test]
fn only_floats_may_be_off_by_the_tolerance() {
    let is_near = |recorded: Json, got: Json| {
        let [recorded, got] = [recorded, got].map(|json| WatchedValue::deserialize(json).unwrap());
        recorded.is_near(&got, 1e-4)
    };
    assert!(is_near(json!(0), json!(0.00009)) && !is_near(json!(0), json!(0.00011)));
    assert!(is_near(json!(1e6), json!(1e6 + 99.0)) && !is_near(json!(1e6), json!(1e6 + 101.0)));
    assert!(!is_near(json!(1e6), json!(1_000_001)) && !is_near(json!(1_000_000), json!(1_000_001)));
    assert!(!is_near(json!(1e300), json!({"float": "inf"})));
    let nested = |name: &str, x: f64| json!({"Dictionary": ["at", [{name: [x, 0]}]]});
    assert!(is_near(
        nested("Vector2", 1e5),
        nested("Vector2", 1e5 + 1.0)
    ));
    assert!(!is_near(
        nested("Vector2i", 1e5),
        nested("Vector2i", 1e5 + 1.0)
    ));
}

#[test]
fn a_value_that_no_recorder_writes_is_refused_at_its_first_item_too_many() {
    let read =
        |text: String| serde_json::from_str::<WatchedValue>(&text).map_err(|error| error.column());
    let list = |item: &str, count| format!("[{}]", vec![item; count].join(","));
    let nest =
        |depth| r#"{"Dictionary":[0,"#.repeat(depth) + r#"{"Vector2":[1,2]}"# + &"]}".repeat(depth);
    assert!(read(list(r#"{"Vector2":[1,2]}"#, MOST_ITEMS)).is_ok() && read(nest(DEEPEST)).is_ok());
    assert!(read(list("0", MOST_ITEMS + 1)).is_err() && read(nest(DEEPEST + 1)).is_err());
    let long = list("0", 100_000);
    for text in [
        list(&list("0", 900), 100),
        format!(r#"{{"Vector2":{long}}}"#),
        long,
    ] {
        assert!(read(text).unwrap_err() < 3 * MOST_ITEMS);
    }
}

#[test]
fn four_hours_with_a_moving_mouse_and_stick_fit_at_240_frames_a_second() {
    const SECONDS: u64 = 10;
    let mut tape = Tape::new(60);
    for frame in 0..240 * SECONDS {
        let [x, y, z] = [1.1, -0.37, 2.3].map(|speed| (speed * frame as f64).sin());
        let motion =
            json!({"at": [x * 999.0, y * 999.0], "by": [x, z], "velocity": [z * 99.0, y * 99.0]});
        tape.push_in_frame(event(json!({"motion": motion})), frame);
        for (axis, value) in [(0, x), (1, y)] {
            tape.push_in_frame(
                event(json!({"axis": {"pad": 0, "axis": axis, "value": value}})),
                frame,
            );
        }
        if frame % 4 == 3 {
            tape.begin_step(0.0);
            tape.push_value(
                "/root/Player:a",
                WatchedValue::row("Vector3", &[x, y, z]).unwrap(),
            );
        }
        tape.end_frame(1.0);
    }
    let size = tape.recording().text().len() as u64;
    assert!(
        (size..size / 8 * 9).contains(&tape.bytes),
        "{} for {size}",
        tape.bytes
    );
    tape.bytes *= 4 * 3600 / SECONDS;
    tape.begin_step(0.0);
    assert!(!tape.is_full(), "{}", tape.bytes);
}

#[test]
fn a_full_tape_keeps_what_it_has_and_takes_no_more() {
    let play = [(vec![event(json!({"drag": [0, 1, 2]}))], true)];
    let mut tape = record_on(Tape::new(60), &play, 0.0);
    let before = tape.recording();
    assert!(!tape.is_nearly_full());
    tape.bytes = MOST_BYTES;
    tape.begin_step(0.0);
    let tape = record_on(tape, &play, 0.0);
    assert!(tape.is_nearly_full() && tape.is_full());
    assert_eq!(tape.recording(), before);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn watched_values_come_back_from_a_file(values in prop::collection::vec(any_value(), 1..8)) {
        let mut tape = Tape::new(60);
            for value in &values {
            tape.begin_step(0.0);
            tape.push_value("/root/Player:a", value.clone());
        }
        let loaded = load(&tape.recording().text()).unwrap();
        for (step, value) in (0..).zip(&values) {
            prop_assert_eq!(loaded.watched[0].after(step), Some(value));
        }
    }

    #[test]
    fn each_frame_keeps_its_steps_and_its_events(
        mut frames in prop::collection::vec((prop::collection::vec(any_event(), 0..3), prop_oneof![Just(0), 0..9_u8]), 0..20),
    ) {
        frames.push((Vec::new(), 1));
        let mut tape = Tape::new(60);
        for (events, steps) in &frames {
            for event in events {
                tape.push(event.clone());
            }
            for _ in 0..*steps {
                tape.begin_step(0.0);
            }
            tape.end_frame(1.0);
        }
        let recording = load(&tape.recording().text()).unwrap();
        let (mut step, mut delivered) = (0, 0);
        for (frame, (events, steps)) in frames.iter().enumerate() {
            let due = recording.events_by(step, recording.schedule().idle_from(frame));
            prop_assert_eq!((&due[delivered..], recording.schedule().steps_in(frame)), (&events[..], *steps));
            delivered = if *steps == 0 { due.len() } else { 0 };
            step += i32::from(*steps);
        }
    }
}
