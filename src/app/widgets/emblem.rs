//! Small signs: each team's shape, and a mission's stars.

use crate::app::theme;
use crate::game::Stars;
use crate::scenario::{Scenario, TeamId};
use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2};
use std::f32::consts::TAU;

/// Corners (none for a disc), the share of a turn to the first from straight up, and a size that evens out the areas.
const SHAPES: [(u8, f32, f32); 6] =
    [(0, 0.0, 0.95), (4, 0.0, 1.2), (3, 0.0, 1.3), (4, 0.125, 1.15), (3, 0.5, 1.3), (5, 0.0, 1.1)];

/// A team's shape in any colours, so that nobody need tell teams by colour.
pub fn shape(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    team: TeamId,
    fill: Color32,
    edge: Color32,
) {
    let (corners, start, size) = SHAPES[team.0 % SHAPES.len()];
    if corners == 0 {
        let rim = if edge == Color32::TRANSPARENT { 0.0 } else { 0.5 };
        painter.circle_filled(centre, radius * size + rim, edge);
        painter.circle_filled(centre, radius * size - rim, fill);
        return;
    }
    let corner =
        |index| centre + spoke(start + f32::from(index) / f32::from(corners)) * radius * size;
    painter.add(Shape::convex_polygon((0..corners).map(corner).collect(), fill, (1.0, edge)));
}

pub fn team(painter: &Painter, centre: Pos2, radius: f32, scenario: &Scenario, team: TeamId) {
    shape(painter, centre, radius, team, theme::team(scenario, team), theme::BRIGHT_PAPER);
}

/// Three in a row, of which those earned are gold.
pub fn stars(painter: &Painter, centre: Pos2, radius: f32, earned: Stars) {
    for index in 0..3 {
        let at = centre + Vec2::X * radius * 2.15 * (f32::from(index) - 1.0);
        let fill = if index < earned.0 { theme::GOLD } else { theme::DARK_PAPER };
        star(
            painter,
            at,
            (5, radius),
            [fill; 2],
            Stroke::new(1.0, if index < earned.0 { theme::DARK_BRASS } else { theme::OLD_PAPER }),
        );
    }
}

/// Coloured from its middle out to its tips.
pub fn star(
    painter: &Painter,
    centre: Pos2,
    (points, radius): (u32, f32),
    [middle, tips]: [Color32; 2],
    edge: Stroke,
) {
    let corner = |index: u32| {
        centre
            + spoke(index as f32 / (2 * points) as f32)
                * radius
                * if index.is_multiple_of(2) { 1.0 } else { 0.5 }
    };
    // A fan from the middle, because a star is not convex.
    let mut fan = Mesh::default();
    fan.colored_vertex(centre, middle);
    for index in 0..2 * points {
        fan.colored_vertex(corner(index), tips);
        fan.add_triangle(0, index + 1, (index + 1) % (2 * points) + 1);
    }
    painter.add(fan);
    painter.add(Shape::closed_line((0..2 * points).map(corner).collect(), edge));
}

fn spoke(turns: f32) -> Vec2 {
    Vec2::angled((turns - 0.25) * TAU)
}
