use super::*;
use crate::buffer::Opening;
use crate::combo::{Settings, Socd};
use crate::moves::Report;
use crate::queue::{Need, Occasion, Queue, Ranks, only};
use crate::testing::player::{Event, Frame, Player, key_of, parse};
use crate::testing::{STEP, seeded};
use proptest::prelude::*;

const MOVES: [&str; 12] = [
    "2 3 6 2 3 6 a",
    "6 2 3 a",
    "2 3 6 a",
    "[4] 6 a",
    "[2] 8 b",
    "6 5 6 b",
    "2 3 6 ]c[",
    "6 5 6",
    "4 5 4",
    "[2] 9",
    "9 1 5",
    "1 3 b",
];
const RANKS: Ranks = 0xFFF;

struct Fighter {
    queue: Queue,
    /// Those that each move listens to.
    keys: [u8; MOVES.len()],
    may_doze: bool,
}

impl Fighter {
    fn new(settings: Settings, may_doze: bool) -> Self {
        let mut queue = Queue::default();
        for steps in MOVES {
            let matcher = Matcher::new(parse(steps), settings);
            queue.push(Move::new(Source::Combo(matcher.into())));
        }
        let keys = MOVES.map(|steps| parse(steps).actions().iter().map(|name| key_of(name)).sum());
        Self {
            queue,
            keys,
            may_doze,
        }
    }

    fn hear(&mut self, event: &Event) {
        let occasion = Occasion::Event(event.serial);
        let mut dozing = 0;
        if self.may_doze && event.key < key_of("a") {
            let stir = Stir {
                pressed: event.key & event.held,
                released: event.key & !event.held,
                levels: std::array::from_fn(|side| f32::from(event.held >> side & 1)),
                frame: event.frame,
                ..Stir::default()
            };
            dozing = self.queue.keep(RANKS, occasion, stir);
        }
        let hearers = (0..MOVES.len()).filter(|rank| self.keys[*rank] & event.key != 0);
        self.queue.act_on_each(
            hearers.map(only).sum::<Ranks>() & !dozing,
            occasion,
            |_, one, moment| {
                let input = event.input(one.matcher().unwrap().sequence(), moment);
                one.hear(&input, Opening::Event(None));
            },
        );
    }

    /// Gives the move that was taken, and what each has reported.
    fn play(&mut self, frame: &Frame) -> (Option<&'static str>, Vec<(usize, Report)>) {
        frame.events.iter().for_each(|event| self.hear(event));
        self.queue.settle();
        let taken = self.queue.consume(|_| true).map(|rank| MOVES[rank]);
        let lapse = Lapse {
            seconds: STEP,
            step: Some(frame.number),
        };
        self.queue.end_step(RANKS, lapse);
        let mut reports = Vec::new();
        self.queue.each_with(Need::Reports, |queue, rank| {
            queue.act(rank, Occasion::Upkeep, |one, _| {
                reports.extend(one.reports.drain(..).map(|report| (rank, report)));
            });
        });
        (taken, reports)
    }

    fn take_all(&mut self, player: &mut Player, keys: &str) -> Vec<&'static str> {
        let frames = player.play(keys);
        frames.iter().flat_map(|frame| self.play(frame).0).collect()
    }
}

#[test]
fn a_motion_comes_out_after_any_length_of_stirring_which_is_not_all_kept() {
    // The second never passes through neutral.
    for stirring in ["7:2 5:2 8:2 5:2", "4:2 7:2 8:2 7:2"] {
        let (mut fighter, mut player) =
            (Fighter::new(Settings::default(), true), Player::default());
        for _ in 0..200 {
            assert!(fighter.take_all(&mut player, stirring).is_empty());
            assert!(fighter.queue.backlog.entries.len() <= MOST);
        }
        assert!(fighter.take_all(&mut player, "2 3 6").is_empty());
        assert!(fighter.queue.dozing() & only(2) != 0);
        assert_eq!(fighter.take_all(&mut player, "6a"), ["2 3 6 a"]);
    }
}

#[test]
fn only_what_has_run_out_is_forgotten() {
    let take_all =
        |keys: &str| Fighter::new(Settings::default(), true).take_all(&mut Player::default(), keys);
    // The backlog fills at another point of the motion each time.
    for lead in 30..50 {
        let slow_motion = "2 5:10 3 5:10 6 5:10 2 5:10 3 5:10 6 5:10 5a";
        let keys = "7:2 5:2 8:2 5:2 ".repeat(lead) + slow_motion;
        assert_eq!(take_all(&keys), ["2 3 6 2 3 6 a"], "{lead}");
    }
    assert_eq!(take_all("4:60 5:10 6a"), ["[4] 6 a"]);
    assert!(take_all("4:60 5:30 6a").is_empty());
}

#[test]
fn a_queue_whose_moves_doze_comes_to_need_no_steps() {
    for keys in ["2 3 6 5:60", "2:60", "4:90"] {
        let mut fighter = Fighter::new(Settings::default(), true);
        fighter.take_all(&mut Player::default(), keys);
        assert!(!fighter.queue.statuses().any(Need::Busy), "{keys}");
    }
}

/// Runs of directions, some of them longer than the backlog, each followed by a motion or a button.
fn any_keys() -> impl Strategy<Value = String> {
    let length = prop_oneof![6 => 1..4, 2 => 4..18, 1 => 18..60];
    let direction = (1..=9, length).prop_map(|(digit, length)| format!("{digit}:{length} "));
    let brisk = (1..=9, 1..4).prop_map(|(digit, length)| format!("{digit}:{length} "));
    let run = prop_oneof![
        4 => prop::collection::vec(direction, 0..8),
        1 => prop::collection::vec(brisk, 100..300),
    ];
    let ending = prop::sample::select(vec![
        "6a",
        "3a",
        "8b",
        "6b",
        "2c",
        "2 3 6a",
        "6 2 3a",
        "2 3 6 2 3 6a",
        "4:12 6a",
        "2:12 8b",
    ]);
    let part = (run, ending).prop_map(|(run, ending)| run.concat() + ending);
    prop::collection::vec(part, 1..8).prop_map(|parts| parts.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

    #[test]
    fn dozing_changes_no_outcome(
        keys in any_keys(),
        // Each frame's keys that change, so that opposites are held too.
        mashing in prop::collection::vec(prop::collection::vec(0..7_u8, 0..3), 200),
        step_time in prop::sample::select(vec![0.05, 0.25, 1.0]),
        socd in prop::sample::select(vec![Socd::Neutral, Socd::Last]),
        mirrored: bool,
    ) {
        let settings = Settings { step_time, charge_time: 0.15, socd, mirrored, ..Settings::default() };
        let [mut awake, mut dozing] = [false, true].map(|may_doze| Fighter::new(settings, may_doze));
        let mut player = Player::default();
        let mut frames = player.play(&keys);
        frames.extend(mashing.iter().map(|keys| player.frame(keys.iter().map(|key| 1 << key))));
        for frame in frames {
            prop_assert_eq!(dozing.play(&frame), awake.play(&frame), "frame {}", frame.number);
        }
    }
}
