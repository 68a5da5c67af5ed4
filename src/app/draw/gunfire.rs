//! Shot in flight, its foreseen trails, and the arcs that guns cover.

use super::pen::Pen;
use crate::app::theme;
use crate::geometry::{Heading, Pose, Vec2, Vec3, vec2};
use crate::rules::Load;
use crate::scenario::ShipId;
use crate::sim::{ShotTrack, Side};
use egui::Color32;

/// The dots of a trail are this many ticks apart.
const TRAIL_STEP: usize = 6;
/// A shot is drawn this many metres up the chart for each metre of its height.
const LIFT: f32 = 0.7;

fn lifted(point: Vec3) -> Vec2 {
    point.truncate() - vec2(0.0, point.z * LIFT)
}

fn ball(pen: &Pen<'_>, at: Vec3, size: f32) {
    let radius = size * (0.8 * pen.zoom).clamp(1.5, 3.5);
    pen.painter.circle_filled(pen.at(at.truncate()), radius, Color32::from_black_alpha(50));
    // Two plain discs take far fewer triangles than one with an edge.
    pen.painter.circle_filled(pen.at(lifted(at)), radius + 0.6, Color32::from_white_alpha(130));
    pen.painter.circle_filled(pen.at(lifted(at)), radius, theme::INK);
}

pub fn flying(pen: &Pen<'_>, track: &ShotTrack, seconds: f32) {
    let Some(at) = track.at(seconds) else { return };
    if !pen.sees(at.truncate(), 20.0) {
        return;
    }
    if let Some(before) = track.at(seconds - 0.09) {
        pen.line([lifted(before), lifted(at)], (1.2, Color32::from_white_alpha(90)));
    }
    match track.load {
        Load::Round => ball(pen, at, 1.0),
        Load::Chain => {
            // The two balls whirl round each other.
            let direction = Vec2::from_angle(seconds * 25.0 + track.id as f32).extend(0.0);
            let half_chain = direction * f32::max(1.2, 2.5 / pen.zoom);
            let ends = [at - half_chain, at + half_chain];
            pen.line(ends.map(lifted), (1.2, theme::INK));
            for end in ends {
                ball(pen, end, 0.65);
            }
        }
        Load::Grape => {
            for pellet in 0..4_u8 {
                let direction = Vec2::from_angle(track.id as f32 + 1.7 * f32::from(pellet));
                let offset = direction * (1.0 + f32::from(pellet) * 0.6);
                pen.painter.circle_filled(pen.at(lifted(at) + offset), 1.2, theme::INK);
            }
        }
    }
}

/// Draws dots at equal times along a foreseen shot, which rise and fall with it.
pub fn trail(pen: &Pen<'_>, track: &ShotTrack, colour: Color32) {
    for &point in track.points.iter().step_by(TRAIL_STEP) {
        if pen.sees(point.truncate(), 10.0) {
            let radius = 0.9 + 0.07 * point.z.min(8.0);
            pen.painter.circle_filled(pen.at(lifted(point)), radius, colour.gamma_multiply(0.8));
        }
    }
}

/// Shades the water that one side of a ship covers. It fades towards its rim, where guns do least.
/// Its edge is broken if her place is a guess.
pub fn arc(pen: &Pen<'_>, id: ShipId, pose: Pose, (side, load): (Side, Load), colour: Color32) {
    const STEPS: u32 = 10;
    let class = &pen.scenario.ship(id).class;
    let middle = Heading::along(side.outward(pose));
    let range = pen.scenario.rules.choices.range(load, class.range);
    let mut fan = egui::Mesh::default();
    fan.colored_vertex(pen.at(pose.position), colour);
    for step in 0..=STEPS {
        let degrees = class.arc_deg * (2.0 * step as f32 / STEPS as f32 - 1.0);
        let rim = pose.position + middle.turned(degrees).direction() * range;
        fan.colored_vertex(pen.at(rim), colour.gamma_multiply(0.35));
    }
    for step in 1..=STEPS {
        fan.add_triangle(0, step, step + 1);
    }
    // An edge tells the arc from a change in the water.
    let mut edge: Vec<_> = fan.vertices.iter().map(|vertex| vertex.pos).collect();
    pen.painter.add(fan);
    let stroke = (1.0, colour.gamma_multiply(1.3));
    if pen.doubts.is_sealed(id.into()) {
        edge.push(edge[0]);
        pen.painter.extend(egui::Shape::dashed_line(&edge, stroke, 6.0, 6.0));
    } else {
        pen.painter.add(egui::Shape::closed_line(edge, stroke));
    }
}
