use super::*;
use crate::testing::{STEP, seeded};
use proptest::prelude::*;

/// A point above a floor at y = 0. As in the engine, only a move changes what it touches.
#[derive(Clone, Default)]
struct Point {
    position: Vec3,
    velocity: Vec3,
    real_velocity: Vec3,
    is_on_floor: bool,
}

impl Body for Point {
    fn touches(&self, _: Surface) -> bool {
        self.is_on_floor
    }

    fn normal(&self, _: Surface) -> Vec3 {
        Vec3::Y
    }

    fn position(&self) -> Vec3 {
        self.position
    }

    fn velocity(&self) -> Vec3 {
        self.velocity
    }

    fn real_velocity(&self) -> Vec3 {
        self.real_velocity
    }

    fn up(&self) -> Option<Vec3> {
        Some(Vec3::Y)
    }

    fn floor_max_angle(&self) -> f32 {
        0.8
    }

    fn reach(&self) -> f32 {
        1.0
    }

    fn sweep(&self, offset: Vec3, motion: Vec3) -> Option<Hit> {
        let height = self.position.y + offset.y;
        (height + motion.y <= 0.0).then(|| Hit {
            travel: motion * height / -motion.y,
            normal: Vec3::Y,
        })
    }
}

#[derive(Clone)]
struct Hero {
    body: Point,
    coyote: Coyote,
    rules: JumpRules,
}

fn footing(body: &Point) -> Footing<'_> {
    Footing::Watched(body, Surface::Floor)
}

fn steps(count: usize) -> Flicks {
    Flicks::from_seconds(STEP) * count
}

fn one_step() -> StepTime {
    StepTime {
        clock: steps(1),
        game: steps(1),
    }
}

/// A press of a buffer that keeps it for nine steps.
fn press_aged(age: usize) -> WaitingPress {
    WaitingPress {
        waited: steps(age),
        time_left: steps(9 - age),
    }
}

impl Hero {
    fn standing() -> Self {
        let mut hero = Self {
            body: Point::default(),
            coyote: Coyote::default(),
            rules: JumpRules {
                grace_time: steps(6),
                air_jumps: 1,
                landing_time: steps(3),
            },
        };
        hero.step();
        hero
    }

    /// Past its grace time, and falling by 10 units a step.
    fn falling_from(height: f32) -> Self {
        let mut hero = Self::standing();
        hero.body.position.y = 1000.0;
        for _ in 0..10 {
            hero.step();
        }
        hero.body.position.y = height;
        hero.body.velocity.y = -600.0;
        hero
    }

    fn slide(&mut self) {
        let body = &mut self.body;
        let before = body.position;
        body.velocity.y -= 1000.0 * STEP as f32;
        body.position += body.velocity * STEP as f32;
        body.is_on_floor = body.position.y <= 0.0;
        if body.is_on_floor {
            body.position.y = 0.0;
            body.velocity.y = 0.0;
        }
        body.real_velocity = (body.position - before) / STEP as f32;
    }

    fn end_step(&mut self) {
        self.coyote
            .advance(footing(&self.body), self.rules, one_step());
    }

    fn step(&mut self) {
        self.slide();
        self.end_step();
    }

    fn is_open(&self) -> bool {
        self.coyote.is_open(footing(&self.body))
    }

    fn steps_until_open(&mut self) -> Option<usize> {
        (1..100).find(|_| {
            self.step();
            self.is_open()
        })
    }

    fn jump(&mut self) -> bool {
        self.coyote.jump(footing(&self.body), self.rules).is_some()
    }

    fn air_jump(&mut self, press: WaitingPress) -> bool {
        self.coyote.air_jump(footing(&self.body), self.rules, press)
    }

    fn air_jumps_left(&self) -> u32 {
        self.coyote.air_jumps_left(footing(&self.body), self.rules)
    }

    fn clear(&mut self) {
        self.coyote.clear(footing(&self.body), self.rules);
    }
}

#[test]
fn a_jump_that_lifts_nothing_is_back_after_a_fifth_of_a_second() {
    let mut hero = Hero::standing();
    assert!(hero.jump());
    assert_eq!(hero.steps_until_open(), Some(12));
}

#[test]
fn a_hit_stop_is_no_time_on_the_ground() {
    let mut hero = Hero::standing();
    hero.jump();
    let stopped = StepTime {
        game: Flicks::ZERO,
        ..one_step()
    };
    for _ in 0..30 {
        hero.coyote
            .advance(footing(&hero.body), hero.rules, stopped);
        assert!(!hero.is_open());
    }
}

#[test]
fn a_landing_right_after_a_coyote_jump_is_a_new_one() {
    let mut hero = Hero::standing();
    hero.body.position.y = 0.5;
    hero.step();
    assert!(!hero.body.is_on_floor && hero.jump());
    assert_eq!(hero.steps_until_open(), Some(1));
}

#[test]
fn a_body_that_stands_can_jump_two_steps_after_a_clear() {
    let mut hero = Hero::standing();
    hero.clear();
    assert!(!hero.is_open());
    assert_eq!(hero.steps_until_open(), Some(2));
}

#[test]
fn a_body_that_waits_in_the_air_or_on_a_spring_stays_closed() {
    for (height, speed) in [(100.0, 0.0), (0.0, 1200.0)] {
        let mut hero = Hero::standing();
        hero.body.position.y = height;
        hero.body.velocity.y = speed;
        hero.clear();
        for _ in 0..30 {
            hero.end_step();
            assert!(!hero.is_open());
        }
        hero.step();
        assert!(!hero.is_open());
    }
}

#[test]
fn a_ground_ray_gives_no_jump_while_a_spring_lifts_the_body() {
    let Hero {
        mut body,
        mut coyote,
        rules,
    } = Hero::standing();
    body.velocity.y = 300.0;
    let footing = Footing::Manual(Some(&body));
    coyote.clear(footing, rules);
    for _ in 0..6 {
        coyote.set_grounded(true, rules);
        assert!(!coyote.is_open(footing));
        coyote.advance(footing, rules, one_step());
    }
}

#[test]
fn a_press_waits_for_the_ground_only_if_it_lasts_until_then() {
    // The height, the press's age in steps, and whether it is an air jump.
    let rows = [
        (31.0, 0, true),
        (29.0, 0, false),
        (29.0, 6, true),
        (9.0, 7, false),
        (1.0, 8, true),
    ];
    for (height, age, wanted) in rows {
        let mut hero = Hero::falling_from(height);
        assert_eq!(hero.air_jump(press_aged(age)), wanted, "{height}, {age}");
        assert_eq!(hero.air_jumps_left(), u32::from(!wanted));
    }
}

#[test]
fn a_spring_gives_the_air_jump_back_but_not_to_an_earlier_press() {
    let mut hero = Hero::falling_from(100.0);
    assert!(hero.air_jump(press_aged(0)));
    hero.body.position.y = 5.0;
    hero.slide();
    hero.body.velocity.y = 1200.0;
    hero.clear();
    for age in 0..5 {
        assert!(!hero.air_jump(press_aged(age)));
        hero.end_step();
        hero.slide();
    }
    assert!(hero.air_jump(press_aged(0)));
}

#[test]
fn a_pickup_lasts_until_the_next_landing() {
    let mut hero = Hero::standing();
    hero.coyote
        .set_air_jumps_left(3, footing(&hero.body), hero.rules);
    hero.step();
    hero.jump();
    hero.body.velocity.y = 300.0;
    hero.step();
    assert_eq!(hero.air_jumps_left(), 3);
    hero.steps_until_open();
    assert_eq!(hero.air_jumps_left(), 1);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn it_is_open_for_as_many_steps_before_the_move_as_after(millis in 0..400_u32) {
        let mut hero = Hero::standing();
        hero.rules.grace_time = Flicks::from_seconds(f64::from(millis) / 1000.0);
        hero.step();
        hero.body.position.y = 1000.0;
        let mut before = 0;
        let mut after = 0;
        for _ in 0..40 {
            hero.slide();
            after += usize::from(hero.is_open());
            hero.end_step();
            before += usize::from(hero.is_open());
        }
        let wanted = (0..).find(|count| steps(*count).reaches(hero.rules.grace_time));
        prop_assert_eq!([Some(before), Some(after)], [wanted; 2]);
    }

    #[test]
    fn a_landing_gives_one_jump_and_its_air_jumps_and_the_state_round_trips(
        air_jumps in 0..3_u32,
        acts in prop::collection::vec(0..12_u8, 0..200),
    ) {
        let mut hero = Hero::standing();
        hero.rules.air_jumps = air_jumps;
        let mut allowed = 1 + air_jumps;
        for act in acts {
            if act < 4 && (hero.jump() || hero.air_jump(press_aged(0))) {
                prop_assert!(allowed > 0);
                allowed -= 1;
                hero.body.velocity.y = 100.0;
            } else if act == 4 {
                hero.body.position.y = 8.0;
                hero.clear();
                allowed = allowed.min(air_jumps);
            }
            prop_assert_eq!(Coyote::load(&hero.coyote.save()), Ok(hero.coyote));
            hero.step();
            if hero.body.is_on_floor {
                allowed = 1 + air_jumps;
            }
            prop_assert_eq!(Coyote::load(&hero.coyote.save()), Ok(hero.coyote));
        }
    }

    #[test]
    fn a_damaged_state_is_refused_or_harmless(at: prop::sample::Index, byte: u8, cut: prop::sample::Index) {
        let mut hero = Hero::standing();
        hero.clear();
        let mut bytes = hero.coyote.save();
        prop_assert!(Coyote::load(&bytes[..cut.index(bytes.len())]).is_err());
        *at.get_mut(&mut bytes) = byte;
        if let Ok(coyote) = Coyote::load(&bytes) {
            hero.coyote = coyote;
            prop_assert!(hero.steps_until_open().is_some());
        }
    }
}
