//! A small picture for each order on the bar.

use crate::app::keys::Action;
use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

/// It fits within eight points of `centre`.
pub fn paint(painter: &Painter, action: Action, centre: Pos2, ink: Color32) {
    let at = |&(x, y): &(f32, f32)| centre + vec2(x, y);
    let line = |points: &[(f32, f32)]| {
        _ = painter.line(points.iter().map(at).collect(), Stroke::new(1.3, ink))
    };
    let disc = |x, y, radius| _ = painter.circle_filled(at(&(x, y)), radius, ink);
    let ring = |x, y, radius| _ = painter.circle_stroke(at(&(x, y)), radius, (1.2, ink));
    let fill = |points: &[(f32, f32)]| {
        _ = painter.add(Shape::convex_polygon(points.iter().map(at).collect(), ink, Stroke::NONE))
    };
    let mast = |sails: &[(f32, f32)]| {
        line(&[(0.0, -8.0), (0.0, 8.0)]);
        for &(top, half) in sails {
            fill(&[(1.0 - half, top), (half - 1.0, top), (half, top + 3.8), (-half, top + 3.8)]);
        }
    };
    match action {
        Action::Round => disc(0.0, 0.0, 5.0),
        Action::Chain => {
            disc(-4.5, 3.5, 3.0);
            disc(4.5, -3.5, 3.0);
            line(&[(-4.5, 3.5), (4.5, -3.5)]);
        }
        Action::Grape => {
            for (x, y) in [
                (0.0, 0.0),
                (4.6, 0.0),
                (-4.6, 0.0),
                (2.3, 4.0),
                (-2.3, 4.0),
                (2.3, -4.0),
                (-2.3, -4.0),
            ] {
                disc(x, y, 1.6);
            }
        }
        Action::BattleSail => mast(&[(-2.5, 5.0)]),
        Action::PlainSail => mast(&[(-2.5, 5.0), (2.5, 6.0)]),
        Action::FullSail => mast(&[(-7.5, 4.5), (-2.5, 6.5), (2.5, 8.0)]),
        Action::Target => {
            for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                line(&[(2.5 * x, 6.0 * y), (6.0 * x, 6.0 * y), (6.0 * x, 2.5 * y)]);
            }
            disc(0.0, 0.0, 1.8);
        }
        Action::Board => {
            for side in [-1.0, 1.0] {
                line(&[(-6.5 * side, 6.5), (2.0 * side, -1.5), (5.5 * side, -7.0)]);
                line(&[(-6.0 * side, 2.0), (-2.0 * side, 6.0)]);
            }
        }
        Action::Anchor => {
            ring(0.0, -6.0, 1.2);
            line(&[(0.0, -4.5), (0.0, 7.0)]);
            line(&[(-3.5, -2.5), (3.5, -2.5)]);
            line(&[(-6.0, 1.5), (-4.0, 5.3), (0.0, 7.0), (4.0, 5.3), (6.0, 1.5)]);
        }
        Action::Mortar => {
            line(&[(-7.0, 7.0), (-5.5, -1.0), (-3.0, -5.0), (0.0, -6.0), (3.0, -4.0), (4.6, 0.0)]);
            disc(5.3, 4.0, 2.8);
        }
        Action::Keg => {
            fill(&[(-3.5, -6.5), (3.5, -6.5), (4.8, -3.3), (-4.8, -3.3)]);
            fill(&[(-5.0, -2.2), (5.0, -2.2), (5.0, 2.2), (-5.0, 2.2)]);
            fill(&[(-4.8, 3.3), (4.8, 3.3), (3.5, 6.5), (-3.5, 6.5)]);
        }
        Action::HoldFire => {
            ring(0.0, 0.0, 5.5);
            line(&[(-4.0, 4.0), (4.0, -4.0)]);
        }
        Action::Aim => {
            ring(0.0, 0.0, 4.2);
            for (x, y) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
                line(&[(2.0 * x, 2.0 * y), (7.5 * x, 7.5 * y)]);
            }
        }
        _ => {}
    }
}
