//! Finding a TouchScreenButton under a finger. Unlike a Control, it lets the event pass.

use super::area::{between, inverse};
use godot::classes::{Engine, RectangleShape2D, TouchScreenButton, Viewport};
use godot::prelude::*;
use std::cell::Cell;

/// An event, a viewport and a frame.
type Question = (InstanceId, InstanceId, u64);

thread_local! {
    /// Every TouchFollow in a viewport asks about the same event, and the search passes every TouchFollow.
    /// Without this, the time for a touch would grow with the square of their number.
    static LAST_ANSWER: Cell<Option<(Question, Vector2, bool)>> = const { Cell::new(None) };
}

/// Whether `event`, at `position`, is on a button in `viewport` or in one around it.
pub fn is_on_button(event: InstanceId, position: Vector2, viewport: &Gd<Viewport>) -> bool {
    let question = (
        event,
        viewport.instance_id(),
        Engine::singleton().get_process_frames(),
    );
    if let Some((asked, at, answer)) = LAST_ANSWER.get()
        && (asked, at) == (question, position)
    {
        return answer;
    }
    let mut viewports = std::iter::successors(Some(viewport.clone()), |inner| {
        inner.get_parent()?.get_viewport()
    });
    let answer = viewports.any(|outer| {
        let position = between(Some(viewport), &outer) * position;
        // The engine's group of the nodes that get `_input`: far fewer than the whole tree.
        let listening = outer
            .get_tree()
            .get_nodes_in_group(&format!("_vp_input{}", outer.instance_id()));
        let mut buttons = listening
            .iter_shared()
            .filter_map(|node| node.try_cast().ok());
        buttons.any(|button| covers(&button, position))
    });
    LAST_ANSWER.set(Some((question, position, answer)));
    answer
}

/// A button with a shape or a bitmask is pressed there, and any other on its texture.
fn covers(button: &Gd<TouchScreenButton>, position: Vector2) -> bool {
    if !button.is_visible_in_tree() {
        return false;
    }
    let local = inverse(button.get_global_transform_with_canvas()) * position;
    let is_within = |size: Vector2| Rect2::new(Vector2::ZERO, size).contains_point(local);
    let texture_size = button
        .get_texture_normal()
        .map_or(Vector2::ZERO, |texture| texture.get_size());
    let in_shape = button.get_shape().map(|mut shape| {
        let centre = if button.is_shape_centered() {
            texture_size / 2.0
        } else {
            Vector2::ZERO
        };
        let mut pixel = RectangleShape2D::new_gd();
        pixel.set_size(Vector2::ONE);
        let at = |origin| Transform2D::IDENTITY.translated(origin);
        shape.collide(at(centre), &pixel, at(local + Vector2::splat(0.5)))
    });
    let in_mask = button
        .get_bitmask()
        .map(|mask| is_within(mask.get_size().to_vector2()) && mask.get_bitv(local.to_vector2i()));
    match (in_shape, in_mask) {
        (None, None) => is_within(texture_size),
        _ => in_shape == Some(true) || in_mask == Some(true),
    }
}
