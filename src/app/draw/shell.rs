//! A mortar's shell: the rest of its arc, and the ring where it will fall.

use super::marks::BLAST;
use super::pen::{Pen, casing};
use crate::app::theme;
use crate::geometry::{Vec2, Vec3, vec2};
use crate::sim::Shell;
use egui::Color32;

const STEPS: u8 = 30;
/// A metre of height is drawn as this offset. It leans, so that an arc due north parts from its
/// shadow.
const LIFT: Vec2 = vec2(-0.4, -0.8);

fn lifted(point: Vec3) -> Vec2 {
    point.truncate() + LIFT * point.z
}

/// Gives the points of a shell's arc between two shares of its flight.
fn arc(pen: &Pen<'_>, shell: Shell, from: f32, to: f32) -> impl Iterator<Item = Vec2> {
    let share = move |step| from + (to - from) * f32::from(step) / f32::from(STEPS);
    (0..=STEPS).map(move |step| lifted(shell.at(share(step), &pen.scenario.rules)))
}

/// Draws in dashes a shell that is to be fired in the next turn, or is only a guess.
pub fn draw_dashed(pen: &Pen<'_>, shell: Shell) {
    let Some(mortar) = pen.scenario.ship(shell.by).class.mortar else { return };
    pen.dashes(arc(pen, shell, 0.0, 1.0), (1.0, BLAST.gamma_multiply(0.5)));
    pen.dashed_circle(shell.to, mortar.radius, (2.0, BLAST));
    pen.painter.circle_filled(pen.at(shell.to), 2.0, BLAST);
}

/// Draws a shell that has made the share `progress` of its flight.
pub fn draw(pen: &Pen<'_>, shell: Shell, progress: f32) {
    let Some(mortar) = pen.scenario.ship(shell.by).class.mortar else { return };
    pen.line(arc(pen, shell, progress, 1.0), (1.2, BLAST.gamma_multiply(0.6)));
    let mark = pen.at(shell.to);
    let radius = mortar.radius * pen.zoom;
    pen.painter.circle(mark, radius, BLAST.gamma_multiply(0.07), (1.5, BLAST));
    let filled_radius = (radius * progress * progress).max(2.0);
    pen.painter.circle_filled(mark, filled_radius, BLAST.gamma_multiply(0.12));
    if progress > 0.0 {
        let ball = shell.at(progress, &pen.scenario.rules);
        pen.painter.circle_filled(pen.at(ball.truncate()), 3.5, Color32::from_black_alpha(90));
        pen.line([ball.truncate(), lifted(ball)], (1.0, casing(BLAST).gamma_multiply(0.3)));
        let ball_radius = 3.5 + 0.04 * ball.z.min(50.0);
        pen.painter.circle(pen.at(lifted(ball)), ball_radius, theme::INK, (1.5, BLAST));
    }
}
