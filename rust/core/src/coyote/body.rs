//! What a timer asks of a 2D or 3D character, and what it works out from the answers.

use glam::Vec3;

/// A body may slide along a wall and then along another before it reaches the floor.
const MOST_SLIDES: usize = 3;

/// The radians that Godot adds to a body's `floor_max_angle`.
const FLOOR_ANGLE_SLACK: f32 = 0.01;

/// The sine of the angle, about 3 degrees, above which a velocity points away from a surface.
const LEAVING_SINE: f32 = 0.05;

/// A kind of surface that gives a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// No steeper than the body's `floor_max_angle`.
    Floor,
    /// Neither a floor nor a ceiling.
    Wall,
}

/// What stops a motion.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The part of the motion that was free.
    pub travel: Vec3,
    /// The normal of the surface.
    pub normal: Vec3,
}

/// A character body. In 2D, z is 0. Each answer costs a call into the engine.
pub trait Body {
    /// Whether its last `move_and_slide()` touched such a surface.
    fn touches(&self, surface: Surface) -> bool;
    /// The normal of the surface that it [touches](Self::touches).
    fn normal(&self, surface: Surface) -> Vec3;
    /// Where it is.
    fn position(&self) -> Vec3;
    /// The velocity of its next move.
    fn velocity(&self) -> Vec3;
    /// The velocity of its last move. Only `move_and_slide()` changes it.
    fn real_velocity(&self) -> Vec3;
    /// Which way is up. `None` for a body that floats, as in a game that is seen from above.
    fn up(&self) -> Option<Vec3>;
    /// The steepest floor, in radians.
    fn floor_max_angle(&self) -> f32;
    /// How far a surface that it touches may be from it.
    fn reach(&self) -> f32;
    /// What it would hit if it were `offset` from where it is, and moved by `motion`.
    fn sweep(&self, offset: Vec3, motion: Vec3) -> Option<Hit>;
}

/// Where a timer learns of contact.
#[derive(Clone, Copy)]
pub enum Footing<'a> {
    /// From a body's contact with that surface.
    Watched(&'a dyn Body, Surface),
    /// From its owner. If there is a body, it still tells where the character is heading.
    Manual(Option<&'a dyn Body>),
}

impl<'a> Footing<'a> {
    pub(super) fn body(self) -> Option<&'a dyn Body> {
        match self {
            Self::Watched(body, _) => Some(body),
            Self::Manual(body) => body,
        }
    }

    pub(super) fn normal(self) -> Vec3 {
        match self {
            Self::Watched(body, surface) => body.normal(surface),
            Self::Manual(_) => Vec3::ZERO,
        }
    }

    /// Whether walls are watched, and the body is on the floor. It is then not in the air either.
    pub(super) fn is_on_unwatched_floor(self) -> bool {
        matches!(self, Self::Watched(body, Surface::Wall) if body.touches(Surface::Floor))
    }

    pub(super) fn position(self) -> Option<Vec3> {
        match self {
            Self::Watched(body, _) => Some(body.position()),
            Self::Manual(_) => None,
        }
    }
}

pub(super) fn is_rising(body: &dyn Body) -> bool {
    body.up().is_some_and(|up| body.velocity().dot(up) > 0.0)
}

/// Whether the body's velocity brings it to a floor within `seconds`.
pub(super) fn lands_within(body: &dyn Body, seconds: f64) -> bool {
    meets(body, Surface::Floor, body.velocity() * seconds as f32)
}

/// Whether the surface that the body last touched is still there, and the body is not leaving it.
pub(super) fn rests_on(body: &dyn Body, surface: Surface) -> bool {
    let normal = body.normal(surface);
    let points_away = body.velocity().normalize_or_zero().dot(normal) > LEAVING_SINE;
    // A run down a slope points away from it too.
    let is_leaving = points_away && (surface == Surface::Wall || is_rising(body));
    !is_leaving && meets(body, surface, -normal * body.reach())
}

/// Whether `motion` meets such a surface. As in `move_and_slide()`, it slides along any other.
fn meets(body: &dyn Body, surface: Surface, mut motion: Vec3) -> bool {
    let mut offset = Vec3::ZERO;
    for _ in 0..MOST_SLIDES {
        if motion == Vec3::ZERO || !motion.is_finite() {
            return false;
        }
        let Some(hit) = body.sweep(offset, motion) else {
            return false;
        };
        if surface_of(body, hit.normal) == Some(surface) {
            return true;
        }
        offset += hit.travel;
        motion = (motion - hit.travel).reject_from_normalized(hit.normal);
    }
    false
}

/// `None` for a ceiling.
fn surface_of(body: &dyn Body, normal: Vec3) -> Option<Surface> {
    let Some(up) = body.up() else {
        return Some(Surface::Wall);
    };
    let flatness = normal.dot(up);
    if flatness.abs() < (body.floor_max_angle() + FLOOR_ANGLE_SLACK).cos() {
        Some(Surface::Wall)
    } else {
        (flatness > 0.0).then_some(Surface::Floor)
    }
}
