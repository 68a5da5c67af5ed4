//! A foreseen path. The first turn is a line, and the second is dots. A ship that the player is
//! thinking about has a ghost where the two meet.
//! Where the path is a guess, the line and the ghost are broken, and the dots are hollow.

use super::pen::{Pen, casing};
use super::ship;
use crate::geometry::{Pose, Vec2, vec2};
use crate::predict::Certainty;
use crate::scenario::ShipId;
use crate::sim::{Tick, Tracks};
use egui::{Color32, Pos2};

/// At the ship's best speed, dots are at least this many points apart.
const DOT_GAP: f32 = 10.0;
/// The line has a corner at every so many ticks.
const LINE_STEP: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// The selected ship's path is bold.
    Bold,
    /// This is the weight of a path that is only being considered.
    Trial,
    /// This is the weight for a ship that is pointed at.
    Studied,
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
    let guessed_from = pen.doubts.path_guessed_from(id.into(), first);
    let dot_step = dot_step(class.speed * pen.zoom);
    let path = PathDrawing { pen, id, weight, colour, dot_step, guessed_from };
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

/// Draws the path of a ship that enters the map as the second turn begins.
pub fn draw_arrival(pen: &Pen<'_>, second: &Tracks, id: ShipId, colour: Color32) {
    let dot_step = dot_step(pen.scenario.ship(id).class.speed * pen.zoom);
    let guessed_from = pen.doubts.is_sealed(id.into()).then_some(Tick(0));
    let path = PathDrawing { pen, id, weight: Weight::Light, colour, dot_step, guessed_from };
    path.second_turn(second, second.pose(id, Tick(0)).position);
}

struct PathDrawing<'a> {
    pen: &'a Pen<'a>,
    id: ShipId,
    weight: Weight,
    colour: Color32,
    /// The dots are this many ticks apart.
    dot_step: usize,
    /// From this tick of the first turn on, the path is a guess.
    guessed_from: Option<Tick>,
}

impl PathDrawing<'_> {
    fn ghost(&self, pose: Pose) {
        let Self { pen, id, colour, .. } = *self;
        let certainty = Certainty::sure_if(self.guessed_from.is_none());
        match self.weight {
            Weight::Bold if !certainty.is_guess() => {
                let class = &pen.scenario.ship(id).class;
                pen.shape(pose, class.hull(), Color32::TRANSPARENT, (4.0, casing(colour)));
                pen.shape(pose, class.hull(), colour.gamma_multiply(0.16), (2.0, colour));
            }
            Weight::Light => {}
            _ => ship::foretold_ghost(pen, id, pose, colour, certainty),
        }
    }

    fn first_turn(&self, tracks: &Tracks) {
        let Self { pen, colour, .. } = *self;
        let poses = tracks.path(self.id).step_by(LINE_STEP);
        let mut line: Vec<_> = poses.map(|pose| pose.position).collect();
        if let Some(tick) = self.guessed_from {
            let joint = tick.index() / LINE_STEP;
            let width = if self.weight == Weight::Bold { 3.0 } else { 1.8 };
            pen.dashes(line[joint..].iter().copied(), (width, colour));
            line.truncate(joint + 1);
        }
        match self.weight {
            Weight::Bold => {
                pen.cased_line(line, 4.0, colour);
            }
            Weight::Trial | Weight::Studied => pen.cased_line(line, 2.2, colour),
            Weight::Light => pen.line(line, (2.0, colour)),
        }
    }

    fn second_turn(&self, tracks: &Tracks, start: Vec2) {
        let Self { pen, colour, dot_step, .. } = *self;
        let (radius, rim) = match self.weight {
            Weight::Bold => (2.7, 1.2),
            Weight::Trial | Weight::Studied => (2.0, 1.0),
            Weight::Light => (1.7, 0.0),
        };
        let is_guess = self.guessed_from.is_some();
        if rim > 0.0 && !is_guess {
            for at in self.dots(tracks, dot_step) {
                pen.painter.circle_filled(at, radius + rim, casing(colour));
            }
        }
        for at in self.dots(tracks, dot_step) {
            if is_guess {
                pen.painter.circle_stroke(at, radius, (1.0, colour));
            } else {
                pen.painter.circle_filled(at, radius, colour);
            }
        }
        let end = tracks.pose(self.id, Tick::LAST);
        if !is_guess && end.position.distance(start) * pen.zoom > 4.0 {
            let arrowhead =
                [vec2(0.0, -3.4), vec2(2.0, 0.6), vec2(-2.0, 0.6)].map(|at| at * radius / pen.zoom);
            pen.shape(end, arrowhead, colour, (rim, casing(colour)));
        }
    }

    /// Where on screen she is after each `step` ticks.
    fn dots(&self, tracks: &Tracks, step: usize) -> impl Iterator<Item = Pos2> {
        tracks.path(self.id).step_by(step).skip(1).map(|pose| self.pen.at(pose.position))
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
