//! A mortar's shell: its whole arc, the shadow under that, and the ring where it will fall.

use super::marks::BLAST;
use super::pen::{Pen, casing};
use crate::app::theme;
use crate::geometry::{Vec2, Vec3, vec2};
use crate::sim::Shell;
use egui::Color32;

const STEPS: u8 = 30;
/// Where a metre of height is drawn. It leans, so that an arc due north parts from its shadow.
const LIFT: Vec2 = vec2(-0.4, -0.8);

fn lifted(point: Vec3) -> Vec2 {
    point.truncate() + LIFT * point.z
}

/// It has made this share of its flight.
pub fn draw(pen: &Pen<'_>, shell: Shell, progress: f32) {
    let Some(mortar) = pen.scenario.ship(shell.by).class.mortar else { return };
    let at = |share| shell.at(share, &pen.scenario.rules);
    let arc = |from: f32, to: f32| {
        (0..=STEPS)
            .map(move |step| lifted(at(from + (to - from) * f32::from(step) / f32::from(STEPS))))
    };
    pen.line([shell.from, shell.to], (2.5, Color32::from_black_alpha(40)));
    pen.line(arc(0.0, progress), (1.2, BLAST.gamma_multiply(0.4)));
    pen.line(arc(progress, 1.0), (1.8, BLAST));
    let (mark, radius) = (pen.at(shell.to), mortar.radius * pen.zoom);
    pen.painter.circle(mark, radius, BLAST.gamma_multiply(0.16), (2.0, BLAST));
    pen.painter.circle_filled(
        mark,
        (radius * progress * progress).max(2.0),
        BLAST.gamma_multiply(0.25),
    );
    if progress > 0.0 {
        let ball = at(progress);
        pen.painter.circle_filled(pen.at(ball.truncate()), 3.5, Color32::from_black_alpha(90));
        pen.line([ball.truncate(), lifted(ball)], (1.0, casing(BLAST).gamma_multiply(0.3)));
        pen.painter.circle(
            pen.at(lifted(ball)),
            3.5 + 0.04 * ball.z.min(50.0),
            theme::INK,
            (1.5, BLAST),
        );
    }
}
