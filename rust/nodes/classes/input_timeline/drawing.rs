//! Drawing the lanes.

use super::watch::{Track, Watch};
use godot::classes::{Control, Font};
use godot::global::HorizontalAlignment;
use godot::prelude::*;
use std::ops::Range;
use steady_core::direction::Digit;
use steady_core::shared::lock;
use steady_core::timeline::{LabelPiece, Mark, Outcome};
use steady_core::touch::Reason;

/// The sizes below are for this font size. The whole picture grows with a larger one.
pub const FONT_SIZE: i32 = 12;
const PADDING: f32 = 6.0;
const TITLE_WIDTH: f32 = 150.0;
/// Right of the present, so that the newest mark has room for its label.
const GUTTER: f32 = 70.0;
const HEADER_HEIGHT: f32 = 18.0;
const LANE_HEIGHT: f32 = 30.0;
const BAR_HEIGHT: f32 = 10.0;
const NARROWEST_BAR: f32 = 3.0;
const ARROW_WIDTH: f32 = 12.0;
const MOST_LANES: usize = 8;

const BACKGROUND: Color = Color::from_rgba(0.05, 0.06, 0.09, 0.86);
const RULE: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.12);
const TEXT: Color = Color::from_rgb(0.88, 0.9, 0.94);
const GREY: Color = Color::from_rgb(0.62, 0.65, 0.7);
const BLUE: Color = Color::from_rgb(0.42, 0.72, 1.0);
const GREEN: Color = Color::from_rgb(0.42, 0.88, 0.55);
const CYAN: Color = Color::from_rgb(0.35, 0.92, 0.95);
const AMBER: Color = Color::from_rgb(1.0, 0.78, 0.3);
const RED: Color = Color::from_rgb(1.0, 0.45, 0.42);
const VIOLET: Color = Color::from_rgb(0.82, 0.58, 1.0);

fn colour(outcome: &Outcome) -> Color {
    match outcome {
        Outcome::Open | Outcome::Ticked(_) => BLUE,
        Outcome::Consumed(_) | Outcome::Followed => GREEN,
        Outcome::AirJump => CYAN,
        Outcome::Expired | Outcome::Fault(_) => RED,
        Outcome::Replaced | Outcome::Cleared | Outcome::Unused | Outcome::Held => GREY,
        Outcome::Swallowed | Outcome::Ignored(Reason::Ui) => VIOLET,
        Outcome::Ignored(_) | Outcome::LostTo(_) | Outcome::Refused => AMBER,
        Outcome::Step(_) => TEXT,
    }
}

/// Where and how a timeline draws.
pub struct TimelineLayout {
    /// It draws along the top of this.
    pub room: Rect2,
    pub font_size: i32,
    pub seconds: f64,
}

impl TimelineLayout {
    /// How many lanes it has room for.
    pub fn lane_count(&self) -> usize {
        let height = self.room.size.y / self.scale() - HEADER_HEIGHT;
        ((height / LANE_HEIGHT) as usize).clamp(1, MOST_LANES)
    }

    fn scale(&self) -> f32 {
        self.font_size as f32 / FONT_SIZE as f32
    }
}

/// `note` is written in place of the heading, if it has any words.
pub fn draw(
    canvas: Gd<Control>,
    font: Gd<Font>,
    layout: &TimelineLayout,
    watch: &Watch,
    note: &str,
) {
    let (room, scale) = (layout.room, layout.scale());
    let shown = watch.tracks_to_show(layout.lane_count());
    let top_of = |row: usize| room.position.y + scale * (HEADER_HEIGHT + LANE_HEIGHT * row as f32);
    let panel = Rect2::new(
        room.position,
        Vector2::new(room.size.x, top_of(shown.len()) - room.position.y),
    );
    let mut pen = Pen {
        canvas,
        font,
        font_size: layout.font_size,
        scale,
        panel,
        left: panel.position.x + (scale * TITLE_WIDTH).min(panel.size.x / 3.0),
        right: panel.end().x - scale * GUTTER,
        now: watch.now,
        seconds: layout.seconds,
    };

    pen.canvas.draw_rect(panel, BACKGROUND);
    let heading = match watch.tracks_in_tree().count() {
        _ if !note.is_empty() => note.to_owned(),
        0 => "No input nodes".to_owned(),
        count if count > shown.len() => format!("{} of {count} nodes", shown.len()),
        _ => "Input timeline".to_owned(),
    };
    pen.title(
        &heading,
        panel.position.y,
        if note.is_empty() { GREY } else { AMBER },
    );
    pen.ruler();
    for (row, track) in shown.iter().enumerate() {
        pen.lane(track, top_of(row));
    }
}

struct Pen {
    canvas: Gd<Control>,
    font: Gd<Font>,
    font_size: i32,
    /// The font size as a multiple of [`FONT_SIZE`].
    scale: f32,
    panel: Rect2,
    /// The ends of the time axis. The present is at the right.
    left: f32,
    right: f32,
    now: f64,
    seconds: f64,
}

impl Pen {
    fn x(&self, time: f64) -> f32 {
        let age = ((self.now - time) / self.seconds).clamp(0.0, 1.0) as f32;
        self.right - age * (self.right - self.left)
    }

    fn ruler(&mut self) {
        let gap = (self.seconds / 5.0).ceil();
        for age in (0..=5).map(|index| f64::from(index) * gap) {
            if age <= self.seconds {
                let (x, top) = (self.x(self.now - age), self.panel.position.y);
                self.canvas
                    .draw_rect(Rect2::from_components(x, top, 1.0, self.panel.size.y), RULE);
                let words = if age == 0.0 {
                    "now".to_owned()
                } else {
                    format!("{age} s ago")
                };
                self.text(&words, Vector2::new(x + PADDING, top), -1.0, GREY);
            }
        }
    }

    fn lane(&mut self, track: &Track, top: f32) {
        self.canvas.draw_rect(
            Rect2::from_components(self.panel.position.x, top, self.panel.size.x, 1.0),
            RULE,
        );
        self.title(&track.node.get_name().to_string(), top, TEXT);
        if let Some(parent) = track.node.get_parent() {
            self.title(
                &format!("in {}", parent.get_name()),
                top + self.font_size as f32 + 1.0,
                GREY,
            );
        }
        let lane = lock(&track.lane);
        let is_step = |mark: &&Mark| matches!(mark.outcome, Outcome::Step(_));
        let (steps, mut others): (Vec<_>, Vec<_>) = lane.marks().rev().partition(is_step);
        // Where two labels would overlap, the newer wins, but any wins over a hold's.
        others.sort_by_key(|mark| mark.outcome == Outcome::Held);
        let mut taken = Vec::new();
        for mark in others {
            let start = self.bar(mark, top);
            self.label(mark, Vector2::new(start, top), PADDING, &mut taken);
        }
        // A combo's steps are written where the bars are. Each ends at its time, before what it leads to.
        taken.clear();
        for mark in steps {
            let start = self.x(mark.start)
                - self.width_of(&mark.outcome.pieces(&mark.outcome.label()))
                - 1.0;
            let corner = Vector2::new(start, top + self.font_size as f32 + 1.0);
            self.label(mark, corner, 0.0, &mut taken);
        }
    }

    /// Writes the longest label that has room beside those that are `taken`, and adds it to them.
    fn label(&mut self, mark: &Mark, corner: Vector2, gap: f32, taken: &mut Vec<Range<f32>>) {
        for words in [mark.outcome.label(), mark.outcome.short_label()] {
            let pieces = mark.outcome.pieces(&words);
            let width = self.width_of(&pieces);
            // The newest label may be too long for the gutter, and then ends at the panel's edge.
            let start = corner.x.min(self.panel.end().x - width - gap);
            let span = start..start + width + gap;
            let overlaps = |other: &Range<f32>| span.start < other.end && other.start < span.end;
            if span.start >= self.left && !taken.iter().any(overlaps) {
                self.write(
                    &pieces,
                    Vector2::new(start, corner.y),
                    colour(&mark.outcome),
                );
                taken.push(span);
                return;
            }
        }
    }

    fn write(&mut self, pieces: &[LabelPiece], mut corner: Vector2, colour: Color) {
        for piece in pieces {
            match piece {
                LabelPiece::Text(words) => self.text(words, corner, -1.0, colour),
                LabelPiece::Arrow(digit) => self.arrow(*digit, corner, colour),
            }
            corner.x += self.width_of(std::slice::from_ref(piece));
        }
    }

    /// Draws a direction with lines, as Godot's default font has no arrows. Neutral is a dot.
    fn arrow(&mut self, digit: Digit, corner: Vector2, colour: Color) {
        let middle = corner + Vector2::new(ARROW_WIDTH / 2.0, 0.72 * FONT_SIZE as f32) * self.scale;
        let (x, y) = digit.vector();
        let Some(way) = Vector2::new(x.into(), y.into()).try_normalized() else {
            return self.canvas.draw_circle(middle, 2.0 * self.scale, colour);
        };
        let tip = way * 0.4 * ARROW_WIDTH * self.scale;
        let barb = tip.orthogonal() * 0.8;
        let ends = [middle - tip, middle + barb, middle - barb];
        let lines: PackedVector2Array = ends
            .into_iter()
            .flat_map(|end| [end, middle + tip])
            .collect();
        let arrow = self.canvas.draw_multiline_ex(&lines, colour);
        arrow.width(1.2 * self.scale).antialiased(true).done();
    }

    fn width_of(&self, pieces: &[LabelPiece]) -> f32 {
        let widths = pieces.iter().map(|piece| match piece {
            LabelPiece::Text(words) => self.width(words),
            LabelPiece::Arrow(_) => ARROW_WIDTH * self.scale,
        });
        widths.sum()
    }

    fn width(&self, words: &str) -> f32 {
        self.font
            .get_string_size_ex(words)
            .font_size(self.font_size)
            .done()
            .x
    }

    /// Draws a mark's bar, and returns its left end. An ignored finger goes below a followed one, so
    /// that it hides nothing.
    fn bar(&mut self, mark: &Mark, top: f32) -> f32 {
        let start = self.x(mark.start);
        let width = (self.x(mark.end.unwrap_or(self.now)) - start).max(NARROWEST_BAR);
        let half = BAR_HEIGHT / 2.0;
        let (below, height) = match mark.outcome {
            Outcome::Followed => (0.0, half),
            Outcome::Ignored(_) => (half, half),
            Outcome::Held => (BAR_HEIGHT + 1.0, 2.0),
            _ => (0.0, BAR_HEIGHT),
        };
        let y = top + self.scale * (LANE_HEIGHT - 3.0 - BAR_HEIGHT + below);
        self.canvas.draw_rect(
            Rect2::from_components(start, y, width, self.scale * height),
            colour(&mark.outcome),
        );
        start
    }

    fn title(&mut self, words: &str, top: f32, colour: Color) {
        let x = self.panel.position.x + PADDING;
        self.text(words, Vector2::new(x, top), self.left - x - PADDING, colour);
    }

    /// A negative `width` is no limit.
    fn text(&mut self, words: &str, corner: Vector2, width: f32, colour: Color) {
        let baseline = corner + Vector2::new(0.0, self.font_size as f32 + 1.0);
        let text = self.canvas.draw_string_ex(&self.font, baseline, words);
        text.alignment(HorizontalAlignment::LEFT)
            .width(width)
            .font_size(self.font_size)
            .modulate(colour)
            .done();
    }
}
