//! A forecast path: dots at equal times that point along the heading, and a ghost at the end.

use super::pen::Pen;
use super::ship;
use crate::app::theme;
use crate::geometry::{Pose, vec2};
use crate::scenario::ShipId;
use crate::sim::{Event, EventKind, Tick, Tracks};
use egui::Color32;

/// Points between dots at the ship's best speed, at the least.
const DOT_GAP: f32 = 9.0;

pub fn draw(pen: &Pen<'_>, tracks: &Tracks, id: ShipId, colour: Color32) {
    let class = &pen.scenario.ship(id).class;
    let (start, end) = (tracks.pose(id, Tick(0)), tracks.pose(id, tracks.last_tick()));
    let stays =
        start.position.distance(end.position) < 0.3 && start.forward.dot(end.forward) > 0.9999;
    if stays || !pen.sees(start.position, class.speed * 5.0 + class.length) {
        return;
    }
    // A ghost that all but covers the ship would only hide her.
    let is_apart = start.position.distance(end.position) > class.length / 5.0
        || start.forward.dot(end.forward) < 0.97;
    if tracks.last_tick() == Tick::LAST && is_apart {
        ship::ghost(pen, id, end, colour);
    }
    let step = dot_step(class.speed * pen.zoom);
    for pose in tracks.path(id).step_by(step).skip(1) {
        dot(pen, pose, colour);
    }
}

/// A thin line, for a path that is only being considered.
pub fn faint(pen: &Pen<'_>, tracks: &Tracks, id: ShipId, colour: Color32) {
    pen.line(tracks.path(id).step_by(6).map(|pose| pose.position), (1.4, colour));
    pen.painter.circle_filled(pen.at(tracks.pose(id, tracks.last_tick()).position), 2.5, colour);
}

/// Small marks where one ship collides.
pub fn collisions<'a>(pen: &Pen<'_>, events: impl Iterator<Item = &'a Event>, id: ShipId) {
    for event in events.filter(|event| matches!(event.what, EventKind::Collision { between, .. } if between.contains(&id.into()))) {
        super::marks::burst(pen, pen.at(event.position), 6.0);
    }
}

/// Ticks between dots, for a ship that covers so many points a second. It divides a turn evenly.
fn dot_step(points_per_second: f32) -> usize {
    let fits = |&step: &u16| Tick(step).seconds() * points_per_second >= DOT_GAP;
    [3, 6, 10, 15, 20, 30, 45, 60].into_iter().find(fits).unwrap_or(90).into()
}

fn dot(pen: &Pen<'_>, pose: Pose, colour: Color32) {
    let arrow = [vec2(0.0, -4.2), vec2(2.7, 2.8), vec2(-2.7, 2.8)].map(|point| point / pen.zoom);
    pen.shape(
        pose,
        arrow,
        colour,
        (0.6, theme::TABLE.gamma_multiply(f32::from(colour.a()) / 320.0)),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_divide_a_turn_evenly_and_never_pass_400() {
        for points_per_second in [0.1, 10.0, 35.0, 160.0, 1e6] {
            let step = dot_step(points_per_second);
            assert_eq!(Tick::LAST.index() % step, 0);
            assert!(3 * Tick::LAST.index() / step <= 400);
        }
    }
}
