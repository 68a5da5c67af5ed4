//! The houses of a town that a label names.

use super::pen::Pen;
use crate::geometry::{Heading, Pose, Vec2, vec2};
use crate::map::Label;
use egui::{Color32, Mesh};
use xxhash_rust::xxh3::xxh3_64;

/// Houses stand on a grid of plots that are so many metres across.
const PLOT: f32 = 11.0;
/// A town is drawn no wider than this radius, in metres, whatever its label says.
const WIDEST: f32 = 150.0;
/// Below so many points to a metre, a house would be a smudge.
const LEAST_ZOOM: f32 = 0.45;
const ROOFS: [Color32; 4] = [
    Color32::from_rgb(176, 104, 76),
    Color32::from_rgb(158, 92, 70),
    Color32::from_rgb(190, 128, 92),
    Color32::from_rgb(132, 124, 120),
];
const SHADOW: Color32 = Color32::from_black_alpha(60);
/// A house's shadow falls so many metres to the south-east.
const SHADOW_FALL: Vec2 = Vec2::splat(1.1);

/// Draws streets that run along the nearest shore, and thin out towards the town's edge.
pub fn draw(pen: &Pen<'_>, label: &Label) {
    let radius = label.town_radius.min(WIDEST);
    if radius < PLOT || pen.zoom < LEAST_ZOOM || !pen.sees(label.position, radius) {
        return;
    }
    let coast = &pen.scenario.land.coast;
    let shore = coast.nearest_shore(label.position).unwrap_or_default();
    let streets = Pose::new(label.position, Heading::along(shore - label.position));
    let plots = (radius / PLOT) as i8;
    let mut mesh = Mesh::default();
    for (column, row) in (-plots..=plots).flat_map(|x| (-plots..=plots).map(move |y| (x, y))) {
        let seed = xxh3_64(&[column as u8, row as u8, label.position.x as u32 as u8]);
        let [presence, east, south, length, turn, roof, ..] = seed.to_le_bytes();
        let share = |byte: u8| f32::from(byte) / 255.0;
        let plot = vec2(column.into(), row.into()) * PLOT;
        if share(presence) < 0.1 + 0.9 * (plot.length() / radius).powi(2) {
            continue;
        }
        let middle = streets.to_map(plot + (vec2(share(east), share(south)) - 0.5) * 2.5);
        let ridge = streets.heading().turned(if turn < 170 { 90.0 } else { 0.0 }).direction();
        let along = ridge * (2.8 + 2.0 * share(length));
        let across = ridge.perp() * 2.3;
        if [along + across, -along - across].iter().all(|&to| coast.is_land(middle + 1.6 * to)) {
            let colour = ROOFS[usize::from(roof) % ROOFS.len()];
            let sunward = if across.dot(SHADOW_FALL) < 0.0 { across / 2.0 } else { -across / 2.0 };
            add_oblong(&mut mesh, pen, middle + SHADOW_FALL, [along, across], SHADOW);
            add_oblong(&mut mesh, pen, middle, [along, across], colour);
            let lit = colour.lerp_to_gamma(Color32::WHITE, 0.2);
            add_oblong(&mut mesh, pen, middle + sunward, [along, sunward], lit);
        }
    }
    pen.painter.add(mesh);
}

/// The oblong reaches `along` and `across` each way from its middle.
fn add_oblong(
    mesh: &mut Mesh,
    pen: &Pen<'_>,
    middle: Vec2,
    [along, across]: [Vec2; 2],
    colour: Color32,
) {
    let first = mesh.vertices.len() as u32;
    for corner in [along + across, along - across, -along - across, across - along] {
        mesh.colored_vertex(pen.at(middle + corner), colour);
    }
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first, first + 2, first + 3);
}
