//! Where fingers count.

use crate::input::decode::to_core;
use godot::classes::control::MouseFilter;
use godot::classes::{Control, DisplayServer, Os, Viewport};
use godot::prelude::*;
use std::sync::LazyLock;
use steady_core::touch::Area;

/// A desktop's safe area is its screen less the task bar, which says nothing about a window.
static HAS_SAFE_AREA: LazyLock<bool> = LazyLock::new(|| Os::singleton().has_feature("mobile"));

pub fn of(
    viewport: &Gd<Viewport>,
    margin: f32,
    use_safe_area: bool,
    control: Option<&Gd<Control>>,
) -> Area {
    let mut area = to_area(viewport.get_visible_rect()).inset(margin);
    if use_safe_area && *HAS_SAFE_AREA {
        let display = DisplayServer::singleton();
        let mut safe = display.get_display_safe_area();
        safe.position -= display.window_get_position();
        area = area.within(to_area(
            inverse(viewport.get_screen_transform()) * safe.to_rect2(),
        ));
    }
    if let Some(control) = control.filter(|control| control.is_inside_tree()) {
        let to_viewport = between(control.get_viewport().as_ref(), viewport)
            * control.get_global_transform_with_canvas();
        area = area.within(to_area(
            to_viewport * Rect2::new(Vector2::ZERO, control.get_size()),
        ));
    }
    area
}

pub fn takes_touches(control: &Gd<Control>) -> bool {
    control.get_mouse_filter() == MouseFilter::STOP
}

/// From one viewport's units to another's.
pub fn between(from: Option<&Gd<Viewport>>, to: &Gd<Viewport>) -> Transform2D {
    match from {
        Some(from) if from != to => {
            inverse(to.get_screen_transform()) * from.get_screen_transform()
        }
        _ => Transform2D::IDENTITY,
    }
}

/// The identity for a transform that has no inverse, such as a scale of 0.
pub fn inverse(transform: Transform2D) -> Transform2D {
    if transform.determinant().is_normal() {
        transform.affine_inverse()
    } else {
        Transform2D::IDENTITY
    }
}

fn to_area(rect: Rect2) -> Area {
    Area {
        min: to_core(rect.position),
        max: to_core(rect.end()),
    }
}
