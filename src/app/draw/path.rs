//! A foreseen path. The first turn is a line that ends in a ghost, and the second is only dots.

use super::pen::{Pen, casing};
use super::ship;
use crate::app::theme;
use crate::geometry::{Pose, Vec2, vec2};
use crate::scenario::ShipId;
use crate::sim::{Tick, Tracks};
use egui::Color32;

/// At the ship's best speed, dots are at least this many points apart.
const DOT_GAP: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// The selected ship's path is bold.
    Bold,
    /// This is the weight of a path that is only being considered.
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
    let start = first.pose(id, Tick(0));
    let end = first.pose(id, first.last_tick());
    if !pen.sees(start.position, class.speed * 9.0 + class.length) {
        return;
    }
    let path = PathDrawing { pen, id, weight, colour, dot_step: dot_step(class.speed * pen.zoom) };
    // A ghost that all but covers the ship would only hide her.
    let is_apart = start.position.distance(end.position) > class.length / 5.0
        || start.forward.dot(end.forward) < 0.97;
    if first.last_tick() == Tick::LAST && is_apart {
        path.ghost(end);
    }
    path.first_turn(first);
    if let Some(second) = turns.next() {
        path.second_turn(second, end.position);
    }
}

struct PathDrawing<'a> {
    pen: &'a Pen<'a>,
    id: ShipId,
    weight: Weight,
    colour: Color32,
    /// The dots are this many ticks apart.
    dot_step: usize,
}

impl PathDrawing<'_> {
    fn ghost(&self, pose: Pose) {
        let Self { pen, id, colour, .. } = *self;
        match self.weight {
            Weight::Bold => {
                let class = &pen.scenario.ship(id).class;
                pen.shape(pose, class.hull(), Color32::TRANSPARENT, (4.0, casing(colour)));
                pen.shape(pose, class.hull(), colour.gamma_multiply(0.16), (2.0, colour));
            }
            Weight::Trial => ship::ghost(pen, id, pose, colour),
            Weight::Light => ship::ghost(pen, id, pose, colour.gamma_multiply(0.45)),
        }
    }

    fn first_turn(&self, tracks: &Tracks) {
        let line: Vec<_> = tracks.path(self.id).step_by(12).map(|pose| pose.position).collect();
        match self.weight {
            Weight::Bold => {
                self.pen.cased_line(line, 6.0, self.colour);
                self.dots(tracks, self.dot_step, 1.5, theme::TABLE);
            }
            Weight::Trial => self.pen.cased_line(line, 2.2, self.colour),
            Weight::Light => self.pen.line(line, (1.8, self.colour)),
        }
    }

    fn second_turn(&self, tracks: &Tracks, start: Vec2) {
        let Self { pen, colour, dot_step, .. } = *self;
        if self.weight == Weight::Light {
            self.dots(tracks, 2 * dot_step, 1.4, colour);
            return;
        }
        let radius = if self.weight == Weight::Bold { 3.2 } else { 1.9 };
        self.dots(tracks, dot_step, radius + 1.3, casing(colour));
        self.dots(tracks, dot_step, radius, colour);
        let end = tracks.pose(self.id, Tick::LAST);
        if end.position.distance(start) * pen.zoom > 4.0 {
            let arrowhead =
                [vec2(0.0, -3.4), vec2(2.0, 0.6), vec2(-2.0, 0.6)].map(|at| at * radius / pen.zoom);
            pen.shape(end, arrowhead, colour, (1.2, casing(colour)));
        }
    }

    fn dots(&self, tracks: &Tracks, step: usize, radius: f32, colour: Color32) {
        for pose in tracks.path(self.id).step_by(step).skip(1) {
            self.pen.painter.circle_filled(self.pen.at(pose.position), radius, colour);
        }
    }
}

/// Gives the ticks between dots, for a ship that covers so many points a second. The step divides a
/// turn evenly.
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
