//! Badges that say by their shape what colour also says: a ship's end, who is aboard, and better or worse.

use crate::app::theme;
use crate::predict::Certainty;
use crate::sim::End;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

/// Marks a ship that is about to be lost: a skull if she is wrecked, and otherwise a flag.
/// Our own ship's sign is a filled diamond, and an enemy's a dark disc. A guess is never filled,
/// and has a broken edge.
pub fn fate(
    painter: &Painter,
    at: Pos2,
    radius: f32,
    end: End,
    is_ours: bool,
    certainty: Certainty,
) {
    let colour = if is_ours { theme::LOSS } else { theme::GAIN };
    let (corners, reach) = if is_ours { (4_u8, 1.4 * radius) } else { (16, radius) };
    let corner = |index: u8| {
        at + egui::Vec2::angled(std::f32::consts::TAU * f32::from(index) / f32::from(corners))
            * reach
    };
    let outline: Vec<_> = (0..corners).map(corner).collect();
    let is_filled = is_ours && !certainty.is_guess();
    let (ground, ink) = if is_filled { (colour, Color32::WHITE) } else { (theme::TABLE, colour) };
    if certainty.is_guess() {
        painter.add(Shape::convex_polygon(outline, ground.gamma_multiply(0.7), Stroke::NONE));
        let edge: Vec<_> = (0..=corners).map(corner).collect();
        painter.extend(Shape::dashed_line(&edge, (1.4, colour), 3.0, 3.0));
    } else {
        painter.add(Shape::convex_polygon(outline, ground, (1.4, ink)));
    }
    match end {
        End::Wrecked => skull(painter, at, radius, ink, ground),
        End::Captured | End::Surrenders => flag(painter, at, radius, ink),
    }
}

fn skull(painter: &Painter, at: Pos2, radius: f32, ink: Color32, ground: Color32) {
    let place = |x: f32, y: f32| at + vec2(x, y) * radius;
    painter.circle_filled(place(0.0, -0.12), 0.58 * radius, ink);
    painter.rect_filled(Rect::from_min_max(place(-0.33, 0.2), place(0.33, 0.68)), 1.0, ink);
    for side in [-1.0, 1.0] {
        painter.circle_filled(place(0.25 * side, -0.06), 0.18 * radius, ground);
        painter.line_segment([place(0.12 * side, 0.44), place(0.12 * side, 0.7)], (0.9, ground));
    }
}

fn flag(painter: &Painter, at: Pos2, radius: f32, ink: Color32) {
    let place = |x: f32, y: f32| at + vec2(x, y) * radius;
    painter.line_segment([place(-0.38, -0.62), place(-0.38, 0.66)], (1.6, ink));
    let cloth = vec![place(-0.38, -0.62), place(0.58, -0.5), place(0.58, 0.14), place(-0.38, 0.04)];
    painter.add(Shape::convex_polygon(cloth, ink, Stroke::NONE));
}

/// The width of the sign of a named captain, or of officers, in points.
pub const RANK_WIDTH: f32 = 17.0;

/// Marks a named captain's ship with a swallow-tailed pennant.
pub fn broad_pennant(painter: &Painter, at: Pos2) {
    let place = |x: f32, y: f32| at + vec2(x, y);
    let [hoist_top, hoist_foot] = [place(-6.5, -6.0), place(-6.5, 4.0)];
    let [upper_tip, notch, lower_tip] = [place(8.0, -5.0), place(2.0, -1.0), place(8.0, 3.0)];
    let staff = [place(-6.5, -7.5), place(-6.5, 8.5)];
    painter.line_segment(staff, (3.4, theme::TABLE));
    let edge = vec![hoist_top, upper_tip, notch, lower_tip, hoist_foot];
    painter.add(Shape::closed_line(edge, (2.2, theme::TABLE)));
    for cloth in
        [[hoist_top, upper_tip, notch, hoist_foot], [hoist_top, notch, lower_tip, hoist_foot]]
    {
        painter.add(Shape::convex_polygon(cloth.into(), theme::GOLD, Stroke::NONE));
    }
    painter.line_segment(staff, (1.4, theme::BRIGHT_PAPER));
}

/// Marks a ship that changes a rule, as one with officers does, with two chevrons.
pub fn chevrons(painter: &Painter, at: Pos2) {
    for stroke in [(4.4, theme::TABLE), (2.0, theme::GOLD)] {
        for rise in [-2.5, 2.5] {
            let corners = [(-5.0, 2.0), (0.0, -2.0), (5.0, 2.0)];
            painter.line(corners.map(|(x, y)| at + vec2(x, y + rise)).into(), stroke);
        }
    }
}

/// The colour of news that is good for the player, or bad.
pub fn verdict_colour(is_good: bool) -> Color32 {
    if is_good { theme::ADVICE } else { theme::LOSS }
}

/// Paints a dark tick on a bright disc for good news, and a white cross on a square for bad.
pub fn verdict(painter: &Painter, at: Pos2, radius: f32, is_good: bool) {
    let place = |x: f32, y: f32| at + vec2(x, y) * radius;
    let colour = verdict_colour(is_good);
    if is_good {
        painter.circle(at, radius, colour, (1.2, theme::TABLE));
        let tick = vec![place(-0.5, 0.0), place(-0.12, 0.42), place(0.52, -0.4)];
        painter.line(tick, Stroke::new(2.2, theme::TABLE));
    } else {
        let square = Rect::from_center_size(at, egui::Vec2::splat(1.8 * radius));
        painter.rect(square, 2.0, colour, (1.2, theme::TABLE), egui::StrokeKind::Middle);
        for side in [-0.45, 0.45] {
            painter.line_segment([place(side, -0.45), place(-side, 0.45)], (2.2, Color32::WHITE));
        }
    }
}
