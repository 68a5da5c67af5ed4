//! Draws the figure that stands over a ship when she is hurt, and the word for a big moment.

use super::pen::Pen;
use super::render_state::{AFTERMATH, RenderState};
use super::tally::{HurtPart, Tally, tallies};
use crate::app::easing::ramp;
use crate::app::theme;
use crate::geometry::Vec2;
use crate::sim::Tick;
use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, vec2};

/// Draws one figure for each ship that has just been hurt, clear of the others.
pub fn draw(pen: &Pen<'_>, moment: &RenderState<'_>) {
    let mut taken = Vec::new();
    for turn in moment.turns().filter(|turn| turn.seconds < Tick::LAST.seconds() + AFTERMATH) {
        for tally in tallies(pen, turn) {
            let pose = turn.tracks.pose_at(tally.victim, turn.seconds);
            let place = pose.map_or(tally.place, |pose| pose.position);
            if pen.sees(place, 0.0) {
                draw_tally(pen, &tally, place, turn.seconds, &mut taken);
            }
        }
    }
}

/// `taken` has the places of the tallies that have been drawn, and gains this one's.
fn draw_tally(pen: &Pen<'_>, tally: &Tally, place: Vec2, seconds: f32, taken: &mut Vec<Rect>) {
    let is_ours = tally.taken_from.map_or(pen.is_ours(tally.victim), |team| pen.side == Some(team));
    let inks =
        if is_ours { [theme::LOSS_INK, Color32::WHITE] } else { [theme::GAIN, theme::TABLE] };
    let figure = tally.figure(pen);
    // A few sizes are enough, and each new one must be added to the font's texture.
    let figure_size = if tally.share < 0.15 { 20.0 } else { 26.0 };
    let word_size = if tally.is_fate() { 26.0 } else { 17.0 };
    let word = tally.word.filter(|_| figure.is_some() || tally.is_fate());
    let lay_out = |text, font| pen.painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
    let word = word.map(|word| lay_out(word.to_owned(), theme::serif(word_size)));
    let figure = figure.map(|figure| lay_out(figure, theme::sans(figure_size)));
    let lines: Vec<_> = word.into_iter().chain(figure).collect();
    if lines.is_empty() {
        return;
    }

    let width = lines.iter().map(|line| line.size().x).fold(0.0, f32::max);
    let height: f32 = lines.iter().map(|line| 0.8 * line.size().y).sum();
    // The word for a fate lies on her hull, or it might seem to be her neighbour's.
    let rise =
        if tally.is_fate() { -height / 2.0 } else { rise(pen, seconds - tally.first, is_ours) };
    let mut rect =
        Align2::CENTER_BOTTOM.anchor_size(pen.at(place) - vec2(0.0, rise), vec2(width, height));
    while let Some(other) = taken.iter().find(|other| other.intersects(rect)) {
        rect = rect.translate(vec2(0.0, other.top() - rect.bottom() - 1.0));
    }
    taken.push(rect);

    let opacity = ramp(seconds, tally.gone(), tally.gone() - 0.2);
    // The edge is many layers deep, so it must fade sooner than the face.
    let [face, edge] = [inks[0].gamma_multiply(opacity), inks[1].gamma_multiply(opacity.powi(3))];
    let mut top = rect.center_top();
    let mut last_line = rect;
    for line in lines {
        last_line = Align2::CENTER_TOP.anchor_size(top, line.size());
        pen.bold(last_line.min, &line, [face, edge], 2.0, 0.5);
        top.y += 0.8 * line.size().y;
    }
    draw_emblem(pen, tally.part, last_line.right_center() + vec2(10.0, 0.0), face, edge);
}

/// The points by which a figure of this age stands above its victim. One for harm to us sinks, and
/// one for harm to them rises.
fn rise(pen: &Pen<'_>, age: f32, is_ours: bool) -> f32 {
    // This is the second half of a ramp, so the figure sets off at full speed.
    let moved = if pen.clock.reduced { 0.5 } else { ramp(age, -1.0, 1.0) * 2.0 - 1.0 };
    let risen = if is_ours { 1.0 - moved } else { moved };
    12.0 + 7.0 * pen.zoom.min(5.0) + 14.0 * risen
}

/// Draws a sail or a man beside a figure that is not for her hull.
fn draw_emblem(pen: &Pen<'_>, part: HurtPart, centre: Pos2, face: Color32, edge: Color32) {
    let stroke = Stroke::new(1.5, edge);
    let shape = |corners: &[[f32; 2]]| {
        let points = corners.iter().map(|&corner| centre + corner.into()).collect();
        pen.painter.add(Shape::convex_polygon(points, face, stroke));
    };
    match part {
        HurtPart::Hull => {}
        HurtPart::Rigging => shape(&[[-5.0, -9.0], [3.0, -2.0], [7.0, 8.0], [-5.0, 8.0]]),
        HurtPart::Crew => {
            shape(&[[-4.0, 0.0], [4.0, 0.0], [6.5, 8.0], [-6.5, 8.0]]);
            pen.painter.circle(centre - vec2(0.0, 4.5), 3.2, face, stroke);
        }
    }
}
