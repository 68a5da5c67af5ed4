//! Bodies, and the words that a map writes on its chart.

use super::pen::Pen;
use crate::app::theme;
use crate::geometry::{Bounds, Pose, Vec2, vec2};
use crate::map::{Mobility, Pickup, Role};
use crate::scenario::{BodyId, Part};
use crate::sim::Condition;
use crate::text::printable;
use egui::{Align2, Color32, Stroke};

const SHALLOW: Color32 = Color32::from_rgb(0x7c, 0xd8, 0xc8);
const FOAM: Color32 = Color32::from_rgb(0xea, 0xf7, 0xf4);

/// A body's fluids and sensors.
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

/// A body's solid shapes, and the holes in them.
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
            pen.form(
                pose,
                &part.form,
                colour.lerp_to_gamma(theme::INK, dimming),
                (1.1, colour.lerp_to_gamma(theme::INK, 0.7)),
            );
        }
    }
    for part in parts().filter(|part| part.role == Role::Hole) {
        pen.form(
            pose,
            &part.form,
            Color32::from_rgba_unmultiplied(0x3c, 0x80, 0x92, 150),
            Stroke::NONE,
        );
        pen.dashed_form(pose, &part.form, (1.0, FOAM.gamma_multiply(0.6)));
    }
}

/// The faint forecast of a body that will move.
pub fn path(pen: &Pen<'_>, id: BodyId, path: &[Pose]) {
    let (&[start, .., end], colour) = (path, FOAM.gamma_multiply(0.55)) else { return };
    if start.position.distance(end.position) < 0.5 && start.forward.dot(end.forward) > 0.998 {
        return;
    }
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

pub fn labels(pen: &Pen<'_>) {
    let font = theme::serif((9.0 + 3.5 * pen.zoom).clamp(11.0, 17.0).round());
    for label in
        pen.scenario.map.labels.iter().filter(|label| pen.sees(label.position, 200.0 / pen.zoom))
    {
        pen.shadowed_text(
            pen.at(label.position),
            Align2::CENTER_CENTER,
            &printable(&label.text),
            font.clone(),
            theme::BRIGHT_PAPER,
        );
    }
}

/// What sets a fort, a crate or a charge apart from any other body.
pub fn emblem(pen: &Pen<'_>, id: BodyId, pose: Pose, condition: Option<Condition>) {
    let (body, at) = (pen.scenario.body(id), pen.at(pose.position));
    let size = (2.2 * pen.zoom).clamp(3.0, 9.0);
    if let Some((fort, condition)) = body.fort.zip(condition) {
        let colour =
            if condition.is_wrecked() { theme::INK } else { theme::team(pen.scenario, fort.team) };
        for gun in 0..4 {
            let muzzle =
                egui::Vec2::angled(std::f32::consts::FRAC_PI_2 * (gun as f32 + 0.5)) * size * 2.6;
            pen.painter.line_segment([at, at + muzzle], (size * 0.5, theme::INK));
        }
        crate::app::widgets::emblem::shape(
            &pen.painter,
            at,
            size * 1.5,
            fort.team,
            colour,
            theme::INK,
        );
        if !condition.is_wrecked() {
            pen.painter.circle_stroke(
                at,
                fort.battery.range * pen.zoom,
                (1.0, theme::pale(colour).gamma_multiply(0.25)),
            );
        }
    }
    if body.charge.is_some() {
        pen.painter.circle(at, size * 0.6, theme::ALARM, (1.0, theme::GOLD));
    }
    if let Some(pickup) = body.pickup {
        pen.painter.circle_stroke(
            at,
            size * (2.4 + 0.2 * (pen.clock.seconds * 3.0).sin()),
            (1.2, FOAM.gamma_multiply(0.7)),
        );
        // A cross mends, and a pair of chevrons hastens.
        let strokes: &[[(f32, f32); 2]] = match pickup {
            Pickup::Repair => &[[(-1.0, 0.0), (1.0, 0.0)], [(0.0, -1.0), (0.0, 1.0)]],
            Pickup::Reload => &[
                [(-0.9, -0.9), (0.0, 0.0)],
                [(-0.9, 0.9), (0.0, 0.0)],
                [(0.1, -0.9), (1.0, 0.0)],
                [(0.1, 0.9), (1.0, 0.0)],
            ],
        };
        for stroke in strokes {
            pen.painter.line_segment(
                stroke.map(|end| at + egui::Vec2::from(end) * size),
                (1.8, Color32::WHITE),
            );
        }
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

/// Stipple, as a chart shows foul ground.
fn shallows(pen: &Pen<'_>, part: &Part, pose: Pose) {
    let colour = theme::colour(part.material.colour.0);
    pen.form(
        pose,
        &part.form,
        colour.lerp_to_gamma(SHALLOW, 0.45).gamma_multiply(0.3),
        Stroke::NONE,
    );
    pen.dashed_form(pose, &part.form, (1.0, colour));
    for (point, _) in scatter(pen, part, pose, 8.0) {
        pen.painter.circle_filled(pen.at(point), 1.3, colour);
    }
}

/// Arrows that run with the current.
fn stream(pen: &Pen<'_>, part: &Part, pose: Pose, current: Vec2) {
    pen.form(pose, &part.form, Color32::from_rgba_unmultiplied(0x9a, 0xdc, 0xf0, 40), Stroke::NONE);
    let way = current.normalize_or_zero() / pen.zoom;
    for (point, luck) in scatter(pen, part, pose, 20.0) {
        let life = (pen.clock.seconds * 0.4 + luck).fract();
        let tip = point + current.clamp_length_max(8.0) * (life - 0.5) * 2.5;
        let stroke = (1.3, FOAM.gamma_multiply(0.7 * (1.0 - (life * 2.0 - 1.0).powi(2))));
        pen.line([tip - way * 15.0, tip], stroke);
        pen.line(
            [tip - way * 5.0 + way.perp() * 3.0, tip, tip - way * 5.0 - way.perp() * 3.0],
            stroke,
        );
    }
}

/// Points of a shape that are in view, about `spacing` metres apart, each with its own luck from 0 to 1.
fn scatter<'a>(
    pen: &Pen<'_>,
    part: &'a Part,
    pose: Pose,
    spacing: f32,
) -> impl Iterator<Item = (Vec2, f32)> + 'a {
    let step = spacing * (1.5 / pen.zoom).log2().ceil().max(0.0).exp2();
    let (view, shape) =
        (Bounds::around(pen.view.corners().map(|at| pose.to_local(at))), part.form.bounds());
    let [first, last] =
        [view.min.max(shape.min), view.max.min(shape.max)].map(|at| (at / step).floor().as_ivec2());
    let cells = (first.y..=last.y)
        .flat_map(move |y| (first.x..=last.x).map(move |x| vec2(x as f32, y as f32)));
    cells.filter_map(move |cell| {
        let luck = crate::app::chance::luck(cell);
        let local = (cell + 0.15 + 0.7 * vec2(luck, (luck * 97.0).fract())) * step;
        part.form.contains(local).then(|| (pose.to_map(local), (luck * 31.0).fract()))
    })
}
