//! Where a target may go.

use super::Area;
use glam::{Affine2, Vec2};

/// Going to the rectangle's space and back moves a point on its edge by less than this.
const ROUNDING: f32 = 0.01;

/// A rectangle in the target's world, where it may be turned, scaled and skewed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    to_world: Affine2,
    from_world: Affine2,
    area: Area,
}

impl Bounds {
    /// A rectangle of `size`, less `margin` along each edge. A margin that leaves no room leaves the
    /// middle. There are none if the rectangle is flat, as it is before its first layout.
    pub fn new(to_world: Affine2, size: Vec2, margin: Vec2) -> Option<Self> {
        let is_flat = size.min_element() <= 0.0 || !to_world.matrix2.determinant().is_normal();
        let min = margin.min(size / 2.0);
        (!is_flat).then(|| Self {
            to_world,
            from_world: to_world.inverse(),
            area: Area {
                min,
                max: size - min,
            },
        })
    }

    /// `point` itself if it is inside, and otherwise the point on the edge beside it.
    pub fn keep(&self, point: Vec2) -> Vec2 {
        let local = self.from_world.transform_point2(point);
        let nearest = self.area.nearest(local);
        let inside = self.to_world.transform_point2(nearest);
        if nearest == local || inside.abs_diff_eq(point, ROUNDING) {
            point
        } else {
            inside
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    const SIZE: Vec2 = Vec2::new(600.0, 400.0);

    #[test]
    fn too_wide_a_margin_leaves_the_middle_and_a_flat_rectangle_nothing() {
        let narrow = Bounds::new(Affine2::IDENTITY, SIZE, Vec2::splat(250.0)).unwrap();
        assert_eq!(narrow.keep(Vec2::ZERO), Vec2::new(250.0, 200.0));
        assert_eq!(Bounds::new(Affine2::IDENTITY, Vec2::X, Vec2::ZERO), None);
        assert_eq!(Bounds::new(Affine2::ZERO, SIZE, Vec2::ZERO), None);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_point_is_brought_to_the_edge_once_and_one_inside_is_untouched(
            scale in [0.3..3.0_f32, -3.0..-0.3_f32],
            angle in 0.0..7.0_f32,
            origin in [-2000.0..2000.0_f32, -2000.0..2000.0_f32],
            local in [-300.0..900.0_f32, -200.0..600.0_f32],
        ) {
            let to_world = Affine2::from_scale_angle_translation(scale.into(), angle, origin.into());
            let bounds = Bounds::new(to_world, SIZE, Vec2::splat(20.0)).unwrap();
            let wanted = Vec2::from(local).clamp(Vec2::splat(20.0), SIZE - 20.0);
            let point = to_world.transform_point2(local.into());
            let kept = bounds.keep(point);
            prop_assert!(kept.abs_diff_eq(to_world.transform_point2(wanted), 0.02));
            prop_assert_eq!(bounds.keep(kept), kept);
            prop_assert!(wanted != local.into() || kept == point);
        }
    }
}
