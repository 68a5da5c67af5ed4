//! A foreseen path. The first turn is a line that ends in a ghost, and the second is only dots.

use super::pen::{Pen, casing};
use super::ship;
use crate::app::theme;
use crate::geometry::{Pose, Vec2, vec2};
use crate::scenario::ShipId;
use crate::sim::{Tick, Tracks};
use egui::Color32;

/// Points between dots at the ship's best speed, at the least.
const DOT_GAP: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// The selected ship's.
    Bold,
    /// One that is only being considered.
    Trial,
    Light,
}

pub fn draw<'a>(
    pen: &Pen<'_>,
    turns: impl IntoIterator<Item = &'a Tracks>,
    id: ShipId,
    weight: Weight,
    colour: Color32,
) {
    let class = &pen.scenario.ship(id).class;
    let mut turns = turns.into_iter();
    let Some(first) = turns.next() else { return };
    let (start, end) = (first.pose(id, Tick(0)), first.pose(id, first.last_tick()));
    if !pen.sees(start.position, class.speed * 9.0 + class.length) {
        return;
    }
    let step = dot_step(class.speed * pen.zoom);
    // A ghost that all but covers the ship would only hide her.
    let is_apart = start.position.distance(end.position) > class.length / 5.0
        || start.forward.dot(end.forward) < 0.97;
    if first.last_tick() == Tick::LAST && is_apart {
        let hull = || class.hull().into_iter();
        match weight {
            Weight::Bold => {
                pen.shape(end, hull(), Color32::TRANSPARENT, (4.0, casing(colour)));
                pen.shape(end, hull(), colour.gamma_multiply(0.16), (2.0, colour));
            }
            Weight::Trial => ship::ghost(pen, id, end, colour),
            Weight::Light => ship::ghost(pen, id, end, colour.gamma_multiply(0.45)),
        }
    }
    let line: Vec<_> = first.path(id).step_by(12).map(|pose| pose.position).collect();
    match weight {
        Weight::Bold => pen.cased_line(line, 6.0, colour),
        Weight::Trial => pen.cased_line(line, 2.2, colour),
        Weight::Light => pen.line(line, (1.8, colour)),
    }
    let dot = |pose: Pose, radius, colour| {
        _ = pen.painter.circle_filled(pen.at(pose.position), radius, colour)
    };
    if weight == Weight::Bold {
        first.path(id).step_by(step).skip(1).for_each(|pose| dot(pose, 1.5, theme::TABLE));
    }
    let Some(second) = turns.next() else { return };
    let (last, dots) = (second.pose(id, Tick::LAST), || second.path(id).step_by(step).skip(1));
    if weight == Weight::Light {
        return second.path(id).step_by(2 * step).skip(1).for_each(|pose| dot(pose, 1.4, colour));
    }
    let radius = if weight == Weight::Bold { 3.2 } else { 1.9 };
    dots().for_each(|pose| dot(pose, radius + 1.3, casing(colour)));
    dots().for_each(|pose| dot(pose, radius, colour));
    if last.position.distance(end.position) * pen.zoom > 4.0 {
        let head = [vec2(0.0, -3.4), vec2(2.0, 0.6), vec2(-2.0, 0.6)]
            .map(|at: Vec2| at * radius / pen.zoom);
        pen.shape(last, head, colour, (1.2, casing(colour)));
    }
}

/// Ticks between dots, for a ship that covers so many points a second. It divides a turn evenly.
fn dot_step(points_per_second: f32) -> usize {
    let fits = |&step: &u16| Tick(step).seconds() * points_per_second >= DOT_GAP;
    [3, 6, 10, 15, 20, 30, 45, 60].into_iter().find(fits).unwrap_or(90).into()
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
