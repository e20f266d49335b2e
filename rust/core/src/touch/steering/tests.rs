use super::*;
use crate::testing::{STEP, seeded};
use proptest::prelude::*;

const SIZE: Vec2 = Vec2::new(600.0, 400.0);

/// A ship in a rig, under a camera that shows the world at twice its size.
#[derive(Default)]
struct Rig {
    origin: Vec2,
    ship: Vec2,
}

impl World for Rig {
    fn position(&self) -> Option<Vec2> {
        Some(self.origin + self.ship)
    }

    fn is_body(&self) -> Option<bool> {
        Some(false)
    }

    fn carrier(&self) -> Option<Affine2> {
        Some(Affine2::from_translation(self.origin))
    }

    fn screen_to_world(&self) -> Affine2 {
        Affine2::from_scale(Vec2::splat(0.5))
    }
}

impl Rig {
    fn step(&mut self, steering: &mut Steering) {
        steering.aim_again(None, self);
        if let Some(goal) = steering.arrive_at_once(self) {
            self.ship = goal - self.origin;
        } else if steering.is_under_way() {
            self.ship = steering.step_from(self.origin + self.ship, STEP) - self.origin;
        }
    }
}

fn relative(speed: f64) -> Steering {
    Steering {
        relative: true,
        sensitivity: 3.0,
        speed,
        ..Steering::new()
    }
}

#[test]
fn a_rigid_body_that_gets_no_nearer_is_let_go_unless_a_finger_holds_it() {
    let steering = &mut Steering::new();
    steering.set_goal(Vec2::ZERO, &Rig::default());
    let sagged = Vec2::Y * 0.3;
    for (is_following, goes_on) in [(false, true), (true, true), (false, false)] {
        steering.drive(sagged, STEP, is_following, |_| None);
        assert_eq!(steering.is_under_way(), goes_on);
    }
}

#[test]
fn a_relative_body_gives_up_the_motion_that_a_wall_or_a_jam_took() {
    let (steering, rig) = (&mut relative(60.0), &Rig::default());
    steering.set_goal(Vec2::X * 500.0, rig);
    steering.drive(Vec2::ZERO, STEP, true, |_| Some(Vec2::X * 40.0));
    assert_eq!(steering.goal(rig), Vec2::X * 40.0);
    for _ in 0..2 {
        steering.drive(Vec2::X * 10.0, STEP, true, |_| None);
    }
    assert_eq!(steering.goal(rig), Vec2::X * 10.0);
}

fn moves() -> impl Strategy<Value = Vec<[f32; 2]>> {
    prop::collection::vec([-200.0..200.0_f32, -200.0..200.0_f32], 0..20)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_relative_motion_is_lost_to_a_speed_or_a_moving_parent(
        speed in prop::sample::select(&[0.0, 3000.0]),
        motions in moves(),
        scrolls in moves(),
    ) {
        let (steering, rig) = (&mut relative(speed), &mut Rig::default());
        for step in 0..200 {
            rig.origin += scrolls.get(step).copied().map_or(Vec2::ZERO, Vec2::from);
            if let Some(motion) = motions.get(step) {
                steering.aim(Vec2::ZERO, (*motion).into(), step == 0, rig);
            }
            rig.step(steering);
        }
        let wanted = motions.into_iter().map(Vec2::from).sum::<Vec2>() * 1.5;
        prop_assert!(rig.ship.abs_diff_eq(wanted, 0.02) && !steering.is_under_way());
    }

    #[test]
    fn a_bounded_goal_saves_up_no_motion_and_the_ship_never_leaves(
        speed in prop::sample::select(&[0.0, 600.0]),
        motions in moves(),
    ) {
        let (steering, rig) = (&mut relative(speed), &mut Rig::default());
        steering.bounds = Bounds::new(Affine2::IDENTITY, SIZE, Vec2::ZERO);
        let mut wanted = Vec2::ZERO;
        for motion in motions.into_iter().map(Vec2::from) {
            steering.aim(Vec2::ZERO, motion, false, rig);
            rig.step(steering);
            wanted = (wanted + motion * 1.5).clamp(Vec2::ZERO, SIZE);
            prop_assert!(steering.goal(rig).abs_diff_eq(wanted, 0.02));
            prop_assert!(rig.ship.abs_diff_eq(rig.ship.clamp(Vec2::ZERO, SIZE), 0.02));
        }
    }
}
