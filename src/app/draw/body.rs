//! Bodies: their waters, solid shapes, paths, ropes and signs.

use super::pen::Pen;
use crate::app::chance::random_at;
use crate::app::theme;
use crate::app::widgets;
use crate::geometry::{Bounds, Pose, Vec2, vec2};
use crate::map::{Mobility, Pickup, Role};
use crate::scenario::{BodyId, Part};
use crate::sim::Condition;
use egui::{Color32, Pos2, Stroke};
use std::f32::consts::FRAC_PI_2;

const SHALLOW: Color32 = Color32::from_rgb(0x7c, 0xd8, 0xc8);
const FOAM: Color32 = Color32::from_rgb(0xea, 0xf7, 0xf4);

/// Draws a body's fluids and sensors.
pub fn waters(pen: &Pen<'_>, id: BodyId, pose: Pose) {
    let body = pen.scenario.body(id);
    let carried = if body.mobility == Mobility::Static { body.start.velocity } else { Vec2::ZERO };
    for part in visible(pen, id, pose) {
        let current = pose.turn(part.flow.current) + carried;
        match part.role {
            Role::Fluid if current == Vec2::ZERO => shallows(pen, part, pose),
            Role::Fluid => stream(pen, part, pose, current),
            Role::Sensor => {
                pen.form(pose, &part.form, FOAM.gamma_multiply(0.1), Stroke::NONE);
                pen.dashed_form(pose, &part.form, (1.4, FOAM.gamma_multiply(0.8)));
            }
            Role::Solid | Role::Hole | Role::Ram => {}
        }
    }
}

/// Draws a body's solid shapes, and the holes in them.
pub fn solids(pen: &Pen<'_>, id: BodyId, pose: Pose) {
    let parts = || visible(pen, id, pose);
    for part in parts().filter(|part| part.is_substance() && !is_awash(part)) {
        let shadow = Pose { position: pose.position + vec2(0.8, 1.1), ..pose };
        pen.form(shadow, &part.form, Color32::from_black_alpha(45), Stroke::NONE);
    }
    for part in parts().filter(|part| part.is_substance()) {
        let colour = theme::colour(part.material.colour.0);
        if is_awash(part) {
            pen.form(pose, &part.form, colour.gamma_multiply(0.7), (1.2, colour));
        } else {
            let dimming = if pen.scenario.body(id).broken { 0.45 } else { 0.0 };
            let fill = colour.lerp_to_gamma(theme::INK, dimming);
            pen.form(pose, &part.form, fill, (1.1, colour.lerp_to_gamma(theme::INK, 0.7)));
        }
    }
    for part in parts().filter(|part| part.role == Role::Hole) {
        let water = Color32::from_rgba_unmultiplied(0x3c, 0x80, 0x92, 150);
        pen.form(pose, &part.form, water, Stroke::NONE);
        pen.dashed_form(pose, &part.form, (1.0, FOAM.gamma_multiply(0.6)));
    }
}

/// Draws the faint forecast of a body that will move.
pub fn path(pen: &Pen<'_>, id: BodyId, path: &[Pose]) {
    let &[start, .., end] = path else { return };
    let stays_put =
        start.position.distance(end.position) < 0.5 && start.forward.dot(end.forward) > 0.998;
    if stays_put {
        return;
    }
    let colour = FOAM.gamma_multiply(0.55);
    for part in visible(pen, id, end).filter(|part| part.is_substance()) {
        pen.form(end, &part.form, Color32::TRANSPARENT, (1.0, colour));
    }
    for pose in path.iter().step_by(20).filter(|pose| pen.sees(pose.position, 1.0)) {
        pen.painter.circle_filled(pen.at(pose.position), 1.4, colour);
    }
}

pub fn rope(pen: &Pen<'_>, ends: [Vec2; 2]) {
    pen.line(ends, (1.2, theme::INK.gamma_multiply(0.7)));
    pen.painter.circle_filled(pen.at(ends[1]), 2.0, theme::INK.gamma_multiply(0.7));
}

/// Draws the sign that sets a fort, a crate or a charge apart from any other body.
pub fn emblem(pen: &Pen<'_>, id: BodyId, pose: Pose, condition: Option<Condition>) {
    let body = pen.scenario.body(id);
    let at = pen.at(pose.position);
    let size = (2.2 * pen.zoom).clamp(3.0, 9.0);
    if let Some(fort) = body.fort
        && let Some(condition) = condition
    {
        let colour =
            if condition.is_wrecked() { theme::INK } else { theme::team(pen.scenario, fort.team) };
        for gun in 0..4 {
            let muzzle = egui::Vec2::angled(FRAC_PI_2 * (gun as f32 + 0.5)) * size * 2.6;
            pen.painter.line_segment([at, at + muzzle], (size * 0.5, theme::INK));
        }
        widgets::emblem::shape(&pen.painter, at, size * 1.5, fort.team, colour, theme::INK);
        if !condition.is_wrecked() {
            let range = fort.battery.range * pen.zoom;
            pen.painter.circle_stroke(at, range, (1.0, theme::pale(colour).gamma_multiply(0.25)));
        }
    }
    if body.charge.is_some() {
        pen.painter.circle(at, size * 0.6, theme::ALARM, (1.0, theme::GOLD));
    }
    if let Some(pickup) = body.pickup {
        pickup_sign(pen, pickup, at, size);
    }
}

/// Draws a pulsing ring, with a cross in it for a repair and a pair of chevrons for a reload.
fn pickup_sign(pen: &Pen<'_>, pickup: Pickup, at: Pos2, size: f32) {
    let radius = size * (2.4 + 0.2 * (pen.clock.seconds * 3.0).sin());
    pen.painter.circle_stroke(at, radius, (1.2, FOAM.gamma_multiply(0.7)));
    let lines: &[[(f32, f32); 2]] = match pickup {
        Pickup::Repair => &[[(-1.0, 0.0), (1.0, 0.0)], [(0.0, -1.0), (0.0, 1.0)]],
        Pickup::Reload => &[
            [(-0.9, -0.9), (0.0, 0.0)],
            [(-0.9, 0.9), (0.0, 0.0)],
            [(0.1, -0.9), (1.0, 0.0)],
            [(0.1, 0.9), (1.0, 0.0)],
        ],
    };
    for line in lines {
        let ends = line.map(|end| at + egui::Vec2::from(end) * size);
        pen.painter.line_segment(ends, (1.8, Color32::WHITE));
    }
}

fn visible<'a>(pen: &'a Pen<'_>, id: BodyId, pose: Pose) -> impl Iterator<Item = &'a Part> {
    pen.scenario.body(id).build.parts.iter().filter(move |part| {
        let bounds = part.form.bounds();
        !part.stand_in && pen.sees(pose.to_map(bounds.centre()), bounds.size().length() / 2.0)
    })
}

fn is_awash(part: &Part) -> bool {
    part.height == Some(0.0)
}

/// Draws still water as stipple, in the way that a chart shows foul ground.
fn shallows(pen: &Pen<'_>, part: &Part, pose: Pose) {
    let colour = theme::colour(part.material.colour.0);
    let fill = colour.lerp_to_gamma(SHALLOW, 0.45).gamma_multiply(0.3);
    pen.form(pose, &part.form, fill, Stroke::NONE);
    pen.dashed_form(pose, &part.form, (1.0, colour));
    for (point, _) in scatter(pen, part, pose, 8.0) {
        if !pen.scenario.land.coast.is_land(point) {
            pen.painter.circle_filled(pen.at(point), 1.3, colour);
        }
    }
}

/// Draws arrows that run with the current, each fading in and out.
fn stream(pen: &Pen<'_>, part: &Part, pose: Pose, current: Vec2) {
    pen.form(pose, &part.form, Color32::from_rgba_unmultiplied(0x9a, 0xdc, 0xf0, 40), Stroke::NONE);
    // This is one point on screen, along the current.
    let along = current.normalize_or_zero() / pen.zoom;
    for (point, phase) in scatter(pen, part, pose, 20.0) {
        let life = (pen.clock.seconds * 0.4 + phase).fract();
        let tip = point + current.clamp_length_max(8.0) * (life - 0.5) * 2.5;
        let stroke = (1.3, FOAM.gamma_multiply(0.7 * (1.0 - (life * 2.0 - 1.0).powi(2))));
        let neck = tip - along * 5.0;
        let barb = along.perp() * 3.0;
        pen.line([tip - along * 15.0, tip], stroke);
        pen.line([neck + barb, tip, neck - barb], stroke);
    }
}

/// Gives points of a shape that are in view, about `spacing` metres apart. Each comes with a random
/// number from 0 to 1 that stays the same from frame to frame.
fn scatter(pen: &Pen<'_>, part: &Part, pose: Pose, spacing: f32) -> Vec<(Vec2, f32)> {
    // The spacing doubles as the view zooms out, so that the points never crowd.
    let step = spacing * (1.5 / pen.zoom).log2().ceil().max(0.0).exp2();
    let view = Bounds::around(pen.view.corners().map(|at| pose.to_local(at)));
    let shape = part.form.bounds();
    let cell_at = |at: Vec2| (at / step).floor().as_ivec2();
    let first = cell_at(view.min.max(shape.min));
    let last = cell_at(view.max.min(shape.max));

    let mut points = Vec::new();
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let cell = vec2(x as f32, y as f32);
            let random = random_at(cell);
            let local = (cell + 0.15 + 0.7 * vec2(random, (random * 97.0).fract())) * step;
            if part.form.contains(local) {
                points.push((pose.to_map(local), (random * 31.0).fract()));
            }
        }
    }
    points
}
