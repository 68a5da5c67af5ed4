//! The foam that a ship leaves, worked out from where she has been.

use super::pen::Pen;
use super::render_state::RenderState;
use super::ship;
use crate::app::chance::random_at;
use crate::geometry::vec2;
use crate::scenario::ShipId;
use egui::{Color32, Mesh};

/// A wake is a mesh of ribs, which lie across the ship's past track this many seconds apart.
const RIB_SECONDS: f32 = 0.2;
const RIBS: u8 = 13;
/// Each vertex of a rib has its distance from the track, and its whiteness.
const RIB_PROFILE: [(f32, f32); 7] =
    [(-1.0, 0.0), (-0.82, 0.8), (-0.5, 0.12), (0.0, 0.6), (0.5, 0.12), (0.82, 0.8), (1.0, 0.0)];

pub fn draw(pen: &Pen<'_>, moment: &RenderState<'_>, id: ShipId) {
    let class = &pen.scenario.ship(id).class;
    if ship::is_tiny(pen, class) || !pen.sees(moment.pose(id).position, class.speed * 5.0) {
        return;
    }
    streaks(pen, moment, id);
    if !pen.clock.low_quality {
        flecks(pen, moment, id);
    }
}

/// Draws streaks that spread and fade behind the ship. They are whiter where she went faster.
fn streaks(pen: &Pen<'_>, moment: &RenderState<'_>, id: ShipId) {
    let class = &pen.scenario.ship(id).class;
    let mut mesh = Mesh::default();
    let step = if pen.clock.low_quality { 3 } else { 1 };
    for rib in (0..RIBS).step_by(step) {
        let age = f32::from(rib) * RIB_SECONDS;
        let freshness = 1.0 - f32::from(rib) / f32::from(RIBS - 1);
        let Some(pose) = moment.pose_ago(id, age) else { break };
        let Some(earlier) = moment.pose_ago(id, age + 0.1) else { break };
        let speed = (pose.position - earlier.position).dot(pose.forward) * 10.0;
        let speed_share = (speed / class.speed).clamp(0.0, 1.0);
        let width = class.beam * (0.5 + 0.42 * age);
        for (out, whiteness) in RIB_PROFILE {
            let at = pen.at(pose.to_map(vec2(out * width, class.length * 0.3)));
            let opacity = 0.5 * whiteness * speed_share * freshness;
            mesh.colored_vertex(at, Color32::WHITE.gamma_multiply(opacity));
        }
        if rib > 0 {
            join_last_two_ribs(&mut mesh);
        }
    }
    pen.painter.add(mesh);
}

fn join_last_two_ribs(mesh: &mut Mesh) {
    let rib_length = RIB_PROFILE.len() as u32;
    let end = mesh.vertices.len() as u32;
    for vertex in end - rib_length + 1..end {
        let on_other_rib = vertex - rib_length;
        mesh.add_triangle(vertex, vertex - 1, on_other_rib);
        mesh.add_triangle(on_other_rib, vertex - 1, on_other_rib - 1);
    }
}

/// Draws flecks of foam. They are dropped at fixed moments, so that they lie still in the water.
fn flecks(pen: &Pen<'_>, moment: &RenderState<'_>, id: ShipId) {
    let class = &pen.scenario.ship(id).class;
    let now = moment.playing.map_or(0.0, |now| now.seconds);
    for fleck in 0..RIBS {
        let age = now % RIB_SECONDS + f32::from(fleck) * RIB_SECONDS;
        let Some(pose) = moment.pose_ago(id, age) else { break };
        // A turn drops 15 flecks, so a fleck keeps its number when the next turn begins.
        let number = ((now - age) / RIB_SECONDS).round().rem_euclid(15.0);
        let across = (random_at(vec2(number, id.0 as f32)) - 0.5) * class.beam * 1.3;
        let at = pose.to_map(vec2(across, class.length * 0.5));
        let sailed = pose.position.distance(moment.pose(id).position);
        let speed_share = (sailed / (class.speed * age + 1.0)).min(1.0);
        let freshness = 1.0 - age / (RIB_SECONDS * f32::from(RIBS));
        let foam = Color32::WHITE.gamma_multiply(0.55 * speed_share * freshness);
        pen.painter.circle_filled(pen.at(at), 0.4 * pen.zoom, foam);
    }
}
