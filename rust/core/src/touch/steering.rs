//! From the followed finger to the target's goal, and its way there.

use super::Bounds;
use glam::{Affine2, Vec2};

/// A rigid body that gains less than this in a step has stopped getting nearer to its goal.
const LEAST_GAIN: f32 = 0.001;
/// A rigid body that stops further than this from its goal is blocked.
const BLOCKED_GAP: f32 = 2.0;

/// The target's surroundings. Answers cost engine calls, so each is asked for only when it is needed.
pub trait World {
    /// Where the target is, if there is one.
    fn position(&self) -> Option<Vec2>;

    /// Whether the target may only move in a physics step, if there is one.
    fn is_body(&self) -> Option<bool>;

    /// The transform of the parent that the target moves with.
    fn carrier(&self) -> Option<Affine2>;

    /// From the finger's viewport to the target's world.
    fn screen_to_world(&self) -> Affine2;
}

/// What became of a target that hit something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collision {
    /// It slid along the obstacle.
    Deflected,
    /// It did not move.
    Stuck,
}

/// A target's goal, and the settings that move it.
#[derive(Clone, Debug, Default)]
pub struct Steering {
    /// Whether the node moves the target. If not, the game's script does.
    pub moves_target: bool,
    /// World units a second; 0 is at once.
    pub speed: f64,
    /// Whether the finger's motion counts, and not its place.
    pub relative: bool,
    /// Scales relative motion.
    pub sensitivity: f64,
    /// Where the target sits from the finger.
    pub offset: Vec2,
    /// Where the target may go.
    pub bounds: Option<Bounds>,
    goal: Option<Vec2>,
    is_under_way: bool,
    /// The parent's transform when a relative goal was last brought up to date.
    carrier: Option<Affine2>,
    /// A rigid body's goal in the last step, and how far off that was.
    last_gap: Option<(Vec2, f32)>,
}

impl Steering {
    /// The default settings: the target goes to the finger at once.
    pub fn new() -> Self {
        Self {
            moves_target: true,
            sensitivity: 1.0,
            ..Self::default()
        }
    }

    /// Whether the target has yet to be moved to its goal.
    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    /// Leaves the target where it is.
    pub fn stop(&mut self) {
        self.is_under_way = false;
        self.last_gap = None;
    }

    /// Stops, and forgets the target's parent: the target is another, or has left the tree.
    pub fn lose_target(&mut self) {
        self.stop();
        self.carrier = None;
    }

    /// Where the target is heading, or else where it is.
    pub fn goal(&self, world: &impl World) -> Vec2 {
        let mut carried = self.clone();
        carried.carry(world);
        // A relative target that has arrived goes on from wherever it is by now.
        let has_arrived = self.relative && self.moves_target && !self.is_under_way;
        carried.goal_unless(has_arrived, world)
    }

    /// Sends the target to `goal`.
    pub fn set_goal(&mut self, goal: Vec2, world: &impl World) {
        self.carry(world);
        self.goal = Some(self.keep(goal));
        self.is_under_way = self.moves_target;
    }

    /// Sets the goal from a finger that has just moved by `motion` to `finger`.
    pub fn aim(&mut self, finger: Vec2, motion: Vec2, is_new_touch: bool, world: &impl World) {
        self.carry(world);
        let to_world = world.screen_to_world();
        let goal = if self.relative {
            // A target that has arrived may since have been moved by its owner.
            let starts_afresh = if self.moves_target {
                !self.is_under_way
            } else {
                is_new_touch
            };
            self.goal_unless(starts_afresh, world)
                + to_world.transform_vector2(motion * self.sensitivity as f32)
        } else {
            to_world.transform_point2(finger + self.offset)
        };
        self.goal = Some(self.keep(goal));
        self.is_under_way = self.moves_target;
    }

    /// Updates the goal without a new event, as the camera, the target's parent or the bounds may have moved.
    pub fn aim_again(&mut self, finger: Option<Vec2>, world: &impl World) {
        if let Some(finger) = finger.filter(|_| !self.relative) {
            self.aim(finger, Vec2::ZERO, false, world);
        } else if self.is_under_way || !self.moves_target {
            self.carry(world);
            self.goal = self.goal.map(|goal| self.keep(goal));
        }
    }

    /// Where to put a target that is out of bounds. A physics body gets that as its goal, so that it collides.
    pub fn confine(&mut self, world: &impl World) -> Option<Vec2> {
        let position = world.position()?;
        let inside = Some(self.keep(position)).filter(|inside| *inside != position)?;
        if !world.is_body()? {
            return Some(inside);
        }
        if !self.is_under_way {
            self.set_goal(inside, world);
        }
        None
    }

    /// Whether the target goes to a new goal without waiting for a physics step.
    pub fn is_at_once(&self, world: &impl World) -> bool {
        self.moves_target && self.speed == 0.0 && world.is_body() == Some(false)
    }

    /// The goal, if the target is to be put there right now.
    pub fn arrive_at_once(&mut self, world: &impl World) -> Option<Vec2> {
        let arrives = self.is_under_way && self.is_at_once(world);
        self.is_under_way &= !arrives;
        self.goal.filter(|_| arrives)
    }

    /// Where a step of `delta` seconds from `start` takes the target. If something turns out to be in the
    /// way, call [`Self::collide`].
    pub fn step_from(&mut self, start: Vec2, delta: f64) -> Vec2 {
        let (next, arrives) = self.next(start, delta);
        self.is_under_way &= !arrives;
        next
    }

    /// Where a step of `delta` seconds from `start` ends if nothing is in the way, and whether that is the goal.
    fn next(&self, start: Vec2, delta: f64) -> (Vec2, bool) {
        let (goal, reach) = (self.goal.unwrap_or(start), (self.speed * delta) as f32);
        if self.speed == 0.0 || start.distance(goal) <= reach {
            (goal, true)
        } else {
            (self.keep(start.move_towards(goal, reach)), false)
        }
    }

    /// Takes in that the move of [`Self::step_from`] hit something.
    pub fn collide(&mut self, collision: Collision) {
        // A relative goal behind a wall is dropped. Otherwise the finger would have to move all the way
        // back before the ship left the wall.
        self.is_under_way =
            self.moves_target && collision == Collision::Deflected && !self.relative;
    }

    /// Steers a rigid body at `start` for one step. `head_for` sets its velocity towards a point, and
    /// returns where a wall will stop it.
    ///
    /// Gravity and damping keep the body from arriving exactly, so steering ends when it gets no nearer.
    /// While a finger is down, steering goes on, or the body would fall.
    pub fn drive(
        &mut self,
        start: Vec2,
        delta: f64,
        is_following: bool,
        head_for: impl FnOnce(Vec2) -> Option<Vec2>,
    ) {
        let goal = self.goal.unwrap_or(start);
        let gap = start.distance(goal);
        let has_settled = self
            .last_gap
            .replace((goal, gap))
            .is_some_and(|(last_goal, last_gap)| last_goal == goal && gap > last_gap - LEAST_GAIN);
        if has_settled && !is_following {
            return self.stop();
        }
        let at_wall = head_for(self.next(start, delta).0);
        let blocked_at = at_wall.or((has_settled && gap > BLOCKED_GAP).then_some(start));
        self.goal = blocked_at.filter(|_| self.relative).or(self.goal);
    }

    fn goal_unless(&self, starts_afresh: bool, world: &impl World) -> Vec2 {
        let goal = self.goal.filter(|_| !starts_afresh);
        goal.or_else(|| world.position())
            .or(self.goal)
            .unwrap_or_default()
    }

    fn keep(&self, point: Vec2) -> Vec2 {
        self.bounds.map_or(point, |bounds| bounds.keep(point))
    }

    /// Moves a relative goal along with the target's parent. A goal that is reached at once needs none of this.
    fn carry(&mut self, world: &impl World) {
        let is_carried = self.relative && !self.is_at_once(world);
        let now = is_carried.then(|| world.carrier()).flatten();
        if let (Some(before), Some(now)) = (std::mem::replace(&mut self.carrier, now), now)
            && before != now
            && before.matrix2.determinant().is_normal()
        {
            let local = |goal| before.inverse().transform_point2(goal);
            self.goal = self.goal.map(|goal| now.transform_point2(local(goal)));
        }
    }
}

#[cfg(test)]
mod tests;
